package source

import (
	"context"
	"errors"
	"iter"
	"maps"
	"slices"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/dynamic"

	"github.com/velero-skew/velero-skew/internal/object"
)

// Live returns the objects of some resources of a running cluster, each read in one
// version. It can find the cluster's CRDs whether or not they are among those.
// failed is told of each error, since not every caller can act on one.
func Live(ctx context.Context, client dynamic.Interface, minor int, versions map[schema.GroupResource]string, failed func(string, error) error) Set {
	return &liveSet{ctx, client, minor, versions, failed}
}

type liveSet struct {
	ctx      context.Context
	client   dynamic.Interface
	minor    int
	versions map[schema.GroupResource]string
	failed   func(what string, err error) error
}

func (l *liveSet) Info() Info { return Info{Minor: l.minor, Len: -1} }

func (l *liveSet) Resources() []schema.GroupResource {
	return slices.SortedFunc(maps.Keys(l.versions), CompareResources)
}

func (l *liveSet) List(resource schema.GroupResource, namespace string) iter.Seq2[Object, error] {
	return func(yield func(Object, error) bool) {
		if l.versions[resource] == "" {
			return
		}
		stopped := errors.New("the caller has seen enough")
		err := Each(l.ctx, l.client.Resource(resource.WithVersion(l.versions[resource])).Namespace(namespace).List, func(obj *unstructured.Unstructured) error {
			if !yield(Decoded(object.Ref{Resource: resource, Namespace: obj.GetNamespace(), Name: obj.GetName()}, obj.Object), nil) {
				return stopped
			}
			return nil
		})
		if err != nil && !errors.Is(err, stopped) {
			yield(nil, l.failed("the "+resource.String(), Plain(err)))
		}
	}
}

func (l *liveSet) Find(ref object.Ref) (Object, error) {
	version := l.versions[ref.Resource]
	if ref.Resource == object.CRDs() {
		version = "v1"
	}
	if version == "" {
		return nil, nil
	}
	found, err := l.client.Resource(ref.Resource.WithVersion(version)).Namespace(ref.Namespace).Get(l.ctx, ref.Name, metav1.GetOptions{})
	if apierrors.IsNotFound(err) {
		return nil, nil
	}
	if err != nil {
		return nil, l.failed("the "+ref.Resource.String(), err)
	}
	return Decoded(ref, found.Object), nil
}
