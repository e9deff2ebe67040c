package velero

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/gobwas/glob"

	"github.com/velero-skew/velero-skew/internal/cluster"
)

// list is a pair of include and exclude patterns. No includes means all.
type list struct {
	include, exclude []glob.Glob
}

func newList(include, exclude []string) (l list, err error) {
	if !slices.Contains(include, "*") {
		l.include, err = compile(include)
	}
	excluded, excludeErr := compile(slices.DeleteFunc(slices.Clone(exclude), func(p string) bool { return p == "*" }))
	return list{l.include, excluded}, cmp.Or(err, excludeErr)
}

func compile(patterns []string) ([]glob.Glob, error) {
	var globs []glob.Glob
	for _, pattern := range patterns {
		g, err := glob.Compile(pattern)
		if err != nil {
			return nil, fmt.Errorf("%q is not a name or a glob: %w", pattern, err)
		}
		globs = append(globs, g)
	}
	return globs, nil
}

func (l list) everything() bool { return len(l.include) == 0 && len(l.exclude) == 0 }

func (l list) has(name string) bool {
	return !matches(l.exclude, name) && (len(l.include) == 0 || matches(l.include, name))
}

func matches(globs []glob.Glob, name string) bool {
	return slices.ContainsFunc(globs, func(g glob.Glob) bool { return g.Match(name) })
}

// resolve turns plurals, singulars and short names into plural.group. As in Velero,
// a name that the target does not know stays as it is.
func resolve(names []string, served []cluster.Resource) []string {
	out := slices.Clone(names)
	for i, name := range names {
		word, group, _ := strings.Cut(strings.ToLower(name), ".")
		named := func(r cluster.Resource) bool {
			return word == r.Plural || word == r.Singular || word == strings.ToLower(r.Kind) || slices.Contains(r.ShortNames, word)
		}
		at := slices.IndexFunc(served, func(r cluster.Resource) bool { return r.Group == group && named(r) })
		if at < 0 {
			at = slices.IndexFunc(served, func(r cluster.Resource) bool { return strings.HasPrefix(r.Group, group) && named(r) })
		}
		if at >= 0 {
			out[i] = served[at].GroupResource().String()
		}
	}
	return out
}
