package migrate

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"golang.org/x/sync/errgroup"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/dynamic"

	"github.com/velero-skew/velero-skew/internal/engine/bookkeeping"
	"github.com/velero-skew/velero-skew/internal/object"
	"github.com/velero-skew/velero-skew/internal/source"
)

const (
	fieldManager = "velero-skew"
	workers      = 8
	maxConflicts = 5
	// maxFailures ends a run in which no rewrite at all has worked.
	maxFailures = 50
)

var errAllFail = errors.New("no rewrite works")

// Result is what a migration of one CRD did.
type Result struct {
	Rewritten int
	// Gone counts the objects that were deleted before their turn.
	Gone int
	// Refused counts the objects left as they are because a rewrite would prune them.
	Refused  int
	Failures []Failure
	// Changed is set where the CRD changed during the run.
	Changed bool
	Trimmed bool
}

// Failure is an object that the server would not rewrite.
type Failure struct {
	Object string
	Err    error
}

// Run rewrites the objects of a surveyed CRD, and trims status.storedVersions if it
// rewrote all of them and the CRD is as it was. It calls progress once for each
// object, never concurrently.
func (m *Migrator) Run(ctx context.Context, s *Survey, progress func()) (Result, error) {
	if len(s.Hidden) > 0 && s.Objects > 0 && !m.AllowPruning {
		return Result{Refused: s.Objects}, nil
	}
	result, err := m.rewriteAll(ctx, s, progress)
	if err != nil {
		return result, fmt.Errorf("rewriting %s: %w", s.CRD.Name, err)
	}
	if result.Refused > 0 || len(result.Failures) > 0 {
		return result, nil
	}
	result.Trimmed, err = m.trim(ctx, s.CRD)
	result.Changed = err == nil && !result.Trimmed
	return result, err
}

func (m *Migrator) rewriteAll(ctx context.Context, s *Survey, progress func()) (Result, error) {
	refuse := map[types.UID]bool{}
	for _, pruned := range s.Pruned {
		refuse[pruned.uid] = !m.AllowPruning
	}
	var result Result
	var mu sync.Mutex
	client := m.objects(s.CRD, s.CRD.writeVersion())
	group, running := errgroup.WithContext(ctx)
	group.SetLimit(workers)
	listErr := source.Each(running, client.List, func(obj *unstructured.Unstructured) error {
		group.Go(func() error {
			var gone bool
			var err error
			if !refuse[obj.GetUID()] {
				gone, err = rewrite(running, client.Namespace(obj.GetNamespace()), s.CRD, obj)
			}
			mu.Lock()
			defer mu.Unlock()
			progress()
			switch {
			case refuse[obj.GetUID()]:
				result.Refused++
			case gone:
				result.Gone++
			case err == nil:
				result.Rewritten++
			case running.Err() == nil:
				result.Failures = append(result.Failures, Failure{nameOf(obj), err})
			}
			if result.Rewritten == 0 && len(result.Failures) >= maxFailures {
				return errAllFail
			}
			return nil
		})
		return running.Err()
	})
	allFail := group.Wait() != nil
	slices.SortFunc(result.Failures, func(a, b Failure) int { return strings.Compare(a.Object, b.Object) })
	if allFail || listErr == nil {
		return result, ctx.Err()
	}
	return result, listErr
}

// rewrite has the server store one object again. The patch has none of the
// object's values, so it cannot undo another's edit.
func rewrite(ctx context.Context, client dynamic.ResourceInterface, crd CRD, obj *unstructured.Unstructured) (gone bool, err error) {
	for conflicts := 0; ; conflicts++ {
		patch := object.Map{}
		// An object that is edited without pause is rewritten with its managers as they are.
		if managers, changed := relabel(obj.Object, crd); changed && conflicts < maxConflicts {
			patch["metadata"] = object.Map{"resourceVersion": obj.GetResourceVersion(), "managedFields": managers}
		}
		body, err := object.Encode(patch)
		if err != nil {
			return false, err
		}
		_, patchErr := client.Patch(ctx, obj.GetName(), types.MergePatchType, body, metav1.PatchOptions{FieldManager: fieldManager})
		if !apierrors.IsNotFound(patchErr) && !apierrors.IsConflict(patchErr) {
			return false, patchErr
		}
		// Not found is also the answer for an object whose namespace is missing.
		now, err := client.Get(ctx, obj.GetName(), metav1.GetOptions{})
		switch {
		case apierrors.IsNotFound(err), err == nil && now.GetUID() != obj.GetUID():
			return true, nil
		case err != nil:
			return false, err
		case apierrors.IsNotFound(patchErr), conflicts > maxConflicts:
			return false, patchErr
		}
		obj = now
	}
}

// relabel returns the object's managedFields with the storage version in place of
// the stale ones. Server-side apply fails on an object whose managedFields name a
// version that its CRD has dropped, and dropping it is what a migration is for.
func relabel(obj object.Map, crd CRD) (managers []any, changed bool) {
	return bookkeeping.RewriteManagers(obj, func(apiVersion string) bool {
		return slices.Contains(crd.Stale(), strings.TrimPrefix(apiVersion, crd.Spec.Group+"/"))
	}, func(entry object.Map) bool {
		entry["apiVersion"] = crd.Spec.Group + "/" + crd.StorageVersion()
		return true
	})
}
