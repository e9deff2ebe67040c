package releases_test

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/velero-skew/velero-skew/internal/engine"
	"github.com/velero-skew/velero-skew/internal/judge"
	"github.com/velero-skew/velero-skew/internal/object"
	"github.com/velero-skew/velero-skew/internal/psp"
	"github.com/velero-skew/velero-skew/internal/testsupport/builtintest"
)

const (
	checkout     = "deployments.apps shop/checkout"
	checkoutSet  = "replicasets.apps shop/checkout-59df467fb4"
	checkoutPods = "pods shop/checkout-"
	invoices     = "cronjobs.batch shop/invoices"
	restricted   = "podsecuritypolicies.policy restricted"
	privileged   = "podsecuritypolicies.policy privileged"

	written, unwritten = "note psp-defaults", "warning psp-defaults"
)

func wantSettings(t *testing.T, r *engine.Result, pod, container string) {
	t.Helper()
	spec := object.Child(r.Object, "spec", "template", "spec")
	containers := psp.Containers(object.Child(r.Object, "spec", "template"))
	got := []any{spec["securityContext"], containers[0]["securityContext"], len(containers)}
	if diff := cmp.Diff([]any{builtintest.Parse(t, pod), builtintest.Parse(t, container), 1}, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestATemplateGetsWhatThePolicyWroteAndNothingOfAWebhook(t *testing.T) {
	m := newMarket(t)
	m.set(checkoutPods, "spec.containers[name=proxy].securityContext.runAsUser", int64(1337))
	m.set(checkoutPods, "spec.containers[0].securityContext.privileged", false)
	m.set(checkoutPods, "spec.containers[0].securityContext.runAsGroup", int64(7))
	const pod, container = "runAsUser: 1000, fsGroup: 1000, supplementalGroups: [1000], seccompProfile: {type: RuntimeDefault}", "{allowPrivilegeEscalation: false, capabilities: {drop: [ALL]}}"
	wantSettings(t, m.want(written, checkoutSet, checkout), "{"+pod+"}", container)

	// Without the policy, all that confines is copied, with the groups that it needs.
	m.remove(restricted)
	wantSettings(t, m.want(written, checkoutSet, checkout), "{runAsGroup: 7, "+pod+"}", container)
}

func TestAPolicyAddsToATemplatesOwnCapabilitiesAndLeavesItsUser(t *testing.T) {
	m := newMarket(t)
	for _, key := range []string{checkout, checkoutSet} {
		m.set(key, "spec.template.spec.containers[0].securityContext", builtintest.Parse(t, "{capabilities: {drop: [KILL]}}"))
		m.set(key, "spec.template.spec.securityContext.runAsUser", int64(2000))
	}
	m.set(checkoutPods, "spec.containers[0].securityContext", builtintest.Parse(t, "{allowPrivilegeEscalation: false, capabilities: {drop: [ALL, KILL]}}"))
	m.set(checkoutPods, "spec.securityContext", builtintest.Parse(t, "{runAsUser: 2000, fsGroup: 1000}"))
	// Before 1.19 a Pod has its profile in the annotation alone.
	wantSettings(t, m.want(written, checkoutSet, checkout), "{runAsUser: 2000, fsGroup: 1000, seccompProfile: {type: RuntimeDefault}}", "{allowPrivilegeEscalation: false, capabilities: {drop: [ALL, KILL]}}")
}

func TestOnlyCurrentPodsThatAgreeAreEvidence(t *testing.T) {
	const one, user = "pods shop/checkout-59df467fb4-z4q6w", "spec.containers[0].securityContext.runAsUser"
	for name, tt := range map[string]struct {
		edit            func(*market)
		deployment, set string
	}{
		"they differ": {func(m *market) { m.set(one, user, int64(5)) }, unwritten, unwritten},
		"the one that differs was evicted": {func(m *market) {
			m.set(one, user, int64(5))
			m.set(one, "status.phase", "Failed")
		}, written, written},
		"they run an older template":        {func(m *market) { m.set(checkout, "spec.template.spec.containers[0].image", "app:2") }, unwritten, unwritten},
		"there are none":                    {func(m *market) { m.remove(checkoutPods) }, unwritten, ""},
		"the source's release is unknown":   {func(m *market) { m.minor = 0 }, unwritten, unwritten},
		"the source had no policies either": {func(m *market) { m.minor = 25 }, "", ""},
		"the cluster is upgraded in place":  {func(m *market) { m.pipeline = engine.Upgrade() }, unwritten, unwritten},
		"the plugin is off":                 {func(m *market) { m.pipeline = engine.VeleroAlone() }, unwritten, unwritten},
		"they cannot be read":               {func(m *market) { m.unreadable = true }, "warning tarball-unread", "warning tarball-unread"},
	} {
		t.Run(name, func(t *testing.T) {
			m := newMarket(t)
			tt.edit(m)
			m.want(tt.deployment, checkout)
			m.want(tt.set, checkoutSet)
		})
	}
}

func TestWithoutItsRevisionsAWorkloadsStatusSaysWhichPodsAreCurrent(t *testing.T) {
	m := newMarket(t)
	m.remove("replicasets.apps", "controllerrevisions.apps")
	m.spec.ExcludedResources = []string{"pods"}
	m.want(written, checkout, postgres)
	m.set(checkout, "status.updatedReplicas", int64(1))
	m.set(postgres, "status.updateRevision", "postgres-next")
	m.want(unwritten, checkout, postgres)
}

func TestAnOldRevisionWithTheSameSettingsGetsThemToo(t *testing.T) {
	const old = "replicasets.apps shop/api-795d8bb4c9"
	m := newMarket(t)
	m.want(written, old)
	m.set(old, "spec.template.spec.securityContext.runAsUser", int64(2000))
	if r := m.want(unwritten, old); !strings.Contains(r.Findings[0].Message, "after a rollback") {
		t.Errorf("got %v", r.Findings)
	}
}

func TestACronJobLearnsFromItsJobsPods(t *testing.T) {
	const job = "jobs.batch shop/migrate-ok"
	m := newMarket(t)
	m.set(job, "metadata.ownerReferences", []any{builtintest.Parse(t, "{apiVersion: batch/v1beta1, kind: CronJob, name: invoices, controller: true}")})
	m.want(written, invoices)
}

func TestAWorkloadWithoutPodsIsWarnedOnlyIfAPolicyWouldHaveChangedIt(t *testing.T) {
	for name, tt := range map[string]struct {
		edit func(*market)
		want string
	}{
		"its account may use one that writes": {func(*market) {}, unwritten},
		"it may also use one that does not": {func(m *market) {
			m.set("clusterrolebindings.rbac.authorization.k8s.io psp:privileged", "subjects", []any{object.Map{"kind": "ServiceAccount", "namespace": "shop", "name": "default"}})
		}, ""},
		"it sets everything itself": {func(m *market) {
			m.set(invoices, "spec.jobTemplate.spec.template.spec", object.Child(m.objects["pods shop/migrate-ok-vhm8j"], "spec"))
		}, ""},
		"no policy was enforced":              {func(m *market) { m.set("pods ", `metadata.annotations["kubernetes.io/psp"]`, nil) }, ""},
		"the backup has no Pods to tell":      {func(m *market) { m.remove("pods ") }, unwritten},
		"only its neighbours show the policy": {func(m *market) { m.remove("podsecuritypolicies", "clusterrole") }, unwritten},
		"its neighbours show that it wrote nothing": {func(m *market) {
			m.remove("podsecuritypolicies", "clusterrole")
			m.set(invoices, "metadata.namespace", "legacy")
		}, ""},
	} {
		t.Run(name, func(t *testing.T) {
			m := newMarket(t)
			tt.edit(m)
			m.want(tt.want, invoices)
		})
	}
}

func TestOnlyAPolicyThatAllowsEverythingIsSkipped(t *testing.T) {
	m := newMarket(t)
	if r := m.want("note psp-allows-all", privileged); r.Outcome != judge.Skip {
		t.Errorf("it is %s", r.Outcome)
	}
	const fails = "error no-common-version"
	if r := m.want(fails, restricted); r.Outcome != judge.Fail || !strings.Contains(r.Findings.Reason(), "privilege escalation, users, groups for Pods in data, shop") {
		t.Errorf("it is %s: %s", r.Outcome, r.Findings.Reason())
	}
	for path, value := range map[string]any{
		"spec.hostPID": nil, "spec.hostPorts[0].max": int64(1024), "spec.volumes": []any{"secret"}, "spec.readOnlyRootFilesystem": true,
		"spec.allowedHostPaths": []any{object.Map{"pathPrefix": "/var"}}, "spec.runAsGroup.rule": "MayRunAs", "spec.forbiddenSysctls": []any{"*"},
	} {
		m := newMarket(t)
		m.set(privileged, path, value)
		m.want(fails, privileged)
	}
}
