package program

import (
	"github.com/dhfgate/dhf/effect/internal/word"
	"github.com/dhfgate/dhf/gate"
	"github.com/dhfgate/dhf/internal/realpath"
	"github.com/dhfgate/dhf/internal/vocabulary"
)

// categories records the effects that the description states outright.
func (a *application) categories() {
	inv := a.inv
	if inv.Zone != "" {
		a.Alter(inv.Zone, inv.Detail, inv.Remedy)
	}
	for _, category := range inv.Effects {
		a.category(category)
	}
	if a.otherHost != nil && !inv.Is(gate.Remote) {
		a.category(gate.Remote)
	}
	if a.fetches || a.otherHost != nil || inv.Is(gate.Network) || inv.Is(gate.Remote) || inv.Is(gate.Push) || inv.Is(gate.Release) {
		a.Send(a.Argv...)
		a.Send(a.Stdin.Peek())
	}
}

func (a *application) category(category gate.Category) {
	e := gate.Effect{Category: category}
	if a.isGravest(category) {
		e.Detail, e.Remedy = a.inv.Detail, a.inv.Remedy
	}
	if a.otherHost != nil {
		e.Remote = *a.otherHost
	}
	switch {
	case category == gate.Read:
	case category == gate.Remote && a.inv.Is(gate.Release):
	case a.Dry && (category == gate.Push || category == gate.Release || category == gate.Remote || category == gate.Network):
		a.Add(gate.Effect{Category: gate.Network})
	case a.Dry:
	case category == gate.RepoWrite:
		a.WriteIn(".", e.Detail, e.Remedy)
	case category == gate.Destructive:
		e.Needs = a.destructionNeeds()
		a.Add(e)
	case category == gate.Subagent && a.Program != "":
		a.Add(e)
		a.checkSubagent()
	default:
		a.Add(e)
	}
}

// isGravest reports whether the description's detail and remedy are about the category.
func (a *application) isGravest(category gate.Category) bool {
	if a.inv.Zone != "" {
		return false
	}
	for _, graver := range []gate.Category{gate.Destructive, gate.DynamicExec, gate.Secret, gate.Release, gate.Push, gate.Remote} {
		if a.inv.Is(graver) {
			return category == graver
		}
	}
	return category != gate.Remote
}

func (a *application) destructionNeeds() gate.Capability {
	switch {
	case a.inv.Is(gate.Remote) || a.inv.Is(gate.Release) || a.otherHost != nil:
		return gate.CanRemote
	case a.inv.Is(gate.Network) || a.inv.Is(gate.Push):
		return gate.CanNetwork
	case a.inv.Is(gate.RepoWrite):
		return gate.CanWrite
	}
	return gate.CanRun
}

// checkSubagent records whether another agent would start out of the guard's reach.
func (a *application) checkSubagent() {
	const remedy = "Start it in the workspace, with the environment as it is."
	if _, inRoot := realpath.Below(a.Session.Root, a.Dir); !inRoot && word.Known(a.Dir) && a.Zones.Zone(a.Context, a.Dir, gate.Reads) != gate.Governed {
		a.Alter(gate.Protected, "would start an agent outside the workspace, in "+a.Dir, remedy)
	}
	homes := []string{"HOME", "CLAUDE_CONFIG_DIR", "CODEX_HOME", "GEMINI_CLI_HOME", "COPILOT_HOME"}
	for _, name := range append(homes, vocabulary.Steering...) {
		if a.Getenv(name) != a.Session.Getenv(name) {
			a.Alter(gate.Protected, "would start an agent with another "+name+", and so under other rules", remedy)
		}
	}
}
