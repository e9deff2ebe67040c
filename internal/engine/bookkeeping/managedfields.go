package bookkeeping

import (
	"maps"

	structuralschema "k8s.io/apiextensions-apiserver/pkg/apiserver/schema"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/structured-merge-diff/v6/fieldpath"

	"github.com/velero-skew/velero-skew/internal/catalog"
	"github.com/velero-skew/velero-skew/internal/object"
)

func (m *move) managedFields() bool {
	metadata := object.Child(m.after, "metadata")
	entries, changed := RewriteManagers(m.after, func(apiVersion string) bool {
		return unserved(schema.FromAPIVersionAndKind(apiVersion, m.from.Kind), m.to, m.c.Target) || unusable(apiVersion, m.to, m.c.Target)
	}, m.followEntry)
	switch {
	case !changed:
	case len(entries) == 0:
		delete(metadata, "managedFields")
	default:
		metadata["managedFields"] = entries
	}
	return changed
}

// RewriteManagers returns an object's managedFields, with a copy of each entry in a stale
// version passed through rewrite, which reports whether to keep it. Entries that are then
// alike are merged: the server would keep only the last.
func RewriteManagers(obj object.Map, stale func(apiVersion string) bool, rewrite func(entry object.Map) bool) (entries []any, changed bool) {
	places := map[[4]string]int{}
	for _, item := range object.List(obj, "metadata", "managedFields") {
		entry, _ := item.(object.Map)
		if stale(object.String(entry, "apiVersion")) {
			changed, entry = true, maps.Clone(entry)
			item = entry
			if !rewrite(entry) {
				continue
			}
		}
		key := [4]string{object.String(entry, "manager"), object.String(entry, "operation"), object.String(entry, "apiVersion"), object.String(entry, "subresource")}
		i, alike := places[key]
		if !alike || key[2] == "" {
			places[key], entries = len(entries), append(entries, item)
			continue
		}
		merged, _ := object.CopyValue(entries[i]).(object.Map)
		merged["fieldsV1"] = fieldsV1(owned(merged).Union(owned(entry)))
		if time := object.String(entry, "time"); time > object.String(merged, "time") {
			merged["time"] = time
		}
		entries[i] = merged
	}
	return entries, changed
}

// followEntry moves an entry to a served version, and reports whether it owns anything there.
func (m *move) followEntry(entry object.Map) bool {
	named := schema.FromAPIVersionAndKind(object.String(entry, "apiVersion"), m.from.Kind)
	to := m.destination(named)
	var final object.Map
	if to != m.to {
		final = m.converted(m.after, to)
	}
	if final == nil {
		final, to = m.after, m.to
	}
	var shape *structuralschema.Structural
	if s, err := m.c.Target.Schema(to); err == nil && s != nil {
		shape = s.Structural
	}
	entry["apiVersion"] = to.GroupVersion().String()
	if claimed := object.Child(entry, "fieldsV1"); len(claimed) > 0 && shape == nil && intact(claimed, final, true) {
		return true
	}
	fields := owned(entry)
	kept := present(fields, final, shape)
	if gone := fields.Difference(kept); !gone.Empty() {
		kept = kept.Union(present(m.trace(gone, named, to, fields, shape), final, shape))
	}
	entry["fieldsV1"] = fieldsV1(kept)
	return !kept.Empty()
}

// trace finds where some fields of one version end up in another, with no knowledge
// of the steps between: it converts the object with the fields and without them,
// and takes what differs.
func (m *move) trace(fields *fieldpath.Set, from, to schema.GroupVersionKind, known *fieldpath.Set, shape *structuralschema.Structural) *fieldpath.Set {
	source := m.converted(m.before, from)
	if source == nil {
		return fieldpath.NewSet()
	}
	with := m.carried(catalog.Trial, source, to)
	remove(source, fields)
	without := m.carried(catalog.Trial, source, to)
	if with == nil || without == nil {
		return fieldpath.NewSet()
	}
	return difference(with, without, known, shape)
}
