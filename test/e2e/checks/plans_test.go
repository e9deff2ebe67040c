package checks

import (
	"slices"
	"strings"
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/velero-skew/velero-skew/internal/finding"
	"github.com/velero-skew/velero-skew/internal/plan"
	"github.com/velero-skew/velero-skew/test/e2e/lab"
)

func wantAmong(t *testing.T, p *plan.Plan, lines ...string) {
	t.Helper()
	for _, line := range lines {
		line, absent := strings.CutPrefix(line, "no ")
		if slices.ContainsFunc(told(p), func(got string) bool { return strings.HasPrefix(got, line) }) == absent {
			t.Errorf("%q is wanted: %t, and the plan has:\n%s", line, !absent, strings.Join(told(p), "\n"))
		}
	}
}

func planUpgrade(t *testing.T, c *lab.Cluster) {
	must(t, c.Apply(t.Context(), `
apiVersion: v1
kind: PersistentVolume
metadata: {name: disk}
spec: {capacity: {storage: 1Gi}, accessModes: [ReadWriteOnce], awsElasticBlockStore: {volumeID: vol-1}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: data, namespace: default}
spec: {volumeName: disk, accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
---
apiVersion: v1
kind: Pod
metadata: {name: unaffected, namespace: default}
spec: {containers: [{name: app, image: app}], volumes: [{name: a, secret: {secretName: absent}}]}`))
	apply(t, c, "pod-security", "target.yaml")
	wantAmong(t, planOf(t, c.Kubeconfig, "--from-cluster", "--target-version", "1.34"),
		"PersistentVolume disk: error missing-driver", "PersistentVolumeClaim default/data: error broken-dependency",
		"DaemonSet pod-security/shipper: error pod-security", "no Pod ")
}

func planOntoTightenedCRD(t *testing.T, c *lab.Cluster, backup string) {
	args := []string{backup, "--include-resources", "widgets"}
	wantTold(t, "as it was", planOf(t, c.Kubeconfig, args...))
	must(t, c.Apply(t.Context(), `
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: widgets.conflicts.example.com}
spec:
  group: conflicts.example.com
  scope: Namespaced
  names: {plural: widgets, kind: Widget}
  versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object, required: [size], properties: {size: {type: integer}}}}}]`))
	wantTold(t, "in its place", planOf(t, c.Kubeconfig, args...), "Widget conflicts/first: warning cannot-recreate")
	wantTold(t, "as a copy", planOf(t, c.Kubeconfig, append(args, "--namespace-mappings", "conflicts:copy")...), "Widget conflicts/first: error rejected")
}

func planDryRun(t *testing.T, c *lab.Cluster, from21, from29 string) {
	wantAmong(t, planOf(t, c.Kubeconfig, from21, "--server-dry-run"),
		"Pod pod-security/shipper-abcde: error rejected", "DaemonSet pod-security/shipper: warning server-warning",
		"no Deployment seccomp-annotation/", "no Deployment removed-volume-plugin/gallery: error server-warning")
	wantAmong(t, planOf(t, c.Kubeconfig, from29, "--server-dry-run"),
		"Service conflicts/chosen-family: error rejected", "Ingress admission-down/docs: error admission-down", "no Pod ephemeral-container/", "no Service ip-family/")
}

func planDryUpdate(t *testing.T, c *lab.Cluster, backup string) {
	args := []string{backup, "--server-dry-run", "--existing-resource-policy", "update", "--include-resources", "secrets"}
	wantAmong(t, planOf(t, c.Kubeconfig, args...), "no Secret sa-token/courier-token:")
	_, err := c.Client.CoreV1().Secrets("sa-token").Patch(t.Context(), "courier-token", types.MergePatchType, []byte(`{"immutable": true}`), metav1.PatchOptions{})
	must(t, err)
	wantAmong(t, planOf(t, c.Kubeconfig, args...), "Secret sa-token/courier-token: error update-refused")
}

func planWithoutRights(t *testing.T, c *lab.Cluster, backup string) {
	config, err := c.ServiceAccount(t.Context(), metav1.NamespaceDefault, "default")
	must(t, err)
	kubeconfig, err := c.WriteKubeconfig(config)
	must(t, err)
	notices := slices.DeleteFunc(planOf(t, kubeconfig, backup).Notices, func(n finding.Finding) bool { return n.Code != finding.NotChecked })
	if len(notices) != 1 || !strings.Contains(notices[0].Message, "Pod Security levels") {
		t.Errorf("got the notices %v", notices)
	}
}
