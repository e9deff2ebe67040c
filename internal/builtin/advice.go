package builtin

import (
	"fmt"

	"k8s.io/apimachinery/pkg/runtime/schema"
)

// advise registers the way out for kinds that some targets have in no version.
func (r registry) advise(advice string, kinds ...string) {
	for _, kind := range kinds {
		r.Describe(schema.ParseGroupKind(kind)).Advice = advice
	}
}

func (r registry) withdrawnKinds() {
	r.advise("PodSecurityPolicy was removed in Kubernetes 1.25. Pod Security Admission replaces it: label each namespace with pod-security.kubernetes.io/enforce, or use a policy engine",
		"PodSecurityPolicy.policy", "PodSecurityPolicy.extensions")
	r.advise("PodPreset was removed in Kubernetes 1.20. Put its settings in the pod templates, or add them with a mutating admission webhook or policy",
		"PodPreset.settings.k8s.io")
	r.advise("AuditSink was removed in Kubernetes 1.19. The API server's audit webhook replaces it: see --audit-webhook-config-file",
		"AuditSink.auditregistration.k8s.io")
	r.advise("ClusterCIDR was removed in Kubernetes 1.29. The network plugin's own address management replaces it",
		"ClusterCIDR.networking.k8s.io")
	r.advise("Dynamic resource allocation was redesigned in Kubernetes 1.31. DeviceClass, and the requests in a ResourceClaim, replace this kind: install a current driver and write them anew",
		"ResourceClass.resource.k8s.io", "ResourceClassParameters.resource.k8s.io", "ResourceClaimParameters.resource.k8s.io")
	r.advise("This kind held the scheduler's passing state in the first design of dynamic resource allocation, and nothing needs to replace it: leave it out",
		"PodScheduling.resource.k8s.io", "PodSchedulingContext.resource.k8s.io")
}

func (r registry) recentKinds() {
	servedFrom := func(minor int, otherwise string, kinds ...string) {
		r.advise(fmt.Sprintf("Kubernetes serves this kind by default from 1.%d on. Use a newer target, or %s", minor, otherwise), kinds...)
	}
	const leaveOut = "leave it out"
	servedFrom(17, "use an Endpoints object", "EndpointSlice.discovery.k8s.io")
	servedFrom(18, "name the class in each Ingress's annotation "+classAnnotation, "IngressClass.networking.k8s.io")
	servedFrom(20, "limit requests with the API server's --max-requests-inflight", "FlowSchema."+flowGroup, "PriorityLevelConfiguration."+flowGroup)
	servedFrom(21, "leave it out: the CSI driver publishes it again where it can", "CSIStorageCapacity.storage.k8s.io")
	servedFrom(30, "enforce the policy with a validating admission webhook",
		"ValidatingAdmissionPolicy."+admissionGroup, "ValidatingAdmissionPolicyBinding."+admissionGroup)
	servedFrom(33, "set the range with the API server's --service-cluster-ip-range", "ServiceCIDR.networking.k8s.io")
	servedFrom(33, "leave it out: the API server keeps its own record of Service addresses", "IPAddress.networking.k8s.io")
	servedFrom(34, "put the parameters in a StorageClass", "VolumeAttributesClass.storage.k8s.io")
	servedFrom(34, "ask for devices through a device plugin. Objects from before 1.31 follow another design, and must be written anew",
		"DeviceClass.resource.k8s.io", "ResourceClaim.resource.k8s.io", "ResourceClaimTemplate.resource.k8s.io")
	servedFrom(34, "leave it out: the driver publishes it again where it can", "ResourceSlice.resource.k8s.io")
	servedFrom(36, "make the change with a mutating admission webhook",
		"MutatingAdmissionPolicy."+admissionGroup, "MutatingAdmissionPolicyBinding."+admissionGroup)
	servedFrom(37, "keep the certificates in a ConfigMap", "ClusterTrustBundle.certificates.k8s.io")
	servedFrom(37, leaveOut, "DeviceTaintRule.resource.k8s.io", "PodCertificateRequest.certificates.k8s.io", "StorageVersionMigration.storagemigration.k8s.io")

	r.advise("This kind is not stable yet, and is off by default. Turn on its API version and feature gate on a target that has them, or "+leaveOut,
		"CompositePodGroup.scheduling.k8s.io", "Eviction.lifecycle.k8s.io", "EvictionRequest.lifecycle.k8s.io", "LeaseCandidate.coordination.k8s.io",
		"PodGroup.scheduling.k8s.io", "ResourcePoolStatusRequest.resource.k8s.io", "StorageVersion.internal.apiserver.k8s.io", "Workload.scheduling.k8s.io")
}
