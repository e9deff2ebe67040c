package restore

import (
	"context"
	"errors"
	"strings"
	"testing"
	"time"

	velerov1 "github.com/vmware-tanzu/velero/pkg/apis/velero/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/velero-skew/velero-skew/internal/object"
	"github.com/velero-skew/velero-skew/test/e2e/lab"
)

// As on OpenShift, the namespace has a range of users of its own.
const ownUsers = `
apiVersion: v1
kind: Namespace
metadata: {name: own-users}
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata: {name: own-users}
spec:
  matchConstraints:
    namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: own-users}}
    resourceRules: [{apiGroups: [""], apiVersions: [v1], operations: [CREATE], resources: [pods]}]
  validations: [{expression: "object.spec.?securityContext.?runAsUser.orValue(5000) >= 5000", message: the user is out of range}]
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata: {name: own-users}
spec: {policyName: own-users, validationActions: [Deny]}
`

// wantUser requires a user, or none for nil, in the workload web and in its revision.
func wantUser(t *testing.T, c *lab.Cluster, namespace string, user *int64) {
	t.Helper()
	deployment, err := c.Client.AppsV1().Deployments(namespace).Get(t.Context(), "web", metav1.GetOptions{})
	must(t, err)
	revision, err := c.Client.AppsV1().ReplicaSets(namespace).Get(t.Context(), "web-554b595bbf", metav1.GetOptions{})
	must(t, err)
	for _, template := range []corev1.PodTemplateSpec{deployment.Spec.Template, revision.Spec.Template} {
		if got := template.Spec.SecurityContext.RunAsUser; (got == nil) != (user == nil) || got != nil && *got != *user {
			t.Errorf("%s has %v", namespace, template.Spec.SecurityContext)
		}
	}
}

func TestARepairGoesByWhatTheTargetAdmitsAndHas(t *testing.T) {
	t.Parallel()
	c := shared(t, *newest)
	s, ledger := withPlugin(t, c), backup{example("ledger").dir, "shop"}
	restore := func(into string, policy velerov1.PolicyType, keys map[string]string, resources ...string) outcome {
		return s.restore(t, ledger, request{into: into, keys: keys, spec: velerov1.RestoreSpec{IncludedResources: resources, ExistingResourcePolicy: policy}})
	}

	must(t, c.Apply(t.Context(), ownUsers))
	must(t, lab.Await(t.Context(), time.Minute, func(ctx context.Context) error {
		pod := &corev1.Pod{ObjectMeta: metav1.ObjectMeta{Name: "low"}, Spec: corev1.PodSpec{
			SecurityContext: &corev1.PodSecurityContext{RunAsUser: new(int64(1))}, Containers: []corev1.Container{{Name: "app", Image: "app"}},
		}}
		if _, err := c.Client.CoreV1().Pods("own-users").Create(ctx, pod, metav1.CreateOptions{DryRun: []string{metav1.DryRunAll}}); err == nil {
			return errors.New("the policy is not in force yet")
		}
		return nil
	}))
	o := restore("own-users", "", nil, "deployments", "replicasets", "statefulsets", "controllerrevisions")
	wantUser(t, c, "own-users", nil)
	o.wantLogged(t, "deployments.apps shop/web", "runAsUser: 1000", "the user is out of range")
	for _, key := range []string{"Deployment web", "StatefulSet db"} {
		if changed := o.objects[key].GetAnnotations()[object.AnnotationChanged]; !strings.Contains(changed, "capabilities.drop") || strings.Contains(changed, "runAsUser") {
			t.Errorf("%s has the repairs %s", key, changed)
		}
	}

	update, off := velerov1.PolicyTypeUpdate, map[string]string{"repairs": "off"}
	for name, tt := range map[string]struct {
		keys  map[string]string
		first []string
		user  *int64
	}{
		"over-repaired":   {nil, []string{"deployments", "replicasets"}, new(int64(1000))},
		"over-unrepaired": {off, []string{"deployments", "replicasets"}, nil},
		"revisions-first": {nil, []string{"replicasets"}, nil},
	} {
		restore(name, "", tt.keys, tt.first...)
		restore(name, update, nil, "deployments", "replicasets")
		wantUser(t, c, name, tt.user)
	}
}
