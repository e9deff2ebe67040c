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
func ipFamilies() []rule {
	service := list("Service")
	return []rule{{
		Doc: "A33", Code: finding.IPFamily, Since: 21, Kinds: service, Paths: list("spec.ipFamily"), Effect: catalog.Lost,
		When:    func(s *site) bool { return isSet(s) && s.Spec("ipFamilies") == nil },
		Message: "the target has no such field, so the Service gets the cluster's first family", Fix: "Name the family in spec.ipFamilies",
		Repair: func(s *site) bool {
			// Without the field the Service arrives, and with a family that the target lacks it does not.
			if supportOf(s.C, s.Text()) != present {
				return false
			}
			s.Up(1)["ipFamilies"] = []any{s.Value}
			return remove(s)
		},
		Repaired: "moved to spec.ipFamilies",
	}, {
		Doc: "C5", Code: finding.IPFamily, Since: 21, Sources: catalog.AnySource, Kinds: service, Paths: list("spec.ipFamilies"), Effect: catalog.Rejected,
		When:     func(s *site) bool { return lacksOneOf(s, object.List(s.Root, "spec", "ipFamilies")...) },
		Message:  "the target rejects an IP family that it has no range for",
		Fix:      "Leave out spec.ipFamilies, or give the target a range of that family",
		Repair:   func(s *site) bool { return s.Effect() == catalog.Rejected && filledIn(s) && remove(s) },
		Repaired: "left out, so that the target fills in its own: the source's server had filled in a family that the target lacks",
	}, {
		Doc: "C5", Code: finding.IPFamily, Since: 21, Sources: catalog.AnySource, Kinds: service, Paths: list("spec.ipFamilyPolicy"), Effect: catalog.Rejected,
		When: func(s *site) bool {
			unnamed := slices.DeleteFunc([]any{"IPv4", "IPv6"}, func(family any) bool {
				return slices.Contains(object.List(s.Root, "spec", "ipFamilies"), family)
			})
			return s.Text() == "RequireDualStack" && lacksOneOf(s, unnamed...)
		},
		Message: "the target rejects RequireDualStack unless it has a range of each family",
		Fix:     "Use the policy PreferDualStack, or give the target such a range",
	}}
}

// lacksOneOf is also true, as a doubt, where the target does not tell.
func lacksOneOf(s *site, families ...any) bool {
	// A Service that gets no address and selects no pods may name any family.
	if s.C.Job == catalog.Upgrade || isHeadless(s) && object.Empty(s.Spec("selector")) || s.Spec("type") == "ExternalName" {
		return false
	}
	worst := present
	for _, family := range families {
		name, _ := family.(string)
		worst = max(worst, supportOf(s.C, name))
	}
	if worst == unknown {
		return s.True(catalog.Closer{Effect: new(catalog.Doubtful), Detail: "nothing shows that the target has each IP family that it needs, and "})
	}
	return worst != present
}

// filledIn reports whether the families are the source's and not the user's, and the
// Service can do with others.
func filledIn(s *site) bool {
	if s.C.Job.Authored() || s.Spec("ipFamilyPolicy") == "RequireDualStack" {
		return false
	}
	applied, _ := object.Decode([]byte(object.String(s.C.Original, "metadata", "annotations", object.LastApplied)))
	return object.Get(applied, "spec", "ipFamilies") == nil && object.Get(s.C.Original, "spec", "ipFamily") == nil &&
		!object.Any(object.Get(s.C.Original, "metadata", "managedFields"), func(entry object.Map) bool {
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
	if c.Job.StandsAlone() {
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
	if !c.Job.StandsAlone() && c.Run.DryRun != nil {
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
			if object.Contains(spec["ipFamilies"], family) {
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
