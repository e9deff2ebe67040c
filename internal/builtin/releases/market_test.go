package releases_test

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"maps"
	"slices"
	"strings"
	"testing"

	velerov1 "github.com/vmware-tanzu/velero/pkg/apis/velero/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/velero-skew/velero-skew/internal/cluster"
	"github.com/velero-skew/velero-skew/internal/config"
	"github.com/velero-skew/velero-skew/internal/engine"
	"github.com/velero-skew/velero-skew/internal/object"
	"github.com/velero-skew/velero-skew/internal/object/pattern"
	"github.com/velero-skew/velero-skew/internal/source"
	"github.com/velero-skew/velero-skew/internal/source/manifest"
	"github.com/velero-skew/velero-skew/internal/testsupport/builtintest"
	"github.com/velero-skew/velero-skew/internal/velero"
)

// market is the backup market-21, which a test edits and then restores onto 1.34.
type market struct {
	t *testing.T
	// objects are keyed as "pods shop/web-66bb8c9cb9-4r8gj".
	objects     map[string]object.Map
	record      *velerov1.Backup
	files       source.PodFiles
	spec        velerov1.RestoreSpec
	settings    map[string]string
	minor, onto int
	modifiers   string
	forbids     func(pod object.Map) error
	// unreadable fails every list, as a tarball that is out of reach does.
	unreadable bool
	pipeline   *engine.Pipeline
}

func newMarket(t *testing.T) *market {
	t.Helper()
	in, err := source.Open("../../../examples/backups/market-21", nil)
	must(t, err)
	defer func() { _ = in.Close() }()
	m := &market{t: t, objects: map[string]object.Map{}, record: in.Record, minor: 21, pipeline: engine.Restore()}
	for _, resource := range in.Backup.Resources() {
		for _, stored := range resource.Objects {
			m.objects[stored.Ref().String()], err = stored.Decode("")
			must(t, err)
		}
	}
	return m
}

// each yields the objects whose keys start with a text. There must be one.
func (m *market) each(prefix string, visit func(key string, obj object.Map)) {
	m.t.Helper()
	keys := slices.DeleteFunc(slices.Sorted(maps.Keys(m.objects)), func(key string) bool { return !strings.HasPrefix(key, prefix) })
	if len(keys) == 0 {
		m.t.Fatalf("the backup has no %s", prefix)
	}
	for _, key := range keys {
		visit(key, m.objects[key])
	}
}

// set writes a value, or removes it for nil.
func (m *market) set(prefix, path string, value any) {
	m.t.Helper()
	m.each(prefix, func(_ string, obj object.Map) {
		at, err := pattern.MustParse(path).Put(obj, nil, value)
		if must(m.t, err); value == nil {
			at.Remove(obj)
		}
	})
}

func (m *market) remove(prefixes ...string) {
	for _, prefix := range prefixes {
		m.each(prefix, func(key string, _ object.Map) { delete(m.objects, key) })
	}
}

type backupSet struct {
	source.Set
	m *market
}

func (b backupSet) Info() source.Info { return source.Info{Minor: b.m.minor, Len: len(b.m.objects)} }

func (b backupSet) List(resource schema.GroupResource, namespace string) iter.Seq2[source.Object, error] {
	if b.m.unreadable {
		return func(yield func(source.Object, error) bool) { yield(nil, errors.New("it is out of reach")) }
	}
	return b.Set.List(resource, namespace)
}

func (m *market) decide(key string) *engine.Result {
	m.t.Helper()
	var documents []manifest.Document
	m.each("", func(_ string, obj object.Map) { documents = append(documents, manifest.Document{Object: obj}) })
	set := backupSet{source.Manifests(documents, func(schema.GroupKind) schema.GroupResource { return schema.GroupResource{} }), m}
	settings, err := config.Parse(m.settings)
	must(m.t, err)
	known, target := newCatalog(), release(m.t, cmp.Or(m.onto, 34))
	known.Describe(schema.GroupKind{Group: "example.com", Kind: "Fleet"}).PodTemplates = []pattern.Pattern{pattern.MustParse("spec.template")}
	target = cluster.WithCRDs(target, []*cluster.CRD{fleetCRD(m.t)})
	restore, err := velero.New(m.spec, target.Resources())
	must(m.t, err)
	restore.UseBackup(m.record, func() source.PodFiles { return m.files })
	if m.modifiers != "" {
		must(m.t, restore.UseModifiers("{version: v1, resourceModifierRules: ["+m.modifiers+"]}"))
	}
	obj := m.objects[key]
	resource, _, _ := strings.Cut(key, " ")
	r := engine.New(engine.Options{Config: settings, Catalog: known, Target: target, Source: set, Restore: restore, Forbids: m.forbids}).Decide(m.pipeline,
		engine.Item{Ref: object.Ref{Resource: schema.ParseGroupResource(resource), Namespace: object.Namespace(obj), Name: object.Name(obj)}, Original: obj})
	r.Verdict = r.Conclude()
	return r
}

func fleetCRD(t *testing.T) *cluster.CRD {
	crd, err := cluster.ParseCRD(builtintest.Parse(t, `{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: fleets.example.com},
  spec: {group: example.com, scope: Namespaced, names: {plural: fleets, kind: Fleet},
    versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}}}]}}`))
	must(t, err)
	return crd
}

// want holds each object to its findings, written as "note psp-defaults".
func (m *market) want(findings string, keys ...string) (last *engine.Result) {
	m.t.Helper()
	for _, key := range keys {
		var got []string
		last = m.decide(key)
		for _, f := range last.Findings {
			got = append(got, fmt.Sprint(f.Severity, " ", f.Code))
		}
		if strings.Join(got, ", ") != findings {
			m.t.Errorf("%s: got %v, want %q", key, last.Findings, findings)
		}
	}
	return last
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// wantHeld is like want, for an object whose last finding says why it is not repaired.
func (m *market) wantHeld(findings, key, reason string) *engine.Result {
	m.t.Helper()
	r := m.want(findings, key)
	if len(r.Findings) == 0 || !strings.Contains(r.Findings[len(r.Findings)-1].Fix, reason) {
		m.t.Errorf("%s: %v does not say %q", key, r.Findings, reason)
	}
	return r
}

// newWorkloads is like newMarket, for a file in testdata/workloads. Its objects are keyed without their namespace.
func newWorkloads(t *testing.T, name string) *market {
	t.Helper()
	documents, err := manifest.ReadPath("testdata/workloads/" + name + ".yaml")
	must(t, err)
	m := &market{t: t, objects: map[string]object.Map{}, record: &velerov1.Backup{}, minor: 21, pipeline: engine.Restore()}
	for _, d := range documents {
		m.objects[object.GuessResource(object.GVK(d.Object).GroupKind()).String()+" "+object.Name(d.Object)] = d.Object
	}
	return m
}
