package releases

import (
	"slices"

	"k8s.io/apimachinery/pkg/runtime/schema"
	netutils "k8s.io/utils/net"

	"github.com/velero-skew/velero-skew/internal/catalog"
	"github.com/velero-skew/velero-skew/internal/cluster"
	"github.com/velero-skew/velero-skew/internal/finding"
	"github.com/velero-skew/velero-skew/internal/object"
)

// ipFamilies are about the families of a Service, which a server fills in from its own ranges.
func ipFamilies() []change {
	service := list("Service")
	return []change{{
		row: "A33", code: finding.IPFamily, since: 21, kinds: service, paths: list("spec.ipFamily"), effect: lost,
		when:    func(s *site) bool { return isSet(s) && s.spec("ipFamilies") == nil },
		message: "the target has no such field, so the Service gets the cluster's first family", fix: "Name the family in spec.ipFamilies",
		repair: func(s *site) bool {
			// Without the field the Service arrives, and with a family that the target lacks it does not.
			if supportOf(s.c, s.text()) != present {
				return false
			}
			s.up(1)["ipFamilies"] = []any{s.value}
			return remove(s)
		},
		repaired: "moved to spec.ipFamilies",
	}, {
		row: "C5", code: finding.IPFamily, since: 21, sources: anySource, kinds: service, paths: list("spec.ipFamilies"), effect: rejected,
		when:     func(s *site) bool { return lacksOneOf(s, object.List(s.root, "spec", "ipFamilies")...) },
		message:  "the target rejects an IP family that it has no range for",
		fix:      "Leave out spec.ipFamilies, or give the target a range of that family",
		repair:   func(s *site) bool { return s.effect == rejected && filledIn(s) && remove(s) },
		repaired: "left out, so that the target fills in its own: the source's server had filled in a family that the target lacks",
	}, {
		row: "C5", code: finding.IPFamily, since: 21, sources: anySource, kinds: service, paths: list("spec.ipFamilyPolicy"), effect: rejected,
		when: func(s *site) bool {
			unnamed := slices.DeleteFunc([]any{"IPv4", "IPv6"}, func(family any) bool {
				return slices.Contains(object.List(s.root, "spec", "ipFamilies"), family)
			})
			return s.text() == "RequireDualStack" && lacksOneOf(s, unnamed...)
		},
		message: "the target rejects RequireDualStack unless it has a range of each family",
		fix:     "Use the policy PreferDualStack, or give the target such a range",
	}}
}

// lacksOneOf also holds, as a doubt, where the target does not tell.
func lacksOneOf(s *site, families ...any) bool {
	// A Service that gets no address and selects no pods may name any family.
	if s.c.InPlace || isHeadless(s) && object.Empty(s.spec("selector")) || s.spec("type") == "ExternalName" {
		return false
	}
	worst := present
	for _, family := range families {
		name, _ := family.(string)
		worst = max(worst, supportOf(s.c, name))
	}
	if worst == unknown {
		s.effect, s.detail = doubtful, "nothing shows that the target has each IP family that it needs, and "
	}
	return worst != present
}

// filledIn reports whether the families are the source's and not the user's, and the
// Service can do with others.
func filledIn(s *site) bool {
	if s.c.Manifest || s.spec("ipFamilyPolicy") == "RequireDualStack" {
		return false
	}
	applied, _ := object.Decode([]byte(object.String(s.c.Original, "metadata", "annotations", object.LastApplied)))
	return object.Get(applied, "spec", "ipFamilies") == nil && object.Get(s.c.Original, "spec", "ipFamily") == nil &&
		!object.Any(object.Get(s.c.Original, "metadata", "managedFields"), func(entry object.Map) bool {
			return entry["manager"] != "before-first-apply" && object.Get(entry, "fieldsV1", "f:spec", "f:ipFamilies") != nil
		})
}

// support is what is known of one IP family on the target.
type support int

const (
	present support = iota
	unknown
	absent
)

// supportOf asks the target once for each family.
func supportOf(c *catalog.Context, family string) support {
	if c.Run == nil {
		return askAboutFamily(c, family)
	}
	type key string
	answer, _ := catalog.Remember(c.Run, key(family), func() (support, error) { return askAboutFamily(c, family), nil })
	return answer
}

// askAboutFamily goes from the surest source to the least sure. One that cannot be read tells
// nothing, and a plan names it.
func askAboutFamily(c *catalog.Context, family string) support {
	ranges, _ := c.Target.Objects(schema.GroupResource{Group: "networking.k8s.io", Resource: "servicecidrs"})
	for _, serviceCIDR := range ranges {
		for _, cidr := range object.List(serviceCIDR, "spec", "cidrs") {
			if text, _ := cidr.(string); "IPv"+string(netutils.IPFamilyOfCIDRString(text)) == family {
				return present
			}
		}
	}
	if len(ranges) > 0 {
		return absent
	}
	if c.Run != nil && c.Run.DryRun != nil {
		err := c.Run.DryRun(object.Map{
			"apiVersion": "v1", "kind": "Service", "metadata": object.Map{"name": "velero-skew-ip-family", "namespace": "default"},
			"spec": object.Map{"ipFamilies": []any{family}, "ports": []any{object.Map{"port": int64(80)}}},
		})
		switch {
		case err == nil:
			return present
		case cluster.Mentions(err, "not configured on this cluster"):
			return absent
		}
	}
	services, _ := c.Target.Objects(schema.GroupResource{Resource: "services"})
	shown := false
	for _, service := range services {
		// A headless Service may name any family.
		if spec := object.Child(service, "spec"); spec["clusterIP"] != "None" && !object.Empty(spec["ipFamilies"]) {
			if names(spec["ipFamilies"], family) {
				return present
			}
			shown = true
		}
	}
	if !shown && family == "IPv4" {
		return present // A target that shows no Service is taken for the usual cluster.
	}
	return unknown
}
