package filter_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/dhfgate/dhf/effect/internal/filter"
)

var sedTests = map[string]filter.Script{
	"1,40p;$q":                        {},
	"/write/,/end/{s/a/w b/gi;p}":     {},
	`s|[|/]we|r\|e|;\,were,d;y/w/e/`:  {},
	"s/[[:space:]/]*we//":             {},
	":where;N;$!bwhere\n# w x":        {},
	"2a\\\nwe were\\\nwrong\n3i were": {},
	"s/a/b/gw out\n/x/r in":           {Writes: []string{"out"}, Reads: []string{"in"}},
	"1e date":                         {Commands: []string{"date"}},
	"s/a/b/eg":                        {Opaque: true},
}

var awkTests = map[string]filter.Script{
	`$1 > 5 || /a|b>"/ { print ($2 > 1), "a > b | c"; n = $1 / 2 } END { if (n > 1) print n / 3 }`: {},
	"{ print $1\n x = a > b } # system(\"a\")":                                                     {},
	`{ print > "a"; printf("%s", $1) >> "b"; print > $1 ".txt"; print > "c" n }`:                   {Writes: []string{"a", "b", "", ""}},
	`BEGIN { while ((getline line < "in") > 0) print line }`:                                       {Reads: []string{"in"}},
	`BEGIN { system("ls"); "date" | getline d; print d | "sort -u" }`:                              {Commands: []string{"ls", "date", "sort -u"}},
	`{ system("rm " $1) }`:             {Opaque: true},
	`{ getline < "/inet/tcp/0/a/80" }`: {Reads: []string{"/inet/tcp/0/a/80"}, Opaque: true},
	`{ c "x" | getline d }`:            {Opaque: true},
}

func TestSed(t *testing.T) {
	for program, want := range sedTests {
		assert.Equal(t, want, filter.Sed(program), program)
	}
}

func TestAwk(t *testing.T) {
	for program, want := range awkTests {
		assert.Equal(t, want, filter.Awk(program), program)
	}
}

func FuzzPrograms(f *testing.F) {
	for _, tests := range []map[string]filter.Script{sedTests, awkTests} {
		for program := range tests {
			f.Add(program)
		}
	}
	f.Fuzz(func(t *testing.T, program string) {
		assert.NotContains(t, filter.Sed(program).Commands, "")
		assert.NotContains(t, filter.Awk(program).Commands, "")
	})
}
