package object

import (
	"path"
	"slices"
	"strings"
)

// ownObjects describes objects that a cluster makes for itself.
type ownObjects struct {
	// keys are patterns for Ref.Key, divided by spaces. None means any object.
	keys string
	// when, if set, must be true too.
	when func(Map) bool
}

const (
	anyObject = ""
	// The accounts of kube-controller-manager's controllers.
	controllerAccounts = `attachdetach-controller bootstrap-signer certificate-controller cloud-provider clusterrole-aggregation-controller
		cronjob-controller daemon-set-controller deployment-controller device-taint-eviction-controller disruption-controller
		endpoint-controller endpointslice-controller endpointslicemirroring-controller ephemeral-volume-controller expand-controller
		generic-garbage-collector horizontal-pod-autoscaler job-controller legacy-service-account-token-cleaner namespace-controller
		node-controller persistent-volume-binder pod-garbage-collector podcertificaterequestcleaner pv-protection-controller
		pvc-protection-controller replicaset-controller replication-controller resource-claim-controller resourcequota-controller
		root-ca-cert-publisher route-controller selinux-warning-controller service-account-controller service-cidrs-controller
		service-controller statefulset-controller storage-version-migrator-controller token-cleaner ttl-after-finished-controller
		ttl-controller validatingadmissionpolicy-status-controller volumeattributesclass-protection-controller`
	installersRoles = `kubeadm:* */kubeadm:* system:coredns kube-system/kube-proxy`
)

// clustersOwn lists, by resource, what the API server, the controller manager, the
// kubelets and kubeadm make.
var clustersOwn = func() map[string][]ownObjects {
	defaultRBAC := []ownObjects{{anyObject, labelled("kubernetes.io/bootstrapping", "rbac-defaults")}, {keys: installersRoles}}
	addOns := []ownObjects{{"kube-system/*", labelled("k8s-app", "kube-proxy", "kube-dns")}}
	all := []ownObjects{{}}
	return map[string][]ownObjects{
		"clusterroles.rbac.authorization.k8s.io":        defaultRBAC,
		"clusterrolebindings.rbac.authorization.k8s.io": defaultRBAC,
		"roles.rbac.authorization.k8s.io":               defaultRBAC,
		"rolebindings.rbac.authorization.k8s.io":        defaultRBAC,

		"flowschemas.flowcontrol.apiserver.k8s.io": {{`catch-all endpoint-controller exempt global-default kube-controller-manager kube-scheduler
			kube-system-service-accounts probes service-accounts system-leader-election system-node-high system-nodes workload-leader-election`, maintained}},
		"prioritylevelconfigurations.flowcontrol.apiserver.k8s.io": {{"catch-all exempt global-default leader-election node-high system workload-high workload-low", maintained}},

		"apiservices.apiregistration.k8s.io": {{anyObject, labelled("kube-aggregator.kubernetes.io/automanaged", "true", "onstart")}},
		"priorityclasses.scheduling.k8s.io":  {{keys: "system-*"}},
		"namespaces":                         {{"default kube-system kube-public kube-node-lease", unmarked}},
		"serviceaccounts": {{"*/default", plainAccount},
			{keys: "kube-system/" + strings.Join(strings.Fields(controllerAccounts+" coredns kube-proxy"), " kube-system/")}},
		"secrets": {{"*/*-token-?????", generatedToken}, {keys: "kube-system/bootstrap-token-*"}},
		"configmaps": {{keys: `*/kube-root-ca.crt kube-public/cluster-info kube-system/extension-apiserver-authentication
			kube-system/kube-apiserver-legacy-service-account-token-tracking kube-system/kube-proxy kube-system/kubeadm-config kube-system/kubelet-config*`}},

		"services":                        append([]ownObjects{{keys: "default/kubernetes"}}, addOns...),
		"endpoints":                       append([]ownObjects{{keys: "default/kubernetes kube-system/kube-controller-manager kube-system/kube-scheduler"}}, addOns...),
		"endpointslices.discovery.k8s.io": append([]ownObjects{{keys: "default/kubernetes"}}, addOns...),
		"servicecidrs.networking.k8s.io":  {{keys: "kubernetes"}},
		"ipaddresses.networking.k8s.io":   {{anyObject, labelled("ipaddress.kubernetes.io/managed-by", "ipallocator.k8s.io")}},

		"daemonsets.apps": addOns, "deployments.apps": addOns, "replicasets.apps": addOns, "controllerrevisions.apps": addOns,
		"pods": append([]ownObjects{{"kube-system/*", labelled("tier", "control-plane")}}, addOns...),

		"nodes": all, "csinodes.storage.k8s.io": all, "volumeattachments.storage.k8s.io": all, "csistoragecapacities.storage.k8s.io": all,
		"resourceslices.resource.k8s.io": all, "leases.coordination.k8s.io": all, "leasecandidates.coordination.k8s.io": all,
		"events": all, "events.events.k8s.io": all, "storageversions.internal.apiserver.k8s.io": all,

		"certificatesigningrequests.certificates.k8s.io": {{keys: "csr-????? node-csr-*"}},
	}
}()

// System reports whether an object belongs to the cluster itself: every cluster makes its
// own, and nobody means to carry it to another. One that a user has made their own, such
// as a default account with a pull secret, does not.
func System(ref Ref, obj Map) bool {
	return slices.ContainsFunc(clustersOwn[ref.Resource.String()], func(own ownObjects) bool {
		// Nearly all objects are in a namespace that no pattern names.
		elsewhere := ref.Namespace != "" && own.keys != anyObject && !strings.Contains(own.keys, "*/") && !strings.Contains(own.keys, ref.Namespace+"/")
		return !elsewhere && own.names(ref.Key()) && (own.when == nil || own.when(obj))
	})
}

func (o ownObjects) names(key string) bool {
	for pattern := range strings.FieldsSeq(o.keys) {
		if matched, _ := path.Match(pattern, key); matched {
			return true
		}
	}
	return o.keys == anyObject
}

func labelled(key string, values ...string) func(Map) bool {
	return func(obj Map) bool { return slices.Contains(values, String(obj, "metadata", "labels", key)) }
}

// maintained is false once a user has told the API server to leave their changes alone.
func maintained(obj Map) bool {
	return String(obj, "metadata", "annotations", "apf.kubernetes.io/autoupdate-spec") != "false"
}

// unmarked reports whether an object has no labels or annotations but a server's and Velero's.
func unmarked(obj Map) bool {
	for key := range Child(obj, "metadata", "labels") {
		if key != "kubernetes.io/metadata.name" && !strings.HasPrefix(key, "velero.io/") {
			return false
		}
	}
	return len(Child(obj, "metadata", "annotations")) == 0
}

func plainAccount(obj Map) bool {
	return unmarked(obj) && obj["imagePullSecrets"] == nil && obj["automountServiceAccountToken"] == nil
}

// generatedToken tells the tokens that clusters before 1.24 made for every account.
func generatedToken(obj Map) bool {
	prefix := String(obj, "metadata", "annotations", "kubernetes.io/service-account.name") + "-token-"
	suffix, ok := strings.CutPrefix(Name(obj), prefix)
	// A generated name has no vowels.
	return ok && obj["type"] == "kubernetes.io/service-account-token" && !strings.ContainsAny(suffix, "aeiouy")
}
