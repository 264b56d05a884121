package gate

// An Effect is one thing that a call would do.
type Effect struct {
	Category Category `json:"category"`
	// Needs overrides the capability that Category implies. See [Effect.Capability].
	Needs Capability `json:"needs,omitempty"`
	// Words is the part of the call that causes the effect, as it was written.
	Words string `json:"words,omitempty"`
	// Detail finishes the sentence that starts with Words, as in "would discard
	// uncommitted edits to src/app.go". It may be empty: see [Effect.String].
	Detail string `json:"detail,omitempty"`
	// Remedy is a safer way to the same end, where the analysis knows one.
	Remedy string `json:"remedy,omitempty"`

	// Program is the base name of the program behind any wrappers, Args are its
	// expanded arguments, and Dir is where it runs. An argument that cannot be
	// known keeps its source text. All are empty for a tool that is no shell.
	Program string   `json:"program,omitempty"`
	Args    []string `json:"args,omitempty"`
	Dir     string   `json:"dir,omitempty"`
	// Own marks a dhf command that anyone may run, in any phase and lane.
	Own bool `json:"own,omitempty"`

	// Access is what happens to Path, to Zone where there is no path, or to Branch.
	Access Access `json:"access,omitempty"`
	// Path is absolute and free of ".." and symbolic links. It is empty if the
	// effect has no path or the path cannot be known.
	Path string `json:"path,omitempty"`
	Zone Zone   `json:"zone,omitempty"`

	// Remote is the other end, where it is known: a git remote or a host name.
	Remote string `json:"remote,omitempty"`
	// Branch is the branch that a push changes, where it is known.
	Branch string `json:"branch,omitempty"`

	Rating Rating `json:"rating,omitzero"`
}

// Capability returns what the phase must grant for the effect to happen.
func (e *Effect) Capability() Capability {
	if e.Needs != "" {
		return e.Needs
	}
	switch e.Category {
	case Read, Secret:
		return CanRead
	case RepoWrite, Destructive:
		return CanWrite
	case Network, Push:
		return CanNetwork
	case Release, Remote:
		return CanRemote
	case Subagent:
		return CanSubagent
	default:
		return CanRun
	}
}

// Changes reports whether the effect writes or deletes its target.
func (e *Effect) Changes() bool { return e.Access == Writes || e.Access == Deletes }

// A Category is a kind of effect.
type Category string

// The categories.
const (
	Read        Category = "read"         // reads a file, or writes to scratch
	RepoWrite   Category = "repo_write"   // changes files or git state, recoverably
	Run         Category = "run"          // runs code that cannot be seen into
	Network     Category = "network"      // talks to another host
	Subagent    Category = "subagent"     // starts another agent
	Push        Category = "push"         // changes a remote branch
	Release     Category = "release"      // deploys or publishes
	Remote      Category = "remote"       // acts on another machine
	Secret      Category = "secret"       // exposes or overwrites a credential
	Destructive Category = "destructive"  // loses what cannot be given back
	DynamicExec Category = "dynamic_exec" // runs text that nobody has seen
)

// Categories returns every category.
func Categories() []Category {
	return []Category{Read, RepoWrite, Run, Network, Subagent, Push, Release, Remote, Secret, Destructive, DynamicExec}
}

// A Capability is a permission that a phase grants.
type Capability string

// The capabilities. Every phase grants CanRead, and so does having no phase.
const (
	CanRead     Capability = "read"
	CanWrite    Capability = "repo_write"
	CanNetwork  Capability = "network"
	CanRemote   Capability = "remote"
	CanSubagent Capability = "subagent"
	CanRun      Capability = "run"
)

// An Access is what an effect does to its target. A move deletes one path and
// writes another.
type Access string

// The kinds of access.
const (
	Reads   Access = "read"
	Writes  Access = "write"
	Deletes Access = "delete"
)

// A Zone is the part of the file system that a path lies in.
type Zone string

// The zones. Every zone can be read; only scratch and governed can be changed.
const (
	Protected   Zone = "protected"   // the guard itself, and what turns it off
	Persistence Zone = "persistence" // what runs again after the session ends
	Scratch     Zone = "scratch"     // temporary files, caches and build output
	Governed    Zone = "governed"    // the workspace
	Outside     Zone = "outside"     // everything else
)

// A Tier is a level of risk. Any value but [Low] and [Medium] counts as [High].
type Tier string

// The tiers. High is a hard block, which no approval lifts.
const (
	Low    Tier = "low"
	Medium Tier = "medium"
	High   Tier = "high"
)

// A Rating is what the policy says of an effect. The zero value counts as high.
type Rating struct {
	Tier Tier `json:"tier"`
	// Rule is the id of the rule that matched.
	Rule string `json:"rule,omitempty"`
	// Approval means that a person must approve the effect first.
	Approval bool   `json:"approval,omitempty"`
	Reason   string `json:"reason,omitempty"`
	Remedy   string `json:"remedy,omitempty"`
}
