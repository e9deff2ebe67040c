package releases

import (
	"fmt"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/velero-skew/velero-skew/internal/catalog"
	"github.com/velero-skew/velero-skew/internal/finding"
)

// labelValues are the selectors in which a newer target rejects a value that no label can have.
func labelValues() []rule {
	entry := func(row string, since int, kinds []string, selectors ...string) rule {
		return rule{
			Doc: row, Code: finding.LabelValue, Since: since, Kinds: kinds, Paths: below(selectors, "matchExpressions[].values"),
			When: func(s *site) bool {
				values, _ := s.Value.([]any)
				first := slices.IndexFunc(values, impossible)
				return first >= 0 && s.True(catalog.Closer{Path: s.Path.Index(first)})
			},
			Message: "no label can have this value, and the target rejects it in a selector", Fix: "Correct it",
			Repair: dropImpossible, Repaired: "left out: no label can have that value, and the target rejects it",
		}
	}
	return rejections(catalog.AnySource, []rule{
		entry("B5", 26, list("PodDisruptionBudget.policy", "PersistentVolumeClaim"), "spec.selector"),
		entry("B5", 26, list("CSIStorageCapacity.storage.k8s.io"), "nodeTopology"),
		entry("B5", 26, webhookKinds(), "webhooks[].namespaceSelector", "webhooks[].objectSelector"),
		entry("B5", 26, list(networkPolicy), append(below(networkPeers(), "podSelector", "namespaceSelector"), "spec.podSelector")...),
		entry("B5", 26, nil, below(podAffinityTerms(), "labelSelector", "namespaceSelector")...),
		entry("B6", 27, nil, spreadConstraints+".labelSelector"),
		{
			Doc: "B6", Code: finding.LabelValue, Since: 27, Paths: list(spreadConstraints + ".labelSelector.matchLabels.*"),
			When:    func(s *site) bool { return impossible(s.Value) },
			Message: "no label can have this value, and the target rejects it in a selector", Fix: "Correct it",
		},
		entry("B7", 33, nil, requiredNodeTerms),
		entry("B7", 33, list("PersistentVolume"), "spec.nodeAffinity.required.nodeSelectorTerms[]"),
	})
}

const networkPolicy = "NetworkPolicy.networking.k8s.io"

func networkPeers() []string { return list("spec.ingress[].from[]", "spec.egress[].to[]") }

func impossible(value any) bool {
	text, _ := value.(string)
	return len(validation.IsValidLabelValue(text)) > 0
}

// dropImpossible keeps what an expression says. An expression cannot be left without
// values, nor be removed: an empty selector selects everything.
func dropImpossible(s *site) bool {
	values, _ := s.Value.([]any)
	possible := slices.DeleteFunc(slices.Clone(values), impossible)
	if len(possible) == 0 {
		return false
	}
	s.Up(1)["values"] = possible
	s.Detail = strings.Trim(fmt.Sprintf("%q", slices.DeleteFunc(values, func(value any) bool { return !impossible(value) })), "[]") + " is "
	return true
}
