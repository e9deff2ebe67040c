package source

import (
	"context"
	"errors"
	"iter"
	"maps"
	"slices"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	utilerrors "k8s.io/apimachinery/pkg/util/errors"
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
	found, err := Get(l.ctx, l.client, ref, version)
	if found == nil {
		return nil, l.failed("the "+ref.Resource.String(), err)
	}
	return Decoded(ref, found), nil
}

const (
	pageSize = 250
	// maxRestarts is how often in a row a page token may expire with nothing new seen.
	maxRestarts = 10
)

// Page is what a client's List returns.
type Page interface {
	runtime.Object
	GetContinue() string
}

// Each visits every object of a List once, a page at a time. T is a pointer to the
// page's items. When a page token expires it goes on with the token that the server
// offers instead, or else from the start; client-go's pager would list all at once.
func Each[T metav1.Object, P Page](ctx context.Context, list func(context.Context, metav1.ListOptions) (P, error), visit func(T) error) error {
	seen := map[string]bool{}
	options := metav1.ListOptions{Limit: pageSize}
	for restarts := 0; ; {
		page, err := list(ctx, options)
		var status apierrors.APIStatus
		if (apierrors.IsResourceExpired(err) || apierrors.IsGone(err)) && errors.As(err, &status) && restarts < maxRestarts {
			restarts++
			options.Continue = status.Status().Continue
			continue
		}
		if err != nil {
			return err
		}
		err = meta.EachListItem(page, func(item runtime.Object) error {
			obj, _ := item.(T)
			id := obj.GetNamespace() + "/" + obj.GetName() + "/" + string(obj.GetUID())
			if seen[id] {
				return nil
			}
			seen[id], restarts = true, 0
			return visit(obj)
		})
		options.Continue = page.GetContinue()
		if err != nil || options.Continue == "" {
			return err
		}
	}
}

// Get returns one object of a cluster in a version, or nil if it is not there.
func Get(ctx context.Context, client dynamic.Interface, ref object.Ref, version string) (object.Map, error) {
	found, err := client.Resource(ref.Resource.WithVersion(version)).Namespace(ref.Namespace).Get(ctx, ref.Name, metav1.GetOptions{})
	if err != nil {
		return nil, utilerrors.FilterOut(err, apierrors.IsNotFound)
	}
	return found.Object, nil
}
