package report

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"github.com/dhfgate/dhf/internal/text"
)

const (
	maxTallied = 2000
	maxExample = 300
	maxBars    = 96
)

// A Rank counts the records that share a gate and a name, such as a rule's.
type Rank struct {
	Gate  string `json:"gate"`
	Name  string `json:"name,omitempty"`
	Count int    `json:"count"`
	// Example is the latest one's reason.
	Example string `json:"example,omitempty"`
}

// A tally counts by gate and name. Once it is full, new ones count as "other".
type tally struct{ ranks map[[2]string]Rank }

func (t *tally) add(gate, name, example string) {
	if t.ranks == nil {
		t.ranks = map[[2]string]Rank{}
	}
	key := [2]string{gate, name}
	if _, ok := t.ranks[key]; !ok && len(t.ranks) >= maxTallied-1 {
		key = [2]string{"other"}
	}
	t.ranks[key] = Rank{key[0], key[1], t.ranks[key].Count + 1, example}
}

func (t *tally) top(n int) []Rank {
	ranks := slices.AppendSeq([]Rank{}, maps.Values(t.ranks))
	slices.SortFunc(ranks, func(a, b Rank) int {
		return cmp.Or(b.Count-a.Count, cmp.Compare(a.Gate, b.Gate), cmp.Compare(a.Name, b.Name))
	})
	ranks = ranks[:min(n, len(ranks))]
	for i, r := range ranks {
		ranks[i] = Rank{text.Line(r.Gate), text.Line(r.Name), r.Count, text.Line(text.Cut(r.Example, maxExample))}
	}
	return ranks
}

// A Timeline counts decisions in consecutive spans of equal length.
type Timeline struct {
	Start       time.Time `json:"start,omitzero"`
	SpanSeconds int64     `json:"span_seconds"`
	Allowed     []int     `json:"allowed"`
	Blocked     []int     `json:"blocked"`
}

// A histogram widens its spans as the time that it covers grows.
type histogram struct {
	span        int64 // seconds
	zone        int64 // seconds east of UTC, so that a day starts at midnight
	first, last int64 // keys of bars
	bars        map[int64]bar
}

type bar struct{ allowed, blocked int }

func (h *histogram) add(t time.Time, blocked bool) {
	if h.bars == nil {
		_, zone := t.Local().Zone()
		h.span, h.zone, h.bars = 1, int64(zone), map[int64]bar{}
		h.first = max(0, t.Unix()+h.zone)
		h.last = h.first
	}
	key := max(0, t.Unix()+h.zone) / h.span
	b := h.bars[key]
	count(blocked, &b.blocked, &b.allowed)
	h.bars[key] = b
	for h.first, h.last = min(h.first, key), max(h.last, key); h.last-h.first >= maxBars; {
		h.widen()
	}
}

// widen merges the bars into those of the next round span.
func (h *histogram) widen() {
	const minute, hour, day = 60, 60 * 60, 24 * 60 * 60
	factor := int64(2)
	switch h.span {
	case 1, minute:
		factor = 5
	case 5, 5 * minute, hour:
		factor = 3
	case day:
		factor = 7
	}
	merged := map[int64]bar{}
	for key, b := range h.bars {
		into := merged[key/factor]
		merged[key/factor] = bar{into.allowed + b.allowed, into.blocked + b.blocked}
	}
	h.span, h.first, h.last, h.bars = h.span*factor, h.first/factor, h.last/factor, merged
}

func (h *histogram) timeline() Timeline {
	t := Timeline{SpanSeconds: h.span, Allowed: []int{}, Blocked: []int{}}
	if h.bars == nil {
		return t
	}
	t.Start = time.Unix(h.first*h.span-h.zone, 0)
	for key := h.first; key <= h.last; key++ {
		t.Allowed, t.Blocked = append(t.Allowed, h.bars[key].allowed), append(t.Blocked, h.bars[key].blocked)
	}
	return t
}
