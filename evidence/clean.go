package evidence

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/dhfgate/dhf/gate"
	"github.com/dhfgate/dhf/internal/heredoc"
	"github.com/dhfgate/dhf/internal/secret"
	"github.com/dhfgate/dhf/internal/text"
)

// MaxRecordSize is the most bytes that a record's line has, with its line break.
const MaxRecordSize = 8 << 10

// A budget bounds the parts of a record.
type budget struct {
	prose, field, inner int // bytes: of the command, reason and output; of other fields; within lists
	effects, items      int // lengths: of the effects; of other lists
}

// budgets are tried in turn. No record that fits exceeds the lengths of the
// first, and the last holds for any record, however its text is escaped.
var budgets = [...]budget{
	{prose: 6144, field: 1024, inner: 1024, effects: 256, items: 2048},
	{prose: 4096, field: 1024, inner: 256, effects: 24, items: 64},
	{prose: 4096, field: 512, inner: 160, effects: 12, items: 16},
	{prose: 3072, field: 512, inner: 128, effects: 6, items: 8},
	{prose: 2048, field: 256, inner: 96, effects: 3, items: 4},
	{prose: 512, field: 128, inner: 64, effects: 1, items: 2},
	{prose: 24, field: 24, inner: 16, effects: 1, items: 1},
}

// redact removes credentials from every text, on copies of the record's lists.
// It first drops the list items that could never fit, but cuts no text: half a
// credential may not be recognised.
func (r *Record) redact() {
	r.shorten(budgets[0])
	var redactor secret.Redactor
	redactor.LearnEnv(r.env)
	r.env = nil

	// The effects of one command repeat its folder, words and arguments.
	seen := map[string]string{}
	clean := func(s *string) {
		if *s == "" {
			return
		}
		cleaned, ok := seen[*s]
		if !ok {
			cleaned = redactor.Text(storable(*s))
			seen[*s] = cleaned
		}
		*s = cleaned
	}
	// A password such as "secret" must not take a category's name with it.
	r.eachName(func(s *string) { *s = secret.Redact(storable(*s)) })
	r.eachText(clean, clean, clean)
	var given []string
	for i := range r.Effects {
		e := &r.Effects[i]
		if i > 0 && e.Program == r.Effects[i-1].Program && slices.Equal(e.Args, given) {
			e.Args = r.Effects[i-1].Args
			continue
		}
		given = e.Args
		e.Args = redactor.Args(e.Program, mapped(e.Args, storable))
	}
}

// storable drops heredoc bodies, and replaces what JSON or a database would not
// give back as it was.
func storable(s string) string {
	s = heredoc.DropBodies(s)
	if !utf8.ValidString(s) {
		s = strings.ToValidUTF8(s, "\uFFFD")
	}
	return strings.ReplaceAll(s, "\x00", "\uFFFD")
}

// fit cuts the record until its line is short enough at any place in a log.
func (r *Record) fit() error {
	for _, b := range budgets {
		if r.textSize() <= MaxRecordSize {
			_, line, err := r.Link(math.MaxInt64-1, noHash)
			if err != nil || len(line) < MaxRecordSize {
				return err
			}
		}
		r.Truncated = true
		r.shorten(b)
		cut := func(limit int) func(*string) { return func(s *string) { *s = text.Cut(*s, limit) } }
		r.eachText(cut(b.prose), cut(b.field), cut(b.inner))
		r.eachName(cut(b.inner))
		for i := range r.Effects {
			r.Effects[i].Args = mapped(r.Effects[i].Args, func(s string) string { return text.Cut(s, b.inner) })
		}
	}
	return nil
}

// textSize is a lower bound of the record's size that spares encoding a huge one.
func (r *Record) textSize() (size int) {
	count := func(s *string) { size += len(*s) }
	r.eachText(count, count, count)
	r.eachName(count)
	for i := range r.Effects {
		for _, arg := range r.Effects[i].Args {
			size += len(arg) + len(`""`)
		}
	}
	return size
}

// shorten replaces the record's lists with copies within b.
func (r *Record) shorten(b budget) {
	r.Truncated = r.Truncated || len(r.Effects) > b.effects || len(r.Shadow) > b.items
	r.Effects = gravest(r.Effects, b.effects)
	r.Shadow = slices.Clone(r.Shadow[:min(len(r.Shadow), b.items)])
	head := func(list []string) []string {
		r.Truncated = r.Truncated || len(list) > b.items
		return list[:min(len(list), b.items)]
	}
	for _, list := range [...]*[]string{&r.Plan, &r.ChangedFiles, &r.Blockers} {
		*list = slices.Clone(head(*list))
	}
	for i := range r.Effects {
		r.Effects[i].Args = head(r.Effects[i].Args)
	}
}

// gravest returns a copy of the n effects that matter most, in their order.
func gravest(effects []gate.Effect, n int) []gate.Effect {
	if len(effects) <= n {
		return slices.Clone(effects)
	}
	order := make([]int, len(effects))
	for i := range order {
		order[i] = i
	}
	slices.SortFunc(order, func(a, b int) int { return cmp.Or(gravity(&effects[b])-gravity(&effects[a]), a-b) })
	slices.Sort(order[:n])
	return mapped(order[:n], func(i int) gate.Effect { return effects[i] })
}

func gravity(e *gate.Effect) int {
	switch {
	case e.Rating.Tier != gate.Low && e.Rating.Tier != gate.Medium:
		return 3
	case e.Rating.Approval, e.Changes() && e.Zone != gate.Governed && e.Zone != gate.Scratch:
		return 2
	case e.Rating.Tier == gate.Medium:
		return 1
	}
	return 0
}

// eachText visits every free text but the effects' arguments. The command comes
// first, since it shows best which values are credentials.
func (r *Record) eachText(prose, field, inner func(*string)) {
	visit(prose, &r.Command, &r.Output, &r.Reason, &r.NextTask)
	visit(field, &r.SessionID, &r.Subagent, &r.Cwd, &r.Root, &r.ToolName, &r.PolicyDigest, &r.ApprovalID,
		&r.ContentDigest, &r.Checkpoint, &r.Successor, &r.Commit, &r.SealedDigest)
	for i := range r.Effects {
		e := &r.Effects[i]
		visit(inner, &e.Words, &e.Detail, &e.Remedy, &e.Program, &e.Dir, &e.Path, &e.Remote, &e.Branch, &e.Rating.Reason, &e.Rating.Remedy)
	}
	for i := range r.Shadow {
		inner(&r.Shadow[i].Reason)
	}
	for _, list := range [...][]string{r.Plan, r.ChangedFiles, r.Blockers} {
		for i := range list {
			inner(&list[i])
		}
	}
}

// eachName visits the names that a guard or a policy gave, and no call did.
func (r *Record) eachName(f func(*string)) {
	visit(f, (*string)(&r.Lane), (*string)(&r.Phase), &r.Gate, &r.Rule)
	for i := range r.Effects {
		e := &r.Effects[i]
		visit(f, (*string)(&e.Category), (*string)(&e.Needs), (*string)(&e.Access), (*string)(&e.Zone), (*string)(&e.Rating.Tier), &e.Rating.Rule)
	}
	for i := range r.Shadow {
		f(&r.Shadow[i].Gate)
	}
}

func visit(f func(*string), texts ...*string) {
	for _, s := range texts {
		f(s)
	}
}

func mapped[From, To any](list []From, f func(From) To) []To {
	if len(list) == 0 {
		return nil
	}
	out := make([]To, len(list))
	for i, item := range list {
		out[i] = f(item)
	}
	return out
}
