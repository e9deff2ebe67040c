// Package released_test opens what earlier releases wrote. The files in testdata are the first
// release's output, those in testdata/second the second's, and none is ever written again:
//
//	snapshot.json.gz  skew snapshot, of a 1.34 server with a CRD for Widgets. The second one's server
//	                  had a class and a namespace too, and its user was not allowed to list nodes
//	*-converted       skew convert examples/backups/* --target-version 1.34
//	plan-*            skew plan -o json, with the arguments that the test has
//	packs             skew rules show, and a pack with the keys that no shipped one had
package released_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/velero-skew/velero-skew/internal/cli"
	"github.com/velero-skew/velero-skew/internal/cluster"
	"github.com/velero-skew/velero-skew/internal/textfile"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func skew(t *testing.T, args ...string) (stdout []byte, code int) {
	t.Helper()
	t.Setenv("KUBECONFIG", filepath.Join(t.TempDir(), "absent"))
	var out, stderr bytes.Buffer
	root := cli.NewCommand("test")
	root.SetArgs(args)
	root.SetOut(&out)
	root.SetErr(&stderr)
	if code = cli.Run(t.Context(), root); code > 1 {
		t.Fatalf("skew %s: %s%s", args, &out, &stderr)
	}
	return out.Bytes(), code
}

func read(t *testing.T, path string) []byte {
	t.Helper()
	data, err := os.ReadFile(path)
	must(t, err)
	text, err := textfile.Read(bytes.NewReader(data), 1<<20)
	must(t, err)
	return text
}

type plan struct {
	Summary map[string]int
	Items   []struct {
		Name, Outcome, To string
		Lost              []struct{ Path string }
	}
}

func planOf(t *testing.T, args ...string) (p plan) {
	t.Helper()
	out, _ := skew(t, append([]string{"plan", "-o", "json"}, args...)...)
	must(t, json.Unmarshal(out, &p))
	return p
}

// argumentsOf has the arguments from which each stored plan was made.
func argumentsOf() map[string][]string {
	return map[string][]string{
		"plan-shop.json": {"../../examples/backups/shop", "--target-version", "1.34"},
		"plan-studio.json": {"../../examples/backups/studio", "--target-version", "1.24",
			"--set", "accept=cronjobs.batch * spec.timeZone", "--set", "repairs=off", "--namespace-mappings", "demo:atelier"},
		"plan-widgets.json":          {"testdata/widgets.yaml", "--target", "testdata/snapshot.json.gz"},
		"second/plan-market.json.gz": {"../../examples/backups/market-21", "--target-version", "1.34", "--namespace-mappings", "shop:store"},
		"second/plan-objects.json": {"testdata/second/objects.yaml", "--target", "testdata/second/snapshot.json.gz",
			"--rules", "testdata/second/gadgets.yaml", "--set", "accept=persistentvolumeclaims * missing-class"},
	}
}

func TestASnapshotStillKnowsItsCRDsBuiltInKindsAndObjects(t *testing.T) {
	for _, name := range []string{"plan-widgets.json", "second/plan-objects.json"} {
		var want plan
		must(t, json.Unmarshal(read(t, "testdata/"+name), &want))
		if diff := cmp.Diff(want, planOf(t, argumentsOf()[name]...)); diff != "" {
			t.Errorf("%s (-released +today):\n%s", name, diff)
		}
	}
	// No outcome shows these two: a class that the target has, and nodes that could not be listed.
	out, _ := skew(t, append([]string{"plan"}, argumentsOf()["second/plan-objects.json"]...)...)
	if text := string(out); strings.Contains(text, "StorageClass fast") || !strings.Contains(text, "nodes is forbidden") {
		t.Errorf("the snapshot's objects are misread:\n%s", text)
	}
}

func TestNoFieldOfASnapshotIsPassedOver(t *testing.T) {
	for _, path := range []string{"testdata/snapshot.json.gz", "testdata/second/snapshot.json.gz"} {
		snapshot, err := cluster.ReadSnapshot(bytes.NewReader(read(t, path)))
		must(t, err)
		var again bytes.Buffer
		must(t, snapshot.Write(&again))
		if gone := fieldsGone(t, read(t, path), again.Bytes()); len(gone) > 0 {
			t.Errorf("%s is read without %q", path, gone)
		}
	}
}

func TestAConvertedBackupStillNeedsNoConversion(t *testing.T) {
	for folder, objects := range map[string]int{"testdata/shop-converted": 23, "testdata/second/office-converted": 14} {
		for _, path := range []string{folder, filepath.Join(folder, filepath.Base(folder)+".tar.gz")} {
			if diff := cmp.Diff(map[string]int{"keep": objects}, planOf(t, path, "--target-version", "1.34").Summary); diff != "" {
				t.Errorf("%s (-released +today):\n%s", path, diff)
			}
		}
	}
}

// fields adds the path and the type of each value, as in ".items[].lost[].path string".
func fields(into sets.Set[string], path string, value any) sets.Set[string] {
	switch v := value.(type) {
	case map[string]any:
		for key, member := range v {
			fields(into, path+"."+key, member)
		}
	case []any:
		for _, item := range v {
			fields(into, path+"[]", item)
		}
	}
	return into.Insert(fmt.Sprintf("%s %T", path, value))
}

// fieldsGone lists the fields of one JSON text that another lacks, or has with another type.
func fieldsGone(t *testing.T, released, today []byte) []string {
	t.Helper()
	var was, is any
	must(t, errors.Join(json.Unmarshal(released, &was), json.Unmarshal(today, &is)))
	return sets.List(fields(sets.New[string](), "", was).Difference(fields(sets.New[string](), "", is)))
}

func TestAPlanKeepsItsFieldsAndTheirTypes(t *testing.T) {
	for name, args := range argumentsOf() {
		out, _ := skew(t, append([]string{"plan", "-o", "json"}, args...)...)
		if gone := fieldsGone(t, read(t, "testdata/"+name), out); len(gone) > 0 {
			t.Errorf("the plan that was %s lacks %q", name, gone)
		}
	}
}

func TestThePacksStillLoadAndPassTheirExamples(t *testing.T) {
	for folder, names := range map[string]string{
		"testdata/packs":        "antrea calico cert-manager external-secrets flux gateway-api tigera-operator traefik",
		"testdata/second/packs": "cert-manager cluster-api karpenter keda others strimzi",
	} {
		dir := t.TempDir()
		for name := range strings.FieldsSeq(names) {
			path := filepath.Join(dir, name+".yaml")
			must(t, os.WriteFile(path, read(t, filepath.Join(folder, name+".yaml.gz")), 0o600))
			if out, code := skew(t, "rules", "test", path); code != 0 {
				t.Errorf("%s in %s:\n%s", name, folder, out)
			}
		}
		args := argumentsOf()["plan-shop.json"]
		if diff := cmp.Diff(planOf(t, args...), planOf(t, append(args, "--rules", dir)...)); diff != "" {
			t.Errorf("%s change a plan that has none of their kinds:\n%s", folder, diff)
		}
	}
}
