package archive

import (
	"cmp"
	"slices"
	"strings"
)

// sort puts the objects and each object's copies in order.
func (f *Resource) sort() {
	slices.SortFunc(f.Objects, func(a, b Object) int {
		if a.namespace != b.namespace {
			return strings.Compare(a.namespace.Value(), b.namespace.Value())
		}
		if a.name != b.name {
			return strings.Compare(a.name, b.name)
		}
		return cmp.Compare(a.copies[0].offset, b.copies[0].offset)
	})
	joined := f.Objects[:0]
	for _, obj := range f.Objects {
		if n := len(joined); n > 0 && joined[n-1].namespace == obj.namespace && joined[n-1].name == obj.name {
			for _, c := range obj.copies {
				joined[n-1].addCopy(c)
			}
			continue
		}
		joined = append(joined, obj)
	}
	f.Objects = slices.Clip(joined)
	for _, obj := range f.Objects {
		slices.SortFunc(obj.copies, func(a, b stored) int {
			return cmp.Or(cmp.Compare(a.rank, b.rank), strings.Compare(b.version.Value(), a.version.Value()))
		})
	}
}

// addCopy adds a copy. Of two that stand for one version the better rank stays, and at
// equal rank the later, as when a tarball is unpacked.
func (o *Object) addCopy(c stored) {
	rival := func(other stored) bool {
		return other.version == c.version || other.rank != rankOther && c.rank != rankOther
	}
	if !slices.ContainsFunc(o.copies, func(other stored) bool { return rival(other) && other.rank < c.rank }) {
		o.copies = append(slices.DeleteFunc(o.copies, rival), c)
	}
}
