package cli

import (
	"bytes"
	"fmt"
	"io"
	"unicode"
	"unicode/utf16"
)

// inertJSON takes whole JSON values, and escapes what JSON lets through but a
// terminal acts on: C1 controls, and marks that reverse or hide text.
type inertJSON struct{ out io.Writer }

func (w inertJSON) Write(data []byte) (int, error) {
	acts := func(r rune) bool { return (r > '~' || r < ' ' && r != '\n') && !unicode.IsGraphic(r) }
	if !bytes.ContainsFunc(data, acts) {
		return w.out.Write(data)
	}
	var inert bytes.Buffer
	for _, r := range string(data) {
		if !acts(r) {
			inert.WriteRune(r)
			continue
		}
		for _, unit := range utf16.AppendRune(nil, r) {
			fmt.Fprintf(&inert, `\u%04x`, unit)
		}
	}
	_, err := inert.WriteTo(w.out)
	return len(data), err
}
