package velero

import (
	"cmp"
	"testing"

	gocmp "github.com/google/go-cmp/cmp"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/velero-skew/velero-skew/internal/object"
)

func same(t *testing.T, name string, want, got object.Map) {
	t.Helper()
	if diff := gocmp.Diff(want, got); diff != "" {
		t.Errorf("%s (-want +got):\n%s", name, diff)
	}
}

func TestPrepareRemovesWhatTheTargetAssignsAnew(t *testing.T) {
	const service, job = "apiVersion: v1, kind: Service", "apiVersion: batch/v1, kind: Job"
	const ports = "spec: {ports: [{name: a, port: 1, protocol: TCP, nodePort: 30001}, {name: b, port: 2, protocol: TCP, nodePort: 30002}]}"
	const firstPort = "spec: {ports: [{name: a, port: 1, protocol: TCP, nodePort: 30001}, {name: b, port: 2, protocol: TCP}]}"
	const uid = "{controller-uid: u, batch.kubernetes.io/controller-uid: u, app: a}"
	for name, c := range map[string]struct {
		// head is in the object before and after. Without after, nothing changes.
		spec, head, before, after string
		manifest                  bool
	}{
		"cluster IPs":          {head: service, before: "spec: {clusterIP: 10.0.0.1, clusterIPs: [10.0.0.1], healthCheckNodePort: 30003}", after: "spec: {}"},
		"a headless Service":   {head: service, before: "spec: {clusterIP: None, clusterIPs: [None]}"},
		"another's Service":    {head: "apiVersion: serving.knative.dev/v1, kind: Service", before: "spec: {clusterIP: 10.0.0.1}"},
		"preserved node ports": {spec: "preserveNodePorts: true", head: service, before: ports},
		"an applied node port": {
			head:   service + `, metadata: {annotations: {` + object.LastApplied + `: '{"spec": {"ports": [{"name": "a", "nodePort": 30001}, {"name": "b"}]}}'}}`,
			before: ports, after: firstPort,
		},
		"a managed node port": {
			head:   service + `, metadata: {managedFields: [{fieldsV1: {"f:spec": {"f:ports": {'k:{"port":1,"protocol":"TCP"}': {"f:nodePort": {}}}}}}]}`,
			before: ports, after: firstPort,
		},
		"a Pod's node and token": {
			head:   "apiVersion: v1, kind: Pod",
			before: "spec: {nodeName: a, priority: 1, serviceAccountName: s, volumes: [{name: s-token-x}, {name: v}], containers: [{volumeMounts: [{name: s-token-x}]}]}",
			after:  "spec: {serviceAccountName: s, volumes: [{name: v}], containers: [{}]}",
		},
		"a Job's UID": {
			head: job, before: "spec: {selector: {matchLabels: " + uid + "}, template: {metadata: {labels: " + uid + "}}}",
			after: "spec: {selector: {matchLabels: {app: a}}, template: {metadata: {labels: {app: a}}}}",
		},
		"a manifest's selector": {manifest: true, head: job, before: "metadata: {labels: " + uid + "}, spec: {selector: {}}", after: "metadata: {labels: {app: a}}, spec: {}"},
		"a manual selector":     {manifest: true, head: job, before: "spec: {manualSelector: true, selector: {matchLabels: " + uid + "}}"},
		"a token":               {head: "apiVersion: v1, kind: Secret, type: " + tokenType, before: "data: {token: a, ca.crt: b, namespace: c}", after: "data: {namespace: c}"},
		"a user's token":        {head: "apiVersion: v1, kind: Secret", before: "data: {token: a, ca.crt: b}"},
		"an account's tokens":   {head: "apiVersion: v1, kind: ServiceAccount, metadata: {name: s}", before: "secrets: [{name: s-token-x}, {name: mine}]", after: "secrets: [{name: mine}]"},
		"a volume's binding":    {head: "apiVersion: v1, kind: PersistentVolume", before: "spec: {claimRef: {name: c, uid: u, resourceVersion: '1'}}", after: "spec: {claimRef: {name: c}}"},
		"a claim's binding": {
			head:   "apiVersion: v1, kind: PersistentVolumeClaim, spec: {volumeName: v}",
			before: "metadata: {annotations: {pv.kubernetes.io/bind-completed: a, pv.kubernetes.io/migrated-to: b}}",
			after:  "metadata: {annotations: {pv.kubernetes.io/migrated-to: b}}",
		},
		"side effects": {
			head:   "apiVersion: admissionregistration.k8s.io/v1, kind: MutatingWebhookConfiguration",
			before: "webhooks: [{sideEffects: Unknown}, {sideEffects: NoneOnDryRun}]", after: "webhooks: [{sideEffects: None}, {sideEffects: NoneOnDryRun}]",
		},
		"a malformed object": {head: service, before: "spec: [1]"},
	} {
		obj := parsed(t, "{"+c.head+", "+c.before+"}")
		if c.manifest {
			PrepareManifest(obj)
		} else {
			filter(t, c.spec).Prepare(obj)
		}
		same(t, name, parsed(t, "{"+c.head+", "+cmp.Or(c.after, c.before)+"}"), obj)
	}
}

func TestNamespacesAreMappedOnlyWhereVeleroMapsThem(t *testing.T) {
	for resource, c := range map[string][2]string{
		"namespaces":                             {"metadata: {name: a, labels: {kubernetes.io/metadata.name: a}}", "metadata: {name: b, labels: {kubernetes.io/metadata.name: b}}"},
		"persistentvolumes":                      {"spec: {claimRef: {namespace: a}}", "spec: {claimRef: {namespace: b}}"},
		"rolebindings.rbac.authorization.k8s.io": {"subjects: [{namespace: a}, {namespace: c}, {}]", "subjects: [{namespace: b}, {namespace: c}, {}]"},
		"widgets.example.com":                    {"{metadata: {namespace: a}, subjects: [{namespace: a}]}", "{metadata: {namespace: b}, subjects: [{namespace: a}]}"},
	} {
		obj := parsed(t, c[0])
		MapNamespaces(obj, object.RefTo(resource, object.Namespace(obj), "a"), map[string]string{"a": "b"})
		same(t, resource, parsed(t, c[1]), obj)
	}
}

func TestStripAndChangeClassesLeaveTheirInput(t *testing.T) {
	const text = "{metadata: {name: db, uid: u}, spec: {volumeClaimTemplates: [{spec: {storageClassName: old}}, {spec: {storageClassName: other}}]}, status: {}}"
	obj, names := parsed(t, text), map[string]string{"old": "new"}
	changed, classes := ChangeClasses(schema.ParseGroupResource("statefulsets.apps"), Strip(obj), names)
	same(t, "changed", parsed(t, "{metadata: {name: db}, spec: {volumeClaimTemplates: [{spec: {storageClassName: new}}, {spec: {storageClassName: other}}]}}"), changed)
	custom, none := ChangeClasses(schema.ParseGroupResource("databases.example.com"), obj, names)
	same(t, "a custom kind", parsed(t, text), custom)
	if !gocmp.Equal(classes, []string{"new"}) || none != nil {
		t.Errorf("the new classes are %q, and of the custom kind %q", classes, none)
	}
}

func TestResourcesGoInVelerosOrderAndElseByTheAlphabet(t *testing.T) {
	order := []string{"namespaces", "secrets", "pods", "services", "deployments.apps", "widgets.example.com", "clusters.cluster.x-k8s.io", "apps.kappctrl.k14s.io"}
	for i, a := range order {
		for j, b := range order {
			if RestoresBefore(schema.ParseGroupResource(a), schema.ParseGroupResource(b)) != (i < j) {
				t.Errorf("%s before %s: want %t", a, b, i < j)
			}
		}
	}
}
