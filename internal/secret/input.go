package secret

import (
	"slices"
	"strings"
)

// reach bounds the search for the command that reads some input.
const reach = 160

// piped handles text that is printed into a program that reads a credential.
func (sc *scanner) piped(word span, i int) int {
	value, _ := sc.value(word, i)
	if text := sc.text(value); text == "-n" || text == "%s" || text == `%s\n` {
		value, _ = sc.value(word, skip(sc.s, value.end+1, isBlank))
	}
	pipe := skip(sc.s, value.end, func(c byte) bool { return isQuote(c) || c == ' ' })
	if sc.at(pipe) == '|' {
		reader := sc.s[pipe+1 : min(len(sc.s), pipe+reach)]
		if end := strings.IndexAny(reader, "|;&\n"); end >= 0 {
			reader = reader[:end]
		}
		if readsCredential(reader) {
			return sc.take(value)
		}
		if strings.HasPrefix(strings.TrimSpace(reader), "base64") && !strings.ContainsAny(sc.text(value), ` {"`) {
			return sc.login(word, value.start) // for Basic authentication
		}
	}
	return sc.passOver(value)
}

// hereString handles the text after the <<< at i.
func (sc *scanner) hereString(i int) int {
	reader := sc.s[max(0, i-reach):i]
	if !readsCredential(reader[strings.LastIndexAny(reader, "|;&\n")+1:]) {
		return 0
	}
	value, _ := sc.value(span{i, i}, skip(sc.s, i+len("<<<"), isBlank))
	return sc.take(value)
}

// readsCredential reports whether a command takes a credential on its standard input.
func readsCredential(command string) bool {
	return slices.ContainsFunc([]string{
		"-stdin", "--with-token", "--with-api-key", "sudo -S", "sudo -kS", "passwd", "--passphrase-fd",
		"secret set", "secret put", "secret create", "secrets create", "secrets versions add", "env add",
	}, func(sign string) bool { return strings.Contains(command, sign) })
}
