package expr

import (
	"slices"
	"strings"

	"github.com/google/cel-go/cel"
	"github.com/google/cel-go/common/functions"
	"github.com/google/cel-go/common/operators"
	"github.com/google/cel-go/common/types"
	"github.com/google/cel-go/common/types/ref"
	"github.com/google/cel-go/common/types/traits"
	"github.com/google/cel-go/interpreter"
)

// estimates has the functions of which one call can take all the time or memory
// there is. CEL counts cost only after a call, so these are priced before.
var estimates = map[string]func(args []ref.Val) uint64{
	operators.Equals:    comparison,
	operators.NotEquals: comparison,
	operators.In: func(args []ref.Val) uint64 {
		if _, isList := args[1].(traits.Lister); isList {
			return weight(args[1])
		}
		return 1
	},
	// The error for a key that is there already prints the key.
	"cel.@mapInsert":        func(args []ref.Val) uint64 { return weight(args[1]) },
	"flatten":               total,
	"format":                total,
	"json.encode":           total,
	"sort":                  total,
	"@sortByAssociatedKeys": func(args []ref.Val) uint64 { return weight(args[1]) },
	"distinct":              func(args []ref.Val) uint64 { return length(args[0]) * weight(args[0]) / 2 },
	"join":                  func(args []ref.Val) uint64 { return weight(args[0]) + pairwise(args) },
	"indexOf":               pairwise,
	"lastIndexOf":           pairwise,
	"matches":               pairwise,
	"replace":               replacement,
}

// comparison is bounded by either side. The right one is most often a literal.
func comparison(args []ref.Val) uint64 {
	if right := weight(args[1]); right <= MaxCost {
		return right
	}
	return weight(args[0])
}

func total(args []ref.Val) uint64 { return weight(types.NewRefValList(ordered{}, args)) }

// pairwise is the cost of handling the second argument, a text, once for each part of the first.
func pairwise(args []ref.Val) uint64 {
	if len(args) < 2 {
		return 0
	}
	return length(args[0]) * length(args[1]) / bytesPerUnit
}

func replacement(args []ref.Val) uint64 {
	text, _ := args[0].(types.String)
	old, _ := args[1].(types.String)
	count := uint64(strings.Count(string(text), string(old)))
	if most, limited := args[len(args)-1].(types.Int); limited && most >= 0 {
		count = min(count, uint64(most))
	}
	return count * length(args[2]) / bytesPerUnit
}

// weight is the cost of a visit to all of a value. It stops counting past MaxCost.
func weight(value ref.Val) uint64 {
	var sum uint64
	var visit func(ref.Val)
	visit = func(value ref.Val) {
		sum++
		switch v := value.(type) {
		case types.String:
			sum += uint64(len(v)) / bytesPerUnit
		case types.Bytes:
			sum += uint64(len(v)) / bytesPerUnit
		case *types.Optional:
			if v.HasValue() {
				visit(v.GetValue())
			}
		case traits.Iterable:
			fields, isMap := value.(traits.Mapper)
			for it := v.Iterator(); sum <= MaxCost && it.HasNext() == types.True; {
				item := it.Next()
				visit(item)
				if isMap {
					visit(fields.Get(item))
				}
			}
		}
	}
	visit(value)
	return sum
}

// guard makes each call in estimates end the evaluation if it alone is too costly.
func guard(env *cel.Env) cel.ProgramOption {
	return cel.CustomDecoratorV2(func(step interpreter.InterpretableV2) (interpreter.InterpretableV2, error) {
		call, ok := step.(interpreter.InterpretableCall)
		if !ok || estimates[call.Function()] == nil {
			return step, nil
		}
		estimate := estimates[call.Function()]
		run, err := implementation(env, call)
		if run == nil {
			return step, err
		}
		return interruptible{interpreter.NewCall(call.ID(), call.Function(), call.OverloadID(), call.Args(), func(args ...ref.Val) ref.Val {
			if estimate(args) > MaxCost {
				// This is how CEL's own limit ends an evaluation: || would swallow an error.
				panic(interpreter.EvalCancelledError{Cause: interpreter.CostLimitExceeded, Message: errTooCostly.Error()})
			}
			return run(args...)
		})}, nil
	})
}

// interruptible heeds MaxTime, which CEL itself does only in loops.
type interruptible struct{ interpreter.InterpretableCall }

func (c interruptible) Exec(frame *interpreter.ExecutionFrame) ref.Val {
	if frame.CheckInterrupt() {
		panic(interpreter.EvalCancelledError{Cause: interpreter.ContextCancelled, Message: "interrupted"})
	}
	return c.InterpretableCall.Exec(frame)
}

// implementation finds what a call would run, by its overload or else by its name.
func implementation(env *cel.Env, call interpreter.InterpretableCall) (functions.FunctionOp, error) {
	switch call.Function() {
	case operators.Equals:
		return func(args ...ref.Val) ref.Val { return types.Equal(args[0], args[1]) }, nil
	case operators.NotEquals:
		return func(args ...ref.Val) ref.Val { return types.Bool(types.Equal(args[0], args[1]) != types.True) }, nil
	}
	bindings, err := env.Functions()[call.Function()].Bindings()
	for _, name := range []string{call.OverloadID(), call.Function()} {
		if i := slices.IndexFunc(bindings, func(o *functions.Overload) bool { return o.Operator == name }); i >= 0 {
			return func(args ...ref.Val) ref.Val { return invoke(bindings[i], args) }, nil
		}
	}
	return nil, err
}

func invoke(o *functions.Overload, args []ref.Val) ref.Val {
	switch {
	case o.OperandTrait != 0 && !args[0].Type().HasTrait(o.OperandTrait):
		return types.NewErr("no such overload: %s", o.Operator)
	case len(args) == 1 && o.Unary != nil:
		return o.Unary(args[0])
	case len(args) == 2 && o.Binary != nil:
		return o.Binary(args[0], args[1])
	default:
		return o.Function(args...)
	}
}
