package builtin

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/velero-skew/velero-skew/internal/catalog"
	"github.com/velero-skew/velero-skew/internal/object"
)

// sortedKeys gives a walk over an object the same order, and notes, on every run.
func sortedKeys(m object.Map) []string { return slices.Sorted(maps.Keys(m)) }

// take removes a key and returns its value, or nil.
func take(m object.Map, key string) any {
	value := m[key]
	delete(m, key)
	return value
}

// move moves a key's value, if it has one, to a path below another object.
func move(from object.Map, key string, to object.Map, path ...string) {
	if value := take(from, key); value != nil {
		put(to, value, path...)
	}
}

// moves returns a step that moves each field, given as a dotted path, to the path after it.
func moves(pairs ...string) catalog.Func {
	return func(obj object.Map, _ *catalog.Context) error {
		for pair := range slices.Chunk(pairs, 2) {
			from := strings.Split(pair[0], ".")
			move(object.Child(obj, from[:len(from)-1]...), from[len(from)-1], obj, strings.Split(pair[1], ".")...)
		}
		removeIfEmpty(obj, "spec")
		return nil
	}
}

// defaults returns a step that writes out an old default, as keepDefault does.
func defaults(path string, value any) catalog.Func {
	return func(obj object.Map, c *catalog.Context) error {
		keepDefault(c, obj, nil, path, value)
		return nil
	}
}

// inTurn joins steps.
func inTurn(steps ...catalog.Func) catalog.Func {
	return func(obj object.Map, c *catalog.Context) (err error) {
		for i := 0; i < len(steps) && err == nil; i++ {
			err = steps[i](obj, c)
		}
		return err
	}
}

func put(m object.Map, value any, path ...string) {
	last := len(path) - 1
	object.Ensure(m, path[:last]...)[path[last]] = value
}

// removeIfEmpty removes what a move has left hollow.
func removeIfEmpty(m object.Map, key string) {
	if object.Empty(m[key]) {
		delete(m, key)
	}
}

// keepDefault writes out the default of the version that an object leaves, at a
// dotted path below the part of the object that lies at prefix.
func keepDefault(c *catalog.Context, part object.Map, prefix object.Path, path string, value any) {
	keys := strings.Split(path, ".")
	if set := object.Get(part, keys...); set != nil && set != "" {
		return
	}
	put(part, value, keys...)
	c.Change(prefix.Key(keys...), fmt.Sprintf("set to %v, its default before the conversion", value))
}

func annotation(obj object.Map, key string) (string, bool) {
	text, ok := object.Get(obj, "metadata", "annotations", key).(string)
	return text, ok
}

func annotationPath(key string) object.Path {
	return object.Keys("metadata", "annotations", key)
}
