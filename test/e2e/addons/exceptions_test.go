package addons

import (
	"maps"
	"path"
)

// exceptions lists, by kind and name, the examples that do not arrive whole on a
// release: "skip:" or "fail:" with a part of the reason, or "lose:" with the paths.
func exceptions(release string) map[string]string {
	const (
		idle      = "spec.rules[0].sessionPersistence.idleTimeout"
		zooKeeper = "fail: Migrate it to KRaft"
		session   = "lose: spec.rules[0].sessionPersistence"
		onlyExp   = "fail: Only the experimental channel"
		oneRule   = "fail: this version takes one rule"
		ipam      = "skip: addresses of the source's nodes"
		piped     = "fail: removed PipelineResources"
		// These examples' references name another namespace than their object's.
		ofCluster = "lose: spec.infrastructureRef.namespace spec.controlPlaneRef.namespace"
		ofPlane   = "lose: spec.machineTemplate.infrastructureRef.namespace"
		ofWorkers = "lose: spec.template.spec.infrastructureRef.namespace spec.template.spec.bootstrap.configRef.namespace"
		typhaPod  = "spec.typhaDeployment.spec.template.spec."
	)
	byName := map[string]map[string]string{
		"gateway-api": {
			"HTTPRoute duplicate-remove-no-port":    "fail: Must have port for Service reference",
			"HTTPRoute empty-rules":                 "fail: a route without rules",
			"HTTPRoute cors-loose":                  "fail: origins with no path",
			"TCPRoute tcp-no-backends":              "fail: spec.rules[0].backendRefs",
			"BackendTLSPolicy btls-other-namespace": "fail: only a Service of its own namespace",
			"Gateway infra-loose-label":             "lose: spec.infrastructure.labels.owner",
			"Gateway https-passthrough":             "fail: must be Terminate",
			"Gateway tls-listener-no-tls":           "fail: tls mode must be set",
			"Gateway mtls-shared-port":              "fail: stop asking for client certificates",
			"XListenerSet extra-listeners-mtls":     "fail: stop asking for client certificates",
		},
		"gateway-api/v1.6.1-standard": {
			"HTTPRoute same-parent-two-ports":      "fail: sectionName must be",
			"HTTPRoute external-auth":              "fail: no ExternalAuth filter",
			"HTTPRoute retry-duplicate-codes":      "lose: spec.rules[0].retry",
			"HTTPRoute http-session-cookie":        session,
			"GRPCRoute grpc-session-cookie":        session,
			"HTTPRoute default-gateway-session":    session + " spec.useDefaultGateways",
			"Gateway default-gateway":              "lose: spec.defaultScope",
			"TCPRoute tcp-two-rules":               oneRule,
			"UDPRoute udp-two-rules":               oneRule,
			"TLSRoute tls-no-hostnames-two-rules":  oneRule,
			"TLSRoute tls-ip-hostname":             "fail: cannot contain an IP",
			"BackendLBPolicy lb-cookie":            onlyExp,
			"BackendLBPolicy lb-header":            onlyExp,
			"BackendLBPolicy lb-bare-cookie":       onlyExp,
			"BackendLBPolicy lb-header-no-name":    onlyExp,
			"XBackendTrafficPolicy traffic-policy": onlyExp,
		},
		"gateway-api/v1.6.1-experimental": {
			"HTTPRoute header-value-spaces":        "fail: responseHeaderModifier.set[0].value",
			"HTTPRoute http-session-cookie":        "lose: " + idle,
			"GRPCRoute grpc-session-cookie":        "lose: " + idle,
			"BackendLBPolicy lb-cookie":            "lose: spec.sessionPersistence.idleTimeout",
			"XBackendTrafficPolicy traffic-policy": "lose: spec.sessionPersistence.idleTimeout",
		},
		"antrea": {
			"Tier securityops":                       "skip: static Tiers",
			"AntreaAgentInfo node-1":                 "skip: a running process",
			"AntreaControllerInfo antrea-controller": "skip: a running process",
			"IPPool pool-two-subnets":                "fail: one pool for each subnet",
			"IPPool pool-prefix-128":                 "fail: spec.subnetInfo.prefixLength",
			"Traceflow tf-out-of-bounds":             "fail: spec.timeout",
		},
		"calico": {
			"Profile kns.demo":                      "skip: computes Profiles",
			"Profile ksa.demo.default":              "skip: computes Profiles",
			"ClusterInformation default":            "skip: describes the source cluster",
			"BlockAffinity worker-1-10-48-7-0-30":   ipam,
			"IPAMBlock 10-48-7-0-30":                ipam,
			"IPAMHandle vxlan-tunnel-addr-worker-1": ipam,
			"HostEndpoint worker-1-auto-hep":        "skip: one for each node",
		},
		"tigera-operator/v1.27.16": {
			"Installation default": "lose: " + typhaPod + "affinity.podAntiAffinity " + typhaPod + "tolerations spec.calicoNodeDaemonSet spec.calicoWindowsUpgradeDaemonSet",
		},
		"karpenter": {
			"NodeClaim never-expires-x7k2p": "skip: would launch a new one",
			"NodePool with-kubelet":         "lose: spec.template.spec.kubelet", // Each example is converted without the others.
			"EC2NodeClass ubuntu":           "fail: no longer finds Ubuntu's AMIs",
			"AWSNodeTemplate ubuntu":        "fail: no longer finds Ubuntu's AMIs",
		},
		"strimzi": {
			"KafkaMirrorMaker my-mirror-maker":      "fail: Write a KafkaMirrorMaker2",
			"KafkaMirrorMaker2 my-mm2-cluster":      "lose: spec.mirrors[0].heartbeatConnector",
			"Kafka kafka":                           zooKeeper,
			"Kafka kafka-2":                         zooKeeper,
			"Kafka kafka-cruise-control":            zooKeeper,
			"Kafka kafka-cruise-control-metrics":    zooKeeper,
			"Kafka kafka-cruise-control-with-goals": zooKeeper,
			"Kafka kafka-ephemeral":                 zooKeeper,
			"Kafka kafka-ephemeral-single":          zooKeeper,
			"Kafka kafka-jbod":                      zooKeeper,
			"Kafka kafka-persistent":                zooKeeper,
			"Kafka kafka-persistent-single":         zooKeeper,
			"Kafka my-cluster":                      zooKeeper,

			"Kafka kafka-ephemeral-oauth-single-keycloak-authz-metric": zooKeeper,
		},
		"cert-manager": {"Issuer venafi-no-backend": "fail: exactly one of tpp, cloud, or ngts"},
		"traefik":      {"Middleware ssl-headers": "fail: plain HTTP would be served"},
		"external-secrets": {
			"ExternalSecret full-external-secret": "fail: must be a string", // No release takes its annotation.
			"ExternalSecret slash-in-key":         "fail: Rename the key",
			"SecretStore alibaba":                 "fail: removed this provider",
			"SecretStore device42":                "fail: removed this provider",
			"SecretStore pulumi":                  "fail: needs project",
			"SecretStore kubernetes-empty-token":  "fail: bearerToken",
		},
		"tekton": {
			"ClusterTask cluster-task-pipeline-4-v1alpha1":                       "fail: removed ClusterTasks",
			"ClusterTask clustertask-with-optional-resources-v1alpha1":           "fail: removed ClusterTasks",
			"ClusterTask clustertask-with-optional-resources-v1beta1":            "fail: removed ClusterTasks",
			"Condition always-true-sample-condition":                             "fail: removed Conditions",
			"Condition check-image-pipeline-resource":                            "fail: removed Conditions",
			"Condition is-equal":                                                 "fail: removed Conditions",
			"Condition verify-no-file-exists-without-resource":                   "fail: removed Conditions",
			"Pipeline condition-pipeline":                                        "fail: removed Conditions",
			"PipelineResource pipeline-git-repo":                                 piped,
			"PipelineResource skaffold-image-leeroy-app":                         piped,
			"PipelineRun demo-conditional-pr-without-condition-resource":         piped,
			"PipelineRun demo-pipeline-to-build-an-image-without-image-resource": piped,
			"PipelineRun demo-pipelinerun-with-resourcespec":                     piped,
			"Pipeline conditional-pipeline":                                      piped,
			"Pipeline demo-pipeline-to-build-an-image":                           piped,
			"Pipeline output-pipeline":                                           piped,
			"Pipeline pipeline-to-list-files":                                    piped,
			"TaskRun build-push-kaniko":                                          piped,
			"TaskRun demo-optional-inputs-resources-with-resources":              piped,
			"TaskRun gcs-resource":                                               piped,
			"TaskRun git-ssh-creds":                                              piped,
			"TaskRun pullrequest":                                                piped,
			"TaskRun multiple-build-push-kaniko-run":                             piped,
			"TaskRun pr-test-copy-prjson-from-input-to-output":                   piped,
			"Task build-push-kaniko":                                             piped,
			"Task check-stuff-file-exists":                                       piped,
			"Task create-file":                                                   piped,
			"Task demo-deploy-kubectl":                                           piped,
			"Task send-cloud-event-task":                                         piped,
			"Task task-check-optional-resources":                                 piped,
			"Task unit-tests":                                                    piped,
		},
		"cluster-api": {
			"Cluster my-cluster":                 ofCluster,
			"Cluster my-cluster-2":               ofCluster,
			"Cluster my-cluster-3":               ofCluster,
			"KubeadmControlPlane controlplane":   ofPlane,
			"KubeadmControlPlane controlplane-2": ofPlane,
			"KubeadmControlPlane controlplane-3": ofPlane,
			"MachineDeployment worker-md-0":      ofWorkers,
			"MachinePool worker-mp-0":            ofWorkers,
			"Machine controlplane-0":             "lose: spec.infrastructureRef.namespace spec.bootstrap.configRef.namespace",
		},
		"flux": {
			"GitRepository verify-without-secret": "fail: needs secretRef",
			"HelmRepository s3-url":               "fail: use a Bucket source",
			"Kustomization patch-without-body":    "lose: spec.patches[0]",
		},
		"flux/v2.9": {
			"HelmRelease no-source-kind-v2beta1": "fail: needs its kind",
			"HelmRelease no-source-kind-v2beta2": "fail: needs its kind",
			"HelmChart verify-from-git":          "fail: used unverified",
		},
	}
	all := map[string]string{}
	maps.Copy(all, byName[path.Dir(release)])
	maps.Copy(all, byName[release])
	return all
}
