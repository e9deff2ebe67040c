package cluster

import "testing"

func TestGroupsAreKinByTheirOwner(t *testing.T) {
	for _, c := range []struct {
		a, b string
		want GroupSimilarity
	}{
		{"keda.k8s.io", "keda.sh", DomainChanged},
		{"certmanager.k8s.io", "cert-manager.io", DomainChanged},
		{"gateway.networking.x-k8s.io", "gateway.networking.k8s.io", DomainChanged},
		{"autoscaling.k8s.io", "autoscaling.x-k8s.io", Moved},
		{"traefik.containo.us", "traefik.io", Moved},
		{"security.antrea.tanzu.vmware.com", "crd.antrea.io", Moved},
		{"contour.heptio.com", "projectcontour.io", Moved},
		{"integreatly.org", "grafana.integreatly.org", Moved},
		{"helm.fluxcd.io", "helm.toolkit.fluxcd.io", Moved},
		{"eventing.knative.dev", "messaging.knative.dev", Siblings},
		{"s3.aws.upbound.io", "storage.gcp.upbound.io", Siblings},
		{"crd.antrea.io", "crd.projectcalico.org", Unrelated},
		{"networking.istio.io", "gateway.networking.k8s.io", Unrelated},
		{"cluster.x-k8s.io", "cluster.karmada.io", Unrelated},
		{"shop.co.uk", "bank.co.uk", Unrelated},
		{"alice.github.io", "bob.github.io", Unrelated},
		{"", "apps", Unrelated},
	} {
		if got, back := SimilarityOf(c.a, c.b), SimilarityOf(c.b, c.a); got != c.want || back != c.want {
			t.Errorf("%s and %s: got %d and %d, want %d", c.a, c.b, got, back, c.want)
		}
	}
}
