package builtin

import (
	"fmt"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/velero-skew/velero-skew/internal/catalog"
	"github.com/velero-skew/velero-skew/internal/finding"
	"github.com/velero-skew/velero-skew/internal/object"
	"github.com/velero-skew/velero-skew/internal/object/pattern"
)

// warnOfIdleRules looks at lists of admission rules for resources that the target
// has, and that no rule of the list matches there. It does not widen them: the
// webhook or expression would be handed objects in a shape that it may not know.
func warnOfIdleRules(lists string) catalog.Func {
	places := pattern.MustParse(lists)
	return func(obj object.Map, c *catalog.Context) error {
		if sameRelease(c) {
			return nil
		}
		places.Each(obj, nil, func(at object.Path, rules any) {
			for i, rule := range object.Maps(rules) {
				for _, resource := range namedResources(rule) {
					if served := unmatched(c, rules, resource); served != "" {
						c.WarnOf(finding.UnservedReference, fmt.Sprintf("%s names %s only in versions that the target does not serve, so they pass unchecked: add %s", at.Index(i), resource, served))
					}
				}
			}
		})
		return nil
	}
}

func namedResources(rule object.Map) []schema.GroupResource {
	var named []schema.GroupResource
	for _, g := range object.List(rule, "apiGroups") {
		for _, r := range object.List(rule, "resources") {
			group, _ := g.(string)
			resource, _ := r.(string)
			if group != "*" && resource != "" && !strings.ContainsAny(resource, "*/") {
				named = append(named, schema.GroupResource{Group: group, Resource: resource})
			}
		}
	}
	return named
}

// unmatched returns the apiVersion in which the target serves a resource, or "" if
// it has none or one of the rules matches it.
func unmatched(c *catalog.Context, rules any, named schema.GroupResource) string {
	for _, kind := range c.Catalog.ConvertedKinds("extensions") {
		if old, err := c.Target.Kind(kind); err == nil && !old.Served() && named == object.GuessResource(kind) {
			successor, _ := c.Catalog.Successor(c.Target, kind)
			named = successor.GroupResource()
		}
	}
	resource, err := c.Target.Resource(named)
	if err != nil || !resource.Served() {
		return ""
	}
	for _, rule := range object.Maps(rules) {
		if covers(rule["apiGroups"], named.Group) && (covers(rule["resources"], named.Resource) || object.Contains(rule["resources"], "*/*")) &&
			slices.ContainsFunc(resource.Versions, func(version string) bool { return covers(rule["apiVersions"], version) }) {
			return ""
		}
	}
	return schema.GroupVersion{Group: named.Group, Version: resource.Versions[0]}.String()
}

func (r registry) admissionPolicies() {
	for _, policy := range []string{"ValidatingAdmissionPolicy", "MutatingAdmissionPolicy"} {
		binding := policy + "Binding"
		r.alike(policy, admissionV1alpha1, admissionV1beta1, admissionV1)
		r.alike(binding, admissionV1beta1, admissionV1)
		r.check("A rule that names a resource only in versions that the target does not serve gets a warning.",
			warnOfIdleRules("spec.matchConstraints.resourceRules"), policy+"."+admissionGroup)
	}
	r.link("ValidatingAdmissionPolicyBinding", admissionV1alpha1, admissionV1beta1,
		direction{"`validationActions` and `parameterNotFoundAction` are written out as `Deny`, as the first releases acted.",
			inTurn(defaults("spec.validationActions", []any{"Deny"}), denyWithoutParameters)}, direction{})
	r.link("MutatingAdmissionPolicyBinding", admissionV1alpha1, admissionV1beta1,
		direction{"The old default of `parameterNotFoundAction` is written out.", denyWithoutParameters}, direction{})
}

func denyWithoutParameters(obj object.Map, c *catalog.Context) error {
	if object.Child(obj, "spec", "paramRef") != nil {
		keepDefault(c, obj, nil, "spec.paramRef.parameterNotFoundAction", "Deny")
	}
	return nil
}
