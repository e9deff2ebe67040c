package engine

import (
	"cmp"
	"fmt"

	"github.com/velero-skew/velero-skew/internal/finding"
	"github.com/velero-skew/velero-skew/internal/priority"
)

// inPlace lists what becomes of an object that stays in its cluster. The API server
// converts a built-in kind, and a webhook its own kinds; any other is relabelled and
// pruned, whatever a rule could have saved.
func inPlace(s *subject, yield func(*candidate) bool) {
	served, err := s.Target.Resource(s.Ref.Resource)
	if err != nil || served.Serves(s.gvk.Version) {
		asItIs(s, yield)
		return
	}
	crd, _ := s.Target.CRD(s.Ref.Resource)
	conversions := s.conversions()
	switch converts := s.builtin() || served.Served() && (crd == nil || crd.HasWebhook()); {
	case converts && len(conversions) > 0:
		s.tryAll(conversions, yield)
	case crd != nil && served.Served():
		yield(&candidate{version: s.gvk.Version, route: s.relabel(served.Versions[0], nil), served: served, priority: priority.Converted})
	default:
		advice := cmp.Or(s.kind.Advice, "Replace or delete it first.")
		if len(conversions) > 0 {
			advice = fmt.Sprintf("`skew convert --from-cluster` writes it as one of the %s.", conversions[0].served.GroupResource())
		}
		yield(s.verdictOnly(finding.Failure(finding.Refused, finding.KindRemoved, fmt.Sprintf("its kind goes away: the upgrade has no %s", s.Ref.Resource), advice)))
	}
}
