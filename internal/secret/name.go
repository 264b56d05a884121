package secret

import "strings"

// A hint is what a name suggests about the value that goes with it.
type hint int

const (
	harmless hint = iota
	doubtful      // a credential if the value looks random: KEY, SIG
	likely        // a credential unless the value is a count or a path: PASS, PWD
	token         // a credential, under a word that also occurs in prose and code
	password      // a credential, which may well be an ordinary word
)

// maxName bounds the part of a name that is read, from its end.
const maxName = 64

// IsTokenName reports whether a variable, flag or header is named like a
// credential: GITHUB_TOKEN and --api-key are, TOKEN_FILE and MAX_TOKENS are not.
func IsTokenName(name string) bool { return classify(name) >= token }

// classify goes by the last word of name that says what the value is.
func classify(name string) hint {
	name = name[max(0, len(name)-maxName):]
	rest, last := lastWord(name)
	for rest != "" && oneOf(last, "prod", "production", "dev", "test", "staging", "live", "old", "new",
		"base", "b", "hex", "value", "raw", "string", "json", "ro", "rw") {
		rest, last = lastWord(rest)
	}
	_, before := lastWord(rest)
	h := ending(before, last)
	if last == "AUTH" || name == "_auth" {
		h = max(h, likely)
	}
	for h == harmless && rest != "" { // as in TOKEN_GITHUB
		if rest, last = lastWord(rest); oneOf(last, "token", "secret", "password", "key") {
			h = doubtful
		}
	}
	if h != harmless && oneOf(before, "no", "has", "is", "use", "show", "ask", "skip", "with", "max", "page", "next", "public", "pub") {
		return harmless
	}
	return h
}

// ending returns what the last two words of a name suggest.
func ending(before, last string) hint {
	after := func(then, otherwise hint, words ...string) hint {
		if oneOf(before, words...) {
			return then
		}
		return otherwise
	}
	lower := make([]byte, 0, maxName)
	for i := range len(last) {
		lower = append(lower, last[i]|0x20)
	}
	switch string(lower) {
	case "passphrase", "sshpass", "storepass", "keypass", "requirepass":
		return password
	case "pass", "pwd", "pw":
		return after(password, likely, "db", "database", "mysql", "pg", "postgres", "redis", "mongo",
			"smtp", "mail", "ftp", "ssh", "admin", "root", "user", "auth", "proxy", "default")
	case "apikey", "authkey", "accesskey", "secretkey", "privatekey", "authorization":
		return token
	case "key":
		return after(token, doubtful, "api", "access", "secret", "private", "auth", "signing", "encryption", "master",
			"account", "license", "app", "admin", "role", "client", "subscription", "deploy", "application")
	case "pat":
		return after(token, doubtful, "gh", "github", "gitlab", "azure", "devops", "ext", "docker", "cr")
	case "auth":
		return after(token, doubtful, "rediscli", "basic", "x")
	case "creds":
		return likely
	case "admin", "root", "user", "db":
		return after(likely, harmless, "password")
	case "sig", "signature", "credential", "credentials", "jwt", "cookie":
		return doubtful
	}
	switch {
	case hasSuffixFold(last, "password"), hasSuffixFold(last, "passwd"):
		return password
	case hasSuffixFold(last, "token"), hasSuffixFold(last, "secret"):
		return token
	}
	return harmless
}

// lastWord splits off the last run of letters, minding camelCase.
func lastWord(name string) (rest, word string) {
	end := len(name)
	for end > 0 && !isLetter(name[end-1]) {
		end--
	}
	start := end
	for start > 0 && isLower(name[start-1]) {
		start--
	}
	if start == end {
		for start > 0 && isUpper(name[start-1]) {
			start--
		}
	} else if start > 0 && isUpper(name[start-1]) {
		start--
	}
	return name[:start], name[start:end]
}

func oneOf(word string, choices ...string) bool {
	for _, choice := range choices {
		if len(choice) == len(word) && strings.EqualFold(choice, word) {
			return true
		}
	}
	return false
}

func hasSuffixFold(s, suffix string) bool {
	return len(s) >= len(suffix) && strings.EqualFold(s[len(s)-len(suffix):], suffix)
}

func isLower(c byte) bool  { return c-'a' < 26 }
func isUpper(c byte) bool  { return c-'A' < 26 }
func isDigit(c byte) bool  { return c-'0' < 10 }
func isLetter(c byte) bool { return isLower(c | 0x20) }
func isAlnum(c byte) bool  { return isLetter(c) || isDigit(c) }
func isWord(c byte) bool   { return isAlnum(c) || c == '_' || c == '-' }
func isQuote(c byte) bool  { return c == '"' || c == '\'' }
func isBlank(c byte) bool  { return c == ' ' || c == '\t' || c == argBreak }

// skip returns the first index from i on whose byte is not in the class.
func skip(s string, i int, in func(byte) bool) int {
	for i < len(s) && in(s[i]) {
		i++
	}
	return i
}

func has(s string, in func(byte) bool) bool {
	return skip(s, 0, func(c byte) bool { return !in(c) }) < len(s)
}

func only(s string, in func(byte) bool) bool { return skip(s, 0, in) == len(s) }
