package addons_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/velero-skew/velero-skew/internal/addons"
	"github.com/velero-skew/velero-skew/internal/cluster"
	"github.com/velero-skew/velero-skew/internal/config"
	"github.com/velero-skew/velero-skew/internal/engine"
	"github.com/velero-skew/velero-skew/internal/finding"
	"github.com/velero-skew/velero-skew/internal/object"
	"github.com/velero-skew/velero-skew/internal/source"
)

func noPacks() config.Pack {
	return config.Pack{Text: "apiVersion: velero-skew/v1\nkind: RulePack\nname: none\ndisable: [" + strings.Join(addons.Names(), ", ") + "]"}
}

func leftBehind(findings finding.List) bool {
	return slices.ContainsFunc(findings, func(f finding.Finding) bool { return f.Code == finding.LeftBehind })
}

func TestWithNoPackThePlanWarnsOfEveryObjectThatNothingWouldRead(t *testing.T) {
	for _, test := range []struct {
		backup, release string
		dead            int
	}{
		{"karpenter-alpha", "karpenter/v1.14.1", 26}, {"keda", "keda/v2.20.2", 15}, {"metallb", "metallb/v0.16.1", 2}, {"tekton", "tekton/v1.15.0", 1},
		{"traefik", "traefik/v3.7.9", 33}, {"antrea-v0-13", "antrea/v2.7.0", 14}, {"calico-from-native", "calico/v3.32.1", 14},
	} {
		t.Run(test.backup, func(t *testing.T) {
			t.Parallel()
			target, dead := withRelease(t, test.release), 0
			for _, r := range planBackup(t, test.backup, target, noPacks()) {
				resource, isCRD := r.Ref.Resource, r.Ref.Resource == object.CRDs()
				if isCRD {
					_, resource, _ = source.Defines(r.Before)
				}
				own, _ := target.Resource(resource)
				if r.Name == "ipamconfigurations.projectcalico.org" {
					continue // Both its group and its kind are renamed, and it has no objects here.
				}
				if leftBehind(r.Findings) == own.Served() || !own.Served() && r.After == nil {
					t.Errorf("%s: %s with %v", r.Ref, r.Outcome, r.Findings)
				}
				if !own.Served() && !isCRD {
					dead++
				}
			}
			if dead != test.dead {
				t.Errorf("%d objects arrive under a CRD of the backup, want %d", dead, test.dead)
			}
		})
	}
}

// restoreRelease takes the CRDs of a release, and some objects, onto a target.
func restoreRelease(t *testing.T, release string, target cluster.Target, objects ...object.Map) (results []*engine.Result) {
	t.Helper()
	catalog, err := addons.Catalog(config.Config{Packs: []config.Pack{noPacks()}})
	if err != nil {
		t.Fatal(err)
	}
	e := engine.New(engine.Options{Catalog: catalog, Target: target})
	var installed []*cluster.CRD
	for _, batch := range [][]object.Map{read(t, strings.Replace(release, "/", "/crds-", 1)+".yaml.gz"), objects} {
		e = e.Assuming(installed)
		for _, obj := range batch {
			r := e.Decide(engine.Restore(), engine.Item{Ref: object.Ref{Resource: object.GuessResource(object.GVK(obj).GroupKind()), Name: object.Name(obj)}, Original: obj})
			if r.Verdict = r.Conclude(); r.Installs != nil {
				installed = append(installed, r.Installs)
			}
			results = append(results, r)
		}
	}
	return results
}

func TestAddonsThatNeedNoPackRaiseNoFalseAlarm(t *testing.T) {
	for release, onto := range map[string][]string{
		"istio/v1.20.8":               {"istio/v1.30.3", "istio/v1.20.8", "gateway-api/v1.6.1-standard"},
		"kyverno/v1.9.5":              {"kyverno/v1.19.0"},
		"prometheus-operator/v0.50.0": {"prometheus-operator/v0.93.0"},
		"snapshots/v3.0.3":            {"snapshots/v8.6.0"},
		"snapshots/v8.0.2":            {"snapshots/v8.6.0", "snapshots/v3.0.3"},
		"snapshots/v8.2.1":            {"snapshots/v8.6.0"},
	} {
		for _, target := range onto {
			t.Run(release+" onto "+target, func(t *testing.T) {
				t.Parallel()
				for _, r := range restoreRelease(t, release, withRelease(t, target), read(t, strings.Replace(release, "/", "/examples-", 1)+".yaml")...) {
					// This one has two sources, and never worked.
					broken := release == "snapshots/v3.0.3" && r.Ref.Name == "new-snapshot-demo"
					if (r.Findings.Open(finding.Warning) || r.Findings.Open(finding.Error)) != broken {
						t.Errorf("%s: %v", r.Ref, r.Findings)
					}
				}
			})
		}
	}
}
