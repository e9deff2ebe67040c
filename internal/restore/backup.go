package restore

import (
	"cmp"
	"iter"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/velero-skew/velero-skew/internal/cluster"
	"github.com/velero-skew/velero-skew/internal/object"
	"github.com/velero-skew/velero-skew/internal/source"
)

// backup is the source of a restore. It answers from the objects that Velero has handed
// over where it can, and otherwise from the tarball.
type backup struct {
	tarball *tarball
	// current is the object at hand, and ref its name.
	current     object.Map
	ref         object.Ref
	passed      map[object.Ref]source.Object
	passedBytes int
	// resources has the plurals, which Velero does not pass on.
	resources map[schema.GroupKind]schema.GroupResource
}

// maxPassed is the bytes of objects that are kept. Any more are read from the tarball.
const maxPassed = 4 << 20

// admit takes note of the object at hand, and returns its name. Until the tarball is open, the
// objects that later ones ask about are kept: CRDs, and those that may be there twice.
func (b *backup) admit(obj object.Map, target cluster.Target, twin bool) object.Ref {
	b.current = obj
	kind := object.GVK(obj).GroupKind()
	served, _ := target.Kind(kind)
	ref := object.Ref{Resource: cmp.Or(served.GroupResource(), b.resources[kind]), Namespace: object.Namespace(obj), Name: object.Name(obj)}
	if ref.Resource.Empty() {
		ref.Resource = cmp.Or(b.tarball.resourceOf(obj), object.GuessResource(kind))
	}
	defined, resource, isCRD := source.Defines(obj)
	if isCRD {
		b.resources[defined] = resource
	}
	if b.tarball.set == nil && (isCRD || twin) && b.passedBytes < maxPassed {
		b.passed[ref] = source.Packed(ref, obj)
		b.passedBytes += b.passed[ref].Size()
	}
	b.ref = ref
	return ref
}

func (b *backup) Info() source.Info {
	return source.Info{Minor: source.Minor(b.tarball.record), ManyVersions: true, Len: -1}
}

func (b *backup) Resources() []schema.GroupResource {
	if set, err := b.tarball.open(b.current); err == nil {
		return set.Resources()
	}
	return nil
}

func (b *backup) List(resource schema.GroupResource, namespace string) iter.Seq2[source.Object, error] {
	set, err := b.tarball.open(b.current)
	if err != nil {
		return func(yield func(source.Object, error) bool) { yield(nil, err) }
	}
	return set.List(resource, namespace)
}

func (b *backup) Find(ref object.Ref) (source.Object, error) {
	// Only the tarball has the other versions of the object at hand.
	if passed := b.passed[ref]; passed != nil && ref != b.ref {
		return passed, nil
	}
	set, err := b.tarball.open(b.current)
	if err != nil {
		return nil, err
	}
	return set.Find(ref)
}
