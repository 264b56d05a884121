package policy

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
	"go.yaml.in/yaml/v3"

	"github.com/dhfgate/dhf/effect"
	"github.com/dhfgate/dhf/gate"
	"github.com/dhfgate/dhf/internal/yamlfile"
	"github.com/dhfgate/dhf/tier"
)

// An author is whose file a policy is.
type author string

const (
	owner      author = "owner"
	repository author = "repository"
)

// maxRepositorySize bounds the time for which a stranger's file can keep CEL's
// checker busy. It has room for hundreds of rules.
const maxRepositorySize = 64 << 10

// parse checks and compiles a policy. It also returns the file's plain form
// without the rules, for the cache. The error is a [yamlfile.Faults].
func parse(name string, data []byte, by author) (*document, *yaml.Node, error) {
	if by == repository && len(data) > maxRepositorySize {
		return nil, nil, yamlfile.Faults{{File: name, Message: fmt.Sprintf("it is larger than the limit of %d KiB for a repository's policy", maxRepositorySize>>10)}}
	}
	var doc document
	file, err := yamlfile.Parse(name, data, &doc)
	if err != nil {
		return nil, nil, err
	}
	if doc.Version != nil && *doc.Version != version {
		file.Report(file.At("version"), "this dhf reads version %d of the policy, not %d", version, *doc.Version)
		return nil, nil, file.Err()
	}
	top := checker{file: file}
	top.section(&doc.Top)
	if by == repository {
		top.onlyTightens(&doc)
	}
	for _, folder := range doc.folders() {
		inner := checker{file, []any{"workspaces", folder}}
		inner.folder(folder)
		inner.section(doc.Workspaces[folder])
	}
	if err := file.Err(); err != nil {
		return nil, nil, err
	}
	return &doc, file.Root, nil
}

// A checker reports what is wrong with the section at path, beyond its shape.
type checker struct {
	file *yamlfile.File
	path []any
}

func (c checker) at(path ...any) *yaml.Node { return c.file.At(slices.Concat(c.path, path)...) }

func (c checker) section(s *section) {
	c.rules(s)
	for name, cells := range s.Phases {
		if _, set := cells[gate.CanRead]; set {
			c.file.Report(c.at("phases", string(name), "read"), "every phase can read; to keep a path from being read, write a rule")
		}
	}
	for key, entries := range map[string][]string{"roots": s.Scope.Roots, "protected": s.Scope.Protected, "scratch": s.Scope.Scratch} {
		for i, entry := range entries {
			c.place(c.at("scope", key, i), entry)
		}
	}
	for i, command := range s.Verify {
		if strings.TrimSpace(command) == "" {
			c.file.Report(c.at("verify", i), "a check needs a command")
		}
	}
	c.descriptions(s)
}

func (c checker) rules(s *section) {
	rules := make([]tier.Rule, len(s.Rules))
	for i, r := range s.Rules {
		rules[i] = tier.Rule(r)
	}
	var err error
	s.compiled, err = tier.Compile(rules...)
	for _, err := range unjoin(err) {
		fault, _ := errors.AsType[*tier.RuleError](err)
		c.file.ReportInside(c.at("rules", fault.Index, fault.Key), fault.Offset, fault.Error())
	}
	yamlfile.Remove(c.at(), "rules")
}

func (c checker) descriptions(s *section) {
	_, err := effect.New(effect.Config{Commands: s.Commands, Tools: s.Tools})
	for _, err := range unjoin(err) {
		c.file.Report(entryNamed(c.at(), err.Error()), "%v", err)
	}
}

// entryNamed follows the keys that a message starts with, as in "commands: tool:
// -x: ...". Those may leave out a level, such as "flags".
func entryNamed(node *yaml.Node, message string) *yaml.Node {
	entries := slices.Collect(slices.Chunk(node.Content, 2))
	for _, entry := range entries {
		entries = slices.AppendSeq(entries, slices.Chunk(entry[1].Content, 2))
	}
	for _, entry := range entries {
		if rest, ok := strings.CutPrefix(message, entry[0].Value+": "); ok && len(entry) == 2 {
			return entryNamed(entry[1], rest)
		}
	}
	return node
}

func unjoin(err error) []error {
	if joined, ok := err.(interface{ Unwrap() []error }); ok {
		return joined.Unwrap()
	}
	if err != nil {
		return []error{err}
	}
	return nil
}

// place reports a path or glob that would never match what its author means.
func (c checker) place(node *yaml.Node, entry string) {
	switch slashed := filepath.ToSlash(entry); {
	case strings.TrimSpace(entry) == "":
		c.file.Report(node, "a path cannot be empty")
	case node.Style == 0 && (entry[0] == '-' || strings.Contains(entry, ", ") || strings.ContainsAny(entry, "“”‘\u00a0")):
		c.file.Report(node, `%q would be taken for one path; write a list as [a, b], or put the path in plain "quotes"`, entry)
	case entry[0] == '$' || entry[0] == '%':
		c.file.Report(node, "variables are not expanded in %q; write ~ for the home folder", entry)
	case entry[0] == '~' && entry != "~" && !strings.HasPrefix(slashed, "~/"):
		c.file.Report(node, "only ~/ is expanded, not the start of %q; write the whole path", entry)
	case entry[0] == '!':
		c.file.Report(node, "a glob cannot be negated, as %q is", entry)
	case !doublestar.ValidatePattern(slashed):
		c.file.Report(node, "%q is not a valid glob; close its brackets and braces", entry)
	}
}

func (c checker) folder(folder string) {
	switch {
	case strings.ContainsAny(folder, "*?"):
		c.file.Report(c.at(), "%q must be a folder, not a glob; a folder covers every workspace below it", folder)
	case !filepath.IsAbs(folder) && folder != "~" && !strings.HasPrefix(filepath.ToSlash(folder), "~/"):
		c.file.Report(c.at(), "the folder %q must be absolute or start with ~/", folder)
	}
}

// onlyTightens reports all that could give an agent more than the owner did.
// Rules need no check: they are applied as a floor.
func (c checker) onlyTightens(doc *document) {
	refuse := func(loosens bool, what string, path ...any) {
		if loosens {
			c.file.Report(c.at(path...), "a repository's policy can only tighten, so it cannot %s; that belongs in the owner's policy", what)
		}
	}
	s := &doc.Top
	refuse(len(doc.Workspaces) > 0, "have workspaces", "workspaces")
	refuse(len(s.Commands) > 0, "describe commands", "commands")
	refuse(len(s.Tools) > 0, "describe tools", "tools")
	refuse(len(s.Scope.Roots) > 0, "add roots", "scope", "roots")
	refuse(len(s.Scope.Scratch) > 0, "add scratch paths", "scope", "scratch")
	refuse(s.Plan.Enforce != nil && !*s.Plan.Enforce, "turn the plan's enforcement off", "plan", "enforce")
	for name, cells := range s.Phases {
		for capability, granted := range cells {
			refuse(granted, "grant a capability", "phases", string(name), string(capability))
		}
	}
}
