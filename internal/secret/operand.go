package secret

import "strings"

// operand finds the password that a few commands take as a plain operand, if
// word is one of them.
func (sc *scanner) operand(word span) int {
	switch name := sc.text(word); name {
	case "htpasswd", "mosquitto_passwd": // With -b, the password comes last.
		if args := sc.args(word.end); len(args) > 2 && strings.HasPrefix(sc.text(args[0]), "-") && strings.Contains(sc.text(args[0]), "b") {
			return sc.take(args[len(args)-1])
		}
	case "pypi-token", "http-basic", "add_user", "change_password": // poetry and composer config, rabbitmqctl
		if !sc.program.stores && sc.text(sc.previous[0]) != "rabbitmqctl" {
			return 0
		}
		if args := sc.args(skip(sc.s, word.end, func(c byte) bool { return isWord(c) || c == '.' })); len(args) > 0 {
			return sc.take(args[len(args)-1])
		}
	case "sqlplus": // USER/PASSWORD@DATABASE
		return sc.between(word, "/", "@")
	case "smbclient", "rpcclient": // -U USER%PASSWORD
		return sc.between(word, "%", " ")
	}
	return 0
}

// between takes what follows open, up to end, in the first argument after word that has it.
func (sc *scanner) between(word span, open, end string) int {
	for _, arg := range sc.args(word.end) {
		if user, rest, found := strings.Cut(sc.text(arg), open); found && user != "" && only(user, isWord) {
			pass, _, _ := strings.Cut(rest, end)
			start := arg.start + len(user) + len(open)
			return sc.take(span{start, start + len(pass)})
		}
	}
	return 0
}

// args returns the first few arguments from i on, within one command.
func (sc *scanner) args(i int) []span {
	const most, longest = 8, 256
	near := sc.s[:min(len(sc.s), i+most*longest)]
	var args []span
	for len(args) < most && isBlank(sc.at(i)) {
		start := skip(near, i, isBlank)
		inside := func(c byte) bool { return c > ' ' && !strings.ContainsRune(";|&<>()`", rune(c)) }
		quote := sc.at(start)
		if isQuote(quote) {
			start++
			inside = func(c byte) bool { return c != quote }
		}
		if i = skip(near, start, inside); i == start || sc.at(i) == '>' || sc.at(start) == '#' {
			break
		}
		if args = append(args, span{start, i}); isQuote(quote) {
			i++
		}
	}
	return args
}
