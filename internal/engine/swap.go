package engine

import (
	"slices"

	"github.com/velero-skew/velero-skew/internal/diff"
	"github.com/velero-skew/velero-skew/internal/finding"
	"github.com/velero-skew/velero-skew/internal/object"
	"github.com/velero-skew/velero-skew/internal/object/pattern"
	"github.com/velero-skew/velero-skew/internal/velero"
)

// load starts a candidate from the source's copy in its version.
func load(s *subject, c *candidate) {
	c.start, c.obj = s.current, s.current
	var err error
	if c.version != s.gvk.Version {
		if c.Original, err = s.stored.Decode(c.version, nil); err == nil {
			c.start = velero.Strip(c.Original)
			c.obj = c.start
			s.carryEdits(s.change(c), &c.List)
		}
	}
	if err == nil && c.version != s.versions[0] {
		err = s.noteWhatCopyLacks(c)
	}
	if err != nil {
		c.Add(finding.Failure(finding.Refused, finding.Unreadable, err.Error(), ""))
	}
}

// carryEdits repeats on a swapped copy what earlier actions did to Velero's.
func (s *subject) carryEdits(obj object.Map, findings *finding.List) {
	before, after := velero.Strip(s.Original), s.current
	if s.Edited == nil || diff.Equal(before, after) {
		return
	}
	// In the copy's own spelling, an edit finds its field even if that has moved.
	if route := s.Catalog.Route(s.gvk, object.GVK(obj)); route != nil {
		b, a := object.Copy(before), object.Copy(after)
		if route.Apply(b, s.context()) == nil && route.Apply(a, s.context()) == nil {
			before, after = b, a
		}
	}
	for _, d := range slices.Backward(diff.Compare(before, after, nil)) {
		// A list whose items were added or removed is carried whole.
		for d.Path[len(d.Path)-1].IsIndex {
			d.Path, d.To = d.Path[:len(d.Path)-1], d.To[:len(d.To)-1]
			d.After, _ = d.To.Lookup(after)
		}
		_, placed := d.Path.Lookup(obj)
		switch _, hasParent := d.Path[:len(d.Path)-1].Lookup(obj); {
		case d.After == nil:
			d.Path.Remove(obj)
		case placed || d.Before == nil && hasParent:
			pattern.Replace(obj, d.Path, object.CopyValue(d.After))
		case !findings.Mentions(d.Path):
			findings.Lose(d.Path, "an earlier action changed it, and the version that is restored has no such field")
		}
	}
}
