package velero

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	velerov1 "github.com/vmware-tanzu/velero/pkg/apis/velero/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/yaml"

	"github.com/velero-skew/velero-skew/internal/object"
)

// Validate says why Velero would end a Restore as FailedValidation, given its spec and the
// YAML of its resource policy and its resource modifiers, which may be "".
func Validate(spec velerov1.RestoreSpec, policy, modifiers string) error {
	var p problems
	p.lists("resources", spec.IncludedResources, spec.ExcludedResources)
	p.lists("namespaces", spec.IncludedNamespaces, spec.ExcludedNamespaces)
	for _, name := range spec.IncludedResources {
		p.when(unrestorable(name), "--include-resources has %s, which Velero never restores", name)
	}
	if policy != "" {
		p.policy(policy)
	}
	if modifiers != "" {
		p.modifiers(modifiers)
	}
	if len(p) > 0 {
		return errors.New("Velero would refuse this restore: " + strings.Join(p, "; ")) //nolint:staticcheck // It is a name.
	}
	return nil
}

func unrestorable(resource string) bool { return never(schema.ParseGroupResource(resource), nil) != "" }

type problems []string

func (p *problems) when(wrong bool, format string, args ...any) {
	if wrong {
		*p = append(*p, fmt.Sprintf(format, args...))
	}
}

func (p *problems) lists(what string, include, exclude []string) {
	p.when(slices.Contains(include, "*") && slices.ContainsFunc(include, func(name string) bool { return name != "*" }), "--include-%s has * beside other names", what)
	for _, name := range exclude {
		p.when(name == "*", "--exclude-%s has *", what)
		p.when(name != "*" && slices.Contains(include, name), "%s is in both --include-%s and --exclude-%[2]s", name, what)
	}
}

func (p *problems) policy(text string) {
	var file struct {
		Version        string      `json:"version"`
		Volumes        []any       `json:"volumePolicies"`
		IncludeExclude object.Map  `json:"includeExcludePolicy"`
		Cluster        *filterSet  `json:"clusterScopedFilterPolicy"`
		Namespaced     []filterSet `json:"namespacedFilterPolicies"`
	}
	if err := yaml.UnmarshalStrict([]byte(text), &file); err != nil {
		p.when(true, "the resource policy cannot be read: %v", err)
		return
	}
	p.when(file.Version != "v1", "the resource policy needs version: v1")
	p.when(len(file.Volumes) > 0 || file.IncludeExclude != nil, "volumePolicies and includeExcludePolicy are for backups")
	if file.Cluster != nil {
		p.filters("clusterScopedFilterPolicy", file.Cluster.ResourceFilters)
		p.when(slices.ContainsFunc(file.Cluster.ResourceFilters, resourceFilter.catchesAll), "each filter of clusterScopedFilterPolicy needs kinds")
	}
	seen := map[string]bool{}
	for i, set := range file.Namespaced {
		where := fmt.Sprintf("namespacedFilterPolicies[%d]", i)
		p.filters(where, set.ResourceFilters)
		p.when(len(set.Namespaces) == 0, "%s needs namespaces", where)
		for _, pattern := range set.Namespaces {
			p.when(seen[pattern], "the resource policy has the namespace %s twice", pattern)
			p.when(strings.ContainsAny(pattern, "|()!{},") || strings.Contains(pattern, "**"), "%s has %q, and takes no patterns but *, ? and [a-z]", where, pattern)
			seen[pattern] = true
		}
	}
}

func (p *problems) filters(where string, filters []resourceFilter) {
	p.when(len(filters) == 0, "%s needs resourceFilters", where)
	seen := map[string]bool{}
	for _, filter := range filters {
		kinds := filter.Kinds
		if filter.catchesAll() {
			kinds = []string{"*"}
			p.when(len(filter.Names)+len(filter.ExcludedNames) > 0, "%s has names in a filter without kinds", where)
		}
		for _, kind := range kinds {
			p.when(seen[kind], "%s has two filters for the kind %s", where, kind)
			seen[kind] = true
		}
		p.when(selects(filter.LabelSelector) && len(filter.OrLabelSelectors) > 0, "%s has a filter with both labelSelector and orLabelSelectors", where)
	}
}

func selects(s *metav1.LabelSelector) bool {
	return s != nil && len(s.MatchLabels)+len(s.MatchExpressions) > 0
}

func (p *problems) modifiers(text string) {
	var f Restore
	if err := f.UseModifiers(text); err != nil {
		p.when(true, "the resource modifiers cannot be read: %v", err)
	}
	for i, m := range f.modifiers {
		where := fmt.Sprintf("rule %d of the resource modifiers", i+1)
		p.when(m.Conditions.GroupResource == "", "%s needs conditions.groupResource", where)
		p.when(min(len(m.Patches), 1)+min(len(m.MergePatches), 1)+min(len(m.StrategicPatches), 1) > 1, "%s may have only one of patches, mergePatches and strategicPatches", where)
		for _, patch := range m.Patches {
			known := slices.Contains([]string{"add", "remove", "replace", "test", "move", "copy"}, strings.ToLower(patch.Operation))
			p.when(!known || patch.Path == "", "each patch of %s needs a path, and the operation add, remove, replace, test, move or copy", where)
		}
	}
}
