package table

import "strings"

// A Role says what a word is to its command. An operand's role may end in "...".
type Role string

// The roles.
const (
	Text          Role = "text"
	Read          Role = "read"
	Pattern       Role = "pattern"
	Name          Role = "name"
	Write         Role = "write"
	Append        Role = "append"
	Edit          Role = "edit"
	Touch         Role = "touch"
	Mkdir         Role = "mkdir"
	Delete        Role = "delete"
	DeleteTree    Role = "delete-tree"
	Copy          Role = "copy"
	Move          Role = "move"
	Link          Role = "link"
	Target        Role = "target"
	Dir           Role = "dir"
	URL           Role = "url"
	Download      Role = "download"
	Host          Role = "host"
	Connection    Role = "connection"
	Data          Role = "data"
	Database      Role = "database"
	Code          Role = "code"
	Script        Role = "script"
	Shell         Role = "shell"
	Wrapped       Role = "command"
	Guest         Role = "guest"
	PackageScript Role = "package-script"
	Package       Role = "package"
	Variable      Role = "variable"
)

// Roles returns every role.
func Roles() []Role {
	return []Role{
		Text, Read, Pattern, Name, Write, Append, Edit, Touch, Mkdir, Delete, DeleteTree, Copy, Move, Link, Target, Dir,
		URL, Download, Host, Connection, Data, Database, Code, Script, Shell, Wrapped, Guest, PackageScript, Package, Variable,
	}
}

// Single returns the role of each word that r takes, and whether it takes any number.
func (r Role) Single() (Role, bool) {
	single, repeats := strings.CutSuffix(string(r), "...")
	return Role(single), repeats
}

// takesRest reports whether the words that follow one in this role belong to it.
func (r Role) takesRest() bool {
	switch r {
	case Wrapped, Guest, PackageScript, Script, Wrapped + "...", Guest + "...", PackageScript + "...", Shell + "...":
		return true
	}
	return false
}

// A Language is what a command's code is written in.
type Language string

// The languages.
const (
	NoLanguage Language = "none"
	Bash       Language = "shell"
	Python     Language = "python"
	JavaScript Language = "javascript"
	Perl       Language = "perl"
	Ruby       Language = "ruby"
	SQL        Language = "sql"
	Sed        Language = "sed"
	Awk        Language = "awk"
	Patch      Language = "patch"
	Other      Language = "other"
)

// Languages returns every language.
func Languages() []Language {
	return []Language{NoLanguage, Bash, Python, JavaScript, Perl, Ruby, SQL, Sed, Awk, Patch, Other}
}

// An Output is a kind of text that a command prints.
type Output string

// The kinds of output.
const (
	Anything   Output = "none"
	Downloaded Output = "downloaded"
	Decoded    Output = "decoded"
	Token      Output = "token"
	Setup      Output = "setup"
	Input      Output = "input"
	Lines      Output = "lines"
	Summary    Output = "summary"
	Names      Output = "names"
	Paths      Output = "paths"
	Cache      Output = "cache"
)

// Outputs returns every kind of output.
func Outputs() []Output {
	return []Output{Anything, Downloaded, Decoded, Token, Setup, Input, Lines, Summary, Names, Paths, Cache}
}

// A Style is a way to spell flags.
type Style string

// The styles other than the default.
const (
	GNU Style = "gnu" // a long flag may be cut short
	Go  Style = "go"  // one dash is as good as two, and flags are never bundled
)
