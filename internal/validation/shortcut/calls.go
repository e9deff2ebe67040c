package shortcut

import (
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/google/cel-go/common/ast"
	"github.com/google/cel-go/common/operators"
	"github.com/google/cel-go/parser"

	"github.com/velero-skew/velero-skew/internal/object"
)

func (c *compiler) call(e ast.CallExpr) step {
	operands := e.Args()
	if e.IsMemberFunction() {
		operands = append([]ast.Expr{e.Target()}, operands...)
	}
	args, name := c.all(operands), e.FunctionName()
	switch {
	case len(args) == 1:
		return unary(name, args[0])
	case name == operators.Conditional:
		return choice(args[0], args[1], args[2])
	case len(args) != 2:
		return unknown
	case name == operators.LogicalAnd, name == operators.LogicalOr:
		return logic(name == operators.LogicalOr, args[0], args[1])
	case name == operators.Add && operands[0].AsIdent() == parser.HiddenAccumulatorName && operands[1].Kind() == ast.ListKind:
		// Other lists may be sets, which CEL joins in its own way.
		return binary(args, func(a, b []any) any { return append(a, b...) })
	case name == "matches" && operands[1].Kind() == ast.LiteralKind:
		text, _ := operands[1].AsLiteral().Value().(string)
		if pattern, err := regexp.Compile(text); err == nil {
			return binary(args, func(a, _ string) any { return pattern.MatchString(a) })
		}
	}
	return operator(name, args)
}

func unary(name string, arg step) step {
	switch name {
	case operators.NotStrictlyFalse:
		return arg
	case operators.LogicalNot:
		return choice(arg, func(*frame) any { return false }, func(*frame) any { return true })
	case "size":
		return func(f *frame) any { return size(arg(f)) }
	default:
		return unknown
	}
}

func size(value any) any {
	switch v := value.(type) {
	case string:
		return int64(utf8.RuneCountInString(v))
	case []any:
		return int64(len(v))
	case object.Map:
		return int64(len(v))
	default:
		return nil
	}
}

func choice(condition, then, otherwise step) step {
	return func(f *frame) any {
		switch isTrue, known := condition(f).(bool); {
		case !known:
			return nil
		case isTrue:
			return then(f)
		default:
			return otherwise(f)
		}
	}
}

// logic is || where true decides, and && where false does.
func logic(decisive bool, left, right step) step {
	return func(f *frame) any {
		value, known := left(f).(bool)
		if known && value != decisive {
			value, known = right(f).(bool)
		}
		if !known {
			return nil
		}
		return value
	}
}

func operator(name string, args []step) step {
	switch name {
	case operators.Equals:
		return binary(args, equal)
	case operators.NotEquals:
		return unary(operators.LogicalNot, binary(args, equal))
	case operators.Less:
		return binary(args, func(a, b int64) any { return a < b })
	case operators.LessEquals:
		return binary(args, func(a, b int64) any { return a <= b })
	case operators.Greater:
		return binary(args, func(a, b int64) any { return a > b })
	case operators.GreaterEquals:
		return binary(args, func(a, b int64) any { return a >= b })
	case operators.Add:
		return binary(args, add)
	case operators.Index:
		return binary(args, item)
	case operators.In:
		return binary(args, in)
	case "startsWith":
		return binary(args, func(a, b string) any { return strings.HasPrefix(a, b) })
	case "endsWith":
		return binary(args, func(a, b string) any { return strings.HasSuffix(a, b) })
	case "contains":
		return binary(args, func(a, b string) any { return strings.Contains(a, b) })
	default:
		return unknown
	}
}

// binary applies a function to two operands, if they are of its types.
func binary[A, B any](args []step, apply func(A, B) any) step {
	return func(f *frame) any {
		left, right := args[0](f), args[1](f)
		// The costliest of CEL's operators, matches, grows so with both operands.
		f.cost += (length(left)/10 + 1) * (length(right) + 1)
		a, isA := left.(A)
		b, isB := right.(B)
		if !isA || !isB {
			return nil
		}
		return apply(a, b)
	}
}

func length(value any) int {
	text, _ := value.(string)
	list, _ := value.([]any)
	return len(text) + len(list)
}

func equal(a, b any) any {
	if both[string](a, b) || both[int64](a, b) || both[bool](a, b) {
		return a == b
	}
	return nil
}

func both[T any](a, b any) bool {
	_, isA := a.(T)
	_, isB := b.(T)
	return isA && isB
}

func add(a, b int64) any {
	if sum := a + b; (sum > a) == (b > 0) {
		return sum
	}
	return nil
}

func item(list []any, i int64) any {
	if i < 0 || i >= int64(len(list)) {
		return nil
	}
	return list[i]
}

func in(value any, list []any) any {
	if slices.ContainsFunc(list, func(item any) bool { return equal(value, item) == nil }) {
		return nil
	}
	return slices.Contains(list, value)
}
