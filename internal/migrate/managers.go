package migrate

import (
	"slices"

	"github.com/velero-skew/velero-skew/internal/object"
)

// relabel returns the object's managedFields with the storage version in place of
// the stale ones. Server-side apply fails on an object whose managedFields name a
// version that its CRD has dropped, and dropping it is what a migration is for.
func relabel(obj object.Map, crd CRD) (managers []any, changed bool) {
	stale := crd.Stale()
	for _, value := range object.List(obj, "metadata", "managedFields") {
		entry, ok := object.CopyValue(value).(object.Map)
		if !ok {
			return nil, false
		}
		if slices.ContainsFunc(stale, func(v string) bool { return entry["apiVersion"] == crd.apiVersion(v) }) {
			entry["apiVersion"], changed = crd.apiVersion(crd.Storage()), true
		}
		// Of two entries that are now alike, the server would keep only the last.
		if twin := findTwin(managers, entry); twin != nil {
			unite(object.Ensure(twin, "fieldsV1"), object.Child(entry, "fieldsV1"))
		} else {
			managers = append(managers, entry)
		}
	}
	return managers, changed
}

func findTwin(managers []any, entry object.Map) object.Map {
	for _, value := range managers {
		other, _ := value.(object.Map)
		differs := func(key string) bool { return object.String(other, key) != object.String(entry, key) }
		if !slices.ContainsFunc([]string{"manager", "operation", "apiVersion", "subresource"}, differs) {
			return other
		}
	}
	return nil
}

func unite(into, fields object.Map) {
	for key := range fields {
		unite(object.Ensure(into, key), object.Child(fields, key))
	}
}
