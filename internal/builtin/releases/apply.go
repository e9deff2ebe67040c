package releases

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/velero-skew/velero-skew/internal/catalog"
	"github.com/velero-skew/velero-skew/internal/finding"
	"github.com/velero-skew/velero-skew/internal/lineage"
	"github.com/velero-skew/velero-skew/internal/object"
	"github.com/velero-skew/velero-skew/internal/object/pattern"
	"github.com/velero-skew/velero-skew/internal/validation"
)

// changes is the table, ready to be applied.
type changes struct {
	table []change
	// The indexes hold each change's place in the table, under its paths.
	inTemplates pattern.Index
	inKind      map[schema.GroupKind]*pattern.Index
}

// Register adds the table to a catalog that knows its built-in pod templates.
func Register(known *catalog.Catalog) {
	all := &changes{table: table(), inKind: map[schema.GroupKind]*pattern.Index{}}
	fixes := []catalog.Fix{{Summary: "The repairs among the [release changes](release-changes.md).", Apply: all.repair}}
	checks := []catalog.Func{all.report}
	known.Workloads.Fixes, known.Workloads.Checks = fixes, checks
	repaired := map[schema.GroupKind]bool{lineage.ControllerRevision(): true}
	for i := range all.table {
		ch := &all.table[i]
		for _, path := range ch.paths {
			ch.patterns = append(ch.patterns, pattern.MustParse(path))
		}
		if ch.paths == nil {
			ch.patterns = []pattern.Pattern{{}}
		}
		if ch.kinds == nil {
			all.file(i, &all.inTemplates)
		}
		for _, name := range ch.kinds {
			kind := schema.ParseGroupKind(name)
			all.inKind[kind], repaired[kind] = cmp.Or(all.inKind[kind], &pattern.Index{}), repaired[kind] || ch.repair != nil
			all.file(i, all.inKind[kind])
		}
	}
	for name, repairs := range repaired {
		if kind := known.Describe(name); kind.PodTemplates == nil {
			if repairs {
				kind.Fixes = append(kind.Fixes, fixes...)
			}
			kind.Checks = append(kind.Checks, checks...)
		}
	}
	for _, group := range list("policy", "extensions") {
		known.Describe(schema.GroupKind{Group: group, Kind: "PodSecurityPolicy"}).Withdrawn = weighPolicy
	}
}

func (all *changes) file(i int, index *pattern.Index) {
	for _, p := range all.table[i].patterns {
		index.Add(p, i)
	}
}

// each calls found for every place in an object where one of the wanted changes holds.
func (all *changes) each(obj object.Map, c *catalog.Context, wanted func(*change) bool, found func(*change, *site)) {
	if c.Target == nil {
		return
	}
	own, target, templates := all.inKind[object.GVK(obj).GroupKind()], c.Target.Minor(), templatesOf(obj, c)
	marks, stale := make([]bool, len(all.table)), true
	var s *site
	for i := range all.table {
		if stale {
			// A repair may have written what a later change is about.
			own.Mark(obj, marks)
			for _, template := range templates {
				all.inTemplates.Mark(template.Object, marks)
			}
			stale = false
		}
		ch, roots := &all.table[i], templates
		if !marks[i] || !ch.applies(c, target) || !wanted(ch) {
			continue
		}
		if ch.kinds != nil {
			roots = []catalog.Template{{Object: obj}}
		}
		if s == nil {
			s = &site{}
		}
		for _, root := range roots {
			for _, p := range ch.patterns {
				p.Each(root.Object, root.Path, func(path object.Path, value any) {
					*s = site{c: c, obj: obj, root: root.Object, path: path, value: value, effect: ch.effect, fix: ch.fix}
					if ch.when(s) {
						found(ch, s)
						stale = true
					}
				})
			}
		}
	}
}

// apply makes the repairs that are permitted.
func (all *changes) apply(obj object.Map, c *catalog.Context, may permit) {
	all.each(obj, c, func(ch *change) bool { return ch.canRepair(c) }, func(ch *change, s *site) {
		s.may = func(name string) bool { return may(unit{name, ch.effect}) }
		if (ch.piecemeal || s.may(ch.unitName())) && ch.repair(s) {
			c.Add(finding.Finding{Code: ch.code, Severity: finding.Note, Effect: finding.Changed, Path: s.path, Message: s.detail + ch.repaired}.About(s.related...))
		}
	})
}

// try is like apply, on a copy, and tells nothing.
func (all *changes) try(obj object.Map, c *catalog.Context, may permit) object.Map {
	obj = object.Copy(obj)
	all.apply(obj, c.Scratch(), may)
	return obj
}

// repair makes those that are safe. Most objects need none, and so no decision.
func (all *changes) repair(obj object.Map, c *catalog.Context) error {
	before := len(c.List)
	c.Repairs = true
	var d *decision
	all.apply(obj, c, func(u unit) bool {
		if c.Run == nil || c.Manifest {
			return true
		}
		if d == nil {
			d = all.decide(obj, c)
		}
		if isRevision(c) {
			return d.forRevision(c)(u)
		}
		return d.made[u.name]
	})
	if object.GVK(obj).GroupKind() == lineage.ControllerRevision() && c.List[before:].Has(finding.Changed) {
		respellRevision(obj, c)
	}
	if d == nil {
		return nil
	}
	c.Held = d.held
	if !c.Has(finding.Unchecked) {
		c.Add(d.findings...)
	}
	if d.undone != nil && !isRevision(c) {
		c.Add(finding.Finding{Code: finding.RepairUndone, Severity: finding.Warning,
			Message: fmt.Sprintf("%s applies it, and the old manifest differs in a repaired value (%s). Applying that again undoes the repair and replaces any pods, or on the server's side conflicts",
				d.manager, strings.Join(d.undone, ", ")),
			Fix: "Before the next deployment, make the change that the annotation " + object.AnnotationChanged + " names in the manifest too"})
	}
	return nil
}

func isRevision(c *catalog.Context) bool {
	_, owned := lineage.Of(c.Original)
	return owned && hasHistory(c)
}

func (ch *change) canRepair(c *catalog.Context) bool {
	// A document that stands alone is a record of what a chart or kubectl applied. A repair
	// in it would have the next apply of the old form undo that of the object.
	return ch.repair != nil && c.Catalog.Repairs.Makes(ch.code) && (ch.sources != otherSide || c.SourceMinor > 0) && (c.Run != nil || ch.effect == rejected)
}

// report tells of what no repair has mended.
func (all *changes) report(obj object.Map, c *catalog.Context) error {
	all.each(obj, c, func(*change) bool { return true }, func(ch *change, s *site) {
		f, matters := ch.finding(s)
		if !matters || !all.forHistory(ch, s, &f) {
			return
		}
		at := slices.IndexFunc(c.List, func(other finding.Finding) bool {
			return other.Effect == finding.Lost && slices.Equal(other.Path, f.Path)
		})
		if at >= 0 && f.Effect == finding.Lost {
			// The schema has named the loss. This says what follows from it.
			c.List[at] = f
		} else {
			c.Add(f)
		}
	})
	return nil
}

// finding reports false where the change does the object no harm.
func (ch *change) finding(s *site) (finding.Finding, bool) {
	f := finding.Finding{Code: ch.code, Severity: finding.Error, Path: s.path, Message: s.detail + ch.message, Fix: s.fix}.About(s.related...)
	inTemplate := ch.kinds == nil && !s.isPod()
	custom := !validation.BuiltinGroup(object.GVK(s.obj).Group)
	switch {
	case s.effect == doubtful:
		f.Severity = finding.Warning
	case s.effect == lost && !custom:
		f.Effect = finding.Lost
	case s.effect != rejected:
	case inTemplate && (custom || s.c.InPlace || s.obj["kind"] == "StatefulSet" && s.target() < statefulSetsValidatedSince):
		f.Code, f.Message = finding.TemplateRejected, "it can make no new pods: "+f.Message
	case s.c.InPlace:
		f.Severity, f.Message = finding.Warning, "it stays, but could not be created again: "+f.Message
		return f, !s.isPod()
	default:
		f.Effect = finding.Rejected
	}
	if ch.repair != nil && s.c.SourceMinor == 0 && s.c.Catalog.Repairs.Makes(ch.code) && !ch.canRepair(s.c) {
		f.Fix += ". It is repaired only where the source's release is known: see --source-version"
	}
	for _, name := range append(s.units, ch.unitName()) {
		if reason := s.c.Held[name]; reason != "" {
			f.Fix += ". It is not repaired, because " + reason
			break
		}
	}
	return f, true
}

// forHistory keeps a revision that makes no pods quiet, unless it is lost, or a rollback to it
// would bring back what its workload is rid of.
func (all *changes) forHistory(ch *change, s *site, f *finding.Finding) (matters bool) {
	stored := object.GVK(s.obj).GroupKind() == lineage.ControllerRevision()
	idle := stored || s.obj["kind"] == "ReplicaSet" && object.Get(s.obj, "spec", "replicas") == int64(0)
	if !idle || f.Effect != "" && !stored {
		return true
	}
	if s.c.Run == nil || !isRevision(s.c) || !ch.canRepair(s.c) || !s.c.Repairs {
		return false
	}
	d := all.decide(s.obj, s.c)
	f.Severity, f.Effect, f.Message = finding.Warning, "", "after a rollback to this revision, "+f.Message
	f.Fix = "Deploy the old manifest with the change, in the place of a rollback"
	return d.absent == "" && !d.open[ch.code] && d.template != lineage.OfTemplate(lineage.Template(s.c.Original))
}
