package inline

import "strings"

const (
	// pythonPure are the modules in which nothing has an effect.
	pythonPure names = " __future__ abc argparse array ast base64 binascii bisect calendar cmath collections colorsys " +
		"contextlib copy csv dataclasses datetime decimal difflib email enum errno filecmp fnmatch fractions functools " +
		"glob graphlib hashlib heapq hmac html ipaddress itertools json keyword locale math mimetypes numbers operator " +
		"packaging platform plistlib pprint quopri random re secrets shlex stat statistics string struct sysconfig textwrap time " +
		"token tokenize toml tomli tomllib traceback types typing unicodedata uuid warnings xml yaml zlib zoneinfo "
	// pythonMixed are the modules that are safe to import, and judged member by member.
	pythonMixed names = " builtins bz2 codecs configparser dotenv fileinput gzip http httpx importlib io lzma os pathlib requests shutil " +
		"sqlite3 subprocess sys tempfile urllib "
	// pythonHarmless are members of those that have no effect, nor have their own members.
	pythonHarmless names = " os.path os.listdir os.scandir os.walk os.stat os.lstat os.access os.readlink os.getpid os.getppid " +
		"os.getuid os.geteuid os.getgid os.getlogin os.uname os.cpu_count os.urandom os.isatty os.get_terminal_size " +
		"os.sep os.linesep os.pathsep os.name os.devnull os.R_OK os.W_OK os.X_OK os.F_OK os.statvfs os.getloadavg os.strerror " +
		"sys.stdin sys.stdout sys.stderr sys.exit sys.version sys.version_info sys.platform sys.prefix " +
		"sys.base_prefix sys.maxsize sys.path sys.byteorder sys.implementation sys.getsizeof sys.exc_info sys.flags " +
		"sys.getdefaultencoding sys.getfilesystemencoding sys.getrecursionlimit sys.setrecursionlimit sys.float_info " +
		"shutil.which shutil.disk_usage shutil.get_terminal_size io.StringIO io.BytesIO io.TextIOWrapper " +
		"codecs.decode codecs.encode gzip.compress gzip.decompress urllib.parse urllib.error http.HTTPStatus " +
		"subprocess.PIPE subprocess.STDOUT subprocess.DEVNULL subprocess.CalledProcessError subprocess.TimeoutExpired " +
		"sqlite3.Row sqlite3.Error sqlite3.OperationalError sqlite3.sqlite_version dotenv.load_dotenv dotenv.find_dotenv " +
		"importlib.metadata importlib.util.find_spec requests.exceptions requests.__version__ builtins.print builtins.str "
)

func (python) load(e *evaluator, module string) value {
	top, _, _ := strings.Cut(module, ".")
	return e.load(module, pythonPure.has(top) || pythonMixed.has(top))
}

func (python) global(name string) value {
	switch name {
	case "open", "exec", "eval", "compile", "print", "str", "getattr", "__import__", "globals", "locals", "breakpoint":
		return named("builtins." + name)
	case "__builtins__":
		return named("builtins")
	case "os", "shutil", "subprocess": // A function may use one that is imported further down.
		return named(name)
	}
	return value{}
}

func (python) member(e *evaluator, name string) value {
	switch name {
	case "os.environ":
		return value{kind: environ}
	case "sys.executable":
		return literal("python3")
	case "sys.argv":
		return e.argv
	}
	// Modules hold the modules that they import, as in glob.os.
	if last := name[strings.LastIndexByte(name, '.')+1:]; pythonMixed.has(last) {
		return named(last)
	}
	return named(name)
}

func (python) harmless(name string) bool {
	if top, _, _ := strings.Cut(name, "."); pythonPure.has(top) {
		return !strings.Contains(name, "unsafe_load") && !strings.HasSuffix(name, ".FileType")
	}
	return pythonHarmless.covers(name)
}

func (p python) call(name string, c call) (value, bool) {
	for _, family := range [...]func(string, call) (value, bool){p.builtin, p.pathCall, p.fileCall, p.outsideCall} {
		if v, ok := family(name, c); ok {
			return v, true
		}
	}
	return value{}, false
}

func (p python) builtin(name string, c call) (value, bool) {
	switch name {
	case "builtins.print", "sys.stdout.write", "sys.stderr.write", "pprint.pprint":
		c.print()
	case "builtins.exec", "builtins.eval":
		c.eval(c.arg(0))
	case "builtins.str", "builtins.compile", "textwrap.dedent":
		return c.arg(0), true
	case "builtins.getattr":
		return c.e.subscript(c.arg(0), []value{c.arg(1)}), true
	case "builtins.__import__", "importlib.import_module":
		return p.load(c.e, c.arg(0).literal()), true
	case "os.getenv":
		return variable(c.arg(0).literal()), true
	case "shlex.split":
		return splitWords(c.arg(0)), true
	default:
		return value{}, false
	}
	return value{}, true
}

// splitWords splits a string at spaces, unless quotes make that unsafe.
func splitWords(v value) value {
	if v.kind != text || len(v.text) > maxItems || strings.ContainsAny(v.text, `"'\`) {
		return value{}
	}
	words := value{kind: list}
	for word := range strings.FieldsSeq(v.text) {
		words.items = append(words.items, literal(word))
	}
	return words
}

func (python) pathCall(name string, c call) (value, bool) {
	switch name {
	case "pathlib.Path", "pathlib.PosixPath", "pathlib.PurePath", "pathlib.PurePosixPath", "os.path.join":
		return join(c.args...), true
	case "os.path.expanduser", "os.path.normpath", "os.fspath":
		return c.arg(0), true
	case "os.path.abspath", "os.path.realpath":
		return join(c.e.dir, c.arg(0)), true
	case "os.path.dirname":
		return parent(c.arg(0)), true
	case "pathlib.Path.home":
		return literal("~"), true
	case "os.getcwd", "pathlib.Path.cwd":
		return literal("."), true
	case "os.chdir", "contextlib.chdir":
		c.chdir(c.arg(0))
	case "tempfile.mkdtemp", "tempfile.mktemp", "tempfile.gettempdir", "tempfile.TemporaryDirectory",
		"tempfile.mkstemp", "tempfile.NamedTemporaryFile", "tempfile.TemporaryFile":
		if dir, ok := c.option("dir"); ok {
			c.file(Write, join(dir, literal("tmp")))
		}
		return value{kind: temporary}, true
	default:
		return value{}, false
	}
	return value{}, true
}

func (python) fileCall(name string, c call) (value, bool) {
	first := c.arg(0, "file", "filename", "path", "name", "src")
	switch name {
	case "builtins.open", "io.open", "codecs.open", "gzip.open", "bz2.open", "lzma.open":
		return pythonOpen(c, first, 1), true
	case "xml.etree.ElementTree.parse", "xml.dom.minidom.parse":
		c.file(Read, first)
		return value{kind: document}, true
	case "xml.etree.ElementTree.ElementTree":
		return value{kind: document}, true
	case "sqlite3.connect", "duckdb.connect":
		return c.connect(c.arg(0, "database")), true
	case "configparser.ConfigParser", "configparser.RawConfigParser":
		return value{kind: parser}, true
	case "dotenv.dotenv_values":
		return dotenv(c.arg(0, "dotenv_path")), true
	case "dotenv.get_key":
		return variable(c.arg(1, "key_to_get").literal()), true
	case "fileinput.input":
		if c.enabled("inplace") || c.has(1) {
			return c.file(Write, first), true
		}
		return c.file(Read, first), true
	case "os.mkdir", "os.makedirs", "os.chmod", "os.chown", "os.utime", "os.truncate", "os.mkfifo":
		return c.file(Write, first), true
	case "os.symlink", "os.link":
		return c.file(Write, c.arg(1, "dst")), true
	case "os.remove", "os.unlink", "os.rmdir", "os.removedirs":
		return c.file(Delete, first), true
	case "shutil.rmtree":
		return c.file(DeleteTree, first), true
	case "os.rename", "os.renames", "os.replace", "shutil.move":
		c.transfer(Move, first, c.arg(1, "dst"))
	case "shutil.copy", "shutil.copy2", "shutil.copyfile", "shutil.copytree":
		c.transfer(Copy, first, c.arg(1, "dst"))
	default:
		return value{}, false
	}
	return value{}, true
}

func pythonOpen(c call, target value, modeIndex int) value {
	return c.open(target, c.arg(modeIndex, "mode"), c.enabled("mode") || c.has(modeIndex))
}

// outsideCall knows the calls that start a process or reach the network.
func (python) outsideCall(name string, c call) (value, bool) {
	first := c.arg(0, "args", "url")
	if verb, ok := strings.CutPrefix(strings.Replace(name, "httpx.", "requests.", 1), "requests."); ok {
		switch verb {
		case "get", "head", "options":
			c.fetch(first, false)
			return value{}, true
		case "post", "put", "patch", "delete":
			c.fetch(first, true)
			return value{}, true
		case "request", "stream":
			c.fetch(c.arg(1, "url"), true)
			return value{}, true
		case "Session", "Client", "AsyncClient":
			return named("requests"), true
		}
	}
	switch name {
	case "os.system", "os.popen", "subprocess.getoutput", "subprocess.getstatusoutput":
		c.shell(first.literal())
	case "subprocess.run", "subprocess.call", "subprocess.check_call", "subprocess.check_output", "subprocess.Popen":
		if c.enabled("shell") {
			c.shell(first.literal())
			return value{}, true
		}
		c.exec(first)
	case "os.execv", "os.execvp":
		c.exec(c.arg(1))
	case "urllib.request.Request":
		if c.enabled("data") || c.has(1) || c.enabled("method") {
			c.opaque()
		}
		return first, true
	case "urllib.request.urlopen":
		c.fetch(first, c.has(1) || c.enabled("data"))
	case "urllib.request.urlretrieve":
		if c.fetch(first, false); len(c.args) > 1 {
			c.file(Write, c.arg(1, "filename"))
		}
		return value{}, true
	case "http.client.HTTPConnection", "http.client.HTTPSConnection", "socket.create_connection", "aiohttp.ClientSession":
		c.fetch(value{}, true)
	default:
		return value{}, false
	}
	return value{}, true
}

// method goes by the name alone: the receiver of these is a path, even when
// nothing else is known of it.
func (python) method(receiver value, name string, c call) value {
	switch name {
	case "read_text", "read_bytes":
		return c.file(Read, receiver)
	case "open":
		if mode := c.arg(0); c.has(0) && (mode.kind != text || strings.Trim(mode.text, "rwaxbt+") != "") {
			return c.opaque() // a member of an archive, perhaps
		}
		return pythonOpen(c, receiver, 0)
	case "write_text", "write_bytes", "touch", "mkdir", "chmod", "lchmod", "symlink_to", "hardlink_to":
		return c.file(Write, receiver)
	case "unlink", "rmdir":
		return c.file(Delete, receiver)
	case "rename", "replace", "move", "move_into":
		// A string's replace takes two, and a date's other keywords.
		if len(c.args) == 1 && c.has(0) && c.arg(0).kind != record || c.enabled("target") {
			c.transfer(Move, receiver, c.arg(0, "target"))
		}
	case "copy", "copy_into":
		if c.has(0) { // a list's takes none
			c.transfer(Copy, receiver, c.arg(0))
		}
	case "read":
		if files := c.arg(0, "filenames"); receiver.kind == parser && files.kind == list {
			c.file(Read, element(files))
		} else if receiver.kind == parser {
			c.file(Read, files)
		}
	case "write":
		if receiver.kind == document {
			return c.file(Write, c.arg(0))
		}
	case "expanduser", "resolve", "absolute", "as_posix":
		return receiver
	case "joinpath":
		return join(append([]value{receiver}, c.args...)...)
	case "split":
		if len(c.args) == 0 {
			return splitWords(receiver)
		}
	case "get":
		if receiver.kind == environ {
			return variable(c.arg(0).literal())
		}
	}
	return derived(receiver)
}
