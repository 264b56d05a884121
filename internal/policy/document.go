package policy

import (
	"maps"
	"reflect"
	"slices"

	"github.com/google/jsonschema-go/jsonschema"

	"github.com/dhfgate/dhf/effect"
	"github.com/dhfgate/dhf/gate"
	"github.com/dhfgate/dhf/internal/yamlfile"
	"github.com/dhfgate/dhf/phase"
	"github.com/dhfgate/dhf/tier"
)

//go:generate go test -run TestSchemaIsCurrent -update .

// version is the one format of policy that there is.
const version = 1

// A document is a policy file.
type document struct {
	Version    *int                `doc:"The format of this file. It is 1, and may be left out."`
	Top        section             `yaml:",inline"`
	Workspaces map[string]*section `doc:"Settings for the workspaces in one folder, by its absolute or ~/ path. Only in the owner's policy."`
}

// A section holds the settings for all workspaces, or for some.
type section struct {
	Rules    []rule                    `doc:"Rules that rate effects. The first that matches decides, and these come before the defaults."`
	Phases   phase.Config              `doc:"The capabilities to grant (true) or take away (false), by phase."`
	Scope    places                    `doc:"Paths or globs to add to the zones: absolute, ~/..., or relative to the workspace's root."`
	Plan     plan                      `doc:"The plan governor."`
	Verify   []string                  `doc:"The shell commands that dhf verify runs."`
	Commands map[string]effect.Command `doc:"What programs do, by name. Only in the owner's policy."`
	Tools    map[string]effect.Tool    `doc:"What tools do, by name. Only in the owner's policy."`

	compiled *tier.Rules // stands for Rules, which the cache leaves out
}

// A rule is a [tier.Rule] with its description for editors.
type rule struct {
	ID       string    `required:"true" doc:"Names the rule in messages and evidence."`
	When     string    `required:"true" doc:"The condition, in CEL, over effect, call, lane and phase."`
	Tier     gate.Tier `required:"true" doc:"The risk. High is a hard block, which no approval lifts."`
	Approval bool      `doc:"Whether a person must approve the effect first."`
	Reason   string    `doc:"Tells the agent why the effect is stopped."`
	Remedy   string    `doc:"Tells the agent what to do instead."`
}

type places struct {
	Roots     []string `doc:"Governed like the workspace itself. Only in the owner's policy."`
	Protected []string `doc:"Can be changed in no phase and no lane."`
	Scratch   []string `doc:"Can be changed in every phase. Only in the owner's policy."`
}

type plan struct {
	Enforce *bool `doc:"Whether drift from a frozen plan is blocked, instead of only recorded."`
}

// folders returns the keys of the workspaces, in order.
func (d *document) folders() []string { return slices.Sorted(maps.Keys(d.Workspaces)) }

// sections returns the top section, and then those of [document.folders].
func (d *document) sections() []*section {
	sections := []*section{&d.Top}
	for _, folder := range d.folders() {
		sections = append(sections, d.Workspaces[folder])
	}
	return sections
}

// Schema returns the JSON Schema of a policy file, for editors.
func Schema() *jsonschema.Schema {
	schema := yamlfile.Schema(reflect.TypeFor[document]())
	schema.Title = "dhf policy"
	schema.Properties["version"].Enum = []any{version}
	return schema
}
