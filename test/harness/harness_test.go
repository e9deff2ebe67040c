package harness_test

import (
	"flag"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"sigs.k8s.io/yaml"

	"github.com/velero-skew/velero-skew/internal/cluster"
	"github.com/velero-skew/velero-skew/internal/diff"
	"github.com/velero-skew/velero-skew/internal/finding"
	"github.com/velero-skew/velero-skew/internal/judge"
	"github.com/velero-skew/velero-skew/internal/object"
	"github.com/velero-skew/velero-skew/internal/plan"
	"github.com/velero-skew/velero-skew/test/harness"
)

var (
	update = flag.Bool("update", false, "rewrite each case's expected.yaml")
	cases  = flag.String("cases", "cases", "the folder of cases")
	plugin string
)

func TestMain(m *testing.M) {
	dir, err := os.MkdirTemp("", "skew-plugin")
	if err == nil {
		plugin, err = harness.Build(dir, "velero-skew", fmt.Sprintf("-race=%t", underRaceDetector()))
	}
	code := 1
	if err == nil {
		code = m.Run()
	} else {
		fmt.Fprintln(os.Stderr, err)
	}
	_ = os.RemoveAll(dir)
	os.Exit(code)
}

func underRaceDetector() bool {
	info, ok := debug.ReadBuildInfo()
	return ok && slices.Contains(info.Settings, debug.BuildSetting{Key: "-race", Value: "true"})
}

func tarballOf(t *testing.T, c *harness.Case) string {
	t.Helper()
	tarball := filepath.Join(t.TempDir(), "backup.tar.gz")
	if err := harness.WriteTarball(tarball, c.Backup); err != nil {
		t.Fatal(err)
	}
	return tarball
}

func restore(t *testing.T, c *harness.Case) *harness.Result {
	t.Helper()
	got, err := harness.Run{Case: c, Plugin: plugin, Tarball: tarballOf(t, c)}.Restore()
	if err != nil {
		t.Fatal(err)
	}
	if len(got.Leftovers) > 0 {
		t.Errorf("the plugin left %q behind", got.Leftovers)
	}
	return got
}

func TestCases(t *testing.T) {
	dirs, _ := filepath.Glob(filepath.Join(*cases, "*", "case.yaml"))
	if len(dirs) == 0 {
		t.Fatalf("no case in %s", *cases)
	}
	for _, file := range dirs {
		dir := filepath.Dir(file)
		t.Run(filepath.Base(dir), func(t *testing.T) {
			t.Parallel()
			c, err := harness.Load(dir)
			if err != nil {
				t.Fatal(err)
			}
			got := restore(t, c)
			checkObjects(t, filepath.Join(dir, "expected.yaml"), got.Created)
			checkObjects(t, filepath.Join(dir, "derived.yaml"), got.Derived)
			checkReports(t, c.Expect, got)
			if c.PlanDiffers == "" {
				checkPlan(t, c, got)
			}
			if t.Failed() {
				t.Logf("%s\nThe plugin's log:\n%s", c.About, got.Log)
			}
		})
	}
}

// checkPlan holds the plan to what the plugin did with each object.
func checkPlan(t *testing.T, c *harness.Case, got *harness.Result) {
	t.Helper()
	results := harness.Plan(t, c, tarballOf(t, c))
	checkDerived(t, results, got)
	for _, r := range results {
		name := r.Ref.String()
		created, failure := got.ByRef[r.Ref], got.Failed[name]
		switch {
		case r.MadeFrom != nil:
		case r.Findings.Has(finding.Refused):
			// The server's own words come in another frame from a dry run.
			if reason, _, _ := strings.Cut(r.Findings.Reason(), "the API server rejects it in a dry run"); !strings.Contains(failure, reason) {
				t.Errorf("%s is planned to fail with %q, and the plugin's error is %q", name, r.Findings.Reason(), failure)
			}
		case r.Outcome == judge.Skip:
			if created != nil || failure != "" || r.Omitted == slices.Contains(got.Skipped, name) {
				t.Errorf("%s is planned to be skipped, and is not: %s", name, r.Findings.Reason())
			}
		case created == nil:
			t.Errorf("%s is planned as %s, and Velero is not given it", name, r.Outcome)
		case r.Outcome != judge.Fail:
			// What the target prunes is gone from the plan's object, and named.
			for _, d := range diff.Compare(created, r.After, nil) {
				if d.After != nil || !r.Findings.Mentions(d.Path) {
					t.Errorf("%s has %s = %v, and the plan says %v", name, d.Path, d.Before, d.After)
				}
			}
		}
	}
}

// checkFurther holds the plan to the objects that the plugin created, and to its findings about them.
func checkDerived(t *testing.T, results []plan.Result, got *harness.Result) {
	t.Helper()
	var planned []object.Map
	collisions := 0
	for _, r := range results {
		if r.MadeFrom != nil && r.Outcome == judge.Convert {
			obj := object.Copy(r.After)
			if r.ToNamespace != "" {
				object.Child(obj, "metadata")["namespace"] = r.ToNamespace
			}
			maps.Copy(object.Ensure(obj, "metadata", "labels"), object.Map{"velero.io/backup-name": "backup", "velero.io/restore-name": "restore"})
			planned = append(planned, obj)
		}
		for _, f := range r.Findings {
			if f.Code == finding.NameCollision && f.Effect == "" {
				collisions++
			}
		}
	}
	if diff := cmp.Diff(planned, got.Derived); diff != "" {
		t.Errorf("derived objects (-plan +plugin):\n%s", diff)
	}
	if logged := strings.Count(got.Log, "[name-collision]"); logged != collisions {
		t.Errorf("the plan has %d collisions, and the plugin's log %d", collisions, logged)
	}
}

func checkObjects(t *testing.T, path string, got []object.Map) {
	t.Helper()
	if *update && len(got) > 0 {
		var docs []string
		for _, obj := range got {
			text, err := yaml.Marshal(obj)
			if err != nil {
				t.Fatal(err)
			}
			docs = append(docs, string(text))
		}
		if err := os.WriteFile(path, []byte(strings.Join(docs, "---\n")), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	want, err := harness.ReadObjects(path)
	if err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("created objects (-want +got):\n%s", diff)
	}
}

func checkReports(t *testing.T, want harness.Expect, got *harness.Result) {
	t.Helper()
	contains := func(what, got, want string) {
		if !strings.Contains(got, want) || want == "" && got != "" {
			t.Errorf("%s is %q, want %q", what, got, want)
		}
	}
	if diff := cmp.Diff(slices.Sorted(maps.Keys(want.Failed)), slices.Sorted(maps.Keys(got.Failed))); diff != "" {
		t.Errorf("failed objects (-want +got):\n%s%q", diff, got.Failed)
	}
	for name, text := range want.Failed {
		contains("the error of "+name, got.Failed[name], text)
	}
	if diff := cmp.Diff(want.Skipped, got.Skipped, cmpopts.EquateEmpty()); diff != "" {
		t.Errorf("skipped objects (-want +got):\n%s", diff)
	}
	contains("the summary", got.Summary.Description, want.Summary)
	contains("the summary's error", got.Summary.Err, want.SummaryError)
	contains("the Event", got.Event, want.Event)
	for _, text := range want.Log {
		// Without /proc the plugin downloads instead.
		if !strings.Contains(got.Log, text) && (runtime.GOOS == "linux" || !strings.Contains(text, "server's own copy")) {
			t.Errorf("the log lacks %q", text)
		}
	}
	reads := strings.Count(got.Log, "read the backup backup-")
	if reads > 1 || want.TarballRead != nil && *want.TarballRead != (reads == 1) {
		t.Errorf("the tarball was read %d times", reads)
	}
}

func TestRequestsGrowWithKindsNotObjects(t *testing.T) {
	requests := func(objects int) int {
		c, err := harness.Load("cases/loss-is-named")
		if err != nil {
			t.Fatal(err)
		}
		more, err := harness.Load("cases/priority-1-target-preferred")
		if err != nil {
			t.Fatal(err)
		}
		c.CRDs = append(c.CRDs, more.CRDs...)
		templates := append(c.Backup, more.Backup...) //nolint:gocritic // c.Backup starts anew.
		c.Backup = nil
		for i := range objects {
			for _, obj := range templates {
				obj = object.Copy(obj)
				object.Ensure(obj, "metadata")["namespace"] = fmt.Sprint("team-", i)
				c.Backup = append(c.Backup, obj)
			}
		}
		got := restore(t, c)
		if len(got.Created) != 2*objects {
			t.Fatalf("%d objects were created, want %d", len(got.Created), 2*objects)
		}
		return got.Requests
	}
	if few, many := requests(2), requests(200); few != many {
		t.Errorf("%d requests for 2 objects of each kind, and %d for 200", few, many)
	}
}

func TestASecretsValuesAreInNoReport(t *testing.T) {
	const value = "aHVudGVyMg=="
	got := restore(t, &harness.Case{Source: "1.34", Target: harness.Target{Kubernetes: "1.24"}, Backup: []object.Map{
		{"apiVersion": "v1", "kind": "Secret", "metadata": object.Map{"namespace": "a", "name": "lossy"}, "data": object.Map{"k": value}, "future": value},
		{"apiVersion": "v1", "kind": "Secret", "metadata": object.Map{"namespace": "a", "name": "invalid"}, "data": []any{value}, "immutable": value},
	}})
	if !strings.Contains(got.Summary.Description, "1 handed on") || got.Event == "" {
		t.Fatalf("want one rejection and one loss, got %q and %q", got.Summary.Description, got.Event)
	}
	if told := fmt.Sprint(got.Log, got.Failed, got.Summary, got.Event, object.Get(got.Created[0], "metadata")); strings.Contains(told, value) {
		t.Errorf("the value is in: %s", told)
	}
}

func TestTheLargestObjectThatAServerTakesPassesThrough(t *testing.T) {
	large := object.Map{"apiVersion": "example.com/v1", "kind": "Widget", "metadata": object.Map{"name": "xml"}, "spec": strings.Repeat("<", 3<<20)}
	target := harness.Target{Serves: []cluster.Resource{{Group: "example.com", Plural: "widgets", Kind: "Widget", Versions: []string{"v1"}}}}
	if got := restore(t, &harness.Case{Target: target, Backup: []object.Map{large}}); len(got.Created) != 1 || !cmp.Equal(large, got.Created[0]) {
		t.Errorf("%d objects were created: %q", len(got.Created), got.Failed)
	}
}
