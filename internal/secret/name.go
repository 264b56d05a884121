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
	switch {
	case oneOf(before, "no", "has", "is", "use", "show", "ask", "skip", "with", "max", "page", "next", "public", "pub"):
		return harmless
	case hasSuffixFold(last, "password"), hasSuffixFold(last, "passwd"), oneOf(last, "passphrase", "sshpass", "storepass", "keypass", "requirepass"):
		return password
	case oneOf(last, "pass", "pwd", "pw") && oneOf(before, "db", "database", "mysql", "pg", "postgres", "redis", "mongo",
		"smtp", "mail", "ftp", "ssh", "admin", "root", "user", "auth", "proxy", "default"):
		return password
	case hasSuffixFold(last, "token"), hasSuffixFold(last, "secret"),
		oneOf(last, "apikey", "authkey", "accesskey", "secretkey", "privatekey", "authorization"):
		return token
	case oneOf(last, "key") && oneOf(before, "api", "access", "secret", "private", "auth", "signing", "encryption", "master",
		"account", "license", "app", "admin", "role", "client", "subscription", "deploy", "application"):
		return token
	case oneOf(last, "pat") && oneOf(before, "gh", "github", "gitlab", "azure", "devops", "ext", "docker", "cr"),
		oneOf(last, "auth") && oneOf(before, "rediscli", "basic", "x"):
		return token
	case oneOf(last, "pass", "pwd", "pw", "creds"), last == "AUTH", name == "_auth",
		oneOf(before, "password") && oneOf(last, "admin", "root", "user", "db"):
		return likely
	case oneOf(last, "key", "pat", "auth", "sig", "signature", "credential", "credentials", "jwt", "cookie"):
		return doubtful
	}
	for rest != "" { // as in TOKEN_GITHUB
		if rest, last = lastWord(rest); oneOf(last, "token", "secret", "password", "key") {
			return doubtful
		}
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
