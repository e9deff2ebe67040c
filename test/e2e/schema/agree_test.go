package schema_test

import (
	"context"
	"flag"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/yaml"

	"github.com/velero-skew/velero-skew/internal/cluster"
	"github.com/velero-skew/velero-skew/internal/object"
	"github.com/velero-skew/velero-skew/internal/testsupport/sharedtest"
	"github.com/velero-skew/velero-skew/internal/validation"
	"github.com/velero-skew/velero-skew/test/e2e/lab"
)

var seed = flag.Uint64("seed", 1, "the seed of the random changes")

// tally counts the outcomes that were compared, to show that each kind occurred.
type tally struct{ whole, lossy, refused int }

// agree holds one result of package schema to a dry run. For built-in kinds the server has
// checks that no schema shows, so we may miss a refusal, but never invent one.
func (n *tally) agree(t *testing.T, c *lab.Cluster, target cluster.Target, obj object.Map) {
	t.Helper()
	r := must(target.Kind(object.GVK(obj).GroupKind()))(t)
	s := must(target.Schema(object.GVK(obj)))(t)
	result := s.Validate(obj, validation.Source{})
	stored, err := dryRun(t, c, r, obj)
	text, _ := object.Encode(obj)
	if err != nil {
		n.refused++
		if s.Custom != nil && (len(result.Rejected) == 0 || !apierrors.IsInvalid(err) && !apierrors.IsBadRequest(err)) {
			t.Errorf("we found %v, and the server says: %v\n%s", result.Rejected, err, text)
		}
		return
	}
	if len(result.Rejected) > 0 {
		t.Errorf("the server accepts what we reject: %v\n%s", result.Rejected, text)
	}
	var got []string
	for _, d := range append(result.Dropped, droppedInStorage(t, target, obj)...) {
		if value, _ := d.Path.Lookup(obj); !object.Empty(value) {
			got = append(got, d.Path.String())
		}
	}
	got = highest(got)
	want := slices.DeleteFunc(missing(obj, stored), func(text string) bool {
		path := object.ParsePath(text)
		// A built-in kind moves stringData, and leaves out a field that is false anyway.
		value, _ := path.Lookup(obj)
		// A server ignores a scalar as the items of a CRD's schema, so no cluster holds one.
		_, isSchema := value.(object.Map)
		noSchema := !isSchema && object.String(obj, "kind") == "CustomResourceDefinition" && strings.HasSuffix(text, ".items")
		return !slices.Contains(got, text) && (noSchema || hollow(path, obj) || s.Custom == nil && (value == false || text == "stringData"))
	})
	if diff := cmp.Diff(want, got); len(want)+len(got) > 0 && diff != "" {
		t.Errorf("dropped fields (-server +ours):\n%s%s", diff, text)
	}
	if len(got) > 0 {
		n.lossy++
	} else {
		n.whole++
	}
}

// droppedInStorage is the engine's second check: a server prunes again by the
// version in which it stores an object.
func droppedInStorage(t *testing.T, target cluster.Target, obj object.Map) []validation.Dropped {
	gvk := object.GVK(obj)
	crd := must(target.CRD(must(target.Kind(gvk.GroupKind()))(t).GroupResource()))(t)
	if crd == nil || crd.StorageVersion() == gvk.Version {
		return nil
	}
	result := must(crd.Schema(crd.StorageVersion(), 0))(t).Validate(obj, validation.Source{Schema: func() *validation.Schema { return must(crd.Schema(gvk.Version, 0))(t) }})
	return slices.DeleteFunc(result.Dropped, func(d validation.Dropped) bool { return d.Default })
}

// highest sorts paths, and leaves out those that lie below another.
func highest(paths []string) []string {
	return slices.DeleteFunc(slices.Compact(slices.Sorted(slices.Values(paths))), func(path string) bool {
		return slices.ContainsFunc(paths, func(other string) bool {
			return strings.HasPrefix(path, other+".") || strings.HasPrefix(path, other+"[")
		})
	})
}

// hollow reports whether a path leads to an object of nothing but empty values.
func hollow(path object.Path, root object.Map) bool {
	value, _ := path.Lookup(root)
	obj, ok := value.(object.Map)
	for key := range obj {
		ok = ok && hollow(path.Key(key), root)
	}
	return ok || object.Empty(value)
}

// spoil returns a copy with one random member below the top removed or replaced.
func spoil(obj object.Map, random *rand.Rand) object.Map {
	obj = object.Copy(obj)
	type member struct {
		parent object.Map
		key    string
	}
	var members []member
	var walk func(any)
	walk = func(value any) {
		switch value := value.(type) {
		case object.Map:
			for _, key := range slices.Sorted(maps.Keys(value)) {
				members = append(members, member{value, key})
				walk(value[key])
			}
		case []any:
			for _, item := range value {
				walk(item)
			}
		}
	}
	if walk(obj["spec"]); len(members) == 0 {
		return obj
	}
	m := members[random.IntN(len(members))]
	values := []any{nil, "Other", int64(70000), int64(4200000000), int64(-1), true, object.Map{"other": "a"}, []any{m.parent[m.key], m.parent[m.key]}}
	switch i := random.IntN(len(values) + 2); i {
	case len(values):
		delete(m.parent, m.key)
	case len(values) + 1:
		m.parent["other"] = "a"
	default:
		m.parent[m.key] = values[i]
	}
	return obj
}

func read(t *testing.T, pattern string) []object.Map {
	var all []object.Map
	for _, path := range must(filepath.Glob(pattern))(t) {
		for _, obj := range must(lab.ReadManifests(path))(t) {
			all = append(all, obj.Object)
		}
	}
	if len(all) == 0 {
		t.Fatalf("no object in %s", pattern)
	}
	return all
}

// Each example is relabelled to every version that the release serves, which makes
// many of them lossy or invalid.
func TestValidationAgreesWithTheServerOnAddOns(t *testing.T) {
	c := server(t, *newest)
	var tallies []*tally
	// A server holds up creates for seconds after a CRD is new, so add-ons run side by side.
	var wg sync.WaitGroup
	for _, addOn := range [][]string{
		{"gateway-api", "v1.0.0-experimental", "v1.6.1-standard"},
		{"antrea", "v1.15.2", "v2.7.0"},
		{"calico", "v3.29.7", "v3.32.1-v3"},
		{"tigera-operator", "v1.27.16", "v1.42.4"},
		{"cert-manager", "v1.21.1"},
		{"traefik", "v2.9.10", "v3.7.9"},
		{"external-secrets", "v0.9.20", "v2.9.0"},
		{"flux", "v2.2", "v2.9"},
	} {
		dir, n := sharedtest.Path(t, "ecosystems", addOn[0]), new(tally)
		examples := read(t, filepath.Join(dir, "examples-*.yaml"))
		tallies = append(tallies, n)
		wg.Go(func() {
			for _, release := range addOn[1:] {
				t.Run(addOn[0]+"/"+release, func(t *testing.T) { n.agreeOnRelease(t, c, filepath.Join(dir, "crds-"+release+".yaml.gz"), examples) })
			}
		})
	}
	wg.Wait()
	var sum tally
	for _, n := range tallies {
		sum = tally{sum.whole + n.whole, sum.lossy + n.lossy, sum.refused + n.refused}
	}
	if t.Logf("%+v", sum); min(sum.whole, sum.lossy, sum.refused) < 50 {
		t.Error("too few cases of one outcome")
	}
}

func (n *tally) agreeOnRelease(t *testing.T, c *lab.Cluster, crds string, examples []object.Map) {
	kinds := install(t, c, crds)
	target, random := live(t, c), rand.New(rand.NewPCG(*seed, 2))
	for _, example := range examples {
		for _, gk := range kinds[object.String(example, "kind")] {
			for _, version := range must(target.Kind(gk))(t).Versions {
				obj := object.Copy(example)
				object.SetGVK(obj, gk.WithVersion(version))
				n.agree(t, c, target, obj)
				n.agree(t, c, target, spoil(obj, random))
			}
		}
	}
}

// install adds a release's CRDs for the length of a test, and returns them by kind.
func install(t *testing.T, c *lab.Cluster, path string) map[string][]schema.GroupKind {
	crds := c.Dynamic.Resource(schema.GroupVersionResource{Group: "apiextensions.k8s.io", Version: "v1", Resource: "customresourcedefinitions"})
	kinds := map[string][]schema.GroupKind{}
	var names []string
	var file []byte
	for _, obj := range read(t, path) {
		if kind := object.String(obj, "spec", "names", "kind"); kind != "" {
			kinds[kind] = append(kinds[kind], schema.GroupKind{Group: object.String(obj, "spec", "group"), Kind: kind})
			names = append(names, object.Name(obj))
			dropProse(obj)
			file = append(append(file, "\n---\n"...), must(yaml.Marshal(obj))(t)...)
		}
	}
	t.Cleanup(func() {
		ctx := context.WithoutCancel(t.Context())
		for _, name := range names {
			check(t, crds.Delete(ctx, name, metav1.DeleteOptions{}))
		}
		for _, name := range names {
			check(t, lab.Await(ctx, time.Minute, func(ctx context.Context) error {
				if _, err := crds.Get(ctx, name, metav1.GetOptions{}); !apierrors.IsNotFound(err) {
					return apierrors.NewAlreadyExists(schema.GroupResource{}, name)
				}
				return nil
			}))
		}
	})
	path = filepath.Join(t.TempDir(), "crds.yaml")
	check(t, os.WriteFile(path, file, 0o600))
	check(t, c.InstallCRDs(t.Context(), path))
	return kinds
}

// dropProse removes descriptions, on which a server spends much of this test's time.
func dropProse(value any) {
	switch value := value.(type) {
	case object.Map:
		if _, ok := value["description"].(string); ok {
			delete(value, "description")
		}
		for _, member := range value {
			dropProse(member)
		}
	case []any:
		for _, item := range value {
			dropProse(item)
		}
	}
}

func TestValidationAgreesWithTheServerOnBuiltinKinds(t *testing.T) {
	objects := read(t, "../testdata/estates/*.yaml")
	var n tally
	onEach(t, func(t *testing.T, c *lab.Cluster) {
		target, random := live(t, c), rand.New(rand.NewPCG(*seed+2, 4))
		for _, obj := range objects {
			if r := must(target.Kind(object.GVK(obj).GroupKind()))(t); r.Serves(object.GVK(obj).Version) {
				n.agree(t, c, target, obj)
				for range 20 {
					n.agree(t, c, target, spoil(obj, random))
				}
			}
		}
	}, "1.18", "1.24", *newest)
	if t.Logf("%+v", n); min(n.whole, n.lossy, n.refused) < 50 {
		t.Error("too few cases of one outcome")
	}
}
