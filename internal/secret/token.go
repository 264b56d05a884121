package secret

import "strings"

// A format is a kind of token: a prefix, then a body of at least so many bytes.
type format struct {
	prefix string
	body   int
}

// formats returns the formats whose prefix starts with c.
func formats(c byte) []format {
	if c >= 'A' && int(c-'A') < len(formatsByInitial) {
		return formatsByInitial[c-'A']
	}
	return nil
}

var formatsByInitial = [...][]format{
	0:         {{"AKIA", 16}, {"ASIA", 16}, {"AIza", 30}, {"AGE-SECRET-KEY-", 40}, {"ATATT", 40}},
	'G' - 'A': {{"GOCSPX-", 20}},
	'S' - 'A': {{"SG.", 40}},
	'a' - 'A': {{"api.telegram.org/bot", 40}},
	'd' - 'A': {{"dop_v1_", 40}, {"dckr_pat_", 20}, {"dp.pt.", 30}, {"dp.st.", 30}, {"discord.com/api/webhooks/", 40}},
	'e' - 'A': {{"eyJ", 30}},
	'g' - 'A': {
		{"ghp_", 20}, {"gho_", 20}, {"ghu_", 20}, {"ghs_", 20}, {"ghr_", 20}, {"github_pat_", 20},
		{"glpat-", 20}, {"glrt-", 20}, {"glsa_", 30}, {"gsk_", 40},
	},
	'h' - 'A': {{"hf_", 30}, {"hvs.", 24}, {"hooks.slack.com/services/", 20}},
	'l' - 'A': {{"lin_api_", 30}},
	'n' - 'A': {{"npm_", 30}, {"ntn_", 40}, {"nfp_", 30}},
	'p' - 'A': {{"pypi-", 50}, {"pplx-", 40}},
	'r' - 'A': {{"rk_live_", 16}, {"rk_test_", 16}, {"rubygems_", 40}},
	's' - 'A': {{"sk-", 20}, {"sk_live_", 16}, {"sk_test_", 16}, {"shpat_", 30}, {"sbp_", 30}, {"sntrys_", 40}},
	't' - 'A': {{"tskey-", 20}},
	'w' - 'A': {{"whsec_", 24}},
	'x' - 'A': {{"xoxb-", 20}, {"xoxp-", 20}, {"xoxa-", 20}, {"xoxs-", 20}, {"xapp-", 20}, {"xai-", 40}},
	'y' - 'A': {{"ya29.", 30}},
}

// HasToken reports whether s holds a private key, or a credential in a format
// that its issuer made recognisable.
func HasToken(s string) bool {
	sc := scanner{s: s}
	sc.tokens()
	return len(sc.found) > 0
}

// tokens finds what HasToken reports.
func (sc *scanner) tokens() {
	s := sc.s
	for i := 0; i < len(s); i++ {
		end := 0
		switch {
		case s[i] == '-' && strings.HasPrefix(s[i:], keyBegin):
			i, end = privateKey(s, i)
		case startsWord(s, i):
			end = tokenEnd(s, i)
		}
		if end > i {
			sc.add(i, end)
			i = end - 1
		}
	}
}

// startsWord also holds after an escape such as \n or %20, and a flag such as -p.
func startsWord(s string, i int) bool {
	return i == 0 || !isAlnum(s[i-1]) || i >= 2 && (s[i-2] == '\\' || s[i-2] == '-') || i >= 3 && s[i-3] == '%'
}

// tokenEnd returns the end of the token that starts at i, or 0.
func tokenEnd(s string, i int) int {
	const sample = 96 // Judging a bounded sample keeps the scan linear.
	for _, f := range formats(s[i]) {
		if !strings.HasPrefix(s[i:], f.prefix) {
			continue
		}
		in := isWord
		if f.prefix == "eyJ" || strings.Contains(f.prefix, ".") {
			inURL := strings.Contains(f.prefix, "/")
			in = func(c byte) bool { return isWord(c) || c == '.' || inURL && (c == '/' || c == ':') }
		}
		start := i + len(f.prefix)
		end := skip(s[:min(len(s), start+sample)], start, in)
		body := s[start:end]
		if len(body) < f.body && !strings.HasPrefix(s[end:], ellipsis) || !f.admits(body) {
			continue
		}
		return skip(s, end, in)
	}
	return 0
}

// admits tells a token's body from a name that happens to share its prefix.
func (f format) admits(body string) bool {
	switch f.prefix {
	case "AKIA", "ASIA":
		return body != "" && len(body) <= f.body && !has(body, isLower)
	case "eyJ": // Any JSON in base64 starts so; a web token has dots, or a header's keys.
		return strings.Contains(body, ".") || strings.HasPrefix(body, "hbGci") || strings.HasPrefix(body, "0eXAi")
	}
	const unbroken = 10
	for i := 0; i < len(body); i++ {
		end := skip(body, i, isAlnum)
		if run := body[i:end]; len(run) >= 2*unbroken || len(run) >= unbroken && (has(run, isDigit) || has(run[1:], isUpper) && has(run, isLower)) {
			return true
		}
		i = end
	}
	return has(body, isDigit) && has(body, isUpper) && has(body, isLower)
}

const keyBegin = "-----BEGIN "

// privateKey returns the body of the PEM private key that starts at i. If
// there is none, end is 0.
func privateKey(s string, i int) (start, end int) {
	const longestLabel, shortestBody = 40, 16
	start = i + len(keyBegin)
	label, _, closed := strings.Cut(s[start:min(len(s), start+longestLabel)], "-----")
	if !closed || !strings.Contains(label, "PRIVATE KEY") {
		return i, 0
	}
	start += len(label) + len("-----")
	end = skip(s, start, func(c byte) bool { return !isQuote(c) && c != argBreak && c != '-' })
	for end < len(s) && s[end] == '-' && !strings.HasPrefix(s[end:], "--") { // as in "DEK-Info: AES-128-CBC"
		end = skip(s, end+1, func(c byte) bool { return !isQuote(c) && c != argBreak && c != '-' })
	}
	if end-start < shortestBody {
		return i, 0
	}
	return start, end
}
