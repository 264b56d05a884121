package tier

import (
	_ "embed"
	"errors"
	"fmt"
	"strconv"
	"sync"

	"github.com/dhfgate/dhf/gate"
	"github.com/dhfgate/dhf/internal/flat"
	"github.com/dhfgate/dhf/tier/internal/condition"
)

//go:generate go test -run TestDefaultIsCurrent -update .

var (
	//go:embed default.yaml
	defaultPolicy string
	//go:embed default.compiled
	defaultCompiled []byte
)

// format heads stored rules. It changes whenever their encoding does.
const format = "dhf rules 1"

// DefaultPolicy returns the source of the default rules: a policy file.
func DefaultPolicy() string { return defaultPolicy }

// Default returns the rules of [DefaultPolicy], which rate every category.
func Default() *Rules { return defaultRules() }

var defaultRules = sync.OnceValue(func() *Rules {
	var rules Rules
	if err := rules.UnmarshalBinary(defaultCompiled); err != nil {
		panic(err) // A test keeps the embedded file current.
	}
	return &rules
})

// MarshalBinary returns the rules in a form that loads without CEL's compiler.
// It is for a cache: only the same build of this package is sure to read it.
func (r *Rules) MarshalBinary() ([]byte, error) {
	var w flat.Writer
	w.Strings(format)
	r.list.write(&w)
	w.Count(len(r.floors))
	for _, floor := range r.floors {
		floor.write(&w)
	}
	return w.Data, nil
}

// UnmarshalBinary sets new Rules to what [Rules.MarshalBinary] returned.
func (r *Rules) UnmarshalBinary(data []byte) error {
	reader := flat.NewReader(string(data))
	if reader.Next() != format {
		return errors.New("read stored rules: they are not in this version's format")
	}
	var rules Rules
	err := rules.list.read(reader)
	rules.floors = make([]list, reader.Count())
	for i := 0; i < len(rules.floors) && err == nil; i++ {
		err = rules.floors[i].read(reader)
	}
	if err != nil || reader.Close() != nil {
		return fmt.Errorf("read stored rules: %w", flat.ErrDamaged)
	}
	*r = rules
	return nil
}

func (l list) write(w *flat.Writer) {
	w.Count(len(l))
	for _, rule := range l {
		rating := rule.rating
		w.Strings(rating.Rule, string(rating.Tier), strconv.FormatBool(rating.Approval), rating.Reason, rating.Remedy)
		rule.when.Write(w)
	}
}

func (l *list) read(r *flat.Reader) (err error) {
	*l = make(list, r.Count())
	for i := 0; i < len(*l) && err == nil; i++ {
		rule := &(*l)[i]
		rule.rating = gate.Rating{Rule: r.Next(), Tier: gate.Tier(r.Next()), Approval: r.Next() == "true", Reason: r.Next(), Remedy: r.Next()}
		rule.when, err = condition.Read(r)
	}
	return err
}
