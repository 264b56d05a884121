package condition

import (
	"errors"

	"github.com/google/cel-go/common/types"
	"github.com/google/cel-go/common/types/ref"
	"github.com/google/cel-go/common/types/traits"
	"github.com/google/cel-go/interpreter"
)

// One evaluation may cost costLimit. Each value that it reads or makes costs
// one, and more by its size, since what CEL does with a value takes time in
// proportion to that. CEL's own tracker is no bound: its time is quadratic in
// the length of a loop.
const (
	costLimit    = 2_000_000
	bytesPerCost = 16
)

var errCostLimit = errors.New("it passed the cost limit; loop over less, or test the program first")

// A metered step charges the facts for the value that it gives.
type metered struct{ interpreter.InterpretableV2 }

// A meteredAttribute is a metered step that the planner can still index.
type meteredAttribute struct {
	interpreter.InterpretableAttribute
}

func meter(step interpreter.InterpretableV2) (interpreter.InterpretableV2, error) {
	switch step := step.(type) {
	case interpreter.InterpretableConst, meteredAttribute:
		return step, nil
	case interpreter.InterpretableAttribute:
		return meteredAttribute{step}, nil
	}
	return metered{step}, nil
}

func (m meteredAttribute) Eval(vars interpreter.Activation) ref.Val {
	return m.Exec(interpreter.AsFrame(vars))
}

func (m meteredAttribute) Exec(frame *interpreter.ExecutionFrame) ref.Val {
	return metered{m.InterpretableAttribute}.Exec(frame)
}

func (m metered) Eval(vars interpreter.Activation) ref.Val { return m.Exec(interpreter.AsFrame(vars)) }

func (m metered) Exec(frame *interpreter.ExecutionFrame) ref.Val {
	value := m.InterpretableV2.Exec(frame)
	carrier, _ := frame.ResolveName(factsName)
	carrier.(*factsValue).facts.charge(value)
	return value
}

// charge panics past the limit. An error value would not do: || can absorb one.
func (f *Facts) charge(value ref.Val) {
	f.cost++
	switch value := value.(type) {
	case types.String:
		f.cost += len(value) / bytesPerCost
	case types.Bytes:
		f.cost += len(value) / bytesPerCost
	case traits.MutableLister: // A loop's result so far, whose items were charged as they came.
	case traits.Mapper:
		for keys := value.Iterator(); keys.HasNext() == types.True; {
			f.charge(value.Get(keys.Next()))
		}
	case traits.Lister:
		if args, flat := value.Value().([]string); flat {
			f.cost += len(args)
			break
		}
		for items := value.Iterator(); items.HasNext() == types.True; {
			f.charge(items.Next())
		}
	}
	if f.cost > costLimit {
		panic(errCostLimit)
	}
}
