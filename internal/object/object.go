// Package object is the vocabulary that every other package shares: a Kubernetes
// object as decoded JSON, a reference to it, and a path to one of its fields.
package object

import (
	"iter"
	"slices"

	"k8s.io/apimachinery/pkg/runtime/schema"
)

// Map is a JSON object. Its values are nil, bool, string, int64, float64, []any
// or Map, as in k8s.io/apimachinery's unstructured.
type Map = map[string]any

// Get returns the value below the given keys, or nil.
func Get(obj Map, keys ...string) any {
	var value any = obj
	for _, key := range keys {
		parent, ok := value.(Map)
		if !ok {
			return nil
		}
		value = parent[key]
	}
	return value
}

// String returns the string below the given keys, or "".
func String(obj Map, keys ...string) string {
	s, _ := Get(obj, keys...).(string)
	return s
}

// Child returns the object below the given keys, or nil. It is not a copy.
func Child(obj Map, keys ...string) Map {
	m, _ := Get(obj, keys...).(Map)
	return m
}

// List returns the list below the given keys, or nil. It is not a copy.
func List(obj Map, keys ...string) []any {
	l, _ := Get(obj, keys...).([]any)
	return l
}

// Ensure returns the object below the given keys, and creates it if it is absent.
func Ensure(obj Map, keys ...string) Map {
	for _, key := range keys {
		child, ok := obj[key].(Map)
		if !ok || child == nil {
			child = Map{}
			obj[key] = child
		}
		obj = child
	}
	return obj
}

// Name returns metadata.name.
func Name(obj Map) string { return String(obj, "metadata", "name") }

// Namespace returns metadata.namespace.
func Namespace(obj Map) string { return String(obj, "metadata", "namespace") }

// GVK returns the group, version and kind that the object names.
func GVK(obj Map) schema.GroupVersionKind {
	return schema.FromAPIVersionAndKind(String(obj, "apiVersion"), String(obj, "kind"))
}

// SetGVK writes apiVersion and kind.
func SetGVK(obj Map, gvk schema.GroupVersionKind) {
	obj["apiVersion"], obj["kind"] = gvk.ToAPIVersionAndKind()
}

// Copy returns a deep copy.
func Copy(obj Map) Map { return (*Pool)(nil).Copy(obj) }

// CopyValue returns a deep copy of any JSON value.
func CopyValue(value any) any { return (*Pool)(nil).copyValue(value) }

// Empty reports whether a value has nothing that could be lost: null, "", or a
// list or object of nothing. False and 0 are values.
func Empty(value any) bool {
	switch v := value.(type) {
	case nil:
		return true
	case string:
		return v == ""
	case []any:
		return len(v) == 0
	case Map:
		return len(v) == 0
	default:
		return false
	}
}

// Zero reports whether a value is one that Go's types leave out when they are
// written: Empty, false or 0.
func Zero(value any) bool { return Empty(value) || value == false || value == int64(0) }

// Maps yields the items of a list that are objects, with their places. What has another
// type is left for the target's schema to reject.
func Maps(list any) iter.Seq2[int, Map] {
	return func(yield func(int, Map) bool) {
		items, _ := list.([]any)
		for i, item := range items {
			if m, _ := item.(Map); m != nil && !yield(i, m) {
				return
			}
		}
	}
}

// First returns the first object in a list that meets a condition, or nil.
func First(list any, meets func(Map) bool) Map {
	for _, item := range Maps(list) {
		if meets(item) {
			return item
		}
	}
	return nil
}

// Any reports whether an object in a list meets a condition.
func Any(list any, meets func(Map) bool) bool { return First(list, meets) != nil }

// Contains reports whether a list has one of some texts.
func Contains(list any, texts ...string) bool {
	items, _ := list.([]any)
	return slices.ContainsFunc(texts, func(text string) bool { return slices.Contains(items, any(text)) })
}
