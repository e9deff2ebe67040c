package bookkeeping

import (
	"bytes"
	"cmp"
	"slices"

	structuralschema "k8s.io/apiextensions-apiserver/pkg/apiserver/schema"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/structured-merge-diff/v6/fieldpath"
	"sigs.k8s.io/structured-merge-diff/v6/value"

	"github.com/velero-skew/velero-skew/internal/diff"
	"github.com/velero-skew/velero-skew/internal/object"
	"github.com/velero-skew/velero-skew/internal/validation"
)

// owned returns the fields of an entry of managedFields. What cannot be read owns nothing.
func owned(entry object.Map) *fieldpath.Set {
	set := fieldpath.NewSet()
	if text, err := object.Encode(entry["fieldsV1"]); err != nil || set.FromJSON(bytes.NewReader(text)) != nil {
		return fieldpath.NewSet()
	}
	return set
}

// Owns reports whether an entry of managedFields has a path, something below it, or a value that contains it whole.
func Owns(entry, obj object.Map, path object.Path) bool {
	set := owned(entry)
	for i, step := range path {
		parent, _ := path[:i].Lookup(obj)
		elements := slices.AppendSeq(slices.Collect(set.Children.All()), set.Members.All())
		at := slices.IndexFunc(elements, func(element fieldpath.PathElement) bool {
			_, index, _ := child(parent, element)
			return ptr.Deref(element.FieldName, "") == step.Key && (!step.IsIndex || index == step.Index)
		})
		if at < 0 {
			return i > 0 && set.Empty()
		}
		set = set.WithPrefix(elements[at])
	}
	return true
}

func fieldsV1(set *fieldpath.Set) object.Map {
	text, _ := set.ToJSON() // Its keys were read from JSON.
	fields, _ := object.Decode(text)
	return fields
}

// child returns the part of a value that an element stands for, and its place if it is
// an item of a list.
func child(parent any, element fieldpath.PathElement) (part any, index int, found bool) {
	if element.FieldName != nil {
		fields, _ := parent.(object.Map)
		part, found = fields[*element.FieldName]
		return part, -1, found
	}
	list, _ := parent.([]any)
	for i, item := range list {
		fields, _ := item.(object.Map)
		differs := func(key value.Field) bool { return !value.Equals(key.Value, value.NewValueInterface(fields[key.Name])) }
		switch {
		case element.Key != nil && fields != nil && !slices.ContainsFunc(*element.Key, differs),
			element.Value != nil && value.Equals(*element.Value, value.NewValueInterface(item)),
			element.Index != nil && *element.Index == i:
			return item, i, true
		}
	}
	return nil, -1, false
}

func below(shape *structuralschema.Structural, element fieldpath.PathElement) *structuralschema.Structural {
	shape, _ = validation.Below(shape, object.Segment{Key: ptr.Deref(element.FieldName, ""), IsIndex: element.FieldName == nil})
	return shape
}

// present returns the members of a set that an object has. The object comes without its
// status, so there is nothing to compare those fields with.
func present(set *fieldpath.Set, obj object.Map, shape *structuralschema.Structural) *fieldpath.Set {
	kept, leaves := fieldpath.NewSet(), set.Leaves()
	for path := range set.All() {
		part, node, found := any(obj), shape, true
		for i := 0; i < len(path) && found; i++ {
			part, _, found = child(part, path[i])
			node = below(node, path[i])
		}
		if found || ptr.Deref(path[0].FieldName, "") == "status" {
			kept.Insert(path)
		}
		// Who owned a list whole owns each item, where the list now has parts.
		if _, isList := part.([]any); isList && leaves.Has(path) {
			for item := range difference(part, nil, fieldpath.NewSet(), node).All() {
				kept.Insert(slices.Concat(path, item))
			}
		}
	}
	return kept
}

// intact reports whether a value has all that a set names, without the cost of reading the set.
func intact(set object.Map, whole any, root bool) bool {
	for key, inner := range set {
		if key == "." && !root || key == "f:status" && root {
			continue
		}
		element, err := fieldpath.DeserializePathElement(key)
		if err != nil {
			return false
		}
		part, _, found := child(whole, element)
		if inner, isSet := inner.(object.Map); !found || !isSet || !intact(inner, part, false) {
			return false
		}
	}
	return true
}

// remove takes a set's leaves out of a value, and the objects that this empties.
func remove(from any, set *fieldpath.Set) any {
	for _, element := range slices.AppendSeq(slices.Collect(set.Children.All()), set.Members.All()) {
		part, index, found := child(from, element)
		inner := set.WithPrefix(element)
		if !found {
			continue
		}
		part = remove(part, inner)
		emptied := inner.Empty() || object.Empty(part)
		switch parent := from.(type) {
		case object.Map:
			parent[*element.FieldName] = part
			if emptied {
				delete(parent, *element.FieldName)
			}
		case []any:
			parent[index] = part
			if emptied {
				from = slices.Delete(parent, index, index+1)
			}
		}
	}
	return from
}

// difference returns the set of the parts of a value that another lacks or has
// otherwise. The schema, else a known set at the same place, tells how lists divide.
func difference(whole, other any, known *fieldpath.Set, shape *structuralschema.Structural) *fieldpath.Set {
	set := fieldpath.NewSet()
	for _, element := range parts(whole, known, shape) {
		part, _, _ := child(whole, element)
		counterpart, _, found := child(other, element)
		if found && diff.Equal(part, counterpart) {
			continue
		}
		known, shape := known.WithPrefix(element), below(shape, element)
		if !found || len(parts(part, known, shape)) == 0 {
			set.Members.Insert(element)
		}
		if inner := difference(part, counterpart, known, shape); !inner.Empty() {
			*set.Children.Descend(element) = *inner
		}
	}
	return set
}

// parts returns what can be owned separately in a value.
func parts(whole any, known *fieldpath.Set, shape *structuralschema.Structural) (elements []fieldpath.PathElement) {
	shape = cmp.Or(shape, new(structuralschema.Structural))
	if fields, _ := whole.(object.Map); ptr.Deref(shape.XMapType, "") != "atomic" {
		for name := range fields {
			elements = append(elements, fieldpath.FieldNameElement(name))
		}
	}
	list, _ := whole.([]any)
	names := shape.XListMapKeys
	if list != nil && shape.XListType == nil {
		names = keyNames(known)
	}
	for _, item := range list {
		fields, _ := item.(object.Map)
		var keys []value.Field
		for _, name := range names {
			if key, has := fields[name]; has {
				keys = append(keys, value.Field{Name: name, Value: value.NewValueInterface(key)})
			}
		}
		value.FieldList(keys).Sort()
		if len(keys) > 0 {
			elements = append(elements, fieldpath.KeyElement(keys...))
		} else if ptr.Deref(shape.XListType, "") == "set" {
			elements = append(elements, fieldpath.ValueElement(value.NewValueInterface(item)))
		}
	}
	return elements
}

// keyNames returns the fields by which a set tells a list's items apart.
func keyNames(set *fieldpath.Set) (names []string) {
	for path := range set.All() {
		for _, key := range ptr.Deref(path[0].Key, nil) {
			names = append(names, key.Name)
		}
		break
	}
	return names
}
