package fit

import (
	"reflect"
	"slices"

	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/defaulting"

	structuralschema "k8s.io/apiextensions-apiserver/pkg/apiserver/schema"

	"github.com/velero-skew/velero-skew/internal/cluster"
	"github.com/velero-skew/velero-skew/internal/object"
)

// worth is what the user loses with a dropped value.
type worth int

const (
	nothing worth = iota
	onlyDefault
	setByUser
)

func (f *findings) worth(at place, value any) worth {
	obj, isObject := value.(object.Map)
	if !isObject && object.Empty(value) {
		return nothing
	}
	if w, ok := f.assigned(at.path, value); ok {
		return w
	}
	node := f.source.Schema.At(at.path)
	if f.isDefault(at, node, value) {
		return onlyDefault
	}
	if !isObject {
		return setByUser
	}
	most := nothing
	for key, member := range obj {
		most = max(most, f.worth(at.key(key), member))
	}
	if most == nothing && isSwitch(at.path[len(at.path)-1].Key, node) {
		return setByUser
	}
	return most
}

// isSwitch reports whether an empty object can mean something, as selfSigned: {} and
// namespaceSelector: {} do. An empty map cannot, and neither can the structs that
// Go writes out whether or not anybody set them.
func isSwitch(key string, source *structuralschema.Structural) bool {
	if source != nil && source.AdditionalProperties != nil {
		return false
	}
	switch key {
	case "metadata", "labels", "annotations", "resources", "limits", "requests", "securityContext", "status", "loadBalancer":
		return false
	default:
		return true
	}
}

func (f *findings) isDefault(at place, source *structuralschema.Structural, value any) bool {
	if source != nil && source.Default.Object != nil && equal(value, withDefaults(source)) {
		return true
	}
	if !f.builtin {
		return false
	}
	defaults := cluster.Defaults(object.String(f.root, "kind"), at.path.Shape(), f.source.Minor)
	if at.podSpec > 0 {
		defaults = append(defaults, cluster.Defaults(cluster.PodSpecAnchor, at.path[at.podSpec:].Shape(), f.source.Minor)...)
	}
	return slices.ContainsFunc(defaults, func(d any) bool { return equal(value, d) })
}

// withDefaults returns a field's default as it is stored: with the defaults inside it.
func withDefaults(s *structuralschema.Structural) any {
	value := object.CopyValue(s.Default.Object)
	defaulting.Default(value, s)
	return value
}

// assigned knows the values that a server or its controllers work out from the rest
// of the object, and that so are in no table.
func (f *findings) assigned(path object.Path, value any) (worth, bool) {
	if !f.builtin {
		return 0, false
	}
	above, _ := path[:len(path)-1].Lookup(f.root)
	parent, _ := above.(object.Map)
	switch object.GVK(f.root).GroupKind().String() + " " + path.Shape() {
	// Velero's actions may strip these two before the plugin sees them, and a plan
	// must say the same as the restore.
	case "Service spec.clusterIPs":
		return nothing, true
	case "PersistentVolumeClaim spec.dataSourceRef":
		return nothing, equal(value, parent["dataSource"])
	case "Service spec.ipFamilies", "Service spec.ipFamily":
		return onlyDefault, true
	case "Service spec.ipFamilyPolicy":
		headless := parent["clusterIP"] == "None" && object.Empty(parent["selector"])
		return onlyDefault, value == "SingleStack" || headless && value == "RequireDualStack"
	case "Job.batch spec.podReplacementPolicy":
		return onlyDefault, value == "Failed" && parent["podFailurePolicy"] != nil
	case "EndpointSlice.discovery.k8s.io endpoints[].conditions.serving":
		return onlyDefault, equal(value, parent["ready"])
	case "EndpointSlice.discovery.k8s.io endpoints[].conditions.terminating":
		return onlyDefault, value == false
	default:
		return 0, false
	}
}

// equal compares JSON values. A whole number may be decoded as either type.
func equal(a, b any) bool {
	if n, ok := a.(int64); ok && b == float64(n) {
		return true
	}
	if n, ok := b.(int64); ok && a == float64(n) {
		return true
	}
	return reflect.DeepEqual(a, b)
}
