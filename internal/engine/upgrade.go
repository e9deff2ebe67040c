package engine

import (
	"fmt"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"

	"github.com/velero-skew/velero-skew/internal/cluster"
	"github.com/velero-skew/velero-skew/internal/object"
	"github.com/velero-skew/velero-skew/internal/priority"
)

// upgrade decides on an object that stays in its cluster. The API server converts a
// built-in kind, and a webhook its own kinds; any other is relabelled and pruned,
// whatever a rule could have saved.
func (t *task) upgrade(offer cluster.Resource) Decision {
	crd, _ := t.Target.CRD(t.Ref.Resource)
	relabels := crd != nil && (crd.Spec.Conversion == nil || crd.Spec.Conversion.Strategy == apiextensionsv1.NoneConverter)
	switch {
	case !offer.Served() && t.isCustom():
		return t.fail(t.goesAway())
	case offer.Serves(t.gvk.Version):
		l := t.copyIn(t.gvk.Version)
		t.land(l, offer)
		if l.own {
			return t.conclude(l, Convert, priority.SourcePreferred)
		}
		return t.conclude(l, Keep, priority.SourcePreferred)
	}
	var l *landing
	if !relabels {
		l = t.convertByRule()
	}
	if l == nil && crd != nil && offer.Served() {
		l = t.copyIn(t.gvk.Version)
		object.SetGVK(l.edit(), t.gvk.GroupKind().WithVersion(offer.Versions[0]))
		t.land(l, offer)
	}
	if l == nil {
		return t.fail(t.goesAway())
	}
	return t.conclude(l, Convert, priority.Converted)
}

func (t *task) goesAway() error {
	advice := t.known.Advice
	if ways := t.ways(t.gvk.GroupKind(), t.versions); len(ways) > 0 {
		advice = fmt.Sprintf("`skew convert --from-cluster` writes it as one of the %s.", ways[0].offer.GroupResource())
	}
	if advice == "" {
		advice = "Replace or delete it first."
	}
	return fmt.Errorf("its kind goes away: the upgrade has no %s. %s", t.Ref.Resource, advice)
}
