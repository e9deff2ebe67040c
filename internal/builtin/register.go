// Package builtin converts the kinds that Kubernetes itself serves between their
// versions, and repairs objects that a stricter target would refuse. A step keeps
// the meaning and knows nothing of validation; a fix knows the target's validation
// and nothing of other versions.
package builtin

import (
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/velero-skew/velero-skew/internal/builtin/releases"
	"github.com/velero-skew/velero-skew/internal/catalog"
	"github.com/velero-skew/velero-skew/internal/finding"
	"github.com/velero-skew/velero-skew/internal/object"
)

// Register adds the built-in kinds to a catalog.
func Register(known *catalog.Catalog) {
	r := registry{known}
	r.workloads()
	r.autoscalers()
	r.disruptionBudgets()
	r.ingresses()
	r.networkPolicies()
	r.endpointSlices()
	r.rbac()
	r.webhooks()
	r.admissionPolicies()
	r.signingRequests()
	r.flowControl()
	r.devices()
	r.events()
	r.crds()
	r.renamedFields()
	r.alike("PodSecurityPolicy", extensions, "policy/v1beta1")
	r.leftExtensions("PodSecurityPolicy", "podsecuritypolicies", "policy")
	r.facts()
	r.AddRules(releases.Rules()...)
}

// registry gives the catalog the few words in which the kinds are described.
type registry struct{ *catalog.Catalog }

// direction is one of the two between two versions. The zero direction only changes the label.
type direction struct {
	summary string
	apply   catalog.Func
}

// link adds the steps in both directions between two versions of a kind.
func (r registry) link(kind, older, newer string, up, down direction) {
	from, to := schema.FromAPIVersionAndKind(older, kind), schema.FromAPIVersionAndKind(newer, kind)
	r.AddStep(up.step(from, to))
	r.AddStep(down.step(to, from))
}

func (w direction) step(from, to schema.GroupVersionKind) catalog.Step {
	if w.apply == nil {
		w.summary = "Only the apiVersion changes."
	}
	return catalog.Step{From: from, To: to, Summary: w.summary, Apply: w.apply}
}

// alike links versions of a kind, oldest first, that have one shape and meaning.
func (r registry) alike(kind string, apiVersions ...string) {
	newest := len(apiVersions) - 1
	for _, older := range apiVersions[:newest] {
		r.link(kind, older, apiVersions[newest], direction{}, direction{})
	}
}

// fix adds a repair to kinds that are written as "Ingress.networking.k8s.io". Its error
// is a rejection that it foresees and cannot mend.
func (r registry) fix(code finding.Code, summary string, repair catalog.Func, kinds ...string) {
	rule := catalog.Rewriting(code, summary, repair)
	// The others spell out what the old version meant. This one claims what the webhook never said.
	rule.Kinds, rule.Completes = kinds, code != sideEffects
	r.AddRules(rule)
}

// check is like fix, for a rule that changes nothing, and is about an object that is created.
func (r registry) check(summary string, check catalog.Func, kinds ...string) {
	rule := catalog.Checking(summary, func(obj object.Map, c *catalog.Context) error {
		if c.Job == catalog.Upgrade {
			return nil
		}
		return check(obj, c)
	})
	rule.Kinds = kinds
	r.AddRules(rule)
}

// leftExtensions records that a kind was stored once and served both by the
// extensions group and by the group that it moved to, whose copy is the better.
func (r registry) leftExtensions(kind, plural, group string) {
	twin := func(group string, better bool) func(object.Map) []catalog.Twin {
		resource := schema.GroupResource{Group: group, Resource: plural}
		return func(original object.Map) []catalog.Twin {
			ref := object.Ref{Resource: resource, Namespace: object.Namespace(original), Name: object.Name(original)}
			return []catalog.Twin{{Ref: ref, Better: better}}
		}
	}
	r.Describe(schema.GroupKind{Group: "extensions", Kind: kind}).Twins = twin(group, true)
	r.Describe(schema.GroupKind{Group: group, Kind: kind}).Twins = twin("extensions", false)
}

// since reports whether the target is known to run 1.minor or later.
func since(c *catalog.Context, minor int) bool { return c.Target.Minor() >= minor }

// targetBefore reports whether the target is known to be older than 1.minor.
func targetBefore(c *catalog.Context, minor int) bool {
	return c.Target.Minor() > 0 && c.Target.Minor() < minor
}

// sameRelease reports whether the object comes from a cluster like the target,
// where whatever was stale or switched on is taken to be so here too.
func sameRelease(c *catalog.Context) bool {
	return c.SourceMinor > 0 && c.SourceMinor == c.Target.Minor()
}
