package pattern

import (
	"fmt"
	"slices"

	"github.com/velero-skew/velero-skew/internal/object"
)

// Holder returns the map that has the one field that the pattern leads to, or nil
// if it is not there yet. The pattern has no [], * or **, and ends in a key.
func (p Pattern) Holder(root object.Map, from object.Path) object.Map {
	for _, path := range (Pattern{p.segments[:len(p.segments)-1]}).Find(root, from) {
		value, _ := path.Lookup(root)
		holder, _ := value.(object.Map)
		return holder
	}
	return nil
}

// Put writes the one field that the pattern leads to, and returns its path. It
// creates the maps on the way, and the item that a [name=value] asks for. The
// pattern has no [], * or **.
func (p Pattern) Put(root object.Map, from object.Path, value any) (object.Path, error) {
	at := slices.Clone(from)
	for _, s := range p.segments {
		current, _ := at.Lookup(root)
		list, isList := current.([]any)
		_, isMap := current.(object.Map)
		switch {
		case s.kind == key && (isMap || current == nil):
			if !isMap {
				Replace(root, at, object.Map{})
			}
			at = at.Key(s.key)
		case s.kind == index && s.index < len(list):
			at = at.Index(s.index)
		case s.kind == selector && (isList || current == nil):
			i := slices.IndexFunc(list, func(item any) bool { return s.takes(0, item) })
			if i < 0 {
				i = len(list)
				Replace(root, at, append(list, object.Map{s.key: s.value}))
			}
			at = at.Index(i)
		default:
			return nil, fmt.Errorf("%s has another shape than %s needs", at, p)
		}
	}
	Replace(root, at, value)
	return at, nil
}

// Replace writes a value at a path whose parent is there.
func Replace(root object.Map, path object.Path, value any) {
	if len(path) == 0 {
		return
	}
	last := path[len(path)-1]
	parent, _ := path[:len(path)-1].Lookup(root)
	switch v := parent.(type) {
	case object.Map:
		v[last.Key] = value
	case []any:
		if last.IsIndex && last.Index < len(v) {
			v[last.Index] = value
		}
	}
}

// Delete removes a key, or an item of a list. Later items move up.
func Delete(root object.Map, path object.Path) {
	if len(path) == 0 || !path[len(path)-1].IsIndex {
		path.Remove(root)
		return
	}
	parent, i := path[:len(path)-1], path[len(path)-1].Index
	value, _ := parent.Lookup(root)
	if list, _ := value.([]any); i < len(list) {
		Replace(root, parent, slices.Delete(list, i, i+1))
	}
}

// Tidy removes the parents of a deleted field that now have nothing, an item with
// only its [name=value] among them. The path is one that the pattern led to. Tidy
// stops below the pattern's last wildcard, and leaves top-level keys such as spec.
// It returns the paths of the items that it removed.
func (p Pattern) Tidy(root object.Map, path object.Path) (removed []object.Path) {
	_, one := p.Cut()
	for i := len(one.segments) - 2; i >= 0 && len(path) > 2; i-- {
		path = path[:len(path)-1]
		value, _ := path.Lookup(root)
		fields, _ := value.(object.Map)
		if !object.Empty(value) && (one.segments[i].kind != selector || len(fields) != 1) {
			break
		}
		Delete(root, path)
		if len(fields) > 0 {
			removed = append(removed, path)
		}
	}
	return removed
}
