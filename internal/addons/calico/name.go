package calico

import (
	"cmp"
	"strings"

	"github.com/velero-skew/velero-skew/internal/catalog"
	"github.com/velero-skew/velero-skew/internal/object"
)

const defaultTier = "default"

func isPolicy(obj object.Map) bool {
	kind := strings.TrimPrefix(object.String(obj, "kind"), "Staged")
	return kind == "NetworkPolicy" || kind == "GlobalNetworkPolicy"
}

func tierOf(policy object.Map) string {
	return cmp.Or(object.String(policy, "spec", "tier"), defaultTier)
}

// apiName returns the name under which the v3 API shows a stored policy.
func apiName(policy, inner object.Map) string {
	stored := object.Name(policy)
	switch name := object.String(inner, "name"); {
	case name != "":
		return name
	case inner != nil && tierOf(policy) == defaultTier:
		return strings.TrimPrefix(stored, defaultTier+".")
	default:
		return stored
	}
}

// namesOn returns the names that a policy must have on a release: in the v3 API, and
// as stored. Before v3.32 Felix takes the tier from the stored name, and a name has
// at most one dot.
func namesOn(r release, name, tier string) (api, stored string) {
	if r >= plainNames || strings.HasPrefix(name, "knp.") || strings.HasPrefix(name, "ossg.") {
		return name, name
	}
	noTiers := r < tiers
	if noTiers {
		tier = defaultTier
	}
	bare := strings.ReplaceAll(strings.TrimPrefix(name, tier+"."), ".", "-")
	stored = tier + "." + bare
	if noTiers || tier == defaultTier && bare == name {
		return bare, stored
	}
	return stored, stored
}

// FixName gives a policy a name that the v3 API of an older release takes.
func FixName(policy object.Map, _ object.Path, c *catalog.Context) error {
	api, _ := namesOn(releaseOf(c.Target), object.Name(policy), tierOf(policy))
	rename(policy, api, "which the API of the target's Calico would refuse", c)
	return nil
}

func rename(policy object.Map, name, reason string, c *catalog.Context) {
	if old := object.Name(policy); old != name && old != "" {
		object.Ensure(policy, "metadata")["name"] = name
		c.Change(object.Keys("metadata", "name"), "renamed from "+old+", "+reason)
	}
}
