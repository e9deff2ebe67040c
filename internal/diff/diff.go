// Package diff says when two objects are the same, and which values one of them has
// lost. Every comparison of objects in the project goes through it.
package diff

import (
	"maps"
	"slices"

	"github.com/velero-skew/velero-skew/internal/object"
)

// ValueOrigin is what a user loses with a value.
type ValueOrigin int

// The worths, least first.
const (
	Nothing ValueOrigin = iota // null, "", or a list or map without entries
	Default                    // only what a server filled in
	Set                        // the user's own
)

// Defaults knows the worth of the values that a server writes, and reports false for
// all others. A nil Defaults knows none.
type Defaults func(path object.Path, value any) (ValueOrigin, bool)

// OrZero also takes false and 0 for nothing, as Go's types do when they are written.
func (d Defaults) OrZero() Defaults {
	return func(path object.Path, value any) (ValueOrigin, bool) {
		if value == false || Equal(value, int64(0)) {
			return Nothing, true
		}
		if d == nil {
			return Nothing, false
		}
		return d(path, value)
	}
}

// ValueOrigin says what is lost with the value at a path. An empty object counts, since it
// can be a switch, as selfSigned: {} and namespaceSelector: {} are.
func (d Defaults) ValueOrigin(path object.Path, value any) ValueOrigin {
	fields, isObject := value.(object.Map)
	if !isObject && object.Empty(value) {
		return Nothing
	}
	if d != nil {
		if worth, known := d(path, value); known {
			return worth
		}
	}
	most := Nothing
	for key, member := range fields {
		most = max(most, d.ValueOrigin(path.Key(key), member))
	}
	if !isObject || most == Nothing && len(path) > 0 && !alwaysWritten(path[len(path)-1].Key) {
		return Set
	}
	return most
}

// alwaysWritten lists the objects that Go writes out whether or not anybody set them.
func alwaysWritten(key string) bool {
	switch key {
	case "metadata", "labels", "annotations", "resources", "limits", "requests", "securityContext", "status", "loadBalancer":
		return true
	default:
		return false
	}
}

// Equal compares JSON values. A whole number may be decoded as either type.
func Equal(a, b any) bool {
	switch a := a.(type) {
	case object.Map:
		b, ok := b.(object.Map)
		return ok && maps.EqualFunc(a, b, Equal)
	case []any:
		b, ok := b.([]any)
		return ok && slices.EqualFunc(a, b, Equal)
	case int64:
		return b == a || b == float64(a)
	case float64:
		n, whole := b.(int64)
		return b == a || whole && a == float64(n)
	default:
		return a == b
	}
}
