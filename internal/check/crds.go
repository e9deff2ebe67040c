package check

import (
	"fmt"

	"github.com/velero-skew/velero-skew/internal/cluster"
	"github.com/velero-skew/velero-skew/internal/finding"
	"github.com/velero-skew/velero-skew/internal/object"
)

// crdNames finds a CRD that the target stores and never serves, since another has one of its names.
func crdNames(c *Checker) check {
	type name struct{ group, name string }
	namesOf := func(r cluster.Resource) []string {
		return append([]string{r.Kind, r.Plural, r.Singular}, r.ShortNames...)
	}
	plurals := map[name][]string{}
	serve := func(r cluster.Resource) {
		for _, taken := range namesOf(r) {
			plurals[name{r.Group, taken}] = append(plurals[name{r.Group, taken}], r.Plural)
		}
	}
	for _, r := range c.Target.Resources() {
		serve(r)
	}
	return check{observe: func(s *subject) {
		if s.result.Installs == nil || s.targetKeepsOwn() {
			return
		}
		e, ours := s.Entry, s.result.Installs.Resource()
		s.keep(func() {
			for _, wanted := range namesOf(ours) {
				for _, plural := range plurals[name{ours.Group, wanted}] {
					if other := plural + "." + ours.Group; wanted != "" && plural != ours.Plural {
						e.findings.Add(finding.Finding{Code: finding.CRDNotServed, Severity: finding.Error, Path: object.Keys("spec", "names"),
							Message: fmt.Sprintf("the name %s belongs to the CRD %s, so the target never serves this one, and Velero waits ten minutes for it", wanted, other),
							Fix:     "Remove the other CRD, or leave this one out"}.About(object.Ref{Resource: object.CRDs(), Name: other}))
						return
					}
				}
			}
			serve(ours)
		})
	}}
}
