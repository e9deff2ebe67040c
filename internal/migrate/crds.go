// Package migrate rewrites custom objects in their CRD's storage version, and then
// trims status.storedVersions, so that a later CRD may drop the old versions. It
// keeps no state of its own: a run can be stopped at any point and started again.
package migrate

import (
	"context"
	"fmt"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/util/retry"

	"github.com/velero-skew/velero-skew/internal/cluster"
	"github.com/velero-skew/velero-skew/internal/object"
	"github.com/velero-skew/velero-skew/internal/source"
)

// Migrator migrates the CRDs of one cluster. Its client sets the rate of requests.
type Migrator struct {
	Client dynamic.Interface
	// AllowPruning rewrites objects even where that drops a field.
	AllowPruning bool
}

// Selection names CRDs. It selects those that any of its fields does.
type Selection struct {
	Names  []string
	Groups []string
	All    bool
}

// CRD is a CustomResourceDefinition as it was when a migration started.
type CRD struct{ *cluster.CRD }

func (m *Migrator) crds() dynamic.ResourceInterface {
	return m.Client.Resource(object.CRDs().WithVersion("v1"))
}

// Select returns the CRDs of a selection. A name or group that matches none is an error.
func (m *Migrator) Select(ctx context.Context, s Selection) ([]CRD, error) {
	var found []CRD
	add := func(obj *unstructured.Unstructured) error {
		crd, err := cluster.ParseCRD(obj.Object)
		if err == nil && !slices.ContainsFunc(found, func(c CRD) bool { return c.Name == crd.Name }) {
			found = append(found, CRD{crd})
		}
		return err
	}
	for _, name := range s.Names {
		obj, err := m.crds().Get(ctx, name, metav1.GetOptions{})
		if err != nil {
			return nil, fmt.Errorf("reading the CRD %q (kubectl get crds lists their full names): %w", name, err)
		}
		if err := add(obj); err != nil {
			return nil, err
		}
	}
	if s.All || len(s.Groups) > 0 {
		err := source.Each(ctx, m.crds().List, func(obj *unstructured.Unstructured) error {
			if s.All || slices.Contains(s.Groups, schema.ParseGroupResource(obj.GetName()).Group) {
				return add(obj)
			}
			return nil
		})
		if err != nil {
			return nil, fmt.Errorf("listing CRDs: %w", err)
		}
	}
	for _, group := range s.Groups {
		if !slices.ContainsFunc(found, func(c CRD) bool { return c.Spec.Group == group }) {
			return nil, fmt.Errorf("the cluster has no CRD in the group %q (kubectl get crds lists them)", group)
		}
	}
	return found, nil
}

// Stale returns the versions besides the storage one in which objects may still be stored.
func (c CRD) Stale() []string {
	return slices.DeleteFunc(slices.Clone(c.Status.StoredVersions), func(v string) bool { return v == c.StorageVersion() })
}

// writeVersion returns the version to write through, or "" where none is served.
func (c CRD) writeVersion() string {
	served := c.Resource()
	for _, version := range slices.Concat([]string{c.StorageVersion()}, c.Stale(), served.Versions) {
		if served.Serves(version) {
			return version
		}
	}
	return ""
}

func (m *Migrator) objects(c CRD, version string) dynamic.NamespaceableResourceInterface {
	return m.Client.Resource(c.GroupResource().WithVersion(version))
}

// trim leaves the storage version alone in status.storedVersions, and reports false
// if the CRD has changed. The update carries the resourceVersion that was compared,
// so no change can slip in between.
func (m *Migrator) trim(ctx context.Context, crd CRD) (trimmed bool, err error) {
	err = retry.RetryOnConflict(retry.DefaultBackoff, func() error {
		now, err := m.crds().Get(ctx, crd.Name, metav1.GetOptions{})
		if err != nil {
			return err
		}
		trimmed = now.GetUID() == crd.UID && now.GetGeneration() == crd.Generation
		if !trimmed {
			return nil
		}
		if err := unstructured.SetNestedStringSlice(now.Object, []string{crd.StorageVersion()}, "status", "storedVersions"); err != nil {
			return err
		}
		_, err = m.crds().UpdateStatus(ctx, now, metav1.UpdateOptions{FieldManager: fieldManager})
		return err
	})
	if err != nil {
		return false, fmt.Errorf("trimming status.storedVersions of %s: %w", crd.Name, err)
	}
	return trimmed, nil
}
