package validation

import (
	"slices"

	structuralschema "k8s.io/apiextensions-apiserver/pkg/apiserver/schema"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/defaulting"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/velero-skew/velero-skew/internal/diff"
	"github.com/velero-skew/velero-skew/internal/object"
	"github.com/velero-skew/velero-skew/internal/owned"
)

// Defaults knows the values in an object that the source's server filled in.
func (s Source) Defaults(root object.Map) diff.Defaults {
	return func(path object.Path, value any) (diff.ValueOrigin, bool) {
		switch {
		case owned.Is(owned.Redundant, root, path, value):
			return diff.Nothing, true
		case owned.Is(owned.Defaulted, root, path, value):
			return diff.Default, true
		}
		var stored *Schema
		if s.Schema != nil {
			stored = s.Schema()
		}
		switch node := stored.At(path); {
		case node == nil:
		case node.Default.Object != nil && diff.Equal(value, withDefaults(node)):
			return diff.Default, true
		case node.AdditionalProperties != nil && object.Empty(value):
			return diff.Nothing, true
		}
		return diff.Default, BuiltinGroup(object.GVK(root).Group) && s.isBuiltinDefault(object.String(root, "kind"), path, value)
	}
}

func (s Source) isBuiltinDefault(kind string, path object.Path, value any) bool {
	defaults := Defaults(kind, path.Shape(), s.Minor)
	for i, step := range path {
		if step.Key == "spec" && (kind == "Pod" || i > 0 && path[i-1].Key == "template") {
			defaults = append(defaults, Defaults(PodSpecAnchor, path[i+1:].Shape(), s.Minor)...)
		}
	}
	return slices.ContainsFunc(defaults, func(d any) bool { return diff.Equal(value, d) })
}

// Filled is a default that a server writes into an object.
type Filled struct {
	Path  object.Path
	Value any
}

// Fills lists what a CRD's schema fills in where the object has nothing, outside its status.
func (s *Schema) Fills(obj object.Map) (all []Filled) {
	var walk func(any, *structuralschema.Structural, object.Path)
	walk = func(value any, node *structuralschema.Structural, path object.Path) {
		if node == nil || path.Within(object.Keys("status")) {
			return
		}
		switch value := value.(type) {
		case nil:
			if node.Default.Object != nil {
				all = append(all, Filled{path, withDefaults(node)})
			}
		case []any:
			for i, item := range value {
				walk(item, node.Items, path.Index(i))
			}
		case object.Map:
			for _, key := range sets.List(sets.KeySet(value).Union(sets.KeySet(node.Properties))) {
				child, _ := Below(node, object.Segment{Key: key})
				if member, written := value[key]; member != nil || !written || child != nil && !child.Nullable {
					walk(member, child, path.Key(key))
				}
			}
		}
	}
	walk(obj, s.Structural, nil)
	return all
}

// withDefaults returns a field's default as it is stored: with the defaults inside it.
func withDefaults(s *structuralschema.Structural) any {
	value := object.CopyValue(s.Default.Object)
	defaulting.Default(value, s)
	return value
}
