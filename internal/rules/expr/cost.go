package expr

import (
	"errors"
	"fmt"
	"math"

	"github.com/google/cel-go/common/operators"
	"github.com/google/cel-go/common/types"
	"github.com/google/cel-go/common/types/ref"
	"github.com/google/cel-go/common/types/traits"

	"github.com/velero-skew/velero-skew/internal/object"
)

const bytesPerUnit = 10

// sizeCost charges for what a call builds. CEL's own prices go by overload, which is
// unknown for the untyped fields of an object, so doubling a value would be free.
type sizeCost struct{}

func (sizeCost) CallCost(function, _ string, args []ref.Val, result ref.Val) *uint64 {
	var cost uint64
	switch v := result.(type) {
	case types.String:
		cost = 1 + uint64(len(v))/bytesPerUnit
	case types.Bytes:
		cost = 1 + uint64(len(v))/bytesPerUnit
	case traits.Lister:
		if function != operators.Add {
			return nil
		}
		// The shorter side, because map() and filter() grow their result by addition.
		cost = 1 + min(length(args[0]), length(args[1]))
	default:
		return nil
	}
	return &cost
}

func length(value ref.Val) uint64 {
	if sized, ok := value.(traits.Sizer); ok {
		if n, _ := sized.Size().(types.Int); n > 0 {
			return uint64(n)
		}
	}
	return 0
}

// toNative turns a value into JSON, within the limit of cost: a small value can contain
// one list a billion times.
func toNative(value ref.Val) (any, error) {
	if weight(value) > MaxCost {
		return nil, errTooCostly
	}
	return native(value, 0)
}

func native(value ref.Val, depth int) (_ any, err error) {
	if depth > object.MaxDepth {
		return nil, errTooCostly
	}
	switch v := value.(type) {
	case types.Null:
		return nil, nil
	case types.Bool, types.Int, types.String:
		return v.Value(), nil
	case types.Uint:
		if v <= math.MaxInt64 {
			return int64(v), nil
		}
	case types.Double:
		if !math.IsInf(float64(v), 0) && !math.IsNaN(float64(v)) {
			return float64(v), nil
		}
	case *types.Optional:
		if !v.HasValue() {
			return nil, nil
		}
		return native(v.GetValue(), depth)
	case traits.Lister:
		items := make([]any, length(v))
		for i := 0; i < len(items) && err == nil; i++ {
			items[i], err = native(v.Get(types.Int(i)), depth+1)
		}
		return items, err
	case traits.Mapper:
		fields := object.Map{}
		for it := v.Iterator(); err == nil && it.HasNext() == types.True; {
			key, ok := it.Next().(types.String)
			if !ok {
				return nil, errors.New("the keys of a map must be text")
			}
			fields[string(key)], err = native(v.Get(key), depth+1)
		}
		return fields, err
	}
	return nil, fmt.Errorf("JSON cannot express this %s; turn it into text with string()", value.Type().TypeName())
}
