package releases

import (
	"crypto/x509"
	"encoding/base64"
	"path"
	"slices"
	"strconv"
	"strings"

	"k8s.io/client-go/util/cert"

	"github.com/velero-skew/velero-skew/internal/finding"
	"github.com/velero-skew/velero-skew/internal/object"
)

// ignoredByNewer is what a newer target accepts, and then ignores or takes to mean something else.
func ignoredByNewer() []change {
	unready := list(annotationAt("service.alpha.kubernetes.io/tolerate-unready-endpoints"))
	return []change{{
		row: "A16", code: finding.UnreadyEndpoints, since: 24, kinds: list("Service"), paths: unready,
		when:    func(s *site) bool { return toleratesUnready(s) && isHeadless(s) },
		message: "the target ignores this annotation, so peers that find each other by DNS before they are ready may never start",
		fix:     "Set spec.publishNotReadyAddresses to true",
		repair: func(s *site) bool {
			object.Ensure(s.root, "spec")["publishNotReadyAddresses"] = true
			return true
		},
		repaired: "spec.publishNotReadyAddresses is set on this headless Service, because the target ignores the annotation",
	}, {
		// From 1.19 on, kube-proxy reads EndpointSlices, which never heeded the annotation.
		row: "A16", code: finding.UnreadyEndpoints, since: 19, kinds: list("Service"), paths: unready,
		when:    func(s *site) bool { return s.c.SourceMinor > 0 && toleratesUnready(s) && !isHeadless(s) },
		message: "the source sent traffic for the cluster IP to pods that were not ready, and the target does not",
		fix:     "Set spec.publishNotReadyAddresses to true, if such pods are to get traffic",
	}, {
		row: "A18", code: finding.DockerOnNode, since: 24, paths: list("spec.volumes[].hostPath.path"),
		when: within("/var/run/docker.sock", "/run/docker.sock", "/var/run/dockershim.sock", "/run/dockershim.sock",
			"/var/run/docker", "/run/docker", "/var/lib/docker", "/var/lib/dockershim", "/etc/docker"),
		message: "the kubelet no longer runs pods through Docker, so this path may be missing, or show no pods",
		fix:     "Use the socket of the nodes' container runtime, or /var/log/pods for logs",
	}, {
		row: "A19", code: finding.ExecProbeTimeout, since: 20, paths: probes("exec"),
		when: func(s *site) bool {
			seconds, _ := s.up(1)["timeoutSeconds"].(int64)
			return s.c.SourceMinor > 0 && seconds <= 1
		},
		message: "the source ignored an exec probe's timeout, and the target fails the probe after the default of one second",
		fix:     "Set timeoutSeconds to what the command needs",
	}, {
		row: "A20", code: finding.PodPreset, since: 20, kinds: list("Pod"), paths: list("metadata.annotations.*"),
		when:    func(s *site) bool { return strings.HasPrefix(s.key(), "podpreset.admission.kubernetes.io/podpreset-") },
		message: "PodPreset is gone, so the pod that replaces this one lacks what the preset added",
		fix:     "Put the preset's settings in the pod template",
	}, {
		row: "A25", code: finding.ExecNeedsCreate, since: 35, paths: list("rules[].resources[]"),
		kinds: list("Role.rbac.authorization.k8s.io", "ClusterRole.rbac.authorization.k8s.io"),
		when: func(s *site) bool {
			grants := func(verb string) func(object.Map) bool {
				return func(rule object.Map) bool {
					return names(rule["apiGroups"], "", "*") && names(rule["resources"], s.text(), "*") && names(rule["verbs"], verb, "*")
				}
			}
			return is("pods/exec", "pods/attach", "pods/portforward")(s) && grants("get")(s.up(2)) && !object.Any(s.root["rules"], grants("create"))
		},
		message: "get alone no longer lets a WebSocket client exec, attach or forward ports",
		fix:     "Add the verb create, if the role is meant to allow that",
	}, {
		row: "A29", code: finding.SELinuxMount, since: 37,
		paths: append(inContainers("securityContext.seLinuxOptions.level"), "spec.securityContext.seLinuxOptions.level"),
		when: func(s *site) bool {
			return isSet(s) && s.spec("securityContext", "seLinuxChangePolicy") == nil && object.Any(s.spec("volumes"), func(volume object.Map) bool {
				return volume["persistentVolumeClaim"] != nil || volume["iscsi"] != nil || volume["fc"] != nil
			})
		},
		message: "the target may mount a volume under this label alone, and a pod with another label that shares it then never starts",
		fix:     "Set securityContext.seLinuxChangePolicy to Recursive",
		repair: func(s *site) bool {
			object.Ensure(s.root, "spec", "securityContext")["seLinuxChangePolicy"] = "Recursive"
			return true
		},
		repaired: "seLinuxChangePolicy is set to Recursive, so that volumes are labelled as on the source",
	}, {
		row: "A30", code: finding.WebhookCertificate, since: 31, effect: broken,
		kinds: list("CustomResourceDefinition.apiextensions.k8s.io"), paths: list("spec.conversion.webhook.clientConfig.caBundle"),
		when: func(s *site) bool {
			for key := range s.annotations() {
				if strings.Contains(key, "inject-ca") {
					s.effect = doubtful // An injector will replace it, once it runs.
				}
			}
			return isSet(s) && certificates(s) == nil
		},
		message: "it holds no certificate, and the target does not serve such a CRD",
		fix:     "Put the webhook's CA certificate there, or leave it out",
	}, {
		row: "A31", code: finding.WebhookCertificate, since: 19, kinds: webhookKinds(), paths: list("webhooks[].clientConfig.caBundle"),
		when: func(s *site) bool {
			return slices.ContainsFunc(certificates(s), func(c *x509.Certificate) bool {
				return strings.HasSuffix(c.Subject.CommonName, ".svc") && len(c.DNSNames)+len(c.IPAddresses) == 0
			})
		},
		message: "it holds a server's certificate with only a common name, and the target's calls to such a webhook fail",
		fix:     "Issue the certificate again, with the Service's name among its alternative names",
	}, {
		row: "A31", code: finding.WebhookCertificate, since: 24, kinds: webhookKinds(), paths: list("webhooks[].clientConfig.caBundle"),
		when: func(s *site) bool {
			all := certificates(s)
			return all != nil && !slices.ContainsFunc(all, func(c *x509.Certificate) bool { return !strings.Contains(c.SignatureAlgorithm.String(), "SHA1") })
		},
		message: "it is signed with SHA-1. If the webhook's own certificate is too, the target's calls to it fail",
		fix:     "Issue the certificates again",
	}, {
		row: "A32", code: finding.WebhookNotCalled, since: 37, kinds: webhookKinds(), paths: list("webhooks[].rules[].resources[]"),
		when: func(s *site) bool {
			return is("tokenreviews", "selfsubjectreviews", "subjectaccessreviews", "localsubjectaccessreviews", "selfsubjectaccessreviews", "selfsubjectrulesreviews")(s) &&
				names(s.up(2)["apiGroups"], "authentication.k8s.io", "authorization.k8s.io", "*")
		},
		message: "the target calls no webhook for reviews",
		fix:     "Enforce it in the authenticator or the authorizer",
	}, {
		row: "A33", code: finding.ValueLost, since: 22, kinds: list("Service"), paths: list("spec.topologyKeys"), when: isSet, effect: lost,
		message: "the target has no such field, so traffic goes to all endpoints",
		fix:     "Use internalTrafficPolicy or trafficDistribution",
	}, {
		row: "A34", code: finding.CgroupVersion, since: 35, paths: list("spec.volumes[].hostPath.path"),
		when: func(s *site) bool {
			rest, inside := strings.CutPrefix(path.Clean(s.text()), "/sys/fs/cgroup/")
			controller, _, _ := strings.Cut(strings.ReplaceAll(rest, ",", "/"), "/")
			return inside && slices.Contains(strings.Fields("blkio cpu cpuacct cpuset devices freezer hugetlb memory net_cls net_prio perf_event pids rdma systemd"), controller)
		},
		message: "the target's nodes have cgroup v2, which has no such folder",
		fix:     "Use a release of the image that reads cgroup v2",
	}}
}

// toleratesUnready holds where the annotation alone put pods that were not ready into Endpoints.
func toleratesUnready(s *site) bool {
	tolerates, err := strconv.ParseBool(s.text())
	return err == nil && tolerates && s.spec("publishNotReadyAddresses") != true && !object.Empty(s.spec("selector"))
}

func isHeadless(s *site) bool {
	return s.spec("clusterIP") == "None" || names(s.spec("clusterIPs"), "None")
}

// within holds for a path that is one of some, or lies below it.
func within(folders ...string) func(*site) bool {
	return func(s *site) bool {
		clean := path.Clean(s.text())
		return slices.ContainsFunc(folders, func(folder string) bool { return clean == folder || strings.HasPrefix(clean, folder+"/") })
	}
}

// certificates returns those of a caBundle, or nil if it is not sound.
func certificates(s *site) []*x509.Certificate {
	bundle, _ := base64.StdEncoding.DecodeString(s.text())
	if all, err := cert.ParseCertsPEM(bundle); err == nil {
		return all
	}
	return nil
}
