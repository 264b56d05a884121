package shell

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/dhfgate/dhf/effect/internal/word"
)

const (
	// maxAlternatives bounds the words that one word's braces make. Past it they are unknown.
	maxAlternatives = 4096
	// maxSequence is the longest {1..N} that is counted out.
	maxSequence = 64
)

// expandBraces returns the parts of each word that a word's braces make.
func expandBraces(w *syntax.Word) [][]syntax.WordPart {
	braces := 0
	for _, part := range w.Parts {
		if lit, ok := part.(*syntax.Lit); ok {
			braces += strings.Count(lit.Value, "{")
		}
	}
	if braces > MaxDepth {
		return unknownWord()
	}
	split := *w // The tree may be walked again, so it must stay as it is.
	if braces == 0 || !syntax.SplitBraces(&split) {
		return [][]syntax.WordPart{w.Parts}
	}
	words := alternatives(split.Parts)
	for i, parts := range words {
		words[i] = joinLiterals(parts)
	}
	return words
}

func unknownWord() [][]syntax.WordPart {
	return [][]syntax.WordPart{{&syntax.Lit{Value: word.Unknown}}}
}

func alternatives(parts []syntax.WordPart) [][]syntax.WordPart {
	words := [][]syntax.WordPart{nil}
	for _, part := range parts {
		brace, ok := part.(*syntax.BraceExp)
		if !ok {
			for i := range words {
				words[i] = append(words[i], part)
			}
			continue
		}
		choices := choicesOf(brace)
		if len(words)*len(choices) > maxAlternatives {
			choices = unknownWord()
		}
		var next [][]syntax.WordPart
		for _, start := range words {
			for _, choice := range choices {
				next = append(next, slices.Concat(start, choice))
			}
		}
		words = next
	}
	return words
}

func choicesOf(brace *syntax.BraceExp) [][]syntax.WordPart {
	var choices [][]syntax.WordPart
	if !brace.Sequence {
		for _, element := range brace.Elems {
			choices = append(choices, alternatives(element.Parts)...)
		}
		return choices
	}
	first, last := brace.Elems[0].Lit(), brace.Elems[1].Lit()
	from, err := strconv.Atoi(first)
	to, _ := strconv.Atoi(last)
	format := "%d"
	if err != nil {
		from, to, format = int(first[0]), int(last[0]), "%c"
	} else if len(first) > 1 && first[0] == '0' {
		format = "%0" + strconv.Itoa(max(len(first), len(last))) + "d"
	}
	if len(brace.Elems) > 2 || from < 0 || from > to || to-from >= maxSequence {
		return unknownWord()
	}
	for i := range to - from + 1 {
		choices = append(choices, []syntax.WordPart{&syntax.Lit{Value: fmt.Sprintf(format, from+i)}})
	}
	return choices
}

// joinLiterals joins the literals that start a word, so that "~" sees its slash.
func joinLiterals(parts []syntax.WordPart) []syntax.WordPart {
	var start strings.Builder
	for len(parts) > 0 {
		lit, ok := parts[0].(*syntax.Lit)
		if !ok {
			break
		}
		start.WriteString(lit.Value)
		parts = parts[1:]
	}
	return append([]syntax.WordPart{&syntax.Lit{Value: start.String()}}, parts...)
}
