package builtin

import (
	"github.com/velero-skew/velero-skew/internal/builtin/releases"
	"github.com/velero-skew/velero-skew/internal/catalog"
	"github.com/velero-skew/velero-skew/internal/object"
	"github.com/velero-skew/velero-skew/internal/object/pattern"
)

func (r registry) networkPolicies() {
	r.alike("NetworkPolicy", extensions, networkingV1)
	r.leftExtensions("NetworkPolicy", "networkpolicies", "networking.k8s.io")
	r.check("From 1.18, an `except` that is as wide as its `cidr` fails.", checkExceptions, "NetworkPolicy.networking.k8s.io")
}

var ipBlocks = pattern.MustParse("spec.*[].*[].ipBlock")

// checkExceptions repairs nothing: such a peer matches no address, and a rule that
// loses its last peer matches all.
func checkExceptions(obj object.Map, c *catalog.Context) error {
	for _, at := range ipBlocks.Find(obj, nil) {
		value, _ := at.Lookup(obj)
		block, _ := value.(object.Map)
		for i, except := range object.List(block, "except") {
			text, _ := except.(string)
			inner, innerOK := releases.ParseLegacyCIDR(text)
			outer, outerOK := releases.ParseLegacyCIDR(object.String(block, "cidr"))
			if innerOK && outerOK && inner.Bits() <= outer.Bits() && since(c, 18) {
				return catalog.ErrorAt(at.Key("except").Index(i), "it is as wide as the cidr, which the target rejects",
					"Narrow it, or remove the peer and a rule that has no other")
			}
		}
	}
	return nil
}
