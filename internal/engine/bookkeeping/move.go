package bookkeeping

import (
	"maps"
	"slices"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/velero-skew/velero-skew/internal/catalog"
	"github.com/velero-skew/velero-skew/internal/object"
)

// move is one object's conversion from the backup to the target.
type move struct {
	before, after object.Map
	from, to      schema.GroupVersionKind
	c             *catalog.Context
}

// destination returns the version that a record in an unserved one is to name. That
// is the object's own, unless a built-in kind has one with more of the record's
// fields: an autoscaler that is restored as v1 is still applied as v2.
func (m *move) destination(named schema.GroupVersionKind) schema.GroupVersionKind {
	resource, err := m.c.Target.Kind(m.to.GroupKind())
	if err != nil || len(resource.Versions) < 2 {
		return m.to
	}
	// Another version of a custom resource may need a webhook that is not up yet.
	if crd, err := m.c.Target.CRD(resource.GroupResource()); crd != nil || err != nil {
		return m.to
	}
	best := m.to
	reshapes := func(step catalog.Step) bool { return step.Apply != nil }
	for i, version := range resource.Versions {
		candidate := m.to.GroupKind().WithVersion(version)
		switch route := m.c.Catalog.Route(named, candidate); {
		case route == nil:
		case !slices.ContainsFunc(route, reshapes):
			return candidate
		case i == 0:
			best = candidate
		}
	}
	return best
}

// carried returns a copy of an object in another version, with the repairs without which
// the target rejects it, or nil where it cannot be converted.
func (m *move) carried(job catalog.Job, obj object.Map, to schema.GroupVersionKind) object.Map {
	return m.c.Carry(job, bare(obj), to)
}

// converted is like carried, without repairs.
func (m *move) converted(obj object.Map, to schema.GroupVersionKind) object.Map {
	c := m.c.Scratch()
	c.Job, c.Original = catalog.Trial, obj
	return c.Convert(bare(obj), to)
}

// bare leaves out what is never converted. It is no deep copy.
func bare(obj object.Map) object.Map {
	out := maps.Clone(obj)
	delete(out, "status")
	if metadata := maps.Clone(object.Child(obj, "metadata")); metadata != nil {
		delete(metadata, "managedFields")
		out["metadata"] = metadata
	}
	return out
}
