package expr

import (
	"maps"
	"slices"

	"github.com/google/cel-go/common/types"
	"github.com/google/cel-go/common/types/ref"
	"github.com/google/cel-go/common/types/traits"

	"github.com/velero-skew/velero-skew/internal/object"
)

// ordered hands JSON to CEL with maps that iterate in the alphabet's order, so that
// a list built from a map is the same in every run.
type ordered struct{}

func (o ordered) NativeToValue(value any) ref.Val {
	switch v := value.(type) {
	case object.Map:
		return orderedMap{types.NewStringInterfaceMap(o, v), v}
	case []any:
		return types.NewDynamicList(o, v)
	}
	return types.DefaultTypeAdapter.NativeToValue(value)
}

type orderedMap struct {
	traits.Mapper
	fields object.Map
}

func (m orderedMap) Iterator() traits.Iterator {
	return types.NewStringList(types.DefaultTypeAdapter, slices.Sorted(maps.Keys(m.fields))).Iterator()
}
