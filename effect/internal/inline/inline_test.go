package inline_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/dhfgate/dhf/effect/internal/inline"
)

func summary(s inline.Script) string {
	kinds := []string{"", "read", "write", "delete", "tree", "move", "copy", "shell", "exec", "fetch", "env", "query"}
	var parts []string
	for _, a := range s.Actions {
		parts = append(parts, strings.TrimSpace(kinds[a.Kind]+" "+a.Text+strings.Join(a.Argv, "|")+" "+a.Dest))
	}
	if s.Opaque {
		parts = append(parts, "opaque")
	}
	if s.Evals {
		parts = append(parts, "evals")
	}
	if s.Decodes {
		parts = append(parts, "decodes")
	}
	return strings.Join(parts, "; ")
}

var pythonTests = [][2]string{
	{`import json,sys; d=json.load(sys.stdin); [print(k, v.get("a", "").replace("x", "y")) for k, v in d.items()]`, ""},
	{"# os.remove('a')\nprint('shutil.rmtree(\"b\")', '''\nopen('c','w')\n''')", ""},
	{"from collections import Counter\nimport os.path, re\ndef f(a, b=1):\n  return sorted(a, key=lambda x: x[0])\nprint(os.path.exists('a'), file=__import__('sys').stderr)", ""},
	{`print(f"{d['a']:>{w}} {{open('x','w')}} {n!r}")`, ""},
	{`print(f"{open('a').read()}")`, "read a"},
	{`open('a', encoding='utf8'); open('b', 'rb'); open('c', mode='a'); open('d', 'r+'); open(e, 'w'); open(f)`, "read a; read b; write c; write d; write"},
	{"p = 'a' 'b'\nwith open(p + '.txt', 'w') as f, open(f'{p}/c') as g:\n    f.write(g.read())", "write ab.txt; read ab/c"},
	{"p = 'a'\nfor p in ps: open(p, 'w')", "write"},
	{"p = 'a' if x else 'b'\nopen(p, 'w')", "write"},
	{"try: open('a','w')\nexcept OSError as e: open('b','w')\nelse: p = 'c'; open(p)", "write a; write b; read c"},
	{"if x:\r\n  open(\\\r\n'a', 'w')\r\n", "write a"},
	{"from pathlib import Path as P\nr = P.home() / '.ssh'\n(r / 'id').read_text(); P('a', 'b').parent.mkdir(); P('c').replace('d')", "read ~/.ssh/id; write a; move c d"},
	{"import pathlib\nfor p in pathlib.Path('.').rglob('*.pyc'): p.unlink()", "delete"},
	{"from shutil import (rmtree as rm,\n copy)\nrm('a'); copy('b', dst='c')", "tree a; copy b c"},
	{"import shutil; shutil.rmtree(x)", "delete; opaque"},
	{"import shutil, tempfile, os\nd = tempfile.mkdtemp(); open(os.path.join(d, n), 'w'); shutil.rmtree(d)", ""},
	{"import os; os.chdir('a'); os.remove('b'); os.system('ls')", "delete a/b; shell cd a || exit\nls"},
	{"import os; open(os.path.expanduser('~/a')); open(os.environ['HOME'] + '/b')", "read ~/a; read ~/b"},
	{"import subprocess as s; s.run(['git', 'show', f'{x}:y'], stdout=s.PIPE); s.call('a | b', shell=True)", "exec git|show|; shell a | b"},
	{"import subprocess; c = 'git gc'.split(); subprocess.run(c, cwd='/r'); subprocess.run(c, cwd=d)", "shell cd /r || exit\ngit gc; shell"},
	{"from urllib.request import urlopen, Request; urlopen(Request('http://a'))", "fetch http://a"},
	{"import requests; requests.Session().post(url='http://a')", "fetch http://a; opaque"},
	{"import os; t = os.getenv('A'); print('t=' + t, len(os.environ['B']), 'C' in os.environ, f\"{os.environ.get('D')}\")", "env A; env D"},
	{"import sys; open(sys.argv[1])", "read first"},
	{"import xml.etree.ElementTree as E; t = E.parse('a'); t.write('b')", "read a; write b"},
	{"import shutil\nfor d in ['a', 'b']:\n  shutil.rmtree(f'x/{d}')", "tree x/a; tree x/b"},
	{"now.replace(hour=0); table.rename({'a': 'b'}); s.replace('a', 'b')", ""},
	{"archive.open('a.txt')", "opaque"},
	{"import subprocess, sys; subprocess.run([sys.executable, '-V'])", "exec python3|-V"},
	{"import sqlite3\nwith sqlite3.connect('file:a?mode=ro') as d:\n  c = d.cursor(); c.execute('A'); print(c.fetchall())", "query A a"},
	{"import sqlite3; d = sqlite3.connect(':memory:'); d.executescript('A'); d.execute(q)", "query A :memory:; opaque"},
	{"import sqlite3; migrate(sqlite3.connect('a'))", "opaque"},
	{"from dotenv import dotenv_values as v; c = v(); print(c['A'], c.keys()); print(c); v('b').items()", "env A; read .env; read b"},
	{"import configparser; c = configparser.ConfigParser(); c.read(['a', 'b']); f.read('c')", "read a; read b"},
	{"src, dst = '/tmp/a', 'b'; open(dst, 'w')", "write"},
	{"m = 'w'\nif dry: m = 'r'\nopen('a', m)", "read a; opaque"},
	{"p = 'a'\nif dry: p = '/tmp/a'\nopen(p, 'w')", "write /tmp/a; opaque"},
	{"p = 'a'; open(p); p = 'b'; open(p); rows = []; rows.append(p)", "read a; read b"},
	{"import subprocess; c = ['sed', 'p', 'a']; c.insert(1, '-i'); subprocess.run(c)", "exec sed|p|a; opaque"},
	{"import subprocess; c = ['ls', 'a']; c[0] = 'rm'; subprocess.run(c)", "exec ls|a; opaque"},
	{"import subprocess; subprocess.run(['sh'], input=script)", "exec sh; opaque"},
	{"import fileinput; fileinput.input('a', inplace=1); fileinput.input('b', True); fileinput.input('c', inplace=False)", "write a; write b; read c"},
	{"def f(): os.remove('a')\nimport os\nf()", "delete a"},
	{"class A:\n  def open(self): pass\nopen('a', 'w')", "write a"},
	{"import xml.etree.ElementTree as E; save(E.parse('a'))", "read a; opaque"},
	{"from pathlib import Path; Path('a').rename(target='b'); Path('c').copy('d'); rows.copy()", "move a b; copy c d"},
	{"from urllib.request import urlopen; urlopen('http://a', b'x')", "fetch http://a; opaque"},
	{"import os; os.environ['PAGER'] = 'a'; os.system('man b')", "shell man b; opaque"},
	{"d = 'a'\nif dry: d = '/tmp'\nopen(f'{d}/b', 'w')", "write /tmp/b; opaque"},
	{"p = input()\nif not p: p = '/tmp/a'\nopen(p, 'w')", "write /tmp/a; opaque"},
	{"import numpy", "opaque"},
	{"from . import a", "opaque"},
	{"from os import *", "opaque"},
	{"import os; os.kill(1, 9)", "opaque"},
	{"import os; list(map(os.remove, xs))", "opaque"},
	{"import glob; glob.os.remove('a')", "delete a"},
	{"().__class__.__base__.__subclasses__()", "opaque"},
	{`exec("import os; os.remove('a')")`, "delete a"},
	{"exec(open('a.py').read())", "read a.py; opaque"},
	{"for s in sums: print(eval(s))", "opaque; evals"},
	{"import sys; exec(sys.stdin.read())", "opaque; evals"},
	{"import base64; exec(base64.b64decode(x))", "opaque; evals; decodes"},
	{strings.Repeat("(", 500), "opaque"},
}

var javaScriptTests = [][2]string{
	{`let s="";process.stdin.on("data",d=>s+=d).on("end",()=>{const {a, b: c}=JSON.parse(s); console.log(a?.x ?? c/2, process.version)})`, ""},
	{"// fs.rmSync('a')\n/* fs.rmSync('b') */ s.replace(/['\"/]/g, \"fs.rmSync('c')\")", ""},
	{"x.split(/'/); fs.unlinkSync('a')", "delete a"},
	{`JSON.parse(require('fs').readFileSync(0, 'utf8'))`, ""},
	{`console.log(require('./package.json').version)`, "read ./package.json"},
	{"const fs = require('node:fs'), p = 'a'\nfs.rmSync(p, {recursive: true})\nfs.rmSync(`${p}/b`)", "tree a; delete a/b"},
	{"import { writeFile as w } from 'fs/promises'\nimport * as path from 'path'\nawait w(path.join('a', 'b'), x)", "write a/b"},
	{"const {promises: p} = await import('fs'); p.rename('a', 'b')", "move a b"},
	{"const p = 'a'; xs.forEach(p => fs.unlinkSync(p))", "delete"},
	{"const p = 'a'; function f(p) { fs.unlinkSync(p) }", "delete"},
	{"if (fs.existsSync('a')) { fs.copyFileSync('a', os.homedir() + '/b') }", "copy a ~/b"},
	{"const {execSync, spawnSync} = require('child_process'); execSync('ls'); spawnSync('git', ['gc'], {stdio: 'inherit'})", "shell ls; exec git|gc"},
	{"import {$} from 'bun'; await $`rm a`; await Bun.write('b', await Bun.file('c').text())", "shell rm a; read c; write b"},
	{"Deno.removeSync('a', {recursive: true})", "tree a"},
	{"fetch('http://a').then(r => r.json()); globalThis.fetch(u, {method: 'POST'})", "fetch http://a; fetch; opaque"},
	{"console.log(`${process.env.A}`, process.env.B ? 'set' : 'unset', !!process.env.C)", "env A"},
	{"child_process.spawnSync('echo', ['a', '>', 'b'], {shell: true})", "exec echo|a|>|b; opaque"},
	{"child_process.spawn('sh').stdin.end(script)", "exec sh; opaque"},
	{"const a = ['p', 'f']; a.unshift('-i'); child_process.spawnSync('sed', a)", "exec sed|p|f; opaque"},
	{"await Bun.file(p).delete()", "delete"},
	{"fetch('http://a', {method}); ", "fetch http://a; opaque"},
	{"fetch('http://a', {headers: {a: 'b'}})", "fetch http://a"},
	{"v8.writeHeapSnapshot()", "opaque"},
	{"require('./lib')", "opaque"},
	{"xs.forEach(fs.unlinkSync)", "opaque"},
	{"eval(Buffer.from(x, 'base64').toString())", "opaque; evals; decodes"},
	{"for (const f of ['a', 'b']) fs.unlinkSync(f + '.db')", "delete a.db; delete b.db"},
	{"process.kill(1)", "opaque"},
	{"fetch(u).then(r => r.text()).then(t => eval(t))", "fetch; opaque; evals"},
	{strings.Repeat("`${", 500), "opaque"},
}

func TestPython(t *testing.T) {
	for _, test := range pythonTests {
		assert.Equal(t, test[1], summary(inline.Python(test[0], "first")), test[0])
	}
}

func TestJavaScript(t *testing.T) {
	for _, test := range javaScriptTests {
		assert.Equal(t, test[1], summary(inline.JavaScript(test[0])), test[0])
	}
}

func TestWordsQuoteTheCall(t *testing.T) {
	s := inline.JavaScript(`x = 1; require("fs").rmSync("a") // gone`)
	require.Len(t, s.Actions, 1)
	assert.Equal(t, `require("fs").rmSync("a")`, s.Actions[0].Words)
}

func TestDoublingStaysSmall(t *testing.T) {
	assert.Equal(t, "write", summary(inline.Python("a='x'\n"+strings.Repeat("a=a+a\n", 200)+"open(a,'w')")))
	assert.Equal(t, "opaque", summary(inline.Python("a='exec(a);exec(a)'\nexec(a)")))
}

func FuzzSource(f *testing.F) {
	for _, test := range append(pythonTests, javaScriptTests...) {
		f.Add(test[0])
	}
	f.Fuzz(func(t *testing.T, src string) {
		for _, s := range []inline.Script{inline.Python(src), inline.JavaScript(src)} {
			for _, a := range s.Actions {
				assert.False(t, a.Kind == inline.DeleteTree && a.Text == "")
			}
		}
	})
}
