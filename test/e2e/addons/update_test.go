package addons

import (
	"context"
	"encoding/json"
	"errors"
	"os/exec"
	"strings"
	"testing"
	"time"

	velerov1 "github.com/vmware-tanzu/velero/pkg/apis/velero/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"

	"github.com/velero-skew/velero-skew/internal/finding"
	"github.com/velero-skew/velero-skew/internal/judge"
	"github.com/velero-skew/velero-skew/internal/object"
	"github.com/velero-skew/velero-skew/internal/plan"
	"github.com/velero-skew/velero-skew/test/e2e/lab"
)

// guardedPools has two pools of the target's own. Admission keeps one of them as it is.
const guardedPools = `
{apiVersion: v1, kind: Namespace, metadata: {name: lb}}
---
{apiVersion: metallb.io/v1beta1, kind: IPAddressPool, metadata: {name: guarded, namespace: lb}, spec: {addresses: [203.0.113.0/25]}}
---
{apiVersion: metallb.io/v1beta1, kind: IPAddressPool, metadata: {name: open, namespace: lb}, spec: {addresses: [203.0.113.128/25]}}
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata: {name: pools}
spec:
  matchConstraints:
    resourceRules: [{apiGroups: [metallb.io], apiVersions: ["*"], operations: [UPDATE], resources: [ipaddresspools]}]
  validations: [{expression: "object.metadata.name != 'guarded' || object.spec == oldObject.spec"}]
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata: {name: pools}
spec: {policyName: pools, validationActions: [Deny]}`

func TestAPoolThatAdmissionKeepsAsItIsGetsNoAdvertisement(t *testing.T) {
	t.Parallel()
	ctx, c := t.Context(), lab.NewCluster(t, "1.34")
	install(t, c, "metallb/v0.16.1")
	must(t, c.Apply(ctx, guardedPools))
	metallb := schema.GroupVersion{Group: "metallb.io", Version: "v1beta1"}
	pools := c.Dynamic.Resource(metallb.WithResource("ipaddresspools")).Namespace("lb")
	must(t, lab.Await(ctx, time.Minute, func(ctx context.Context) error {
		patch, dry := []byte(`{"spec":{"autoAssign":false}}`), metav1.PatchOptions{DryRun: []string{metav1.DryRunAll}}
		if _, err := pools.Patch(ctx, "guarded", types.MergePatchType, patch, dry); err == nil {
			return errors.New("the policy is not yet in force")
		}
		return nil
	}))
	pool := func(name, addresses string) object.Map {
		return object.Map{"apiVersion": metallb.String(), "kind": "AddressPool", "metadata": object.Map{"name": name, "namespace": "lb"},
			"spec": object.Map{"protocol": "layer2", "addresses": []any{addresses}}}
	}
	dir := writeBackup(t, []object.Map{pool("guarded", "192.0.2.0/24"), pool("open", "198.51.100.0/24")})

	skew, err := lab.Build(ctx, "cmd/skew")
	must(t, err)
	// It exits with 1, for the refusal.
	out, _ := exec.CommandContext(ctx, skew, "plan", dir, "--kubeconfig", c.Kubeconfig, "-o", "json",
		"--server-dry-run", "--existing-resource-policy", "update").Output()
	var planned plan.Plan
	must(t, json.Unmarshal(out, &planned))
	for _, item := range planned.Items {
		if (item.Outcome == judge.Skip) != (item.Name == "guarded-l2") || item.Findings.HasCode(finding.UpdateRefused) != (item.Name == "guarded") {
			t.Errorf("%s is planned as %s, with %v", item.Name, item.Outcome, item.Findings)
		}
	}

	plugin, err := lab.Plugin(ctx)
	must(t, err)
	v := lab.NewVelero(t, c, lab.VeleroOptions{Plugin: plugin})
	name, err := v.LoadBackup(ctx, dir)
	must(t, err)
	result, err := v.Restore(ctx, velerov1.RestoreSpec{BackupName: name, ExistingResourcePolicy: velerov1.PolicyTypeUpdate}, nil)
	must(t, err)
	if len(planned.Items) != 4 || !strings.Contains(result.Summary(), "lb/guarded (update-refused)") {
		t.Errorf("the plan has %d items, and the summary is %q", len(planned.Items), result.Summary())
	}
	advertisement := []object.Map{{"apiVersion": metallb.String(), "kind": "L2Advertisement", "metadata": object.Map{"name": "open-l2"}}}
	wantExactly(t, created(t, c, metallb.String(), advertisement), advertisement)
	for name, want := range map[string]string{"guarded": "203.0.113.0/25", "open": "198.51.100.0/24"} {
		held, err := pools.Get(ctx, name, metav1.GetOptions{})
		must(t, err)
		if got := object.List(held.Object, "spec", "addresses"); got[0] != want {
			t.Errorf("the pool %s has %v, want %s", name, got, want)
		}
	}
}
