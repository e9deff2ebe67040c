package source

import (
	"cmp"
	"iter"
	"maps"
	"slices"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/velero-skew/velero-skew/internal/object"
	"github.com/velero-skew/velero-skew/internal/source/manifest"
)

// Manifests returns documents as a set. The resource of a kind is the one that served
// returns, else that of a CRD among the documents, else the usual one.
func Manifests(documents []manifest.Document, served func(schema.GroupKind) schema.GroupResource) Set {
	defined := map[schema.GroupKind]schema.GroupResource{}
	for _, doc := range documents {
		if kind, resource, ok := Defines(doc.Object); ok {
			defined[kind] = resource
		}
	}
	set := &manifestSet{info: Info{Len: len(documents)}, objects: map[schema.GroupResource][]Object{}, byRef: map[object.Ref]Object{}}
	for _, doc := range documents {
		ref := object.Ref{Namespace: object.Namespace(doc.Object), Name: cmp.Or(object.Name(doc.Object), object.String(doc.Object, "metadata", "generateName"))}
		if kind := object.GVK(doc.Object).GroupKind(); kind.Kind != "" {
			ref.Resource = cmp.Or(served(kind), defined[kind], object.GuessResource(kind))
		}
		// A name may be there twice. The later one is what applying leaves.
		set.byRef[ref] = &decoded{ref, doc.Origin, doc.Object, doc.Err}
		set.objects[ref.Resource] = append(set.objects[ref.Resource], set.byRef[ref])
	}
	return set
}

// Empty returns a set without objects.
func Empty(info Info) Set { return &manifestSet{info: info} }

// Defines returns the kind and the resource that an object defines, if it is a CRD.
func Defines(obj object.Map) (kind schema.GroupKind, resource schema.GroupResource, isCRD bool) {
	spec := object.Child(obj, "spec")
	kind = schema.GroupKind{Group: object.String(spec, "group"), Kind: object.String(spec, "names", "kind")}
	return kind, schema.GroupResource{Group: kind.Group, Resource: object.String(spec, "names", "plural")},
		object.GVK(obj).GroupKind() == schema.GroupKind{Group: object.CRDs().Group, Kind: "CustomResourceDefinition"}
}

type manifestSet struct {
	info    Info
	objects map[schema.GroupResource][]Object
	byRef   map[object.Ref]Object
}

func (m *manifestSet) Info() Info { return m.info }

func (m *manifestSet) Resources() []schema.GroupResource {
	return slices.SortedFunc(maps.Keys(m.objects), CompareResources)
}

func (m *manifestSet) List(resource schema.GroupResource, namespace string) iter.Seq2[Object, error] {
	return func(yield func(Object, error) bool) {
		for _, obj := range m.objects[resource] {
			if (namespace == "" || obj.Ref().Namespace == namespace) && !yield(obj, nil) {
				return
			}
		}
	}
}

func (m *manifestSet) Find(ref object.Ref) (Object, error) { return m.byRef[ref], nil }
