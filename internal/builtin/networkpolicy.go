package builtin

import (
	"fmt"
	"iter"

	"github.com/velero-skew/velero-skew/internal/builtin/releases"
	"github.com/velero-skew/velero-skew/internal/catalog"
	"github.com/velero-skew/velero-skew/internal/object"
)

func (r registry) networkPolicies() {
	r.alike("NetworkPolicy", extensions, networkingV1)
	r.leftExtensions("NetworkPolicy", "networkpolicies", "networking.k8s.io")
	r.protects("NetworkPolicy.extensions", "NetworkPolicy.networking.k8s.io")
	r.check("From 1.18, an `except` that is as wide as its `cidr` fails.", checkExceptions, "NetworkPolicy.networking.k8s.io")
}

// peerPlace is the place of one peer of one rule.
type peerPlace struct {
	rules, peers string
	rule, peer   int
}

func (p peerPlace) String() string {
	return fmt.Sprintf("spec.%s[%d].%s[%d]", p.rules, p.rule, p.peers, p.peer)
}

func peers(policy object.Map) iter.Seq2[peerPlace, object.Map] {
	return func(yield func(peerPlace, object.Map) bool) {
		for _, at := range [...]peerPlace{{rules: "ingress", peers: "from"}, {rules: "egress", peers: "to"}} {
			for i, rule := range object.Maps(object.Get(policy, "spec", at.rules)) {
				for j, peer := range object.Maps(rule[at.peers]) {
					at.rule, at.peer = i, j
					if !yield(at, peer) {
						return
					}
				}
			}
		}
	}
}

// checkExceptions repairs nothing: such a peer matches no address, and a rule that
// loses its last peer matches all.
func checkExceptions(obj object.Map, c *catalog.Context) error {
	for at, peer := range peers(obj) {
		for i, except := range object.List(peer, "ipBlock", "except") {
			text, _ := except.(string)
			inner, innerOK := releases.ParseLegacyCIDR(text)
			outer, outerOK := releases.ParseLegacyCIDR(object.String(peer, "ipBlock", "cidr"))
			if innerOK && outerOK && inner.Bits() <= outer.Bits() && since(c, 18) {
				return fmt.Errorf("%s.ipBlock.except[%d]: it is as wide as the cidr, which the target rejects: narrow it, or remove the peer and a rule that has no other", at, i)
			}
		}
	}
	return nil
}
