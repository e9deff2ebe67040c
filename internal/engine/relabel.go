package engine

import (
	"fmt"
	"slices"

	"github.com/velero-skew/velero-skew/internal/catalog"
	"github.com/velero-skew/velero-skew/internal/cluster"
	"github.com/velero-skew/velero-skew/internal/diff"
	"github.com/velero-skew/velero-skew/internal/finding"
	"github.com/velero-skew/velero-skew/internal/object"
	"github.com/velero-skew/velero-skew/internal/priority"
)

// relabels lists the versions of a custom resource that no rule converts. Where rules
// or a webhook show that the versions differ in more than name, a relabel may lose nothing.
func (s *subject) relabels(served cluster.Resource, webhookErr error) []*candidate {
	if crd, _ := s.Target.CRD(s.Ref.Resource); crd == nil {
		return nil
	}
	var all []*candidate
	for _, version := range served.Versions {
		if s.usable(served, version) != nil {
			continue
		}
		tell := func(_ object.Map, c *catalog.Context) error {
			c.Change(object.Keys("apiVersion"), fmt.Sprintf("relabelled from %s to %s: inferred from the target's schema, as no rule converts it", s.versions[0], version))
			if webhookErr != nil {
				c.Add(finding.Finding{Code: finding.RelabelPastWebhook, Severity: finding.Error,
					Message: fmt.Sprintf("the relabel from %s to %s is a guess that a second restore cannot undo: only the conversion webhook knows whether the values mean the same, and it is down", s.versions[0], version),
					Fix:     "Start the webhook before the restore, or delete the object and restore again once it is up. If they do mean the same, accept this code"})
			}
			return nil
		}
		all = append(all, &candidate{
			version: s.versions[0], route: s.relabel(version, tell), served: served, priority: priority.Converted,
			inferred: true, whole: webhookErr != nil || s.Catalog.Converts(s.gvk.GroupKind()),
		})
	}
	return all
}

func (s *subject) relabel(version string, tell catalog.Func) catalog.Route {
	return catalog.Route{{From: s.gvk, To: s.gvk.GroupKind().WithVersion(version), Apply: tell}}
}

// requireLossless rules out a candidate that nothing but a clean validation speaks for.
func requireLossless(s *subject, c *candidate) {
	var cause string
	switch {
	case !c.whole && !c.inferred:
		return
	case c.Has(finding.Rejected):
		rejections := c.With(finding.Rejected)
		shown := min(len(rejections), 4)
		cause = "the target would reject it: " + rejections[:shown].Text()
		if further := pathsOf(rejections[shown:]); further != "" {
			cause += "; also at " + further
		}
		if c.Has(finding.Lost) {
			cause += "; and it would lose " + pathsOf(c.Lost())
		}
	case c.inferred && c.unvalidated:
		cause = "it cannot be checked: " + c.Unchecked()
	case !c.Has(finding.Lost):
		return
	case c.whole:
		cause = "it would lose " + pathsOf(c.Lost())
	case s.losesItsSpec(c):
		cause = "nothing would be left of its spec: it would lose " + pathsOf(c.Lost())
	default:
		return
	}
	c.List = append(c.Lost(), s.noCommonVersion(c.served, fmt.Sprintf("; no rule converts it, and as %s %s", object.String(c.obj, "apiVersion"), cause)))
}

// pathsOf names the fields of some findings, each once.
func pathsOf(findings finding.List) string {
	var paths []string
	for _, f := range findings {
		if len(f.Path) > 0 {
			paths = append(paths, f.Path.String())
		}
	}
	return finding.Few(slices.Compact(paths), 30, ", ")
}

// losesItsSpec reports whether the user set something in the spec, and all of that is pruned.
func (s *subject) losesItsSpec(c *candidate) bool {
	defaults := s.schemaSource().Defaults(c.obj)
	var set, kept int
	var count func(any, object.Path)
	count = func(value any, path object.Path) {
		fields, _ := value.(object.Map)
		items, _ := value.([]any)
		for key, member := range fields {
			count(member, path.Key(key))
		}
		for i, item := range items {
			count(item, path.Index(i))
		}
		if len(fields)+len(items) == 0 && len(path) > 1 && defaults.ValueOrigin(path, value) == diff.Set {
			set++
			if !slices.ContainsFunc(c.pruned, path.Within) {
				kept++
			}
		}
	}
	count(c.obj["spec"], object.Keys("spec"))
	return set > 0 && kept == 0
}

// nameNewDefaults tells what the server will fill into a relabelled object, where the
// old version is not known to have had the same default.
func nameNewDefaults(s *subject, c *candidate) {
	if !c.inferred {
		return
	}
	gvk := object.GVK(c.obj)
	target, err := s.Target.Schema(gvk)
	if err != nil {
		return
	}
	old := s.schemaSourceIn(c.version).Schema()
	for _, filled := range target.Fills(c.asSent()) {
		if was := old.At(filled.Path); was == nil || !diff.Equal(was.Default.Object, target.At(filled.Path).Default.Object) {
			text, _ := object.Encode(filled.Value) // It was decoded from JSON.
			c.Add(finding.Finding{Code: finding.NewDefault, Severity: finding.Note, Effect: finding.Changed, Path: filled.Path,
				Message: fmt.Sprintf("%s fills in its default %s, which the object did not have in %s", gvk.Version, text, c.version)})
		}
	}
}
