package inline

import (
	"regexp"
	"strings"
	"sync"
)

// oneLiner matches code that is made of nothing but the listed tokens. Strings
// and patterns may not hold the brackets within which they would run code.
var oneLiner = sync.OnceValue(func() *regexp.Regexp {
	const pattern = `/(?:[^/\\{$@]|\\.|\$\d)*\$?`
	return regexp.MustCompile(`^(?:` + strings.Join([]string{
		`(?:printf?|say|puts|chomp|next|last|if|unless|and|or|not|uc|lc|length|x)\b`,
		`\d+|\$[_\d]|\$F\[-?\d+\]|\$\.\s*(?:[<>]=?)?|RUBY_VERSION`,
		`[\s;,()+*!-]|==|!=|&&|\|\||\.\.`,
		`"(?:[^"\\{\[]|\\.)*"|\s'[^'\\]*'`,
		`(?:if|unless|[=!]~|\.\.|&&|\|\|)[\s!(]*` + pattern + `/i?`,
		`s` + pattern + pattern + `/[gims]*(?:;|$)`,
	}, "|") + `)*$`)
})

// OnlyPrints reports whether Perl or Ruby code is a one-liner that is sure to do
// nothing but pick, change and print lines.
func OnlyPrints(src string) bool { return oneLiner().MatchString(src) }
