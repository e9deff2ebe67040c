package catalog

import (
	"cmp"
	"fmt"
	"slices"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/velero-skew/velero-skew/internal/object"
	"github.com/velero-skew/velero-skew/internal/once"
)

// Route is a chain of one or more steps.
type Route []Step

// To returns where the route ends.
func (r Route) To() schema.GroupVersionKind { return r[len(r)-1].To }

// Apply runs the steps on the object in place.
func (r Route) Apply(obj object.Map, c *Context) error {
	for _, step := range r {
		if step.Apply != nil {
			if err := step.Apply(obj, c); err != nil {
				return fmt.Errorf("converting from %s to %s: %w", step.From.GroupVersion(), step.To.GroupVersion(), err)
			}
		}
		object.SetGVK(obj, step.To)
	}
	return nil
}

// AddStep adds a step, in place of any other between the same two versions. Among
// routes of one length, the one that starts with the latest step wins.
func (c *Catalog) AddStep(step Step) {
	others := slices.DeleteFunc(c.steps[step.From.GroupKind()], func(s Step) bool { return s.From == step.From && s.To == step.To })
	c.steps[step.From.GroupKind()] = slices.Insert(others, 0, step)
	c.converted[step.From.GroupKind()], c.converted[step.To.GroupKind()] = true, true
	c.routes = once.Map[schema.GroupVersionKind, []Route]{}
}

// Converts reports whether any step starts or ends in a version of the kind.
func (c *Catalog) Converts(kind schema.GroupKind) bool { return c.group(kind.Group).converted[kind] }

// Steps lists every step but those that Extend adds, sorted by where it starts and ends.
func (c *Catalog) Steps() []Step {
	var all []Step
	for _, steps := range c.steps {
		all = append(all, steps...)
	}
	slices.SortFunc(all, func(a, b Step) int {
		return cmp.Or(cmp.Compare(a.From.String(), b.From.String()), cmp.Compare(a.To.String(), b.To.String()))
	})
	return all
}

// Routes returns the shortest route to each version that can be reached, shorter
// routes first. The result is shared, and read only.
func (c *Catalog) Routes(from schema.GroupVersionKind) []Route {
	routes, _ := c.routes.Get(from, func() ([]Route, error) { return c.search(from), nil })
	return routes
}

func (c *Catalog) search(from schema.GroupVersionKind) (routes []Route) {
	seen := map[schema.GroupVersionKind]bool{from: true}
	extend := func(route Route, end schema.GroupVersionKind) {
		for _, step := range c.group(end.Group).steps[end.GroupKind()] {
			if step.From == end && !seen[step.To] {
				seen[step.To] = true
				routes = append(routes, append(slices.Clone(route), step))
			}
		}
	}
	extend(nil, from)
	for i := 0; i < len(routes); i++ {
		extend(routes[i], routes[i].To())
	}
	return routes
}

// Route returns the shortest route between two versions, or nil.
func (c *Catalog) Route(from, to schema.GroupVersionKind) Route {
	for _, route := range c.Routes(from) {
		if route.To() == to {
			return route
		}
	}
	return nil
}
