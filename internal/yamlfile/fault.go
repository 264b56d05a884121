package yamlfile

import (
	"fmt"
	"strings"
	"unicode"

	"go.yaml.in/yaml/v3"

	"github.com/dhfgate/dhf/internal/text"
)

const (
	maxMessage = 600 // bytes, since a message may quote the file
	maxFaults  = 100 // kept
	maxListed  = 10  // in the text of an error
)

// A Fault is one thing that is wrong with a file. Line and Column count from 1.
// Any part of the place is left out if it is not known.
type Fault struct {
	File    string `json:"file,omitempty"`
	Line    int    `json:"line,omitempty"`
	Column  int    `json:"column,omitempty"`
	Message string `json:"message"`
}

// String returns one printable line, in the form that editors can jump to.
func (f Fault) String() string {
	switch {
	case f.File == "":
		return text.Line(f.Message)
	case f.Line == 0:
		return text.Line(fmt.Sprintf("%s: %s", f.File, f.Message))
	case f.Column == 0:
		return text.Line(fmt.Sprintf("%s:%d: %s", f.File, f.Line, f.Message))
	}
	return text.Line(fmt.Sprintf("%s:%d:%d: %s", f.File, f.Line, f.Column, f.Message))
}

// Faults is the error for a file with at least one fault.
type Faults []Fault

func (fs Faults) Error() string {
	var lines []string
	for i, fault := range fs {
		if i == maxListed {
			lines = append(lines, "and more")
			break
		}
		lines = append(lines, fault.String())
	}
	return strings.Join(lines, "\n")
}

// Report adds a fault at node.
func (f *File) Report(node *yaml.Node, format string, args ...any) {
	f.add(node.Line, node.Column, fmt.Sprintf(format, args...))
}

// ReportInside adds a fault at a character of a string.
func (f *File) ReportInside(node *yaml.Node, offset int, message string) {
	// However YAML folds and indents a string, its other characters are in the
	// source in the same order, with at most quotes and escapes between them.
	value := []rune(node.Value)
	line, column := node.Line-1, node.Column-1
	if node.Style&(yaml.LiteralStyle|yaml.FoldedStyle) != 0 {
		line, column = line+1, 0
	}
	found := Fault{Line: node.Line, Column: node.Column}
	for _, r := range value[:min(offset+1, len(value))] {
		for !unicode.IsSpace(r) && line < len(f.lines) {
			if column >= len(f.lines[line]) {
				line, column = line+1, 0
				continue
			}
			if column++; f.lines[line][column-1] == r {
				found.Line, found.Column = line+1, column
				break
			}
		}
	}
	f.add(found.Line, found.Column, message)
}

func (f *File) add(line, column int, message string) {
	if len(f.faults) < maxFaults && !f.abandoned {
		f.faults = append(f.faults, Fault{f.name, line, column, text.Cut(message, maxMessage)})
	}
}

func (f *File) fail(line int, message string) error {
	f.add(line, 0, message)
	return f.Err()
}
