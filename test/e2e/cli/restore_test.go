package cli_test

import (
	"cmp"
	"encoding/json"
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"

	gocmp "github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	velerov1 "github.com/vmware-tanzu/velero/pkg/apis/velero/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/velero-skew/velero-skew/internal/finding"
	"github.com/velero-skew/velero-skew/internal/judge"
	"github.com/velero-skew/velero-skew/internal/object"
	"github.com/velero-skew/velero-skew/internal/plan"
	"github.com/velero-skew/velero-skew/internal/source"
	"github.com/velero-skew/velero-skew/internal/testsupport/sharedtest"
	"github.com/velero-skew/velero-skew/test/e2e/lab"
)

// A restoreCase is a row of the table in shared/backups/README.md.
type restoreCase struct {
	backup, crds string
	floor        int
}

func TestThePlanEqualsTheRestore(t *testing.T) {
	// Cases that have no object and no CRD in common share a cluster.
	for _, target := range []struct {
		name, minor string
		cases       []restoreCase
	}{
		{"a", "1.34", []restoreCase{
			{"gateway-v0-5", "gateway-api/v1.6.1-standard", 18},
			{"metallb", "metallb/v0.16.1", 21},
			{"antrea-v0-13", "antrea/v2.7.0", 10},
			{"calico-to-native", "calico/v3.32.1-v3", 9},
			{"cert-manager", "cert-manager/v1.21.1", 8},
			{"traefik", "traefik/v3.7.9", 29},
			{"keda", "keda/v2.20.2", 13},
			{"shop", "", 18},
		}},
		{"b", "1.34", []restoreCase{
			{"gateway-v1-0", "gateway-api/v1.6.1-standard", 11},
			{"karpenter-alpha", "karpenter/v1.14.1", 16},
			{"antrea-v1-12", "antrea/v2.7.0", 48},
			{"calico-from-native", "calico/v3.29.7", 14},
			{"flux", "flux/v2.9", 22},
			{"tekton", "tekton/v1.15.0", 8},
			{"shop-preferred", "", 18},
		}},
		{"c", "1.34", []restoreCase{
			{"gateway-v1-3", "gateway-api/v1.6.1-standard", 12},
			{"karpenter-beta", "karpenter/v1.14.1", 33},
			{"strimzi", "strimzi/1.2.0", 21},
			{"external-secrets", "external-secrets/v2.9.0", 22},
			{"tigera-down", "tigera-operator/v1.27.16", 1},
			{"cluster-api", "cluster-api/v1.14.0", 36},
			{"office", "", 9},
		}},
		{"d", "1.18", []restoreCase{{"office", "", 6}}},
		{"e", "1.24", []restoreCase{{"studio", "", 7}}},
	} {
		t.Run(target.minor+target.name, func(t *testing.T) {
			t.Parallel()
			c := lab.NewCluster(t, target.minor)
			for _, tc := range target.cases {
				if tc.crds != "" {
					// Where other projects' data is absent, only their cases are skipped.
					t.Run("CRDs for "+tc.backup, func(t *testing.T) { must(t, c.InstallCRDs(t.Context(), crds(t, tc.crds))) })
				}
			}
			v := lab.NewVelero(t, c, lab.VeleroOptions{Plugin: plugin(t)})
			for _, tc := range target.cases {
				t.Run(tc.backup, func(t *testing.T) { tc.check(t, v) })
				if again := furtherRestores()[tc.backup]; again != nil {
					t.Run(tc.backup+" in another way", func(t *testing.T) { again(t, v, sharedtest.Backup(t, tc.backup)) })
				}
			}
		})
	}
}

func (tc restoreCase) check(t *testing.T, v *lab.Velero) {
	dir := sharedtest.Backup(t, tc.backup)
	p := planOf(t, v.Cluster.Kubeconfig, dir)
	restored := restoreAsPlanned(t, v, p, dir, velerov1.RestoreSpec{})

	in, err := source.Open(dir, nil)
	must(t, err)
	defer func() { must(t, in.Close()) }()
	if own := slices.DeleteFunc(slices.Clone(p.Items), func(item *plan.Item) bool { return item.MadeFrom != nil }); len(own) != in.Backup.Len() {
		t.Errorf("the plan has %d items, and the backup %d objects", len(own), in.Backup.Len())
	}
	alive := 0
	for item, obj := range restored {
		if item.MadeFrom != nil {
			continue
		}
		if tc.crds != "" && item.Resource == object.CRDs().String() {
			t.Errorf("the backup's CRD %s was restored, and nothing on the target reads it", item.Name)
		}
		if obj.GetLabels()["estate"] == "yes" {
			alive++
		}
		original, err := in.Backup.Find(refOf(item)).Decode("")
		must(t, err)
		for _, path := range vanished(original, obj.Object, item) {
			t.Errorf("%s: %s is neither restored, nor moved, nor named", refOf(item), path)
		}
	}
	t.Logf("%d objects arrive; the floor is %d", alive, tc.floor)
	if alive < tc.floor {
		t.Error("too few objects arrive")
	}
	if want := meanings()[tc.backup]; want != nil {
		wantMeaning(t, restored, want)
		wantNothingNew(t, v, dir)
	}
}

func refOf(item *plan.Item) object.Ref {
	return object.Ref{Resource: schema.ParseGroupResource(item.Resource), Namespace: item.Namespace, Name: item.Name}
}

func arrives(item *plan.Item) bool {
	return item.Outcome == judge.Keep || item.Outcome == judge.Switch || item.Outcome == judge.Convert
}

// restoreAsPlanned restores a backup, holds what happened to the plan, and returns
// the objects that arrived, each in the version that it was created in.
func restoreAsPlanned(t *testing.T, v *lab.Velero, p *plan.Plan, dir string, spec velerov1.RestoreSpec) map[*plan.Item]*unstructured.Unstructured {
	t.Helper()
	ctx, c := t.Context(), v.Cluster
	var err error
	spec.BackupName, err = v.LoadBackup(ctx, dir)
	must(t, err)
	before, err := c.Created(ctx)
	must(t, err)
	result, err := v.Restore(ctx, spec, nil)
	must(t, err)
	after, err := c.Created(ctx)
	must(t, err)
	unplanned, err := c.List(ctx, velerov1.RestoreNameLabel+"="+result.Restore.Name)
	must(t, err)

	restored, created := map[*plan.Item]*unstructured.Unstructured{}, map[schema.GroupVersionResource]int{}
	for i := range p.Items {
		item := p.Items[i]
		if item.Outcome == judge.Unknown {
			t.Errorf("%s is unknown: %s", refOf(item), item.Findings.Reason())
		}
		if !arrives(item) {
			continue
		}
		gvr := schema.ParseGroupResource(cmp.Or(item.ToResource, item.Resource)).WithVersion(schema.FromAPIVersionAndKind(item.To, "").Version)
		namespace, name := cmp.Or(item.ToNamespace, item.Namespace), cmp.Or(item.ToName, item.Name)
		if item.Resource == "namespaces" {
			namespace, name = "", cmp.Or(spec.NamespaceMapping[item.Name], item.Name)
		}
		obj, err := c.Dynamic.Resource(gvr).Namespace(namespace).Get(ctx, name, metav1.GetOptions{})
		if err != nil {
			t.Errorf("%s is planned as %s, and did not arrive: %v", refOf(item), item.Outcome, err)
			continue
		}
		restored[item] = obj
		created[gvr]++
		maps.DeleteFunc(unplanned, func(_ string, other *unstructured.Unstructured) bool { return other.GetUID() == obj.GetUID() })
		compareNotes(t, item, obj)
	}
	for key := range unplanned {
		t.Errorf("%s was restored, which the plan does not say", key)
	}
	for gvr, want := range created {
		if got := after[gvr] - before[gvr]; got != want {
			t.Errorf("%d objects were created in %s, and the plan says %d", got, gvr, want)
		}
	}
	compareErrors(t, p, result.Errors)
	return restored
}

func compareNotes(t *testing.T, item *plan.Item, obj *unstructured.Unstructured) {
	t.Helper()
	annotations := obj.GetAnnotations()
	var planned, lost []string
	var changed []json.RawMessage
	for _, loss := range item.Findings.Lost() {
		planned = append(planned, loss.Path.String())
	}
	must(t, json.Unmarshal([]byte(cmp.Or(annotations["velero-skew/lost"], "[]")), &lost))
	must(t, json.Unmarshal([]byte(cmp.Or(annotations["velero-skew/changed"], "[]")), &changed))
	if diff := gocmp.Diff(planned, lost, cmpopts.EquateEmpty()); diff != "" {
		t.Errorf("the losses of %s (-plan +restore):\n%s", refOf(item), diff)
	}
	if len(changed) != len(item.Findings.Changed()) {
		t.Errorf("%s was changed by %s, and the plan says %v", refOf(item), changed, item.Findings.Changed())
	}
	if from := annotations["velero-skew/from"]; item.From != item.To && from != item.From {
		t.Errorf("%s is from %q, and the plan says %s", refOf(item), from, item.From)
	}
}

// compareErrors wants one error of Velero's for each failure of the plan, with its reason.
func compareErrors(t *testing.T, p *plan.Plan, errors []string) {
	t.Helper()
	errors = slices.Clone(errors)
	for _, item := range p.Items {
		if item.Outcome != judge.Fail {
			continue
		}
		named := regexp.MustCompile(`[^\w.-]` + regexp.QuoteMeta(item.Name) + `([^\w.-]|$)`)
		i := slices.IndexFunc(errors, func(text string) bool {
			return named.MatchString(text) && (item.Findings.Has(finding.Rejected) || strings.Contains(text, item.Findings.Reason()))
		})
		if i < 0 || item.Findings.Reason() == "" {
			t.Errorf("%s did not fail as planned: %s", refOf(item), item.Findings.Reason())
			continue
		}
		errors = slices.Delete(errors, i, i+1)
	}
	for _, text := range errors {
		t.Errorf("the plan lacks this error: %s", text)
	}
}
