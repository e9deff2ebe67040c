package velero

import (
	"errors"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"sigs.k8s.io/yaml"

	"github.com/velero-skew/velero-skew/internal/cluster"
	"github.com/velero-skew/velero-skew/internal/object"
)

// policy is the part of a resource policy that filters a restore.
type policy struct {
	ClusterScopedFilterPolicy filterSet   `json:"clusterScopedFilterPolicy"`
	NamespacedFilterPolicies  []filterSet `json:"namespacedFilterPolicies"`

	unreadable bool
}

type filterSet struct {
	Namespaces      []string         `json:"namespaces"`
	ResourceFilters []resourceFilter `json:"resourceFilters"`

	namespaces list
}

type resourceFilter struct {
	Kinds            []string                `json:"kinds"`
	LabelSelector    *metav1.LabelSelector   `json:"labelSelector"`
	OrLabelSelectors []*metav1.LabelSelector `json:"orLabelSelectors"`
	Names            []string                `json:"names"`
	ExcludedNames    []string                `json:"excludedNames"`

	resources []string
	names     list
	selectors []labels.Selector
}

func (r resourceFilter) catchesAll() bool { return len(r.Kinds) == 0 || r.Kinds[0] == "*" }

// UsePolicy adds the YAML of a resource policy. After an error the restore counts on
// no object being taken.
func (f *Restore) UsePolicy(text string) error {
	p := new(policy)
	errs := []error{yaml.Unmarshal([]byte(text), p), p.ClusterScopedFilterPolicy.compile(f.served)}
	for i := range p.NamespacedFilterPolicies {
		errs = append(errs, p.NamespacedFilterPolicies[i].compile(f.served))
	}
	if strings.TrimSpace(text) == "" {
		errs = append(errs, errors.New("it is empty"))
	}
	err := errors.Join(errs...)
	f.policy, p.unreadable = p, err != nil
	return err
}

func (s *filterSet) compile(served []cluster.Resource) (err error) {
	s.namespaces, err = newList(s.Namespaces, nil)
	for i := 0; i < len(s.ResourceFilters) && err == nil; i++ {
		r := &s.ResourceFilters[i]
		r.resources = resolve(r.Kinds, served)
		r.names, err = newList(r.Names, r.ExcludedNames)
		if err == nil {
			r.selectors, err = selectorsOf(r.LabelSelector, r.OrLabelSelectors)
		}
	}
	return err
}

// takes reports whether the policy has a say about an object, and if so, what it says.
func (p *policy) takes(ref object.Ref, obj object.Map) (governed, taken bool) {
	if p == nil || p.unreadable {
		return p != nil, false
	}
	set := p.setFor(ref.Namespace)
	if set == nil {
		return false, false
	}
	at := slices.IndexFunc(set.ResourceFilters, func(r resourceFilter) bool {
		return slices.ContainsFunc(r.resources, func(name string) bool { return strings.EqualFold(name, ref.Resource.String()) })
	})
	if at < 0 {
		at = slices.IndexFunc(set.ResourceFilters, func(r resourceFilter) bool {
			return slices.ContainsFunc(r.Kinds, func(kind string) bool { return strings.EqualFold(kind, object.String(obj, "kind")) })
		})
	}
	if at < 0 && ref.Namespace != "" {
		at = slices.IndexFunc(set.ResourceFilters, resourceFilter.catchesAll)
	}
	if at < 0 {
		// In a namespace, a kind that is not listed is left out. At the cluster's scope it is not.
		return ref.Namespace != "", false
	}
	r := set.ResourceFilters[at]
	return true, r.names.has(ref.Name) && matchesAny(r.selectors, obj)
}

// setFor prefers the filters that name a namespace to those whose pattern matches it.
func (p *policy) setFor(namespace string) *filterSet {
	if namespace == "" {
		return &p.ClusterScopedFilterPolicy
	}
	var matched *filterSet
	for i := range p.NamespacedFilterPolicies {
		set := &p.NamespacedFilterPolicies[i]
		if slices.Contains(set.Namespaces, namespace) {
			return set
		}
		if matched == nil && set.namespaces.has(namespace) {
			matched = set
		}
	}
	return matched
}
