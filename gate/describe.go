package gate

import (
	"cmp"
	"strings"

	"github.com/dhfgate/dhf/internal/text"
)

// maxQuoted bounds each piece of an agent's own text in a sentence, in bytes.
const maxQuoted = 240

// String says what the effect would do in one sentence, which quotes the words
// that cause it. The sentence is one line of printable text, whatever they hold.
func (e *Effect) String() string {
	return "`" + oneLine(cmp.Or(e.Words, e.Program, "this call")) + "` " + oneLine(e.predicate()) + "."
}

func (e *Effect) predicate() string {
	switch {
	case e.Detail != "":
		return e.Detail
	case e.Path != "":
		return "would " + string(cmp.Or(e.Access, Reads)) + " " + e.Path
	case e.Category == Push && e.Branch != "":
		return "would push to " + strings.TrimSpace(e.Remote+" "+e.Branch)
	case e.Category == Network && e.Remote != "":
		return "would reach " + e.Remote + " over the network"
	}
	switch e.Category {
	case Read:
		return "only reads"
	case RepoWrite:
		return "would change files or git state"
	case Network:
		return "would use the network"
	case Subagent:
		return "would start another agent"
	case Push:
		return "would change a remote branch"
	case Release:
		return "would deploy or publish"
	case Remote:
		return "would act on another machine"
	case Secret:
		return "would expose a credential"
	case Destructive:
		return "would destroy something that cannot be given back"
	case DynamicExec:
		return "would run text that cannot be seen beforehand"
	default:
		return "would run code that dhf cannot see into"
	}
}

func oneLine(s string) string { return text.Line(text.Cut(s, maxQuoted)) }
