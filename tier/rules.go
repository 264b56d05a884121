package tier

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/dhfgate/dhf/gate"
	"github.com/dhfgate/dhf/tier/internal/condition"
)

// Rules are compiled rules. They are immutable, and so safe for concurrent use.
// The zero value has none, and rates every effect high.
type Rules struct {
	list list
	// floors can make the rating that list gives stricter, never laxer.
	floors []list
}

// In a list, the first rule that matches decides.
type list []rule

type rule struct {
	when   *condition.Condition
	rating gate.Rating
}

// Then returns the rules followed by next, which rates the effects that r does not.
func (r *Rules) Then(next *Rules) *Rules {
	return &Rules{slices.Concat(r.list, next.list), slices.Concat(r.floors, next.floors)}
}

// TightenedBy returns rules that give an effect the stricter of its rating by r
// and, if one of the other rules matches it, its rating by other.
func (r *Rules) TightenedBy(other *Rules) *Rules {
	return &Rules{r.list, slices.Concat(r.floors, []list{other.list}, other.floors)}
}

// Rate sets the rating of each effect of req. After an error, which names the
// rule, the effects that it did not reach count as high.
//
// A push whose remote or branch cannot be known gets the strictest rating of
// the rules that it might match.
func (r *Rules) Rate(ctx context.Context, req *gate.Request) error {
	for i := range req.Effects {
		req.Effects[i].Rating = gate.Rating{}
	}
	facts := &condition.Facts{Request: req}
	for i := range req.Effects {
		facts.Effect = &req.Effects[i]
		rating, err := r.list.rate(ctx, facts, gate.Rating{Tier: gate.High})
		if err != nil {
			return err
		}
		for _, floor := range r.floors {
			least, err := floor.rate(ctx, facts, gate.Rating{Tier: gate.Low})
			if err != nil {
				return err
			}
			rating = stricter(rating, least)
		}
		facts.Effect.Rating = rating
	}
	return nil
}

func (l list) rate(ctx context.Context, facts *condition.Facts, unmatched gate.Rating) (gate.Rating, error) {
	for i := range l {
		if ctx.Err() != nil {
			return gate.Rating{}, context.Cause(ctx)
		}
		switch result, err := l[i].when.Eval(facts); {
		case err != nil:
			return gate.Rating{}, fmt.Errorf("the policy's rule %q failed: %w", l[i].rating.Rule, err)
		case result == condition.Yes:
			return l[i].rating, nil
		case result == condition.Maybe:
			possible := l[i].rating
			possible.Reason = strings.TrimSpace(possible.Reason + " The push's remote or branch cannot be known, so this rule may apply.")
			otherwise, err := l[i+1:].rate(ctx, facts, unmatched)
			return stricter(otherwise, possible), err
		}
	}
	return unmatched, nil
}

// stricter returns the higher tier, with approval if either asks for it. The
// words are those of the rating that has the agent stop, and of a in a tie.
func stricter(a, b gate.Rating) gate.Rating {
	higher := a
	if rank(b.Tier) > rank(a.Tier) {
		higher = b
	}
	switch {
	case higher.Tier == gate.High:
		return higher
	case a.Approval:
		a.Tier = higher.Tier
		return a
	case b.Approval:
		b.Tier = higher.Tier
		return b
	}
	return higher
}
