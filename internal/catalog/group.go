package catalog

import (
	"slices"
)

// Extend ends the filling of the catalog, and leaves the rest to load, which is called
// once for each group that is asked about. It adds to a catalog that answers for that
// group alone, so no answer depends on what was asked before.
func (c *Catalog) Extend(load func(group string, into *Catalog)) { c.extend = load }

// group returns the catalog that answers for a group. Every question goes through it.
func (c *Catalog) group(name string) *Catalog {
	if c.extend == nil {
		return c
	}
	part, _ := c.groups.Get(name, func() (*Catalog, error) { return c.load(name), nil })
	return part
}

func (c *Catalog) load(group string) *Catalog {
	part := New()
	for kind, known := range c.kinds {
		if kind.Group == group {
			part.kinds[kind] = known
		}
	}
	for kind := range c.converted {
		if kind.Group == group {
			part.steps[kind], part.converted[kind] = slices.Clone(c.steps[kind]), true
		}
	}
	c.extend(group, part)
	return part
}
