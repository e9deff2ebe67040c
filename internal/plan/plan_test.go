package plan

import (
	"fmt"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
	velerov1 "github.com/vmware-tanzu/velero/pkg/apis/velero/v1"

	"github.com/velero-skew/velero-skew/internal/addons"
	"github.com/velero-skew/velero-skew/internal/cluster"
	"github.com/velero-skew/velero-skew/internal/config"
	"github.com/velero-skew/velero-skew/internal/finding"
	"github.com/velero-skew/velero-skew/internal/judge"
	"github.com/velero-skew/velero-skew/internal/source"
)

func planOf(t *testing.T, backup, release string, opts Options) *Plan {
	t.Helper()
	in, err := source.Open("../../examples/backups/"+backup, nil)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = in.Close() }()
	if opts.Catalog, err = addons.Catalog(opts.Config); err != nil {
		t.Fatal(err)
	}
	if opts.Target, err = cluster.Embedded(release); err != nil {
		t.Fatal(err)
	}
	p, err := Run(t.Context(), in, opts)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func findings(p *Plan) []string {
	var lines []string
	for _, item := range p.Items {
		if item.Outcome == judge.Fail || item.Outcome == judge.Unknown {
			lines = append(lines, fmt.Sprint(item.Outcome, " ", item.Kind))
		}
		for _, loss := range item.Findings.Lost() {
			lines = append(lines, item.Kind+" "+loss.Path.String())
		}
	}
	return lines
}

func TestTheExampleBackupsFailAndLoseOnlyWhatTheyMust(t *testing.T) {
	for _, c := range []struct {
		backup, release string
		want            []string
	}{
		{"shop", "1.34", []string{"fail PodSecurityPolicy"}},
		{"shop-preferred", "1.34", []string{"fail PodSecurityPolicy"}},
		{"shop", "1.18", nil},
		{"office", "1.34", nil},
		{"office", "1.18", []string{"fail CSIStorageCapacity", "fail FlowSchema", "fail PriorityLevelConfiguration"}},
		{"studio", "1.34", nil},
		{"studio", "1.24", []string{
			"fail ValidatingAdmissionPolicy",
			"Deployment spec.template.spec.initContainers[0].restartPolicy",
			"PodDisruptionBudget spec.unhealthyPodEvictionPolicy", "PriorityLevelConfiguration spec.limited.lendablePercent", "Service spec.trafficDistribution",
		}},
	} {
		p := planOf(t, c.backup, c.release, Options{})
		if diff := cmp.Diff(c.want, findings(p)); diff != "" || !judge.Green(finding.Error, p.Findings) != (c.want != nil) {
			t.Errorf("%s onto %s:\n%s", c.backup, c.release, diff)
		}
		// The quick way, which leaves out the objects, must come to the same.
		if diff := cmp.Diff(p, planOf(t, c.backup, c.release, Options{Each: InOrder(func(Result) error { return nil })})); diff != "" {
			t.Errorf("%s onto %s, with the objects:\n%s", c.backup, c.release, diff)
		}
	}
}

func TestWithThePluginOffThePlanIsWhatVeleroDoesAlone(t *testing.T) {
	p := planOf(t, "shop", "1.34", Options{Config: config.Config{Mode: config.ModeReport}})
	if p.Summary[judge.Convert] > 0 || !slices.Contains(findings(p), "fail CronJob") || p.Notices[0].Code != "mode" {
		t.Errorf("got %v and %v", p.Summary, p.Notices)
	}
}

func TestWithoutItsCRDsACustomResourceFails(t *testing.T) {
	p := planOf(t, "shop", "1.34", Options{Spec: velerov1.RestoreSpec{IncludedNamespaces: []string{"shop"}, NamespaceMapping: map[string]string{"shop": "copy"}}})
	if diff := cmp.Diff([]string{"fail Coupon", "fail Warehouse"}, findings(p)); diff != "" || p.Items[0].ToNamespace != "copy" {
		t.Errorf("the first goes to %q\n%s", p.Items[0].ToNamespace, diff)
	}
}
