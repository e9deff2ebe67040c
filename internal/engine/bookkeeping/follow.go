// Package bookkeeping makes what an object records about its own past follow it to
// the target: its managedFields, and kubectl's last-applied annotation. While those
// name a version that the target lacks, applying the object fails or forgets who
// owns what.
package bookkeeping

import (
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/velero-skew/velero-skew/internal/catalog"
	"github.com/velero-skew/velero-skew/internal/cluster"
	"github.com/velero-skew/velero-skew/internal/object"
)

// Follow rewrites the records in after that name something the target does not serve
// for it. Before is the same object before its conversion, and is only read; for an
// object that was not converted, both may be one map. Follow adds no notes.
func Follow(before, after object.Map, c *catalog.Context) (changed bool) {
	if object.String(before, "kind") == object.String(after, "kind") && !Stale(after, c.Target) {
		return false
	}
	m := &move{before: before, after: after, from: object.GVK(before), to: object.GVK(after), c: c}
	changed = m.managedFields()
	return m.lastApplied() || changed
}

// Stale reports whether Follow would change an object that was not converted.
func Stale(obj object.Map, target cluster.Target) bool {
	own := object.String(obj, "apiVersion")
	stale := func(apiVersion string) bool {
		if apiVersion == own || apiVersion == "" {
			return false
		}
		gvk := object.GVK(obj)
		return unserved(schema.FromAPIVersionAndKind(apiVersion, gvk.Kind), gvk, target)
	}
	for _, item := range object.List(obj, "metadata", "managedFields") {
		entry, _ := item.(object.Map)
		if named := object.String(entry, "apiVersion"); stale(named) || named != own && unusable(named, object.GVK(obj), target) {
			return true
		}
	}
	return stale(appliedAPIVersion(obj))
}

// unusable reports whether an apiVersion of the object's own kind needs a webhook
// that is down. The server converts to each manager's version on every write, and
// would wait for the webhook each time.
func unusable(apiVersion string, own schema.GroupVersionKind, target cluster.Target) bool {
	named := schema.FromAPIVersionAndKind(apiVersion, own.Kind)
	if target == nil || named == own || named.Group != own.Group {
		return false
	}
	resource, err := target.Kind(own.GroupKind())
	return err == nil && resource.Serves(named.Version) && target.Usable(resource.GroupResource().WithVersion(named.Version)) != nil
}

// unserved reports whether the target is known not to show an object, which it
// serves as own, under another name.
func unserved(named, own schema.GroupVersionKind, target cluster.Target) bool {
	if named == own || named.Version == "" || target == nil {
		return false
	}
	if resource, err := target.Kind(own.GroupKind()); err != nil || !resource.Serves(own.Version) {
		return false
	}
	// Only the extensions group ever showed the objects of another.
	if named.Kind != own.Kind || named.Group != own.Group && named.Group != "extensions" && own.Group != "extensions" {
		return true
	}
	resource, err := target.Kind(named.GroupKind())
	return err == nil && !resource.Serves(named.Version)
}
