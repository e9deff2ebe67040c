package validation

import (
	"slices"

	structuralschema "k8s.io/apiextensions-apiserver/pkg/apiserver/schema"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/defaulting"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/velero-skew/velero-skew/internal/diff"
	"github.com/velero-skew/velero-skew/internal/object"
)

// Defaults knows the values in an object that the source's server filled in.
func (s Source) Defaults(root object.Map) diff.Defaults {
	return func(path object.Path, value any) (diff.ValueOrigin, bool) {
		if worth, known := assigned(root, path, value); known {
			return worth, true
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

// assigned knows the values that a server or its controllers work out from the rest
// of the object, and that so are in no table.
func assigned(root object.Map, path object.Path, value any) (diff.ValueOrigin, bool) {
	above, _ := path[:len(path)-1].Lookup(root)
	parent, _ := above.(object.Map)
	switch object.GVK(root).GroupKind().String() + " " + path.Shape() {
	// Velero's actions may strip these two before the plugin sees them, and a plan
	// must say the same as the restore.
	case "Service spec.clusterIPs":
		return diff.Nothing, true
	case "PersistentVolumeClaim spec.dataSourceRef":
		return diff.Nothing, diff.Equal(value, parent["dataSource"])
	case "Service spec.ipFamilies", "Service spec.ipFamily":
		return diff.Default, true
	case "Service spec.ipFamilyPolicy":
		headless := parent["clusterIP"] == "None" && object.Empty(parent["selector"])
		return diff.Default, value == "SingleStack" || headless && value == "RequireDualStack"
	case "Job.batch spec.podReplacementPolicy":
		return diff.Default, value == "Failed" && parent["podFailurePolicy"] != nil
	case "EndpointSlice.discovery.k8s.io endpoints[].conditions.serving":
		return diff.Default, diff.Equal(value, parent["ready"])
	case "EndpointSlice.discovery.k8s.io endpoints[].conditions.terminating":
		return diff.Default, value == false
	default:
		return 0, false
	}
}
