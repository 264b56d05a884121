package secret

import "strings"

// words finds the credentials that the word before them gives away. Each rule
// returns how far it has read, so that nothing is read twice.
func (sc *scanner) words() {
	s := sc.s
	for i := 0; i < len(s); {
		if c := s[i]; !isWord(c) {
			if c == ';' || c == '|' || c == '&' || c == '\n' && sc.at(i-1) != '\\' {
				sc.program = program{}
			}
			if c == '<' && strings.HasPrefix(s[i:], "<<<") {
				i = max(i, sc.hereString(i)-1)
			}
			i++
			continue
		}
		word := span{i, skip(s, i, isWord)}
		i = max(word.end, sc.after(word))
		sc.previous = [2]span{word, sc.previous[0]}
	}
}

func (sc *scanner) after(word span) int {
	if strings.HasPrefix(sc.s[word.end:], "://") {
		return sc.url(word.end + len("://"))
	}
	if end := sc.operand(word); end > 0 {
		return end
	}
	if sc.s[word.start] == '-' {
		if end := sc.flag(word); end > 0 || isBlank(sc.at(word.end)) {
			return end
		}
	}
	// The name may be quoted, as in "token": and env["TOKEN"] =.
	i := skip(sc.s, word.end, func(c byte) bool { return isQuote(c) || c == '\\' || c == ']' })
	i = skip(sc.s, i, func(c byte) bool { return c == ' ' })
	if c := sc.at(i); c == '=' || c == ':' {
		return sc.assignment(word, i)
	}
	if isBlank(sc.at(word.end)) {
		return sc.phrase(word)
	}
	if sc.at(word.start-1) == '<' && sc.at(word.end) == '>' {
		return sc.element(word)
	}
	return 0
}

// element handles <NAME>VALUE</NAME>.
func (sc *scanner) element(name span) int {
	value := span{name.end + 1, skip(sc.s, name.end+1, func(c byte) bool { return c != '<' && c >= ' ' })}
	if !strings.HasPrefix(sc.s[value.end:], "</") || !IsTokenName(sc.text(name)) {
		return 0
	}
	return sc.take(value)
}

// url finds the password in the authority that starts at i.
func (sc *scanner) url(i int) int {
	end := skip(sc.s, i, func(c byte) bool { return c > ' ' && c != '/' && c != '"' && c != '`' })
	authority := sc.s[i:end]
	at := strings.LastIndexByte(authority, '@')
	if at < 0 {
		at = strings.Index(authority, ellipsis)
	}
	if at < 0 {
		return sc.slashedPassword(i, end)
	}
	user, pass, found := strings.Cut(authority[:at], ":")
	if looksRandom(user) {
		sc.add(i, i+len(user))
	}
	if found && isReference(pass) {
		sc.refer(pass)
	} else if found {
		sc.add(i+len(user)+1, i+at)
	}
	return i + at
}

// slashedPassword finds a password with an unescaped slash, which ended the
// authority at end, too early.
func (sc *scanner) slashedPassword(i, end int) int {
	const longest = 128
	user, pass, _ := strings.Cut(sc.s[i:end], ":")
	if sc.at(end) != '/' || only(pass, isDigit) || !only(user, isWord) || isReference(pass) {
		return 0
	}
	at := skip(sc.s[:min(len(sc.s), end+longest)], end, func(c byte) bool { return isWord(c) || c == '/' || c == '+' || c == '=' })
	if sc.at(at) != '@' {
		return 0
	}
	sc.add(i+len(user)+1, at)
	return at
}

// bareLogin finds the password in USER:PASSWORD@HOST, where no scheme comes
// first. An image's tag@digest and a package's name@version have no such host.
func (sc *scanner) bareLogin(user span) int {
	const longest = 128
	if sc.at(user.end) != ':' || oneOf(sc.text(user), "mailto", "user", "group", "serviceAccount", "author", "from", "to") {
		return 0
	}
	near := sc.s[:min(len(sc.s), user.end+longest)]
	at := skip(near, user.end+1, func(c byte) bool { return c > ' ' && c != '@' && c != '/' && c != ':' && !isQuote(c) })
	if sc.at(at) != '@' {
		return 0
	}
	end := skip(near, at+1, isWord)
	if host := sc.s[at+1 : end]; host == "localhost" || host == "tcp" || sc.at(end) == '.' && isLetter(sc.at(end+1)) && isLetter(sc.at(end+2)) {
		return sc.take(span{user.end + 1, at})
	}
	return 0
}

// assignment handles NAME=VALUE and NAME: VALUE, whose operator starts at op.
func (sc *scanner) assignment(word span, op int) int {
	name := sc.text(word)
	i := op + 1
	if c := sc.at(i); c == '>' || c == '=' && sc.s[op] == ':' {
		i++
	}
	if c := sc.at(i); c == '=' || c == ':' || sc.at(word.start-1) == '$' {
		return 0 // a comparison, a path in code, or a variable's use
	}
	if sc.at(word.start-1) == '{' && sc.at(word.start-2) == '$' {
		if !IsTokenName(name) {
			return 0
		}
		return sc.fallback(i)
	}
	tight := sc.s[op] == '=' && op == word.end && i == op+1
	if !tight {
		i = skip(sc.s, i, func(c byte) bool { return c == ' ' || c == '\t' })
	}
	if hasSuffixFold(name, "authorization") || sc.s[op] == ':' && oneOf(name, "cookie", "set-cookie") {
		return sc.header(word, i)
	}
	h := classify(name)
	if name == "pass" && sc.s[op] == ':' && i == op+1 && sc.program.name == "openssl" {
		h = password
	}
	if sc.text(sc.previous[0]) == "--from-literal" && sc.program.name == "secret" {
		h = password
	}
	if h == harmless {
		return sc.bareLogin(word)
	}
	value, quoted := sc.value(word, i)
	text := sc.text(value)
	switch {
	case h == likely && (tight || quoted) && looksChosen(text), h < token && looksRandom(text):
	case h < token:
		return sc.passOver(value)
	case tight, quoted:
	case isCode(text, sc.at(value.end)):
		return sc.passOver(value)
	case h == token && only(text, isLetter) && len(text) < 16 && !strings.Contains(name, "-") && !only(name, isConstant):
		return sc.passOver(value) // prose, as in "fix token: refresh early"
	}
	return sc.take(value)
}

// header takes all of a header's value, whatever its scheme, and leaves the
// name of a well-known one.
func (sc *scanner) header(name span, i int) int {
	value, quoted := sc.value(name, i)
	if !quoted {
		value.end = sc.closing(i, sc.at(name.start-1))
	}
	scheme := skip(sc.s[:value.end], value.start, isWord)
	if oneOf(sc.s[value.start:scheme], "bearer", "basic", "token", "digest", "negotiate", "apikey", "bot") {
		value.start = skip(sc.s[:value.end], scheme, isBlank)
	}
	return sc.take(value)
}

// phrase handles a credential that follows a word and a space.
func (sc *scanner) phrase(word span) int {
	name, before := sc.text(word), sc.text(sc.previous[0])
	sc.program.note(name)
	i := sc.nextArg(word.end)
	stored := sc.program.stores || before == "ENV" || sc.text(sc.previous[1]) == "set" && strings.HasPrefix(before, "-")
	sc.program.stores = oneOf(name, "config", "configure", "setenv", "setx") || stored && name == "set"
	var accept func(value string, quoted bool) bool
	switch {
	case oneOf(name, "bearer"):
		accept = func(v string, _ bool) bool { return len(v) >= 8 && has(v, isDigit) || looksRandom(v) }
	case name == "login":
		accept = func(v string, _ bool) bool { return looksRandom(v) }
	case oneOf(name, "password") && sc.text(sc.previous[1]) == "login", // .netrc
		oneOf(name, "auth") && strings.HasSuffix(sc.program.name, "-cli"):
		accept = func(string, bool) bool { return true }
	case name == "PASSWORD", // SQL
		name == "password" && (oneOf(before, "with", "encrypted", "login") || oneOf(sc.text(sc.previous[1]), "user", "role")),
		oneOf(name, "by") && (oneOf(before, "identified") || hasSuffixFold(before, "_password")):
		accept = func(_ string, quoted bool) bool { return quoted }
	case stored && IsTokenName(name) && sc.at(i) != '-':
		accept = func(string, bool) bool { return true }
	case name == "echo" || name == "printf":
		return sc.piped(word, i)
	default:
		return 0
	}
	value, quoted := sc.value(word, i)
	if !accept(sc.text(value), quoted) {
		return sc.passOver(value)
	}
	return sc.take(value)
}
