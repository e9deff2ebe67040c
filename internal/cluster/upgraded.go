package cluster

import (
	"slices"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/velero-skew/velero-skew/internal/validation"
)

// Upgraded is a live cluster after an upgrade, before the new CRDs are laid over
// it: built-in groups are the new release's, and the kinds that the add-on's new
// release no longer has are gone.
type Upgraded struct {
	// Target is the live cluster, which keeps its objects.
	Target
	release       Target
	crds          []*CRD
	releaseGroups map[string]bool
	gone          map[schema.GroupResource]bool
}

// NewUpgraded takes a new release, which may be nil, and new CRDs. Superseded tells
// whether those leave a kind of another group behind.
func NewUpgraded(live, release Target, crds []*CRD, superseded func(schema.GroupKind, Target) bool) *Upgraded {
	u := &Upgraded{Target: live, release: release, crds: crds, releaseGroups: map[string]bool{}, gone: map[schema.GroupResource]bool{}}
	if u.release != nil {
		for _, served := range slices.Concat(u.release.Resources(), u.Target.Resources()) {
			if inRelease, _ := u.release.Resource(served.GroupResource()); inRelease.Served() || validation.BuiltinGroup(served.Group) {
				u.releaseGroups[served.Group] = true
			}
		}
	}
	bundle := WithCRDs(NewStatic(u.Target.Minor()), u.crds)
	for _, served := range u.Target.Resources() {
		if kept, _ := bundle.Resource(served.GroupResource()); kept.Served() {
			continue
		}
		if slices.ContainsFunc(u.crds, func(crd *CRD) bool { return crd.Spec.Group == served.Group }) || superseded(served.GroupKind(), bundle) {
			// An aggregated API, such as Calico's, is no part of a set of CRDs.
			crd, _ := u.Target.CRD(served.GroupResource())
			u.gone[served.GroupResource()] = crd != nil
		}
	}
	return u
}

// Concerned lists the live resources that the upgrade may affect.
func (u *Upgraded) Concerned() []Resource {
	live := u.Target.Resources()
	return slices.DeleteFunc(slices.Clone(live), func(served Resource) bool {
		replaced := slices.ContainsFunc(u.crds, func(crd *CRD) bool { return crd.Name == served.GroupResource().String() })
		// The group extensions only shows again what other groups have.
		repeated := served.Group == "extensions" && slices.ContainsFunc(live, func(other Resource) bool {
			return other.Kind == served.Kind && other.Group != served.Group && u.releaseGroups[other.Group]
		})
		stored := slices.Contains(served.Verbs, "list") && slices.Contains(served.Verbs, "create")
		return !stored || repeated || !replaced && !u.gone[served.GroupResource()] && !u.releaseGroups[served.Group]
	})
}

func (u *Upgraded) side(group string) Target {
	if u.releaseGroups[group] {
		return u.release
	}
	return u.Target
}

func (u *Upgraded) unlessGone(served Resource, err error) (Resource, error) {
	if u.gone[served.GroupResource()] {
		return Resource{}, nil
	}
	return served, err
}

// Minor implements Target.
func (u *Upgraded) Minor() int { return u.side("").Minor() }

// Resource implements Target.
func (u *Upgraded) Resource(r schema.GroupResource) (Resource, error) {
	return u.unlessGone(u.side(r.Group).Resource(r))
}

// Kind implements Target.
func (u *Upgraded) Kind(k schema.GroupKind) (Resource, error) {
	return u.unlessGone(u.side(k.Group).Kind(k))
}

// Resources implements Target.
func (u *Upgraded) Resources() []Resource {
	others := slices.DeleteFunc(slices.Clone(u.Target.Resources()), func(served Resource) bool {
		return u.releaseGroups[served.Group] || u.gone[served.GroupResource()]
	})
	if u.release == nil {
		return others
	}
	return slices.Concat(u.release.Resources(), others)
}

// Schema implements Target.
func (u *Upgraded) Schema(gvk schema.GroupVersionKind) (*validation.Schema, error) {
	return u.side(gvk.Group).Schema(gvk)
}

// CRD implements Target.
func (u *Upgraded) CRD(r schema.GroupResource) (*CRD, error) {
	if u.gone[r] {
		return nil, nil
	}
	return u.side(r.Group).CRD(r)
}

// Usable has no objection: the upgrade brings the webhooks that its CRDs need.
func (u *Upgraded) Usable(schema.GroupVersionResource) error { return nil }
