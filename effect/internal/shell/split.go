package shell

import (
	"path"
	"slices"
	"strings"

	"github.com/dhfgate/dhf/effect/internal/word"
)

// A sweep holds the paths that a bare * has expanded to, for the commands that get them.
type sweep struct {
	paths []string // sorted
	outer *sweep
}

func (s *sweep) with(paths []string) *sweep { return &sweep{slices.Sorted(slices.Values(paths)), s} }

func (s *sweep) has(path string) bool {
	for ; s != nil; s = s.outer {
		if _, found := slices.BinarySearch(s.paths, path); found {
			return true
		}
	}
	return false
}

func textOf(pieces []piece) string {
	if len(pieces) == 1 {
		return pieces[0].text
	}
	var text strings.Builder
	for _, p := range pieces {
		text.WriteString(p.text)
	}
	if text.Len() > word.MaxLength {
		return word.Blur(text.String())
	}
	return text.String()
}

func patternOf(pieces []piece) string {
	var pattern strings.Builder
	for _, p := range pieces {
		if p.kind == quoted {
			pattern.WriteString(word.Escape(p.text))
		} else {
			pattern.WriteString(p.text)
		}
	}
	return pattern.String()
}

// appendFields splits the pieces into fields, and expands their wildcards.
func (e *expansion) appendFields(fields []field) []field {
	var current []piece
	end := func() {
		if current != nil {
			fields, current = e.appendMatches(fields, current), nil
		}
	}
	for _, p := range e.pieces {
		switch {
		case p.kind == boundary:
			end()
		case p.kind == substituted:
			separators := e.sh.lookup(*e.w, "IFS").first()
			for text := p.text; text != ""; {
				at := strings.IndexAny(text, separators)
				if at < 0 {
					at = len(text)
				}
				if at > 0 {
					current = append(current, piece{text[:at], unquoted})
				}
				if at < len(text) {
					end()
				}
				text = text[min(at+1, len(text)):]
			}
		case p.kind == quoted || p.text != "":
			current = append(current, p)
		}
	}
	end()
	return fields
}

// appendMatches appends the paths that one field matches, or else the field.
func (e *expansion) appendMatches(fields []field, pieces []piece) []field {
	text := textOf(pieces)
	if !slices.ContainsFunc(pieces, func(p piece) bool { return p.kind != quoted && strings.ContainsAny(p.text, "*?[") }) {
		return append(fields, field{text: text})
	}
	pattern := patternOf(pieces)
	if !word.IsPattern(pattern) || e.sh.guest {
		return append(fields, field{text: text})
	}
	paths, listed := []string{text}, true
	if word.Known(text) && (word.Known(e.w.dir) || path.IsAbs(text)) {
		before := e.sh.ledger.Files.Visited()
		paths, listed = e.sh.ledger.Files.Glob(e.w.dir, pattern, e.w.vars.has(globHidden))
		e.sh.spend((e.sh.ledger.Files.Visited() - before) / namesPerStep)
	}
	switch {
	case !listed:
		paths = []string{text[:strings.IndexAny(text, "*?[")] + word.Unknown}
	case len(paths) == 0 && !e.w.vars.has(globToNothing):
		paths = []string{text}
	}
	if name := path.Base(pattern); strings.Trim(name, "*.?") == "" || strings.HasPrefix(name, ".[") {
		e.sh.swept = e.sh.swept.with(paths)
	}
	for _, match := range paths {
		fields = append(fields, field{text: match})
	}
	return fields
}
