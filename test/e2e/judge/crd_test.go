package judge

import (
	"context"
	"slices"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/dynamic"

	"github.com/velero-skew/velero-skew/internal/object"
	"github.com/velero-skew/velero-skew/internal/testsupport/builtintest"
	"github.com/velero-skew/velero-skew/internal/testsupport/sharedtest"
	"github.com/velero-skew/velero-skew/test/e2e/lab"
)

// oldCRD is a v1beta1 CRD with objects that its schema may accept.
type oldCRD struct {
	crd        object.Map
	candidates []object.Map
}

// oldCRDs is a set of CRDs, with how many of their objects must at least be valid.
type oldCRDs struct {
	name    string
	crds    []oldCRD
	atLeast int
}

// restoreOldCRDs makes CRDs on the old server, and restores them on the newest.
func restoreOldCRDs(t *testing.T, old *server) (sets []oldCRDs) {
	add := func(name string, atLeast int, read func(*testing.T) []oldCRD) {
		t.Run("the CRDs of "+name, func(t *testing.T) {
			set := oldCRDs{name, read(t), atLeast}
			set.restoreDefinitions(t, old)
			sets = append(sets, set)
		})
	}
	add("random schemas", 100, func(*testing.T) (crds []oldCRD) {
		for i := range uint64(24) {
			crd, candidates := builtintest.OldCRD(*seed*1000+i, 12)
			crds = append(crds, oldCRD{crd, candidates})
		}
		return crds
	})
	add("shop", 2, func(t *testing.T) []oldCRD { return readCRDs(t, "../testdata/estates/shop-1.18.yaml") })
	add("cert-manager", 8, func(t *testing.T) []oldCRD {
		crds := readCRDs(t, sharedtest.Path(t, "ecosystems/cert-manager/crds-v0.16.1.yaml.gz"), sharedtest.Path(t, "ecosystems/cert-manager/examples-v0.16.1.yaml"))
		for i, c := range crds {
			// No webhook runs here, so only objects in the storage version are whole.
			delete(object.Child(c.crd, "spec"), "conversion")
			crds[i].candidates = slices.DeleteFunc(c.candidates, func(obj object.Map) bool { return object.GVK(obj).Version != "v1alpha2" })
		}
		return crds
	})
	return sets
}

func readCRDs(t *testing.T, paths ...string) []oldCRD {
	var crds []oldCRD
	byKind := map[string][]object.Map{}
	for _, path := range paths {
		manifests, err := lab.ReadManifests(path)
		must(t, err)
		for _, manifest := range manifests {
			manifest.SetNamespace("")
			byKind[manifest.GetKind()] = append(byKind[manifest.GetKind()], manifest.Object)
		}
	}
	for _, crd := range byKind["CustomResourceDefinition"] {
		crds = append(crds, oldCRD{crd, byKind[object.String(crd, "spec", "names", "kind")]})
	}
	return crds
}

// restoreDefinitions tries both spellings of each CRD, and keeps each in turn.
func (set oldCRDs) restoreDefinitions(t *testing.T, old *server) {
	for i, c := range set.crds {
		_, err := old.create(t, c.crd)
		must(t, err)
		for j, spelling := range []string{crdV1, crdV1 + "beta1"} {
			backedUp := asVeleroHandsIt(old.read(t, c.crd, spelling))
			restored, err := builtintest.Restore(backedUp, crdV1, newest.context(backedUp))
			must(t, err)
			if j == i%2 {
				_, err = newest.try(t, asNamed(restored, "x"))
			} else {
				_, err = newest.create(t, restored)
			}
			must(t, err)
		}
	}
}

// restoreObjects requires that each object which the old server takes arrives whole.
func (set oldCRDs) restoreObjects(t *testing.T, old *server) {
	var arrived int
	for _, c := range set.crds {
		for _, candidate := range c.candidates {
			stored, err := createCustom(t, old, c.crd, candidate)
			if apierrors.IsInvalid(err) || apierrors.IsAlreadyExists(err) {
				continue
			}
			must(t, err)
			restored, err := createCustom(t, newest, c.crd, stored)
			if diff := cmp.Diff(stored, restored); err != nil || diff != "" {
				t.Errorf("%s: error %v, and (-source +target):\n%s", object.Name(c.crd), err, diff)
			}
			arrived++
		}
	}
	t.Logf("%d CRDs, %d objects", len(set.crds), arrived)
	if arrived < set.atLeast {
		t.Errorf("the old server took only %d objects", arrived)
	}
}

// asNamed returns a copy of a CRD in a subgroup, so that both can be tried.
func asNamed(crd object.Map, subgroup string) object.Map {
	out := object.Copy(crd)
	group := subgroup + "." + object.String(crd, "spec", "group")
	object.Child(out, "spec")["group"] = group
	object.Child(out, "metadata")["name"] = object.String(crd, "spec", "names", "plural") + "." + group
	return out
}

// createCustom waits for the CRD to be served, and returns the stored object.
func createCustom(t *testing.T, s *server, crd, obj object.Map) (stored object.Map, err error) {
	resource := s.Dynamic.Resource(schema.GroupVersionResource{
		Group: object.String(crd, "spec", "group"), Version: object.GVK(obj).Version, Resource: object.String(crd, "spec", "names", "plural"),
	})
	var client dynamic.ResourceInterface = resource
	if object.String(crd, "spec", "scope") == "Namespaced" {
		client = resource.Namespace(metav1.NamespaceDefault)
	}
	must(t, lab.Await(t.Context(), time.Minute, func(ctx context.Context) error {
		var created *unstructured.Unstructured
		if created, err = client.Create(ctx, &unstructured.Unstructured{Object: obj}, metav1.CreateOptions{}); err == nil {
			stored = asVeleroHandsIt(created.Object)
			delete(object.Child(stored, "metadata"), "managedFields")
		}
		if apierrors.IsNotFound(err) {
			return err
		}
		return nil
	}))
	return stored, err
}
