package migrate

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/pruning"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"

	"github.com/velero-skew/velero-skew/internal/object"
	"github.com/velero-skew/velero-skew/internal/source"
)

// Survey is what a migration of one CRD would do.
type Survey struct {
	CRD     CRD
	Objects int
	// Pruned lists the objects that a rewrite would take fields from.
	Pruned []Pruned
	// Hidden lists the fields that a rewrite would prune and that no request can
	// show, as "v1alpha1 spec.x". Any object may have them.
	Hidden []string
}

// Pruned is one object, and the fields that a rewrite would take from it.
type Pruned struct {
	Object string
	Paths  []string

	uid types.UID
}

// Survey counts a CRD's objects and finds the fields at risk. It changes nothing.
//
// A read in the storage version is already pruned, so it reads in each stale version.
// Its answer stays true while others edit: their writes are in the storage version.
func (m *Migrator) Survey(ctx context.Context, crd CRD) (*Survey, error) {
	s := &Survey{CRD: crd}
	if len(crd.Stale()) == 0 {
		return s, nil
	}
	if crd.writeVersion() == "" {
		return nil, fmt.Errorf("%s serves no version, so its objects cannot be rewritten; set served: true on %s", crd.Name, crd.StorageVersion())
	}
	var err error
	if s.Hidden, err = crd.hidden(); err != nil {
		return nil, err
	}
	versions := slices.DeleteFunc(crd.Stale(), func(v string) bool { return !crd.Resource().Serves(v) })
	if len(versions) == 0 {
		versions = []string{crd.writeVersion()}
	}
	index := map[types.UID]int{}
	for _, version := range versions {
		if err := m.surveyIn(ctx, version, s, index); err != nil {
			return nil, fmt.Errorf("reading %s in %s: %w", crd.Name, version, err)
		}
	}
	return s, nil
}

// surveyIn adds what one version shows. The index finds an object's place in s.Pruned.
func (m *Migrator) surveyIn(ctx context.Context, version string, s *Survey, index map[types.UID]int) error {
	own, errOwn := s.CRD.Schema(version, 0)
	storage, errStorage := s.CRD.Schema(s.CRD.StorageVersion(), 0)
	if err := errors.Join(errOwn, errStorage); err != nil {
		return err
	}
	s.Objects = 0
	return source.Each(ctx, m.objects(s.CRD, version).List, func(obj *unstructured.Unstructured) error {
		s.Objects++
		after := object.Copy(obj.Object)
		if s.CRD.NeedsWebhook(version) {
			var err error
			if after, err = m.roundTrip(ctx, s.CRD, version, obj); err != nil {
				return err
			}
		} else {
			pruning.Prune(after, storage.Structural, true)
		}
		paths := lost(obj.Object, after, own)
		if len(paths) == 0 {
			return nil
		}
		i, known := index[obj.GetUID()]
		if !known {
			i = len(s.Pruned)
			index[obj.GetUID()], s.Pruned = i, append(s.Pruned, Pruned{Object: nameOf(obj), uid: obj.GetUID()})
		}
		s.Pruned[i].Paths = slices.Compact(slices.Sorted(slices.Values(append(s.Pruned[i].Paths, paths...))))
		return nil
	})
}

// roundTrip returns the object as it would read after a rewrite, which only the
// conversion webhook knows. A dry run goes through the storage version and back.
func (m *Migrator) roundTrip(ctx context.Context, crd CRD, version string, obj *unstructured.Unstructured) (object.Map, error) {
	client := m.objects(crd, version).Namespace(obj.GetNamespace())
	after, err := client.Patch(ctx, obj.GetName(), types.MergePatchType, []byte("{}"),
		metav1.PatchOptions{DryRun: []string{metav1.DryRunAll}, FieldManager: fieldManager})
	switch {
	case apierrors.IsNotFound(err):
		return obj.Object, nil
	case err != nil:
		return nil, fmt.Errorf("trying a rewrite of %s: %w", nameOf(obj), err)
	case after.GetResourceVersion() != obj.GetResourceVersion():
		return obj.Object, nil // Someone else has rewritten it since the list.
	default:
		return after.Object, nil
	}
}

func nameOf(obj *unstructured.Unstructured) string {
	return object.Ref{Namespace: obj.GetNamespace(), Name: obj.GetName()}.Key()
}
