package catalog

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/velero-skew/velero-skew/internal/cluster"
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
	return slices.SortedFunc(slices.Values(slices.Concat(slices.Collect(maps.Values(c.steps))...)), func(a, b Step) int {
		return cmp.Or(cmp.Compare(a.From.String(), b.From.String()), cmp.Compare(a.To.String(), b.To.String()))
	})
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

// Successor returns what the target serves, under another group or name, that a kind
// converts to.
func (c *Catalog) Successor(target cluster.Target, kind schema.GroupKind) (cluster.Resource, bool) {
	for _, step := range slices.Backward(c.group(kind.Group).steps[kind]) {
		for _, route := range c.Routes(step.From) {
			if end := route.To(); end.GroupKind() != kind {
				if served, err := target.Kind(end.GroupKind()); err == nil && served.Serves(end.Version) {
					return served, true
				}
			}
		}
	}
	return cluster.Resource{}, false
}

// Replacement returns what a reference is to name if the target is known not to serve
// what it names: the same kind in the preferred version, or else its successor. A
// reference may name no version.
func (c *Catalog) Replacement(target cluster.Target, named schema.GroupVersionKind) (schema.GroupVersionKind, bool) {
	next, err := target.Kind(named.GroupKind())
	if err != nil || next.Serves(named.Version) || next.Served() && named.Version == "" {
		return named, false
	}
	if !next.Served() {
		next, _ = c.Successor(target, named.GroupKind())
		if !next.Served() {
			return named, false
		}
	}
	return next.GroupKind().WithVersion(next.Versions[0]), true
}

// ConvertedKinds lists the kinds of a group that a step starts from, in order.
func (c *Catalog) ConvertedKinds(group string) []schema.GroupKind {
	var kinds []schema.GroupKind
	for kind := range c.group(group).steps {
		if kind.Group == group {
			kinds = append(kinds, kind)
		}
	}
	slices.SortFunc(kinds, func(a, b schema.GroupKind) int { return cmp.Compare(a.Kind, b.Kind) })
	return kinds
}
