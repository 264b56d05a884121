package inline

import "strings"

const (
	// nodePure are the modules in which nothing has an effect.
	nodePure names = " assert buffer console crypto events path perf_hooks querystring readline stream string_decoder " +
		"timers tty url util zlib os yaml js-yaml semver "
	// nodeMixed are the modules that are safe to load, and judged member by member.
	nodeMixed names = " fs child_process process http https net tls dns dgram http2 vm module worker_threads cluster bun sqlite dotenv " +
		"v8 inspector repl "
	// nodeHarmless are members of those that have no effect, nor have their own members.
	nodeHarmless names = " fs.exists fs.stat fs.lstat fs.fstat fs.readdir fs.opendir fs.access fs.realpath fs.readlink fs.glob " +
		"fs.constants fs.close fs.read fs.statfs process.stdin process.stdout process.stderr process.exit process.exitCode " +
		"process.version process.versions process.platform process.arch process.pid process.execPath process.release " +
		"process.on process.once process.nextTick process.hrtime process.uptime process.memoryUsage process.config " +
		"process.features require.resolve require.meta http.STATUS_CODES net.isIP module.builtinModules " +
		"bun.version bun.stdin bun.stdout bun.stderr bun.sleep bun.which bun.hash bun.inspect bun.Glob " +
		"Deno.version Deno.build Deno.args Deno.exit Deno.stdin Deno.stdout Deno.stat Deno.readDir Deno.inspect "
)

func (javaScript) require(c call, module string) value {
	module = strings.TrimPrefix(module, "node:")
	if strings.HasSuffix(module, ".json") {
		return c.file(Read, literal(module))
	}
	top, _, _ := strings.Cut(module, "/") // fs/promises and path/posix mirror their parents
	if top == "fs-extra" || top == "graceful-fs" {
		top = "fs"
	}
	return c.e.load(top, nodePure.has(top) || nodeMixed.has(top))
}

// global counts the standard modules as globals, which they are under node -e.
func (javaScript) global(name string) value {
	switch {
	case name == "Bun":
		return named("bun")
	case name == "globalThis" || name == "global":
		return named("globalThis")
	case nodeMixed.has(name), names(" require fetch eval Function Deno WebSocket EventSource Worker console path os util ").has(name):
		return named(name)
	}
	return value{}
}

func (j javaScript) member(e *evaluator, name string) value {
	if name, ok := strings.CutPrefix(name, "globalThis."); ok {
		return j.global(name)
	}
	switch name {
	case "process.env", "bun.env", "Deno.env":
		return value{kind: environ}
	case "process.argv":
		return e.argv
	}
	for _, same := range [...]string{".promises", ".default", "Sync"} {
		name = strings.TrimSuffix(name, same)
	}
	return named(name)
}

func (javaScript) harmless(name string) bool {
	return nodePure.covers(name) || nodeHarmless.covers(name)
}

func (j javaScript) call(name string, c call) (value, bool) {
	switch name {
	case "require":
		return j.require(c, c.arg(0).literal()), true
	case "module.createRequire":
		return named("require"), true
	case "util.promisify":
		return c.arg(0), true
	case "eval", "vm.runInThisContext", "vm.runInNewContext":
		c.eval(c.arg(0))
	case "Function":
		c.eval(c.arg(max(len(c.args)-1, 0)))
	case "console.log", "console.info", "console.warn", "console.error", "process.stdout.write", "process.stderr.write":
		c.print()
	case "path.resolve":
		return join(c.args...), true
	case "path.join":
		joined := c.arg(0)
		for i := 1; i < len(c.args); i++ {
			joined = concat(concat(joined, literal("/")), c.args[i])
		}
		return joined, true
	case "path.dirname":
		return parent(c.arg(0)), true
	case "os.homedir":
		return literal("~"), true
	case "process.cwd", "Deno.cwd":
		return literal("."), true
	case "os.tmpdir", "Deno.makeTempDir":
		return value{kind: temporary}, true
	case "process.chdir", "Deno.chdir":
		c.chdir(c.arg(0))
	default:
		if v, ok := j.fileCall(name, c); ok {
			return v, true
		}
		return value{}, j.outsideCall(name, c)
	}
	return value{}, true
}

func (javaScript) fileCall(name string, c call) (value, bool) {
	first := c.arg(0)
	switch name {
	case "fs.readFile", "fs.createReadStream", "fs.readJson", "Deno.readTextFile", "Deno.readFile":
		return c.open(first, value{}, false), true
	case "sqlite.Database", "bun:sqlite.Database", "better-sqlite3":
		return c.connect(first), true
	case "dotenv.config":
		file, _ := c.option("path")
		return dotenv(file), true
	case "bun.file":
		if c.file(Read, first); first.kind == temporary {
			return first, true
		}
		return literal(first.literal()), true
	case "fs.open":
		return c.open(first, c.arg(1), len(c.args) > 1), true
	case "fs.writeFile", "fs.appendFile", "fs.createWriteStream", "fs.mkdir", "fs.chmod", "fs.chown", "fs.utimes", "fs.truncate",
		"fs.outputFile", "fs.writeJson", "fs.ensureDir", "bun.write", "Deno.writeTextFile", "Deno.writeFile", "Deno.mkdir":
		return c.open(first, literal("w"), true), true
	case "fs.mkdtemp":
		c.file(Write, first)
		return value{kind: temporary}, true
	case "fs.symlink", "fs.link":
		return c.file(Write, c.arg(1)), true
	case "fs.rm", "fs.rmdir", "fs.unlink", "Deno.remove":
		if c.enabled("recursive") {
			return c.file(DeleteTree, first), true
		}
		return c.file(Delete, first), true
	case "fs.remove", "fs.emptyDir", "rimraf", "rimraf.sync", "rimraf.rimraf":
		return c.file(DeleteTree, first), true
	case "fs.rename", "fs.move", "Deno.rename":
		c.transfer(Move, first, c.arg(1))
	case "fs.copyFile", "fs.cp", "fs.copy", "Deno.copyFile":
		c.transfer(Copy, first, c.arg(1))
	default:
		return value{}, false
	}
	return value{}, true
}

// outsideCall knows the calls that start a process or reach the network.
func (javaScript) outsideCall(name string, c call) bool {
	first := c.arg(0)
	switch name {
	case "child_process.exec", "bun.$":
		c.shell(first.literal())
	case "child_process.spawn", "child_process.execFile":
		command := value{kind: list, items: []value{first}}
		if len(c.args) > 1 && c.arg(1).kind != record {
			if command = concat(command, c.arg(1)); c.enabled("shell") {
				c.opaque() // The arguments are shell text too.
			}
		} else if c.enabled("shell") {
			c.shell(first.literal())
			return true
		}
		c.exec(command)
	case "bun.spawn":
		c.exec(first)
	case "fetch", "http.get", "https.get", "axios", "axios.get", "node-fetch":
		options := c.arg(1)
		unseen := name == "fetch" && c.has(1) && (options.kind != record || hasShorthand(options))
		c.fetch(first, unseen || c.enabled("method"))
	case "http.request", "https.request", "axios.post", "axios.put", "axios.patch", "axios.delete", "WebSocket", "EventSource":
		c.fetch(first, true)
	default:
		return false
	}
	return true
}

// hasShorthand reports whether an object has a part such as {method} or {...rest}.
func hasShorthand(object value) bool {
	_, found := object.field("")
	return found
}

func (javaScript) method(receiver value, name string, c call) value {
	switch {
	case name == "constructor":
		return c.opaque()
	case name == "get" && receiver.kind == environ:
		return variable(c.arg(0).literal())
	case receiver.kind == text && names(" write writer ").has(name): // of Bun.file
		return c.file(Write, receiver)
	case receiver.kind == text && names(" delete unlink ").has(name):
		return c.file(Delete, receiver)
	}
	return derived(receiver)
}
