package main

import (
	"fmt"
	"slices"
	"strings"
)

// shapes lists the ways in which a backup can be large. Each is apt to make some code compare
// everything with everything.
func shapes() []shape {
	return slices.Concat(policyShapes(), dependencyShapes(), targetShapes(), reportShapes(), verifyShapes())
}

// policyShapes come from the last release with PodSecurityPolicies.
func policyShapes() []shape {
	policy := obj("policy/v1beta1 PodSecurityPolicy restricted", "", `spec: {seLinux: {rule: RunAsAny}, volumes: ["*"],
  runAsUser: {rule: MustRunAs, ranges: [{min: 1000, max: 99000}]}, fsGroup: {rule: MustRunAs, ranges: [{min: 1000, max: 2000}]},
  supplementalGroups: {rule: MustRunAs, ranges: [{min: 1000, max: 2000}]},
  requiredDropCapabilities: [ALL], allowPrivilegeEscalation: false}`)
	const cron, job, revision = "batch/v1 CronJob shop/c", "batch/v1 Job shop/c-#", "apps/v1 ReplicaSet shop/r#"
	jobSpec := "spec: {" + podTemplate("c", "restartPolicy: Never") + "}"
	all := []shape{
		{name: "apps-without-policy", source: each("", app("shop", "a#", "")), says: "Deployment"},
		{name: "apps-in-many-namespaces", source: each("", app("t%", "a#", "")), says: "Deployment"},
		{name: "apps-with-policy", source: each(policy, app("shop", "a#", "1000")), says: "runAsUser"},
		{name: "notice-for-each-namespace", source: each(policy, app("t#", "a", "1000")), output: "markdown", says: "pod-security-level"},
		{name: "jobs-of-one-cronjob", says: "runAsUser", source: each(
			policy+obj(cron, "", `spec: {schedule: "* * * * *", jobTemplate: {`+jobSpec+"}}"),
			obj(job, ownedBy(cron), jobSpec+", status: {failed: 1}")+pod("shop/c-#-a", "c", job, "1000"))},
		{name: "pods-that-disagree", says: "runAsUser", source: each(
			policy+app("shop", "big", "2000"), pod("shop/big-abc-b#", "big", "apps/v1 ReplicaSet shop/big-abc", "1000"))},
		{name: "revisions-of-one-deployment", says: "runAsUser", source: each(policy+app("shop", "big", "1000"), workload(revision,
			ownedBy("apps/v1 Deployment shop/big")+`, annotations: {deployment.kubernetes.io/revision: "1#"}`, "big", "hostname: h#"))},
		{name: "chain-of-owners", says: "ReplicaSet", source: each(
			policy, workload(revision, ownedBy("apps/v1 ReplicaSet shop/r>"), "r#", "")+pod("shop/r#-a", "r#", revision, "1000"))},
	}
	for i := range all {
		all[i].from = "1.24"
	}
	return all
}

func dependencyShapes() []shape {
	const pack = `{apiVersion: velero-skew/v1, kind: RulePack, name: chain, groups: [""],
  uses: [{kinds: [ConfigMap], paths: [data.next, data.other], resource: configmaps, namespaced: true}]}`
	empty := each("", "")
	statefulSet := obj("apps/v1 StatefulSet shop/s#", "", "spec: {replicas: 100, serviceName: s, selector: {matchLabels: {app: s#}}, "+
		podTemplate("s#", "")+", volumeClaimTemplates: [{metadata: {name: d}, "+claimSpec("gone")+"}]}")
	for ordinal := range 100 {
		statefulSet += claim(fmt.Sprint("d-s#-", ordinal), "gone")
	}
	return []shape{
		{name: "apps", source: each("", app("shop", "a#", "")), says: "Deployment"},
		{name: "one-cause", target: empty, says: "broken-dependency", source: each(claim("shared", "gone"), deployment(
			"volumes: [{name: s, secret: {secretName: gone}}, {name: c, persistentVolumeClaim: {claimName: shared}}]"))},
		{name: "statefulsets", source: oneIn(100, each("", statefulSet)), target: empty, says: "broken-dependency"},
		{name: "workload-of-many-configmaps", target: empty, says: "missing-object", source: wide(
			workload("apps/v1 Deployment shop/wide", "", "a", "volumes: […]"), "{name: v#, configMap: {name: gone#}}")},
		{name: "ingress-of-many-secrets", says: "must-provide", source: wide(
			obj("networking.k8s.io/v1 Ingress shop/wide", "", "spec: {tls: […], defaultBackend: {service: {name: a, port: {number: 80}}}}"),
			"{hosts: [h#.example.com], secretName: tls#}")},
		{name: "chain-of-uses", rules: pack, target: empty, says: "broken-dependency",
			source: each("", obj("v1 ConfigMap shop/c#", "", "data: {next: c>}"))},
		{name: "chain-of-causes", rules: pack, target: empty, says: "broken-dependency",
			source: each("", obj("v1 ConfigMap shop/c#", "", "data: {next: c>, other: gone#}"))},
		{name: "autoscalers-of-one-workload", says: "two-autoscalers", source: each("", obj("autoscaling/v2 HorizontalPodAutoscaler shop/h#", "",
			"spec: {maxReplicas: 3, scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: one}}"))},
		{name: "crds-of-one-group", says: "CustomResourceDefinition", source: each("", obj(
			"apiextensions.k8s.io/v1 CustomResourceDefinition k#s.example.com", "", `spec: {group: example.com, scope: Namespaced,
  names: {plural: k#s, kind: K#}, versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object}}}]}`))},
	}
}

// targetShapes grow what each object is compared with, too.
func targetShapes() []shape {
	nodes := each("", obj("v1 Node n#", "labels: {kubernetes.io/hostname: n#, kubernetes.io/os: linux}", ""))
	service := func(key string) string {
		return obj("v1 Service "+key, "", "spec: {type: NodePort, ports: [{port: 80, nodePort: 3%}], ipFamilies: [IPv4]}")
	}
	deployments := each("", deployment(""))
	return []shape{
		{name: "webhooks", source: both(oneIn(100, each("", deadWebhook("*"))), deployments), target: each("", ""), says: "admission-down"},
		{name: "webhooks-of-other-kinds", source: both(each("", deadWebhook("k#s")), deployments), target: each("", ""), says: "admission-down"},
		{name: "local-volumes", source: each("", localVolume("local", "old#")), target: nodes, says: "unschedulable"},
		{name: "tolerations", target: nodes, says: "Deployment",
			source: each("", deployment("nodeSelector: {kubernetes.io/os: linux}, tolerations: [{key: t#, operator: Exists}]"))},
		{name: "services", source: each("", service("shop/s#")), target: each("", service("ops/s#")), says: "Service"},
		{name: "classes", source: each("", claim("c#", "gone#")), says: "missing-class",
			target: each("", localVolume("local#", "n#")+obj("storage.k8s.io/v1 StorageClass local#", "", "provisioner: kubernetes.io/no-provisioner"))},
	}
}

func reportShapes() (all []shape) {
	causes := each("", deployment("serviceAccountName: sa#, nodeSelector: {pool: p#}, volumes: [{name: s, secret: {secretName: gone#}}]"))
	for _, output := range []string{"json", "table", "markdown", "html"} {
		all = append(all, shape{name: "many-causes-" + output, output: output, source: causes, target: each(obj("v1 Node a", "", ""), ""), says: "missing-object"})
	}
	dashboard := `data: {f: "` + strings.Repeat(`a line of a dashboard\n`, 10_000) + `"}`
	return append(all,
		shape{name: "large-configmaps", source: oneIn(10, each("", obj("v1 ConfigMap shop/c#", "", dashboard))), says: "ConfigMap"},
		shape{name: "ingress-of-many-hosts", from: "1.21", output: "html", says: "pathType", source: wide(
			obj("networking.k8s.io/v1beta1 Ingress shop/wide", "", "spec: {rules: […]}"),
			"{host: h#.example.com, http: {paths: [{path: /, backend: {serviceName: s#, servicePort: 80}}]}}")})
}

func verifyShapes() []shape {
	unready := each("", deployment("")+obj("v1 Pod shop/a#-a", "labels: {app: a#}",
		"spec: {"+container+"}, status: {phase: Pending, message: it is stuck}"))
	class := obj("storage.k8s.io/v1 StorageClass late#", "", "provisioner: example.com/disk, volumeBindingMode: WaitForFirstConsumer")
	claims := each("", claim("c#", "gone#"))
	return []shape{
		{name: "verify-unready-deployments", verify: true, source: each("", deployment("")), target: unready, says: "it is stuck"},
		{name: "verify-unbound-claims", verify: true, source: claims, target: both(claims, each("", class)), says: "not-ready"},
	}
}
