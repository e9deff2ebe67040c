package checks

import (
	"bytes"
	"context"
	"encoding/json"
	"flag"
	"fmt"
	"maps"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/velero-skew/velero-skew/internal/finding"
	"github.com/velero-skew/velero-skew/internal/judge"
	"github.com/velero-skew/velero-skew/internal/object"
	"github.com/velero-skew/velero-skew/internal/plan"
	"github.com/velero-skew/velero-skew/test/e2e/lab"
)

var (
	buildSkew   = sync.OnceValues(func() (string, error) { return lab.Build(context.Background(), "cmd/skew") })
	buildPlugin = sync.OnceValues(func() (string, error) { return lab.Plugin(context.Background()) })
)

func TestMain(m *testing.M) {
	// The tests wait much for controllers to try again.
	if err := flag.Set("test.parallel", "4"); err != nil {
		panic(err)
	}
	m.Run()
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func skew(t *testing.T, kubeconfig string, args ...string) []byte {
	t.Helper()
	path, err := buildSkew()
	must(t, err)
	var stderr bytes.Buffer
	cmd := exec.CommandContext(t.Context(), path, args...)
	cmd.Env, cmd.Stderr = []string{"KUBECONFIG=" + kubeconfig, "HOME=" + t.TempDir()}, &stderr
	out, err := cmd.Output()
	if err != nil && cmd.ProcessState.ExitCode() != 1 {
		t.Fatalf("skew %s: %v\n%s", args, err, &stderr)
	}
	return out
}

func planOf(t *testing.T, kubeconfig string, args ...string) *plan.Plan {
	t.Helper()
	var p plan.Plan
	must(t, json.Unmarshal(skew(t, kubeconfig, append([]string{"plan", "-o", "json"}, args...)...), &p))
	return &p
}

func snapshotOf(t *testing.T, c *lab.Cluster) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "target.json")
	skew(t, c.Kubeconfig, "snapshot", "--out", path)
	return path
}

func withPlugin(t *testing.T, c *lab.Cluster, flags ...string) *lab.Velero {
	t.Helper()
	plugin, err := buildPlugin()
	must(t, err)
	return lab.NewVelero(t, c, lab.VeleroOptions{Plugin: plugin, Flags: flags})
}

func nameOf(item *plan.Item) string {
	return item.Kind + " " + object.Ref{Namespace: item.Namespace, Name: item.Name}.Key()
}

// told lists the errors and warnings as "Deployment shop/web: error pod-security", and
// those of the notices. It leaves out the pods and revisions of workloads, whose names are random.
func told(p *plan.Plan) (lines []string) {
	for _, notice := range p.Notices {
		if notice.Severity != finding.Note {
			lines = append(lines, fmt.Sprint(notice.Severity, " ", notice.Code))
		}
	}
	workloads := map[string]bool{}
	for _, item := range p.Items {
		workloads[item.Namespace+"/"+item.Name] = workloads[item.Namespace+"/"+item.Name] || item.Kind != "Pod" && item.Kind != "ReplicaSet" && item.Findings != nil
	}
	for _, item := range p.Items {
		if (item.Kind == "Pod" || item.Kind == "ReplicaSet") && item.Outcome != judge.Fail && slices.ContainsFunc(slices.Collect(maps.Keys(workloads)), func(key string) bool {
			return workloads[key] && strings.HasPrefix(item.Namespace+"/"+item.Name, key+"-")
		}) {
			continue
		}
		for _, f := range item.Findings {
			if f.Severity != finding.Note {
				lines = append(lines, fmt.Sprint(nameOf(item), ": ", f.Severity, " ", f.Code))
			}
		}
	}
	slices.Sort(lines)
	return slices.Compact(lines)
}

func wantTold(t *testing.T, what string, p *plan.Plan, want ...string) {
	t.Helper()
	if diff := cmp.Diff(slices.Sorted(slices.Values(want)), told(p)); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

func has(item *plan.Item, codes ...finding.Code) bool {
	return slices.ContainsFunc(item.Findings, func(f finding.Finding) bool { return f.Severity != finding.Note && slices.Contains(codes, f.Code) })
}

// wantAsPlanned holds each outcome to Velero's own list of what it created.
func wantAsPlanned(t *testing.T, p *plan.Plan, result *lab.Result) {
	t.Helper()
	created := map[string]bool{}
	for kind, entries := range result.Resources {
		for _, entry := range entries {
			if key, ok := strings.CutSuffix(entry, "(created)"); ok {
				created[filepath.Base(kind)+" "+key] = true
			}
		}
	}
	for _, item := range p.Items {
		arrives := item.Outcome == judge.Keep || item.Outcome == judge.Convert || item.Outcome == judge.Switch
		switch name := nameOf(item); {
		case item.Outcome == judge.Skip && item.Findings[0].Code == finding.Duplicate, item.System:
			// Its twin has its name, or the target's controllers race Velero for it.
		case arrives && has(item, finding.AdmissionDown, finding.CRDNotServed):
			// That is a race too, or a wait that ends in an error.
		case arrives && !created[name] && slices.ContainsFunc(result.Warnings, func(w string) bool { return strings.Contains(w, item.Name+`" already exists`) }):
			// A controller was faster, as with a Service's endpoints.
		case arrives != created[name]:
			t.Errorf("%s is planned as %s, and created is %t: %v", name, item.Outcome, created[name], item.Findings)
		case item.Outcome == judge.Skip && slices.ContainsFunc(result.Errors, func(e string) bool { return strings.Contains(e, "/"+item.Name+":") }):
			t.Errorf("%s is planned as skip, and fails", name)
		}
	}
	if t.Failed() {
		t.Logf("Velero's errors: %s", strings.Join(result.Errors, "\n"))
	}
}

// wantPodsAsPlanned holds the findings of workloads to their pods, which are made anew from
// their templates. Unseen names those whose trouble lies on a node, which the lab lacks.
func wantPodsAsPlanned(t *testing.T, c *lab.Cluster, plans []*plan.Plan, unseen ...string) lab.Workloads {
	t.Helper()
	workloads, err := c.ReplacePods(t.Context())
	must(t, err)
	short, seen := workloads.Short(), 0
	for _, item := range plan.Merge(make([]string, len(plans)), plans).Items {
		name := nameOf(item)
		if workloads[name] == nil {
			continue
		}
		seen++
		why, lacks := short[name]
		warned := item.Findings.Open(finding.Error) || item.Findings.Open(finding.Warning)
		if lacks != (warned && !slices.Contains(unseen, name)) {
			t.Errorf("%s lacks a pod: %t (%s), and the plan says: %v", name, lacks, why, item.Findings)
		}
	}
	if seen == 0 || seen != len(workloads)-1 {
		t.Errorf("the plans have %d of the %d workloads beside Velero's", seen, len(workloads)-1)
	}
	return workloads
}
