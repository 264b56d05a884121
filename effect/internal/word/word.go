// Package word represents text of which only a part can be known beforehand.
//
// A word is a plain string, in which a mark stands for each run of unknown text
// and says where that text comes from. Marks are Unicode noncharacters. They
// survive joining, splitting, being written to a file and being parsed as a
// script, so nothing else has to track where a value came from.
package word

import "strings"

// The marks.
const (
	Unknown     = "\uFDD0" // nothing is known of it
	Fetched     = "\uFDD1" // downloaded or decoded in this call
	Token       = "\uFDD2" // a credential
	Setup       = "\uFDD3" // shell set-up that a known program prints
	Committed   = "\uFDD4" // a file's content as git has it
	Found       = "\uFDD5" // each result of the search whose number follows
	Unset       = "\uFDD6" // a variable that neither the call nor the environment sets
	Environment = "\uFDD7" // a list of all variables with their values
	Piped       = "\uFDD8" // a diff or an archive, as the latest git command to make one prints it
)

// markStart is how every mark's UTF-8 encoding begins.
const markStart = "\xef\xb7"

func isMark(r rune) bool { return '\uFDD0' <= r && r <= '\uFDD8' }

// Known reports whether s holds no mark.
func Known(s string) bool { return len(Prefix(s)) == len(s) }

// Prefix returns s up to its first mark.
func Prefix(s string) string {
	if strings.Contains(s, markStart) {
		if i := strings.IndexFunc(s, isMark); i >= 0 {
			return s[:i]
		}
	}
	return s
}

// Bare reports whether s has marks, and nothing else but white space.
func Bare(s string) bool {
	return !Known(s) && strings.TrimSpace(Fill(s, "")) == ""
}

// Blur returns unknown text that is made from the texts, and so is as downloaded
// and as secret as they are.
func Blur(texts ...string) string {
	var fetched, token string
	for _, text := range texts {
		if strings.Contains(text, Fetched) {
			fetched = Fetched
		}
		if strings.Contains(text, Token) {
			token = Token
		}
	}
	return Unknown + fetched + token
}

// Fill returns s with filler in place of each run of marks.
func Fill(s, filler string) string {
	if Known(s) {
		return s
	}
	var filled strings.Builder
	inRun := false
	for _, r := range s {
		switch {
		case !isMark(r):
			filled.WriteRune(r)
		case !inRun:
			filled.WriteString(filler)
		}
		inRun = isMark(r)
	}
	return filled.String()
}

// Show returns s as people read it.
func Show(s string) string { return Fill(s, "…") }

// At returns the word at an index, or otherwise if there are too few.
func At(words []string, i int, otherwise string) string {
	if i < len(words) {
		return words[i]
	}
	return otherwise
}
