package replay

import (
	"cmp"
	"context"
	"iter"
	"maps"
	"slices"
	"time"

	"github.com/dhfgate/dhf"
	"github.com/dhfgate/dhf/evidence"
)

// A Report says what a draft would change. Its size does not grow with the log.
type Report struct {
	// Replayed counts the calls that were judged again, and Changed those of
	// them that got another verdict.
	Replayed int `json:"replayed"`
	Changed  int `json:"changed"`
	// Groups holds the changes, the commonest first.
	Groups []*Group `json:"changes"`
	// Skipped counts the other calls, by why they could not be judged.
	Skipped map[string]int `json:"skipped"`
	// Limits says what a replay cannot know.
	Limits []string `json:"limits"`
}

// A change is from one verdict to another. Gate and Rule are behind the
// stricter of the two, as far as that is known.
type change struct {
	From dhf.Verdict `json:"from"`
	To   dhf.Verdict `json:"to"`
	Gate string      `json:"gate,omitempty"`
	Rule string      `json:"rule,omitempty"`
}

// A Group is the calls that change in the same way.
type Group struct {
	change
	Count    int       `json:"count"`
	Examples []Example `json:"examples"`
}

// An Example is one recorded call.
type Example struct {
	ID     string    `json:"id"`
	Time   time.Time `json:"timestamp"`
	Call   string    `json:"call"`
	Reason string    `json:"reason,omitempty"`
}

// Run judges the decisions among the lines of a log, one at a time.
func (r *Replay) Run(ctx context.Context, lines iter.Seq2[[]byte, error]) (*Report, error) {
	report := &Report{Groups: []*Group{}, Skipped: map[string]int{}, Limits: []string{
		"Calls are not analysed again, so changes to commands, tools and verify do not show.",
		"Rules see commands as they were recorded: without credentials and heredoc bodies.",
		"A path that the draft takes out of scope's lists is judged by its name alone.",
		"The home folder and each repository's policy are today's.",
	}}
	groups := map[change]*Group{}
	for line, err := range lines {
		if err = cmp.Or(err, ctx.Err()); err != nil {
			return nil, err
		}
		record, err := evidence.Parse(line)
		if err != nil {
			report.Skipped[unreadable]++
			continue
		}
		if record.Event != evidence.GuardrailDecision {
			continue
		}
		res := r.judge(ctx, &record)
		if res.skipped != "" {
			report.Skipped[res.skipped]++
			continue
		}
		if report.Replayed++; res.From == res.To {
			continue
		}
		report.Changed++
		if groups[res.change] == nil {
			groups[res.change] = &Group{change: res.change, Examples: []Example{}}
		}
		groups[res.change].add(&record, res.reason, r.Examples)
	}
	report.Groups = slices.AppendSeq(report.Groups, maps.Values(groups))
	slices.SortFunc(report.Groups, func(a, b *Group) int {
		return cmp.Or(b.Count-a.Count, cmp.Compare(a.From, b.From), cmp.Compare(a.To, b.To), cmp.Compare(a.Gate, b.Gate), cmp.Compare(a.Rule, b.Rule))
	})
	return report, nil
}

// add counts a call, and keeps it if there is room.
func (g *Group) add(record *evidence.Record, reason string, room int) {
	g.Count++
	if len(g.Examples) >= room {
		return
	}
	call := record.Command
	if call == "" {
		call = record.ToolName
		if len(record.Effects) > 0 {
			call += " " + record.Effects[0].Path
		}
	}
	g.Examples = append(g.Examples, Example{record.ID, record.Timestamp, call, reason})
}
