// Package inline says what a short Python or JavaScript program would do.
//
// It reads the source once, from top to bottom, as if every branch and function
// body ran, and keeps track of imports and of variables that hold a literal.
// Calls that it knows become actions. Whatever else has power makes the script
// opaque. It never fails: source that is not valid is read as far as it goes.
package inline

// A Kind is what an [Action] does.
type Kind int

// The kinds of action. A path that starts with "~" is in the home directory.
const (
	Read       Kind = iota + 1 // reads the file Text
	Write                      // creates or changes the file or directory Text
	Delete                     // removes the file or empty directory Text
	DeleteTree                 // removes Text and all below it; Text is never empty
	Move                       // moves Text to Dest
	Copy                       // copies Text to Dest
	Shell                      // runs the shell command Text
	Exec                       // runs Argv
	Fetch                      // requests the URL Text
	PrintEnv                   // prints the environment variable Text
	Query                      // runs the SQL Text on the database file Dest
)

// An Action is one call with a known effect. Text, Dest and each element of
// Argv are empty where the source gives no literal.
type Action struct {
	Kind Kind
	// Words is the call as it was written.
	Words      string
	Text, Dest string
	Argv       []string
}

// A Script is what a program would do.
type Script struct {
	Actions []Action
	// Opaque means that it also runs code that cannot be seen into.
	Opaque bool
	// Evals means that it runs text that is neither a literal nor a file's content.
	Evals bool
	// Decodes means that it decodes or decompresses something, which may be that text.
	Decodes bool
	// Result is the environment variable that its last expression shows, if any.
	Result string
}

// Python analyses Python source. args are the script's, from sys.argv[1] on.
func Python(src string, args ...string) Script { return analyze(python{}, src, args) }

// JavaScript analyses source for Node, Bun or Deno. args are the script's, from
// process.argv[1] on.
func JavaScript(src string, args ...string) Script { return analyze(javaScript{}, src, args) }

// Limits that keep the work linear. Past them a value is unknown, or the script opaque.
const (
	maxDepth   = 100  // of brackets and interpolations
	maxText    = 4096 // of a string that is built from others
	maxChoices = 16   // of a loop variable
	maxItems   = 256  // of a list
)

// A language is what differs between Python and JavaScript.
type language interface {
	// scan appends the next token of code, or skips a comment.
	scan(*lexer)
	// keyword reads the construct that word starts, if it starts one.
	keyword(e *evaluator, word string) (value, bool)
	// infix reports whether word is a binary operator.
	infix(word string) bool
	// global is the value of a name that the script has not bound.
	global(name string) value
	// member is the value of a qualified name, such as "os.environ".
	member(e *evaluator, name string) value
	// harmless reports whether calling the qualified name has no effect.
	harmless(name string) bool
	// call applies the function of that qualified name, if it knows it.
	call(name string, c call) (value, bool)
	// method applies a method of a value that is no module.
	method(receiver value, name string, c call) value
}

func analyze(lang language, src string, args []string) Script {
	argv := value{kind: list, items: make([]value, 1, len(args)+1)}
	for _, arg := range args {
		argv.items = append(argv.items, literal(arg))
	}
	e := &evaluator{lang: lang, vars: map[string]value{}, argv: argv, dir: literal("."), budget: 2 * len(src)}
	e.run(src)
	return e.script
}
