package secret

import "strings"

// A program says which flags of a command take a credential without being
// named for it.
type program struct {
	name     string
	secret   string // short flags whose value is a credential
	attached bool   // only if no space comes between: "mysql -p db" prompts
	login    string // short flags whose value is USER:PASSWORD
	stores   bool   // NAME VALUE comes next, as after "npm config set"
}

// note takes in a word of the command.
func (p *program) note(word string) {
	switch word {
	case "curl":
		*p = program{name: word, secret: "b", login: "uU"}
	case "http", "https", "xh":
		*p = program{name: word, login: "a"}
	case "mysql", "mysqldump", "mysqladmin", "mariadb", "7z":
		*p = program{name: word, secret: "p", attached: true}
	case "sshpass", "mongo", "mongosh", "mongodump", "mongorestore", "login", "twine":
		*p = program{name: word, secret: "p"}
	case "redis-cli", "valkey-cli":
		*p = program{name: word, secret: "a"}
	case "sqlcmd", "zip", "unzip":
		*p = program{name: word, secret: "P"}
	case "ldapsearch", "ldapadd", "ldapmodify", "add-generic-password":
		*p = program{name: word, secret: "w"}
	case "ssh-keygen":
		*p = program{name: word, secret: "NP"}
	case "put-parameter", "create-secret", "put-secret-value":
		*p = program{name: "secret"}
	case "openssl", "nuget":
		*p = program{name: word, secret: "k"}
	case "vercel", "flyctl":
		*p = program{name: word, secret: "t"}
	case "secret":
		*p = program{name: word, secret: "b"}
	case "ssh", "scp": // sshpass runs them, and their -p is no password.
		*p = program{}
	}
}

// flag finds the credential that the flag in word takes. It leaves --name=value
// to the rule for assignments, unless the name alone says nothing.
func (sc *scanner) flag(word span) int {
	name, p := sc.text(word), &sc.program
	next := sc.nextArg(word.end)
	spaced := next > word.end && sc.at(next) != '-'
	if !spaced {
		next = word.end + 1
	}
	takesValue := spaced || sc.at(word.end) == '='
	switch h := classify(name); {
	case takesValue && (name == "--user" || name == "--proxy-user" || name == "--auth" || name == "--creds"):
		return sc.login(word, next)
	case takesValue && oneOf(name, "--cookie", "--oauth2-bearer", "--pass", "--otp"),
		takesValue && p.name == "secret" && oneOf(name, "--body", "--value"),
		spaced && h >= token:
		value, _ := sc.value(word, next)
		return sc.take(value)
	case spaced && h != harmless:
		value, _ := sc.value(word, next)
		if looksRandom(sc.text(value)) {
			return sc.take(value)
		}
		return sc.passOver(value)
	case len(name) >= 2 && isLetter(name[1]):
		return sc.shortFlag(word, next, spaced)
	}
	return 0
}

func (sc *scanner) shortFlag(word span, next int, spaced bool) int {
	name, p := sc.text(word), &sc.program
	if spaced && strings.IndexByte(p.login, name[len(name)-1]) >= 0 { // also ends a cluster, as in -su
		return sc.login(word, next)
	}
	if len(name) > 2 || !isBlank(sc.at(word.end)) {
		next = word.start + 2
	} else if !spaced || p.attached {
		return 0
	}
	switch {
	case strings.IndexByte(p.login, name[1]) >= 0:
		return sc.login(word, next)
	case strings.IndexByte(p.secret, name[1]) < 0, p.name == "openssl" && len(name) > 2:
		return 0
	}
	value, _ := sc.value(word, next)
	if p.name == "curl" && !strings.Contains(sc.text(value), "=") {
		return sc.passOver(value) // a file of cookies
	}
	return sc.take(value)
}

// login finds the password in USER:PASSWORD, or the key in KEY:.
func (sc *scanner) login(flag span, i int) int {
	value, _ := sc.value(flag, i)
	user, pass, found := strings.Cut(sc.text(value), ":")
	switch {
	case !found, only(user, isDigit), user == pass && sc.program.name != "curl": // docker's --user 1000:1000
		return sc.passOver(value)
	case pass == "":
		value.end--
	default:
		value.start += len(user) + 1
	}
	return sc.take(value)
}
