package condition

import (
	"github.com/google/cel-go/common/types"
	"github.com/google/cel-go/interpreter"

	"github.com/dhfgate/dhf/gate"
	"github.com/dhfgate/dhf/internal/realpath"
	"github.com/dhfgate/dhf/internal/vocabulary"
)

// Facts are what a condition sees: one effect of one request. Use one value for
// all the effects of a request, from one goroutine.
type Facts struct {
	Request *gate.Request
	Effect  *gate.Effect
	links   realpath.Resolver
	cost    int // of the evaluation in progress
	carrier factsValue
}

// A field is a CEL variable. Exactly one of text, list and flag is set.
type field struct {
	name string
	text func(*Facts) string
	list func(*Facts) []string
	flag func(*Facts) bool
	// values lists what text can be, other than empty, if that is a closed set.
	values func() []string
	// target marks what a push always has, so that "" means "cannot be known".
	target bool
	// path marks an absolute path.
	path bool
}

var fields = [...]field{
	{name: "effect.category", text: func(f *Facts) string { return string(f.Effect.Category) }, values: vocabulary.For[gate.Category]},
	{name: "effect.capability", text: func(f *Facts) string { return string(f.Effect.Capability()) }, values: vocabulary.For[gate.Capability]},
	{name: "effect.access", text: func(f *Facts) string { return string(f.Effect.Access) }, values: vocabulary.For[gate.Access]},
	{name: "effect.path", text: func(f *Facts) string { return f.Effect.Path }, path: true},
	{name: "effect.zone", text: func(f *Facts) string { return string(f.Effect.Zone) }, values: vocabulary.For[gate.Zone]},
	{name: "effect.program", text: func(f *Facts) string { return f.Effect.Program }},
	{name: "effect.args", list: func(f *Facts) []string { return f.Effect.Args }},
	{name: "effect.words", text: func(f *Facts) string { return f.Effect.Words }},
	{name: "effect.dir", text: func(f *Facts) string { return f.Effect.Dir }, path: true},
	{name: "effect.remote", text: func(f *Facts) string { return f.Effect.Remote }, target: true},
	{name: "effect.branch", text: func(f *Facts) string { return f.Effect.Branch }, target: true},
	{name: "effect.own", flag: func(f *Facts) bool { return f.Effect.Own }},
	{name: "call.tool", text: func(f *Facts) string { return f.Request.Tool }},
	{name: "call.command", text: func(f *Facts) string { return f.Request.Command }},
	{name: "call.dir", text: func(f *Facts) string { return f.Request.Dir }, path: true},
	{name: "call.root", text: func(f *Facts) string { return f.Request.Root }, path: true},
	{name: "call.home", text: func(f *Facts) string { return f.Request.Home }, path: true},
	{name: "call.subagent", flag: func(f *Facts) bool { return f.Request.Subagent != "" }},
	{name: "lane", text: func(f *Facts) string { return string(f.Request.Lane) }, values: vocabulary.For[gate.Lane]},
	{name: "phase", text: func(f *Facts) string { return string(f.Request.Phase) }, values: vocabulary.For[gate.Phase]},
}

// Fields returns the names of the variables that a condition can use.
func Fields() []string {
	names := make([]string, len(fields))
	for i := range fields {
		names[i] = fields[i].name
	}
	return names
}

func fieldNamed(name string) *field {
	for i := range fields {
		if fields[i].name == name {
			return &fields[i]
		}
	}
	return nil
}

func (v *field) celType() *types.Type {
	switch {
	case v.list != nil:
		return types.NewListType(types.StringType)
	case v.flag != nil:
		return types.BoolType
	}
	return types.StringType
}

func (v *field) unknown(f *Facts) bool {
	return v.target && f.Effect.Category == gate.Push && v.text(f) == ""
}

// activation presents facts to the interpreter.
type activation Facts

func (a *activation) Parent() interpreter.Activation { return nil }

func (a *activation) ResolveName(name string) (any, bool) {
	facts := (*Facts)(a)
	if name == factsName {
		facts.carrier = factsValue{types.NullValue, facts}
		return &facts.carrier, true
	}
	switch v := fieldNamed(name); {
	case v == nil:
		return nil, false
	case v.list != nil:
		return types.NewStringList(types.DefaultTypeAdapter, v.list(facts)), true
	case v.flag != nil:
		return types.Bool(v.flag(facts)), true
	case v.unknown(facts):
		return types.NewUnknown(0, nil), true
	default:
		return types.String(v.text(facts)), true
	}
}
