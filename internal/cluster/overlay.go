package cluster

import (
	"fmt"
	"slices"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/velero-skew/velero-skew/internal/validation"
)

// WithCRDs returns the target as it will be once these CRDs, and the add-ons that
// they belong to, are installed. They replace the base's CRDs of the same name.
func WithCRDs(base Target, crds []*CRD) Target { return newOverlay(base, crds, false) }

// WithRestoredCRDs is like WithCRDs for CRDs that a restore creates. Nothing has
// started their conversion webhooks, so those count as down, unless a live base
// shows a ready Service.
func WithRestoredCRDs(base Target, crds []*CRD) Target { return newOverlay(base, crds, true) }

type overlay struct {
	// Target is the base, which answers for all but the CRDs.
	Target
	crds     []*CRD
	byName   map[schema.GroupResource]*CRD
	byKind   map[schema.GroupKind]*CRD
	restored bool
	schemas  SchemaCache
}

func newOverlay(base Target, crds []*CRD, restored bool) *overlay {
	o := &overlay{Target: base, crds: LastOfEach(crds), restored: restored, byName: map[schema.GroupResource]*CRD{}, byKind: map[schema.GroupKind]*CRD{}}
	for _, crd := range o.crds {
		o.byName[crd.GroupResource()], o.byKind[schema.GroupKind{Group: crd.Spec.Group, Kind: crd.Spec.Names.Kind}] = crd, crd
	}
	return o
}

// LastOfEach keeps, of two CRDs for one resource, the later.
func LastOfEach(crds []*CRD) []*CRD {
	last := map[schema.GroupResource]*CRD{}
	for _, crd := range crds {
		last[crd.GroupResource()] = crd
	}
	return slices.DeleteFunc(slices.Clone(crds), func(crd *CRD) bool { return last[crd.GroupResource()] != crd })
}

func (o *overlay) Resource(gr schema.GroupResource) (Resource, error) {
	if crd, ok := o.byName[gr]; ok {
		return crd.Resource(), nil
	}
	return o.Target.Resource(gr)
}

func (o *overlay) Kind(gk schema.GroupKind) (Resource, error) {
	if crd, ok := o.byKind[gk]; ok {
		return crd.Resource(), nil
	}
	r, err := o.Target.Kind(gk)
	if _, replaced := o.byName[r.GroupResource()]; replaced {
		return Resource{}, nil
	}
	return r, err
}

func (o *overlay) Resources() []Resource {
	all := slices.DeleteFunc(o.Target.Resources(), func(r Resource) bool {
		_, replaced := o.byName[r.GroupResource()]
		return replaced
	})
	for _, crd := range o.crds {
		if r := crd.Resource(); r.Served() {
			all = append(all, r)
		}
	}
	return all
}

func (o *overlay) Schema(gvk schema.GroupVersionKind) (*validation.Schema, error) {
	crd, ok := o.byKind[gvk.GroupKind()]
	if !ok {
		return o.Target.Schema(gvk)
	}
	if _, err := serving(o, gvk); err != nil {
		return nil, err
	}
	return o.schemas.Of(crd, gvk.Version, o.Minor())
}

func (o *overlay) CRD(gr schema.GroupResource) (*CRD, error) {
	if crd, ok := o.byName[gr]; ok {
		return crd, nil
	}
	return o.Target.CRD(gr)
}

func (o *overlay) Usable(gvr schema.GroupVersionResource) error {
	crd, ok := o.byName[gvr.GroupResource()]
	switch {
	case !ok:
		return o.Target.Usable(gvr)
	case !o.restored || !crd.NeedsWebhook(gvr.Version):
		return nil
	}
	if live := LiveBelow(o.Target); live != nil && crd.webhookService() != nil {
		return live.serviceDown(crd)
	}
	return fmt.Errorf("%w: the restore creates CRD %s before anything runs its webhook", errWebhookDown, crd.Name)
}

// LiveBelow returns the running cluster that a target stands for as it is now, or nil.
func LiveBelow(t Target) *Live {
	switch t := t.(type) {
	case *Live:
		return t
	case *overlay:
		return LiveBelow(t.Target)
	default:
		return nil
	}
}

func (o *overlay) failures() (map[string]error, error) { return FailedGroups(o.Target) }
