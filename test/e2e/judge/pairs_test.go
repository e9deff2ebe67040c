package judge

import (
	"cmp"
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/velero-skew/velero-skew/internal/object"
	"github.com/velero-skew/velero-skew/internal/testsupport/builtintest"
	"github.com/velero-skew/velero-skew/test/e2e/lab"
)

var (
	seed      = flag.Uint64("seed", 1, "the seed of the random objects")
	allMinors = flag.Bool("all-minors", false, "judge on every server of the lab, not only on those that cover the pairs")
)

// everything turns on all that a server has.
func everything(minor string) []string {
	versions := "api/all=true"
	if minor == "1.17" {
		for resource := range strings.FieldsSeq("daemonsets deployments replicasets networkpolicies podsecuritypolicies") {
			versions += ",extensions/v1beta1/" + resource + "=true"
		}
	}
	return []string{"--runtime-config=" + versions, "--feature-gates=AllAlpha=true,AllBeta=true"}
}

type pair struct{ from, to schema.GroupVersionKind }

// trial is the judging of every pair of versions that some server has.
type trial struct {
	judged   map[pair]bool
	reasons  []*statedReason
	examples []builtintest.Example
	objects  int
}

func TestConversionsAgreeWithTheServers(t *testing.T) {
	t.Parallel()
	// A pair is judged once, on the newest server that has it, where it has most fields.
	minors := []string{lab.Newest, "1.34", "1.33", "1.31", "1.29", "1.24", "1.21", "1.17"}
	if *allMinors {
		minors = append(minors, slices.DeleteFunc(slices.Clone(lab.Minors), func(m string) bool { return slices.Contains(minors, m) })...)
	}
	tr := &trial{judged: map[pair]bool{}, reasons: statedReasons(), examples: builtintest.Examples(t, builtintest.Folders(t)...)}
	for _, minor := range minors {
		t.Run(minor, func(t *testing.T) {
			s, before := startServer(t, minor, everything(minor)...), len(tr.judged)
			f := newFiller(t, s)
			// With every gate on, admission wants a node that can take a ResourceSlice.
			_, err := s.create(t, builtintest.Parse(t, `{apiVersion: v1, kind: Node, metadata: {name: node-a}, status: {declaredFeatures: [DRANodeAllocatableResources, DRAOptionalNodeOperations]}}`))
			must(t, err)
			for _, versions := range servedTogether(s) {
				for _, from := range versions {
					others := slices.DeleteFunc(slices.Clone(versions), func(to schema.GroupVersionKind) bool { return to == from || tr.judged[pair{from, to}] })
					if len(others) > 0 {
						t.Run(from.Kind+" "+from.GroupVersion().String(), func(t *testing.T) { tr.judgeVersion(t, s, f, from, others) })
					}
				}
			}
			t.Logf("%d new pairs", len(tr.judged)-before)
			if len(tr.judged) == before && !*allMinors {
				t.Error("the server has no pair of its own")
			}
		})
	}
	t.Logf("%d pairs, %d objects", len(tr.judged), tr.objects)
	for _, reason := range tr.reasons {
		t.Logf("%d differences: %s", reason.uses, reason.text)
	}
}

// servedTogether lists the versions of each stored kind, whatever their groups.
func servedTogether(s *server) [][]schema.GroupVersionKind {
	byKind := map[string][]schema.GroupVersionKind{}
	for _, resource := range s.target.Resources() {
		// Core's Event is another kind of the same name.
		if slices.Contains(resource.Verbs, "create") && slices.Contains(resource.Verbs, "get") && resource.Group != "" {
			for _, version := range resource.Versions {
				byKind[resource.Kind] = append(byKind[resource.Kind], resource.GroupKind().WithVersion(version))
			}
		}
	}
	return slices.SortedFunc(maps.Values(byKind), func(a, b []schema.GroupVersionKind) int { return cmp.Compare(a[0].Kind, b[0].Kind) })
}

// judgeVersion judges objects that fill every field between them, objects with gaps,
// the least object that the server takes, and the examples.
func (tr *trial) judgeVersion(t *testing.T, s *server, f *filler, from schema.GroupVersionKind, others []schema.GroupVersionKind) {
	root := f.schemaOf(from)
	f.Rand, f.omitOneIn = rand.New(rand.NewPCG(*seed, uint64(len(from.String())))), 0
	unfilled := map[string]bool{}
	f.fields(root, nil, func(field string) { unfilled[field] = true })
	for _, field := range slices.Concat(object.List(f.unsettable, from.Kind), object.List(f.unsettable, from.Version+" "+from.Kind)) {
		delete(unfilled, fmt.Sprint(field))
	}

	var last object.Map
	var refusal error
	for attempt, full := 0, 0; attempt < 1000 && !t.Failed() && (full < 3 || len(unfilled) > 0); attempt++ {
		manifest := f.object(from, root)
		if _, err := s.try(t, manifest); err != nil {
			refusal = err
			continue
		}
		fillsMore := false
		f.fields(root, manifest, func(field string) { fillsMore = fillsMore || unfilled[field] })
		if full < 3 || fillsMore {
			full, last = full+1, manifest
			f.fields(root, tr.judge(t, s, manifest, others), func(field string) { delete(unfilled, field) })
		}
	}
	if last == nil || len(unfilled) > 0 && !t.Failed() {
		t.Fatalf("no stored object has %v. Add to testdata/values.yaml; the last refusal was: %v", slices.Sorted(maps.Keys(unfilled)), refusal)
	}

	manifests := []object.Map{least(t, s, f, from, root)}
	f.omitOneIn = 3
	for range 4 {
		manifests = append(manifests, f.object(from, root))
	}
	for _, example := range tr.examples {
		if object.GVK(example.Object) == from && from.Kind != "CustomResourceDefinition" {
			manifests = append(manifests, example.Object)
		}
	}
	for _, manifest := range manifests {
		if _, err := s.try(t, manifest); err == nil && !t.Failed() {
			tr.judge(t, s, manifest, others)
		}
	}
	for _, to := range others {
		tr.judged[pair{from, to}] = true
	}
}

// least returns an object without any field that the server can do without, so that
// every default comes into play.
func least(t *testing.T, s *server, f *filler, gvk schema.GroupVersionKind, root object.Map) object.Map {
	var obj object.Map
	taken := func() bool { _, err := s.try(t, obj); return err == nil }
	// The caller has seen the server take some such objects.
	for obj = f.object(gvk, root); !taken(); {
		obj = f.object(gvk, root)
	}
	var strip func(value any)
	strip = func(value any) {
		items, _ := value.([]any)
		for _, item := range items {
			strip(item)
		}
		fields, _ := value.(object.Map)
		for _, name := range slices.Sorted(maps.Keys(fields)) {
			if name == "apiVersion" || name == "kind" || name == "name" || name == "template" {
				continue
			}
			kept := fields[name]
			if delete(fields, name); !taken() {
				fields[name] = kept
				strip(kept)
			}
		}
	}
	strip(obj)
	return obj
}

// judge stores a manifest, and holds to the server's reading of it in other versions
// both the conversion of the stored object and that of the manifest. It returns the
// stored object.
func (tr *trial) judge(t *testing.T, s *server, manifest object.Map, others []schema.GroupVersionKind) object.Map {
	tr.objects++
	fromManifest := map[schema.GroupVersionKind]object.Map{}
	for _, to := range others {
		fromManifest[to] = tr.submit(t, s, manifest, to.GroupVersion().String())
	}
	_, err := s.create(t, manifest)
	must(t, err)
	defer s.remove(t, manifest)
	stored := asVeleroHandsIt(s.read(t, manifest, object.String(manifest, "apiVersion")))
	delete(object.Child(stored, "metadata"), "managedFields")

	for _, to := range others {
		theirs := s.read(t, manifest, to.GroupVersion().String())
		ours, err := builtintest.Convert(stored, to.GroupVersion().String(), s.context(stored))
		if err != nil {
			tr.requireReason(t, stored, to, "error: "+err.Error())
			continue
		}
		tr.compare(t, "the stored object", stored, ours, theirs)
		if fromManifest[to] != nil {
			tr.compare(t, "the manifest", manifest, fromManifest[to], theirs)
		}
	}
	for _, route := range s.known.Routes(object.GVK(stored)) {
		if resource, err := newest.target.Kind(route.To().GroupKind()); err == nil && resource.Served() && resource.Versions[0] == route.To().Version {
			tr.submit(t, newest, stored, route.To().GroupVersion().String())
		}
	}
	return stored
}

// submit converts and fixes an object for a server, which must take the result, or
// refuse what a fix refuses. It returns what the server would store, unless a fix
// had a hand in it.
func (tr *trial) submit(t *testing.T, s *server, obj object.Map, apiVersion string) object.Map {
	to := schema.FromAPIVersionAndKind(apiVersion, object.String(obj, "kind"))
	converted, err := builtintest.Convert(obj, apiVersion, s.context(obj))
	if err != nil {
		tr.requireReason(t, obj, to, "error: "+err.Error())
		return nil
	}
	c := s.context(obj)
	// These servers have every gate on, which a fix only assumes of a like cluster.
	if s != newest && to.Kind == "HorizontalPodAutoscaler" {
		c.SourceMinor = s.target.Minor()
	}
	fixed, err := builtintest.Fix(converted, c)
	if err != nil {
		if _, refusal := s.try(t, converted); refusal == nil {
			t.Errorf("%s takes what a fix refuses with %q: %s", s.Minor, err, encode(t, converted))
		}
		return nil
	}
	result, err := s.try(t, fixed)
	if err != nil {
		tr.requireReason(t, obj, to, "refused by "+s.Minor+": "+err.Error())
	}
	if len(c.Changed())+len(c.Lost()) > 0 {
		return nil
	}
	return result
}
