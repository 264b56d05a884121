package yamlfile

import (
	"reflect"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/dhfgate/dhf/internal/suggest"
	"github.com/dhfgate/dhf/internal/text"
	"github.com/dhfgate/dhf/internal/vocabulary"
)

const (
	nullTag  = "!!null"
	mergeTag = "!!merge"
	maxDepth = 50
	maxKeys  = 5000 // in one mapping, for which the YAML library takes quadratic time
	nodeCost = 32   // what a node takes from the budget, beside its text
)

// conform checks a node against the Go type that it is for, and returns its
// plain form. Messages call the node what.
func (f *File) conform(node *yaml.Node, t reflect.Type, what string, depth int) *yaml.Node {
	for t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	node = f.follow(node, depth)
	plain := &yaml.Node{Kind: node.Kind, Line: node.Line, Column: node.Column}
	keyed := t.Kind() == reflect.Struct || t.Kind() == reflect.Map
	switch {
	case f.tagged(node):
		f.Report(node, `YAML takes a leading "!" for a tag; quote the value of %s`, what)
	case t.Kind() == reflect.Interface:
		return f.conform(node, typeOfAny(node), what, depth)
	case t.Kind() == reflect.Slice:
		plain.Kind, plain.Content = yaml.SequenceNode, f.items(node, t.Elem(), what, depth+1)
	case keyed && (node.Kind == yaml.MappingNode || isNull(node)):
		plain.Kind, plain.Content = yaml.MappingNode, f.entries(node, t, depth+1)
	case node.Kind == yaml.ScalarNode && (!keyed || hasShorthand(t)):
		plain.Style = node.Style
		plain.Tag, plain.Value = f.scalar(node, t, what)
	case keyed:
		f.Report(node, `%s needs keys with values, as in "%s: ..."`, what, exampleKey(t))
	default:
		f.Report(node, "%s needs a single value; quote one that starts with a bracket or holds \": \"", what)
	}
	return plain
}

// follow resolves an alias. Past the limits it gives null, which ends the walk.
func (f *File) follow(node *yaml.Node, depth int) *yaml.Node {
	if node.Kind == yaml.AliasNode {
		node = node.Alias
	}
	if f.budget -= nodeCost + len(node.Value); f.budget >= 0 && depth <= maxDepth {
		return node
	}
	f.Report(node, "the file nests or repeats too much to be read")
	f.budget, f.abandoned = -1, true
	return &yaml.Node{Kind: yaml.ScalarNode, Tag: nullTag}
}

// tagged looks at the source, because the parser drops a bare "!" without trace,
// and would turn "! effect.own" into its opposite.
func (f *File) tagged(node *yaml.Node) bool {
	if node.Line < 1 || node.Line > len(f.lines) || node.Kind == yaml.MappingNode {
		return false
	}
	line := f.lines[node.Line-1]
	line = line[min(node.Column-1, len(line)):]
	if node.Anchor != "" {
		line = line[min(len(node.Anchor)+1, len(line)):]
	}
	start := slices.IndexFunc(line, func(r rune) bool { return r != ' ' })
	return start >= 0 && line[start] == '!'
}

func (f *File) items(node *yaml.Node, t reflect.Type, what string, depth int) []*yaml.Node {
	items := node.Content
	switch {
	case isNull(node) && node.Value != "~":
		return nil
	case node.Kind != yaml.SequenceNode:
		items = []*yaml.Node{node}
	}
	plain := make([]*yaml.Node, len(items))
	for i, item := range items {
		plain[i] = f.conform(item, t, "an item of "+what, depth)
	}
	return plain
}

func (f *File) entries(node *yaml.Node, t reflect.Type, depth int) (plain []*yaml.Node) {
	pairs, seen := f.pairs(node, depth), map[string]int{}
	if len(pairs) > maxKeys {
		f.Report(node, "there are more keys here than the limit of %d", maxKeys)
		return nil
	}
	for _, pair := range pairs {
		key, valueType := f.key(pair.key, t)
		if valueType == nil {
			continue
		}
		if line, again := seen[key.Value]; again {
			if !pair.merged {
				f.Report(key, "%s is already set on line %d; merge the two", quote(key.Value), line)
			}
			continue
		}
		seen[key.Value] = key.Line
		value := f.conform(pair.value, valueType, quote(key.Value), depth)
		if value.Kind != yaml.ScalarNode {
			value.Line, value.Column = key.Line, key.Column
		}
		plain = append(plain, key, value)
	}
	return plain
}

type pair struct {
	key, value *yaml.Node
	merged     bool
}

// pairs returns a mapping's own entries, and then those that "<<" merges in.
func (f *File) pairs(node *yaml.Node, depth int) []pair {
	var own, merged []pair
	for entry := range slices.Chunk(node.Content, 2) {
		key := f.follow(entry[0], depth)
		if key.Tag != mergeTag {
			own = append(own, pair{key: key, value: entry[1]})
			continue
		}
		sources := entry[1:]
		if entry[1].Kind == yaml.SequenceNode {
			sources = entry[1].Content
		}
		for _, source := range sources {
			if source = f.follow(source, depth); source.Kind != yaml.MappingNode {
				f.Report(key, `"<<" needs keys with values to merge`)
				continue
			}
			for _, p := range f.pairs(source, depth+1) {
				merged = append(merged, pair{p.key, p.value, true})
			}
		}
	}
	return append(own, merged...)
}

// key returns a key's plain form and the type of its value, or nil if t has none.
func (f *File) key(node *yaml.Node, t reflect.Type) (*yaml.Node, reflect.Type) {
	key := &yaml.Node{Kind: yaml.ScalarNode, Tag: "!!str", Line: node.Line, Column: node.Column}
	if node.Kind != yaml.ScalarNode {
		f.Report(node, "a key must be a plain word")
		return nil, nil
	}
	if t.Kind() == reflect.Map {
		_, key.Value = f.scalar(node, t.Key(), "key")
		return key, t.Elem()
	}
	key.Value = strings.ToLower(node.Value)
	var names []string
	for _, field := range keysOf(t) {
		if field.Name == key.Value {
			return key, field.Type
		}
		names = append(names, field.Name)
	}
	f.Report(node, "unknown key %s; %s", quote(node.Value), suggest.Instead(node.Value, names))
	return nil, nil
}

func (f *File) scalar(node *yaml.Node, t reflect.Type, what string) (tag, value string) {
	word := strings.ToLower(strings.TrimSpace(node.Value))
	if values := vocabulary.Of(t); values != nil {
		if !slices.Contains(values, word) {
			f.Report(node, "unknown %s %s; %s", strings.ToLower(t.Name()), quote(node.Value), suggest.Instead(word, values))
		}
		return "!!str", word
	}
	switch t.Kind() {
	case reflect.Bool:
		yes := slices.Contains([]string{"true", "yes", "on"}, word)
		if !yes && !slices.Contains([]string{"false", "no", "off"}, word) {
			f.Report(node, "%s must be true or false", what)
		}
		return "!!bool", strconv.FormatBool(yes)
	case reflect.Int:
		if _, err := strconv.Atoi(word); err != nil {
			f.Report(node, "%s must be a whole number", what)
		}
		return "!!int", word
	case reflect.Float64:
		return node.Tag, node.Value
	}
	if isNull(node) && node.Value != "~" { // A lone ~ is null to YAML, and home to people.
		return "!!str", ""
	}
	return "!!str", node.Value
}

// typeOfAny returns the type that a free-form node has in JSON.
func typeOfAny(node *yaml.Node) reflect.Type {
	switch node.ShortTag() {
	case "!!map":
		return reflect.TypeFor[map[string]any]()
	case "!!seq":
		return reflect.TypeFor[[]any]()
	case "!!bool":
		return reflect.TypeFor[bool]()
	case "!!int", "!!float":
		return reflect.TypeFor[float64]()
	}
	return reflect.TypeFor[string]()
}

func isNull(node *yaml.Node) bool { return node.Kind == yaml.ScalarNode && node.Tag == nullTag }

func quote(s string) string { return strconv.Quote(text.Cut(s, 60)) }
