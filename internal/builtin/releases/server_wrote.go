package releases

import (
	"slices"

	"github.com/velero-skew/velero-skew/internal/finding"
	"github.com/velero-skew/velero-skew/internal/object"
	"github.com/velero-skew/velero-skew/internal/psp"
)

// writtenByServer is what a server wrote into a Pod and rejects in a new one. Velero
// restores files and runs hooks through that Pod, so it matters even where a controller
// would make another.
func writtenByServer() []change {
	merged := func(row string, since int, terms ...string) change {
		return change{
			row: row, code: finding.MatchLabelKeys, since: since, kinds: list("Pod"), paths: below(terms, "labelSelector.matchExpressions"),
			when: func(s *site) bool {
				expressions, _ := s.value.([]any)
				return slices.ContainsFunc(expressions, addedForKey(s))
			},
			message: "it has the expression that the server adds for matchLabelKeys, and the target rejects a key that is in both", fix: "Take the expression out",
			repair: func(s *site) bool {
				expressions, _ := s.value.([]any)
				if own := slices.DeleteFunc(expressions, addedForKey(s)); len(own) > 0 {
					return s.set(own)
				}
				return remove(s)
			},
			repaired: "the expression that the source's server added for matchLabelKeys is left out, as the target rejects it and goes by the keys again",
		}
	}
	return rejections(anySource, []change{
		merged("C1", 31, podAffinityTerms()...),
		merged("C2", 27, spreadConstraints),
		{
			row: "C3", code: finding.EphemeralContainers, since: 16, kinds: list("Pod"), paths: list("spec.ephemeralContainers"),
			when: func(s *site) bool {
				if s.target() < 23 {
					s.effect = lost // Their feature gate is off.
				}
				return isSet(s)
			},
			message: "ephemeral containers cannot be set when a Pod is created", fix: "Leave them out",
			repair: func(s *site) bool {
				// An annotation for a container that is not there is refused too.
				for _, container := range object.Maps(s.value) {
					s.unannotate(psp.AppArmorPrefix + object.String(container, "name"))
				}
				return remove(s)
			},
			repaired: "left out: they were added to debug the Pod, and cannot be set when one is created",
		},
	})
}

// addedForKey recognises KEY In (VALUE), which is added for each key that the Pod has as a label.
func addedForKey(s *site) func(any) bool {
	return func(item any) bool {
		expression, _ := item.(object.Map)
		key := object.String(expression, "key")
		return names(s.up(2)["matchLabelKeys"], key) && expression["operator"] == "In" && len(object.List(expression, "values")) == 1 &&
			object.Get(s.root, "metadata", "labels", key) != nil
	}
}
