package catalog

import (
	"sync"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/velero-skew/velero-skew/internal/object"
	"github.com/velero-skew/velero-skew/internal/source"
)

// Run is what the objects of one restore or plan share.
type Run struct {
	// Takes reports whether the restore creates an object of the source.
	Takes func(object.Ref, object.Map) bool
	// Excludes reports whether the configuration keeps the plugin away from a resource.
	Excludes func(schema.GroupResource) bool
	// Awaits reports whether Velero may restore a Pod's files, or run a hook in it.
	Awaits func(namespace string, pod object.Map) bool
	// DryRun returns the server's answer to an object that is sent as Velero would send it. It is nil
	// where no live target may be asked. See cluster.Rejects.
	DryRun func(obj object.Map) error

	remembered sync.Map
}

// Remember works something out once for each key, so that all objects get the same answer.
// A key has a type of the caller's own.
func Remember[K comparable, V any](run *Run, key K, load func() (V, error)) (V, error) {
	stored, ok := run.remembered.Load(key)
	if !ok {
		stored, _ = run.remembered.LoadOrStore(key, sync.OnceValues(load))
	}
	once, _ := stored.(func() (V, error))
	return once()
}

// Visit decodes the source's objects of a resource in one namespace, or in all for "",
// without their managedFields. Their maps do not outlive the call. It passes over an
// unreadable object, which fails when its own turn comes.
func (c *Context) Visit(resource schema.GroupResource, namespace string, visit func(object.Ref, object.Map)) error {
	d := source.Borrow()
	defer d.Return()
	for stored, err := range c.Source.List(resource, namespace) {
		if err != nil {
			return err
		}
		if obj, err := stored.Decode("", d); err == nil {
			visit(stored.Ref(), obj)
		}
		d.Pool.Reset()
	}
	return nil
}
