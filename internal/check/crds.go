package check

import (
	"fmt"
	"slices"
	"sync"

	"github.com/velero-skew/velero-skew/internal/cluster"
	"github.com/velero-skew/velero-skew/internal/finding"
	"github.com/velero-skew/velero-skew/internal/object"
)

// sharedName returns a name that two resources of a group both claim, or "".
func sharedName(a, b cluster.Resource) string {
	if a.Group != b.Group || a.Plural == b.Plural {
		return ""
	}
	names := func(r cluster.Resource) []string {
		return append([]string{r.Kind, r.Plural, r.Singular}, r.ShortNames...)
	}
	for _, name := range names(a) {
		if name != "" && slices.Contains(names(b), name) {
			return name
		}
	}
	return ""
}

// crdNames finds a CRD that the target stores and never serves, since another has one of its names.
func crdNames(c *Checker) check {
	served := sync.OnceValue(func() map[string][]cluster.Resource {
		byGroup := map[string][]cluster.Resource{}
		for _, r := range c.Target.Resources() {
			byGroup[r.Group] = append(byGroup[r.Group], r)
		}
		return byGroup
	})
	return check{observe: func(s *subject) {
		if s.result.Installs == nil || s.targetKeepsOwn() {
			return
		}
		e, ours := s.Entry, s.result.Installs.Resource()
		s.keep(func() {
			for _, other := range served()[ours.Group] {
				if name := sharedName(ours, other); name != "" {
					e.findings.Add(finding.Finding{Code: finding.CRDNotServed, Severity: finding.Error, Path: object.Keys("spec", "names"),
						Message: fmt.Sprintf("the name %s belongs to the CRD %s, so the target never serves this one, and Velero waits ten minutes for it", name, other.GroupResource()),
						Fix:     "Remove the other CRD, or leave this one out"}.About(object.Ref{Resource: object.CRDs(), Name: other.GroupResource().String()}))
					return
				}
			}
			served()[ours.Group] = append(served()[ours.Group], ours)
		})
	}}
}
