package releases_test

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/velero-skew/velero-skew/internal/diff"
	"github.com/velero-skew/velero-skew/internal/engine"
	"github.com/velero-skew/velero-skew/internal/object"
	"github.com/velero-skew/velero-skew/internal/testsupport/builtintest"
)

const app, appSet = "deployments.apps app", "replicasets.apps app-5fbf9ddd76"

func podContext(r *engine.Result) object.Map {
	return object.Child(r.Sent(), "spec", "template", "spec", "securityContext")
}

func (m *market) wantUnchanged(prefixes ...string) {
	m.t.Helper()
	for _, prefix := range prefixes {
		m.each(prefix, func(key string, _ object.Map) {
			if r := m.decide(key); r.Modified {
				m.t.Errorf("%s is changed: %v", key, r.Findings)
			}
		})
	}
}

func TestAnOldRevisionIsNotRepairedWhereTheOwnerHasMadeTheChange(t *testing.T) {
	m := newWorkloads(t, "files-lost")
	m.wantUnchanged("controllerrevisions", "statefulsets")
	m.want("", "statefulsets.apps db", "controllerrevisions.apps db-55d894ddcd")
	m.want("warning control-plane-taint", "controllerrevisions.apps db-5745656646")

	newWorkloads(t, "dep-fixed-seccomp").wantUnchanged("replicasets", "deployments")
	m = newWorkloads(t, "down-fixed-toleration")
	m.minor, m.onto = 34, 24
	m.wantUnchanged("replicasets", "deployments")
}

func TestNoRevisionBecomesEqualToAnother(t *testing.T) {
	const set, current, old = "statefulsets.apps db", "controllerrevisions.apps db-55d894ddcd", "controllerrevisions.apps db-5745656646"
	t.Run("the owner has gone half of the way", func(t *testing.T) {
		m := newWorkloads(t, "files-lost")
		for key, template := range map[string]string{set: "spec.template.", current: "data.spec.template.", old: "data.spec.template."} {
			m.set(key, template+"spec.tolerations", nil)
			m.set(key, template+"metadata.annotations", object.Map{
				"seccomp.security.alpha.kubernetes.io/pod": "runtime/default", "container.seccomp.security.alpha.kubernetes.io/app": "localhost/app",
			})
			if key != old {
				m.set(key, template+"spec.securityContext.seccompProfile.type", "RuntimeDefault")
			}
		}
		m.want("note seccomp-annotation", set, current)
		m.wantUnchanged(old)
	})
	t.Run("the owner has gone back", func(t *testing.T) {
		m := newWorkloads(t, "files-lost")
		m.set(set, "spec.template.spec", object.Child(m.objects[old], "data", "spec", "template", "spec"))
		m.wantHeld("warning control-plane-taint", set, "it would equal an earlier revision")
		m.wantUnchanged("controllerrevisions")
	})
}

func TestAWorkloadIsRepairedWithItsRevisionsOrNotAtAll(t *testing.T) {
	m := newWorkloads(t, "workload-from-git")
	if !m.decide(app).Modified {
		t.Error("with all objects it is not repaired")
	}
	m.spec.ExcludedResources = []string{"deployments"}
	m.wantUnchanged("replicasets")
	m.spec.ExcludedResources = nil
	m.remove("deployments")
	m.wantUnchanged("replicasets")

	m = newWorkloads(t, "sts-no-revisions")
	m.spec.ExcludedResources = []string{"controllerrevisions", "replicasets"}
	m.wantUnchanged("statefulsets", "deployments")
	m.spec.ExcludedResources = append(m.spec.ExcludedResources, "pods")
	m.each("statefulsets", func(key string, _ object.Map) {
		if !m.decide(key).Modified {
			t.Errorf("%s has no Pod to lose, and is not repaired", key)
		}
	})
}

func TestATemplateThatAnOperatorWritesIsOnlyReported(t *testing.T) {
	m := newWorkloads(t, "operator-rewrites")
	m.wantHeld(unwritten, app, "Write fsGroup: 1000")
	m.wantUnchanged("deployments", "replicasets")

	// The operator would pass a repair of its own resource on.
	m.objects["fleets.example.com db"] = builtintest.Parse(t, `{apiVersion: example.com/v1, kind: Fleet, metadata: {name: db, namespace: operator-rewrites},
  spec: {template: {spec: {tolerations: [{key: node-role.kubernetes.io/master}]}}}}`)
	m.set(app, "metadata.ownerReferences[0].kind", "Fleet")
	m.wantHeld("warning psp-defaults, warning control-plane-taint", "fleets.example.com db", "might replace the restored Pods")
}

func TestAChangedListIsWarnedOfOrHeldBack(t *testing.T) {
	for name, tt := range map[string]struct{ findings, manager string }{
		"ssa-conflict":    {"note control-plane-taint, warning repair-undone", "kubectl"},
		"helm-same-again": {written + ", warning repair-undone", "Helm"},
	} {
		if r := newWorkloads(t, name).want(tt.findings, app); !strings.HasPrefix(r.Findings[1].Message, tt.manager) {
			t.Errorf("%s: %v does not name %s", name, r.Findings, tt.manager)
		}
	}
	newWorkloads(t, "gitops-reconciles").wantUnchanged("deployments", "replicasets")

	const job = "jobs.batch import"
	m := newWorkloads(t, "helm-job-immutable")
	m.wantHeld("warning control-plane-taint", job, "the next apply by Helm would fail")
	m.set(job, "metadata.annotations", nil)
	m.set(job, "metadata.managedFields", nil)
	m.want("note control-plane-taint", job)
}

func TestARepairIsWrittenWhereTheOwnersSettingWins(t *testing.T) {
	m := newWorkloads(t, "helm-rename-container")
	r := m.want(written, app)
	template := object.Child(r.Object, "spec", "template")
	container := object.First(object.Get(template, "spec", "containers"), func(object.Map) bool { return true })
	if podContext(r)["runAsUser"] != int64(1000) || object.Get(container, "securityContext", "runAsUser") != nil ||
		object.Get(podContext(r), "appArmorProfile", "type") != "RuntimeDefault" || object.Get(template, "metadata", "annotations") != nil {
		t.Errorf("got %v", template)
	}
	if fields, _ := object.Encode(object.Get(r.Object, "metadata", "managedFields")); len(fields) < 100 || strings.Contains(string(fields), "f:securityContext") {
		t.Errorf("a manager's first server-side apply would remove the repair: %s", fields)
	}
	m.onto = 29
	if r := m.want(written, app); len(object.Child(r.Object, "spec", "template", "metadata", "annotations")) != 1 {
		t.Errorf("a target without the field gets %v", r.Object["spec"])
	}
}

func TestWhatNeedsNoRepairStaysQuiet(t *testing.T) {
	newWorkloads(t, "then-windows").want("", app)
	m := newWorkloads(t, "unconfined-baseline")
	m.want("", app)
	m.wantUnchanged("deployments", "replicasets", "pods")
}

func TestWithoutThePolicyOnlyWhatConfinesIsCopied(t *testing.T) {
	newWorkloads(t, "webhook-output").wantUnchanged("deployments", "replicasets")
	newWorkloads(t, "rc-edited").wantUnchanged("replicationcontrollers")
	newWorkloads(t, "default-runtime-class").wantUnchanged("deployments", "replicasets")

	m := newWorkloads(t, "helm-pod-user")
	m.remove("podsecuritypolicies")
	m.set("pods", "spec.containers[0].securityContext.capabilities.add", []any{"SYS_PTRACE", "NET_BIND_SERVICE"})
	r := m.want(written+", "+unwritten, app)
	got := object.First(object.Get(r.Object, "spec", "template", "spec", "containers"), func(object.Map) bool { return true })
	if !diff.Equal(object.Get(got, "securityContext", "capabilities"), builtintest.Parse(t, "{add: [NET_BIND_SERVICE], drop: [ALL]}")) || podContext(r)["fsGroup"] != int64(1000) {
		t.Errorf("got %v", r.Object["spec"])
	}
}

func TestARuntimeClassIsWrittenOnlyIfTheTargetWillHaveIt(t *testing.T) {
	m := newWorkloads(t, "default-runtime-class")
	m.objects["podsecuritypolicies.policy sandboxed"] = builtintest.Parse(t,
		"{apiVersion: policy/v1beta1, kind: PodSecurityPolicy, metadata: {name: sandboxed}, spec: {runtimeClass: {defaultRuntimeClassName: sandbox}}}")
	m.want(unwritten, app)
	m.objects["runtimeclasses.node.k8s.io sandbox"] = builtintest.Parse(t, "{apiVersion: node.k8s.io/v1, kind: RuntimeClass, metadata: {name: sandbox}, handler: runsc}")
	m.want(written, app)
}

func TestARepairStandsAsideForWhatTheTargetWouldNotAdmit(t *testing.T) {
	forbid := func(fields ...string) func(object.Map) error {
		return func(pod object.Map) error {
			if slices.ContainsFunc(fields, func(field string) bool {
				return field == "" || object.Get(pod, "spec", "securityContext", field) != nil
			}) {
				return errors.New("it is out of range")
			}
			return nil
		}
	}
	m := newWorkloads(t, "helm-pod-user")
	m.forbids = forbid("runAsUser")
	for _, key := range []string{app, appSet} {
		if got := podContext(m.wantHeld(written+", "+unwritten, key, "out of range")); got["runAsUser"] != nil || got["fsGroup"] == nil {
			t.Errorf("%s has %v", key, got)
		}
	}
	m.forbids = forbid("fsGroup")
	if got := podContext(m.decide(app)); got["runAsUser"] != nil || got["seccompProfile"] == nil {
		t.Errorf("without its group it has %v", got)
	}
	m.forbids = forbid("")
	m.want(written, app)
}

func TestARepairStandsAsideForAModifier(t *testing.T) {
	patch := func(resource, operation, path, value string) string {
		return "{conditions: {groupResource: " + resource + "}, patches: [{operation: " + operation + ", path: " + path + ", value: '" + value + "'}]}"
	}
	const spec = "/spec/template/spec/"
	for name, tt := range map[string]struct {
		path, value string
		want        any
	}{
		"the pod's user":     {spec + "securityContext/runAsUser", "2000", int64(2000)},
		"a container's user": {spec + "containers/0/securityContext", `{"runAsUser": 2000}`, nil},
		"all of the context": {spec + "securityContext", `{"runAsGroup": 5}`, nil},
		"something else":     {"/spec/replicas", "3", int64(1000)},
	} {
		m := newWorkloads(t, "modifier-user")
		m.modifiers = patch("deployments.apps", "add", tt.path, tt.value)
		if got := podContext(m.decide(app))["runAsUser"]; got != tt.want {
			t.Errorf("%s: the pod's user is %v, want %v", name, got, tt.want)
		}
	}

	const report = "cronjobs.batch report"
	m := newWorkloads(t, "modifier-schedule")
	m.want("note cron-time-zone", report)
	m.modifiers = patch("cronjobs.batch", "replace", "/spec/schedule", "0 0 * * *")
	if r := m.want("", report); object.Get(r.Sent(), "spec", "timeZone") != nil {
		t.Errorf("got %v", r.Sent())
	}

	m = newWorkloads(t, "ssa-conflict")
	m.modifiers = patch("deployments.apps", "remove", spec+"tolerations/0", "")
	m.want("", app)
	m.wantUnchanged("replicasets")
}

func TestARollbackThatLosesThePolicysSettingsIsWarnedOf(t *testing.T) {
	m := newWorkloads(t, "undo-loses-defaults")
	m.want(written, app)
	m.want(unwritten, appSet)
}
