package addons

import (
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/dynamic"

	"github.com/velero-skew/velero-skew/internal/addons"
	"github.com/velero-skew/velero-skew/internal/cluster"
	"github.com/velero-skew/velero-skew/internal/config"
	"github.com/velero-skew/velero-skew/internal/diff"
	"github.com/velero-skew/velero-skew/internal/engine"
	"github.com/velero-skew/velero-skew/internal/finding"
	"github.com/velero-skew/velero-skew/internal/judge"
	"github.com/velero-skew/velero-skew/internal/object"
	"github.com/velero-skew/velero-skew/internal/source/manifest"
	"github.com/velero-skew/velero-skew/internal/testsupport/sharedtest"
	"github.com/velero-skew/velero-skew/test/e2e/lab"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// install puts the CRDs of a release such as "flux/v2.9" on a cluster.
func install(t *testing.T, c *lab.Cluster, release string) {
	t.Helper()
	must(t, c.InstallCRDs(t.Context(), sharedtest.Path(t, "ecosystems", strings.Replace(release, "/", "/crds-", 1)+".yaml.gz")))
}

func read(t *testing.T, path string) []object.Map {
	t.Helper()
	documents, err := manifest.ReadPath(path)
	must(t, err)
	var objects []object.Map
	for _, document := range documents {
		must(t, document.Err)
		objects = append(objects, document.Object)
	}
	return objects
}

func refOf(obj object.Map) object.Ref {
	kind := object.GVK(obj).GroupKind()
	return object.Ref{Resource: schema.GroupResource{Group: kind.Group, Resource: object.GuessResource(kind).Resource}, Namespace: object.Namespace(obj), Name: object.Name(obj)}
}

func TestEveryExampleArrivesWholeOrIsExplained(t *testing.T) {
	t.Parallel()
	for name, releases := range map[string][]string{
		"newest": {
			"gateway-api/v1.6.1-standard", "antrea/v2.7.0", "calico/v3.32.1", "tigera-operator/v1.43.0",
			"cert-manager/v1.21.1", "traefik/v3.7.9", "external-secrets/v2.9.0", "flux/v2.9",
			"metallb/v0.16.1", "karpenter/v1.14.1", "strimzi/1.2.0",
			"keda/v2.20.2", "tekton/v1.15.0", "cluster-api/v1.14.0",
		},
		"alternatives": {"gateway-api/v1.6.1-experimental", "calico/v3.32.1-v3", "tigera-operator/v1.27.16", "flux/v2.2"},
	} {
		t.Run(name, func(t *testing.T) {
			sharedtest.Path(t, "ecosystems")
			c := lab.NewCluster(t, "1.34")
			must(t, c.Apply(t.Context(), "{apiVersion: v1, kind: Namespace, metadata: {name: demo}}"))
			must(t, c.Apply(t.Context(), "{apiVersion: v1, kind: Namespace, metadata: {name: metallb-system}}"))
			for _, release := range releases {
				t.Run(release, func(t *testing.T) {
					install(t, c, release)
					tryExamples(t, c, release)
				})
			}
		})
	}
}

func tryExamples(t *testing.T, c *lab.Cluster, release string) {
	target, err := cluster.NewLive(t.Context(), c.Config)
	must(t, err)
	// One-time requests are asked for, so that their conversions meet the server too.
	settings := config.Config{RestoreOneTimeRequests: true, Values: config.Values{"karpenter.role": "nodes"}}
	catalog, err := addons.Catalog(settings)
	must(t, err)

	files, err := filepath.Glob(filepath.Join(sharedtest.Path(t, "ecosystems", filepath.Dir(release)), "examples-*.yaml"))
	must(t, err)
	expected, whole := exceptions(release), 0
	unmet := maps.Clone(expected)
	for _, file := range files {
		// Each file is a restore of its own, or Calico's would be each other's twins.
		e := engine.New(engine.Options{Config: settings, Catalog: catalog, Target: target})
		for _, obj := range read(t, file) {
			d := e.Decide(engine.Restore().Recording(), engine.Item{Ref: refOf(obj), Original: obj})
			d.Verdict = d.Conclude()
			key := object.String(obj, "kind") + " " + object.Name(obj)
			switch served, _ := target.Kind(object.GVK(obj).GroupKind()); {
			case d.Arriving() != nil:
				compare(t, key, obj, d, roundTrip(t, c, d.Object))
				for _, further := range d.Pending() {
					compare(t, key, nil, further, roundTrip(t, c, further.Object))
				}
			case d.Object != nil:
				if _, err := create(t, c, d.Object, metav1.DryRunAll); !apierrors.IsInvalid(err) && !apierrors.IsBadRequest(err) {
					t.Errorf("%s: a rejection was foreseen (%s), and the server says %v", key, d.Findings.Reason(), err)
				}
			case d.Outcome == judge.Fail && served.Serves(object.GVK(obj).Version):
				if !slices.ContainsFunc(d.Findings, func(f finding.Finding) bool { return f.Code == finding.CriticalLoss }) {
					t.Errorf("%s: Velero alone would try it, and the plugin fails it: %s", key, d.Findings.Reason())
				}
			}
			got := ending(d)
			switch want := expected[key]; {
			case got == "":
				whole++
			case want == "" || !matches(got, want):
				t.Errorf("%s: %s\ngot  %s\nwant %s", filepath.Base(file), key, got, want)
			default:
				delete(unmet, key)
			}
		}
	}
	if len(unmet) > 0 || whole == 0 {
		t.Errorf("%d examples arrive whole, and these exceptions did not occur: %q", whole, unmet)
	}
	t.Logf("%d examples arrive whole", whole)
}

// ending is "" for an object that arrives whole.
func ending(d *engine.Result) string {
	switch {
	case d.Arriving() == nil || d.Outcome == judge.Unknown || d.Findings.Unchecked() != "":
		return fmt.Sprintf("%s: %s%s", d.Outcome, d.Findings.Reason(), d.Findings.Unchecked())
	case len(d.Findings.Lost()) == 0:
		return ""
	}
	var paths []string
	for _, loss := range d.Findings.Lost() {
		paths = append(paths, loss.Path.String())
	}
	return "lose: " + strings.Join(paths, " ")
}

// matches holds the outcome exactly, a reason to a part of it, and lost paths to
// those that are listed.
func matches(got, want string) bool {
	outcome, rest, _ := strings.Cut(got, ": ")
	detail, sameOutcome := strings.CutPrefix(want, outcome+": ")
	if outcome != "lose" {
		return sameOutcome && strings.Contains(rest, detail)
	}
	return sameOutcome && !slices.ContainsFunc(strings.Fields(rest), func(path string) bool { return !slices.Contains(strings.Fields(detail), path) })
}

// create creates an object as Velero does.
func create(t *testing.T, c *lab.Cluster, obj object.Map, dryRun ...string) (dynamic.ResourceInterface, error) {
	t.Helper()
	u := &unstructured.Unstructured{Object: object.Copy(obj)}
	client, err := c.ClientFor(u)
	must(t, err)
	_, err = client.Create(t.Context(), u, metav1.CreateOptions{FieldValidation: "Ignore", DryRun: dryRun})
	return client, err
}

// roundTrip creates an object, reads it back and removes it: names repeat.
func roundTrip(t *testing.T, c *lab.Cluster, obj object.Map) object.Map {
	t.Helper()
	client, err := create(t, c, obj)
	if err != nil {
		t.Fatalf("the server refuses what the engine let through: %v", err)
	}
	stored, err := client.Get(t.Context(), object.Name(obj), metav1.GetOptions{})
	must(t, err)
	must(t, client.Delete(t.Context(), object.Name(obj), metav1.DeleteOptions{}))
	return stored.Object
}

func compare(t *testing.T, key string, original object.Map, d *engine.Result, stored object.Map) {
	t.Helper()
	eachLeaf(d.Arriving(), nil, func(path object.Path, value any) {
		if got, _ := path.Lookup(stored); got != value {
			t.Errorf("%s: %s was sent as %v, and reads back as %v", key, path, value, got)
		}
	})
	for _, pruned := range diff.Removed(d.Object, d.Arriving(), nil) {
		if _, kept := pruned.Path.Lookup(stored); kept {
			t.Errorf("%s: %s is said to be pruned, and the server keeps it", key, pruned.Path)
		}
	}
	// Each value of the original is somewhere in the stored spec, or a note names it.
	text, err := object.Encode(stored["spec"])
	must(t, err)
	notes, err := object.Encode(d.Findings)
	must(t, err)
	eachLeaf(original["spec"], object.Keys("spec"), func(path object.Path, value any) {
		for end := 2; end <= len(path); end++ {
			if strings.Contains(string(notes), fmt.Sprintf(`"path":%q`, path[:end])) {
				return
			}
		}
		if wanted, _ := object.Encode(value); !strings.Contains(string(text), string(wanted)) {
			t.Errorf("%s: %s is gone without a note", key, path)
		}
	})
}

func eachLeaf(value any, path object.Path, visit func(object.Path, any)) {
	switch v := value.(type) {
	case nil:
	case object.Map:
		for key, child := range v {
			eachLeaf(child, path.Key(key), visit)
		}
	case []any:
		for i, item := range v {
			eachLeaf(item, path.Index(i), visit)
		}
	default:
		visit(path, value)
	}
}
