package bookkeeping

import (
	"cmp"

	structuralschema "k8s.io/apiextensions-apiserver/pkg/apiserver/schema"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/structured-merge-diff/v6/fieldpath"
	"sigs.k8s.io/structured-merge-diff/v6/value"

	"github.com/velero-skew/velero-skew/internal/diff"
	"github.com/velero-skew/velero-skew/internal/object"
)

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
