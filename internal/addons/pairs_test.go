package addons_test

import (
	"bytes"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/velero-skew/velero-skew/internal/addons"
	"github.com/velero-skew/velero-skew/internal/archive"
	"github.com/velero-skew/velero-skew/internal/config"
	"github.com/velero-skew/velero-skew/internal/engine"
	"github.com/velero-skew/velero-skew/internal/judge"
	"github.com/velero-skew/velero-skew/internal/object"
	"github.com/velero-skew/velero-skew/internal/source"
)

// converter returns what arrives of an object on a release, without the plugin's
// annotations. The settings are those of a user's pack.
func converter(t *testing.T, release, settings string) func(object.Map) object.Map {
	t.Helper()
	pack := config.Pack{Name: "test", Text: "apiVersion: velero-skew/v1\nkind: RulePack\nname: test\n" + settings}
	catalog, err := addons.Catalog(config.Config{Packs: []config.Pack{pack}})
	if err != nil {
		t.Fatal(err)
	}
	e := engine.New(engine.Options{Catalog: catalog, Target: withRelease(t, release)})
	return func(obj object.Map) object.Map {
		t.Helper()
		kind := object.GVK(obj).GroupKind()
		ref := object.Ref{Resource: schema.GroupResource{Group: kind.Group, Resource: object.GuessResource(kind).Resource}, Namespace: object.Namespace(obj), Name: object.Name(obj)}
		d := e.Decide(engine.Restore().Recording(), engine.Item{Ref: ref, Original: obj})
		d.Verdict = d.Conclude()
		if d.Arriving() == nil {
			t.Fatalf("%s: %s", ref, d.Findings.Reason())
		}
		arrives := object.Copy(d.Arriving())
		annotations := object.Child(arrives, "metadata", "annotations")
		for _, key := range []string{object.AnnotationFrom, object.AnnotationChanged, object.AnnotationLost} {
			delete(annotations, key)
		}
		if len(annotations) == 0 {
			delete(object.Child(arrives, "metadata"), "annotations")
		}
		return arrives
	}
}

func eachPair(t *testing.T, from, to string, check func(i int, from, to object.Map)) {
	t.Helper()
	inputs, outputs := read(t, from), read(t, to)
	if len(inputs) != len(outputs) || len(inputs) == 0 {
		t.Fatalf("%s has %d objects, and %s has %d", from, len(inputs), to, len(outputs))
	}
	for i := range inputs {
		check(i, inputs[i], outputs[i])
	}
}

func TestCertManagerAgreesWithCmctl(t *testing.T) {
	t.Parallel()
	convert := converter(t, "cert-manager/v1.21.1", "")
	for _, name := range []string{"resource1", "resource2", "resource_with_organization", "resources_as_list"} {
		stem := "cert-manager/cmctl-convert/" + name
		eachPair(t, stem+".input.yaml", stem+".expected.yaml", func(i int, input, want object.Map) {
			// Both are effects of cmctl's Go types.
			delete(want, "status")
			if spec := object.Child(want, "spec"); spec["duration"] == "24h0m0s" {
				spec["duration"] = "24h"
			}
			if diff := cmp.Diff(want, convert(input)); diff != "" {
				t.Errorf("%s, object %d (-want +got):\n%s", name, i, diff)
			}
		})
	}
}

func TestTigeraFieldsConvertBothWays(t *testing.T) {
	t.Parallel()
	forward := converter(t, "tigera-operator/v1.43.0", "enable: tigera-operator/modernize")
	back := converter(t, "tigera-operator/v1.27.16", "")
	eachPair(t, "tigera-operator/examples-deprecated-fields.yaml", "tigera-operator/examples-per-component-fields.yaml", func(i int, old, current object.Map) {
		if diff := cmp.Diff(current, forward(old)); diff != "" {
			t.Errorf("case %d forward (-want +got):\n%s", i+1, diff)
		}
		// The later cases hold values that the new form overrides or leaves out.
		if diff := cmp.Diff(old, back(current)); i < 3 && diff != "" {
			t.Errorf("case %d back (-want +got):\n%s", i+1, diff)
		}
	})
}

// shown is what Calico's v3 API makes of an object's identity, but for the tier's
// label, which differs between releases.
func shown(obj object.Map) object.Map {
	labels := object.Copy(object.Child(obj, "metadata", "labels"))
	delete(labels, "projectcalico.org/tier")
	return object.Map{"name": object.Name(obj), "labels": labels, "annotations": object.Child(obj, "metadata", "annotations"), "types": object.Get(obj, "spec", "types")}
}

func TestCalicoConvertsAsEachReleaseDoes(t *testing.T) {
	t.Parallel()
	toV3 := converter(t, "calico/v3.32.1-v3", "")
	for _, release := range []string{"v3.23.5", "v3.28.5", "v3.29.7", "v3.32.1"} {
		toStored := converter(t, "calico/"+release, "")
		stem := "calico/examples-" + release
		eachPair(t, stem+"-crd-v1.yaml", stem+"-v3-api.yaml", func(_ int, stored, api object.Map) {
			ours := toStored(api)
			if object.Name(ours) != object.Name(stored) {
				t.Errorf("%s stores %s as %s, not %s", release, object.Name(api), object.Name(stored), object.Name(ours))
			}
			for from, obj := range map[string]object.Map{"Calico's": stored, "our": ours} {
				if diff := cmp.Diff(shown(api), shown(toV3(obj)), cmpopts.EquateEmpty()); diff != "" {
					t.Errorf("%s, %s stored form (-want +got):\n%s", release, from, diff)
				}
			}
			inside := strings.Contains(object.String(ours, "metadata", "annotations", "projectcalico.org/metadata"), `"labels"`)
			if want := release != "v3.23.5" && object.Child(ours, "metadata", "labels") != nil; inside != want {
				t.Errorf("%s, %s: labels inside the annotation: %v", release, object.Name(api), inside)
			}
		})
	}
}

func TestTwoCalicoPoliciesNeverShareAStoredName(t *testing.T) {
	t.Parallel()
	var tarball bytes.Buffer
	w, err := archive.NewWriter(&tarball)
	if err != nil {
		t.Fatal(err)
	}
	want := map[string]judge.Outcome{"web": judge.Fail, "default.web": judge.Convert, "db": judge.Convert}
	var items []engine.Item
	for name := range want {
		item := engine.Item{
			Ref:      object.Ref{Resource: schema.GroupResource{Group: "projectcalico.org", Resource: "globalnetworkpolicies"}, Name: name},
			Original: object.Map{"apiVersion": "projectcalico.org/v3", "kind": "GlobalNetworkPolicy", "metadata": object.Map{"name": name}},
		}
		data, _ := object.Encode(item.Original)
		if err := w.Add(item.Ref, "v3", data); err != nil {
			t.Fatal(err)
		}
		items = append(items, item)
	}
	if err := w.Close(); err != nil {
		t.Fatal(err)
	}
	backup, err := archive.Read(&tarball, archive.Options{})
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = backup.Close() }()
	catalog, err := addons.Catalog(config.Config{})
	if err != nil {
		t.Fatal(err)
	}
	e := engine.New(engine.Options{Catalog: catalog, Target: withRelease(t, "calico/v3.29.7"), Source: source.Backup(backup, 0)})
	for _, item := range items {
		d := e.Decide(engine.Restore(), item)
		if d.Verdict = d.Conclude(); d.Outcome != want[item.Ref.Name] {
			t.Errorf("%s: got %s (%s), want %s", item.Ref.Name, d.Outcome, d.Findings.Reason(), want[item.Ref.Name])
		}
	}
}

func TestACalicoPolicyIsRenamedOnlyForAReleaseThatIsKnownToNeedIt(t *testing.T) {
	t.Parallel()
	for release, want := range map[string]string{"v3.29.7": "audit.lockdown", "v3.32.1": "lockdown", "v3.33-branch": "lockdown"} {
		for apiVersion, annotations := range map[string]object.Map{"projectcalico.org/v3": {}, "crd.projectcalico.org/v1": {"projectcalico.org/metadata": `{"name":"lockdown"}`}} {
			got := converter(t, "calico/"+release, "")(object.Map{
				"apiVersion": apiVersion, "kind": "GlobalNetworkPolicy",
				"metadata": object.Map{"name": "lockdown", "annotations": annotations}, "spec": object.Map{"tier": "audit"},
			})
			if object.Name(got) != want {
				t.Errorf("%s onto %s: got %s, want %s", apiVersion, release, object.Name(got), want)
			}
		}
	}
}
