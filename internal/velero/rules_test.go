package velero

import (
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/yaml"

	"github.com/velero-skew/velero-skew/internal/object"
	"github.com/velero-skew/velero-skew/internal/object/pattern"
)

func parsed(t *testing.T, text string) object.Map {
	t.Helper()
	data, err := yaml.YAMLToJSON([]byte(text))
	if err != nil {
		t.Fatal(err)
	}
	obj, err := object.Decode(data)
	if err != nil {
		t.Fatal(err)
	}
	return obj
}

func modifiers(rule string) string { return "{version: v1, resourceModifierRules: [" + rule + "]}" }

// The package model of test/e2e runs the same table through a real Velero.
func TestModifiersPatchWhatTheirConditionsMatch(t *testing.T) {
	text, err := os.ReadFile("testdata/modifiers.yaml")
	if err != nil {
		t.Fatal(err)
	}
	table := parsed(t, string(text))
	for _, c := range object.Maps(table["cases"]) {
		var f Restore
		rule, _ := object.Encode(c["rule"])
		if err := f.UseModifiers(modifiers(string(rule))); err != nil {
			t.Fatal(err)
		}
		resource := object.String(c, "of")
		before := object.Child(table, "objects", resource)
		want := object.Copy(before)
		for path, value := range object.Child(c, "changes") {
			pattern.Replace(want, object.ParsePath(path), value)
		}
		got, err := f.Modify(schema.ParseGroupResource(resource), before)
		if diff := cmp.Diff(want, got); diff != "" || (err != nil) != (c["fails"] == true) {
			t.Errorf("%s: %v (-want +got):\n%s", rule, err, diff)
		}
	}
}

func TestARuleThatFailsOrTestsLeavesTheOthersWorking(t *testing.T) {
	rule := func(patch string) string { return "{conditions: {groupResource: pods}, patches: [" + patch + "]}," }
	for middle, fails := range map[string]bool{
		"{operation: test, path: /a, value: x}":                                       false,
		"{operation: add, path: /c, value: z}, {operation: test, path: /a, value: z}": false,
		"{operation: add, path: /c, value: z}, {operation: remove, path: /absent}":    true,
	} {
		var f Restore
		if err := f.UseModifiers(modifiers(rule("{operation: add, path: /a, value: x}") + rule(middle) + rule("{operation: copy, from: /a, path: /b}"))); err != nil {
			t.Fatal(err)
		}
		got, err := f.Modify(schema.GroupResource{Resource: "pods"}, object.Map{"kind": "Pod"})
		if diff := cmp.Diff(object.Map{"kind": "Pod", "a": "x", "b": "x"}, got); diff != "" || (err != nil) != fails {
			t.Errorf("%s: %v (-want +got):\n%s", middle, err, diff)
		}
	}
}

func BenchmarkTenModifiers(b *testing.B) {
	obj := object.Map{"apiVersion": "v1", "kind": "Pod", "metadata": object.Map{"name": "a"}, "spec": object.Map{"hostname": "h"}}
	for _, resource := range []string{"pods", "secrets"} {
		var f Restore
		rule := "{conditions: {groupResource: " + resource + "}, patches: [{operation: add, path: /spec/a, value: b}]},"
		if err := f.UseModifiers(modifiers(strings.Repeat(rule, 10))); err != nil {
			b.Fatal(err)
		}
		b.Run("for "+resource, func(b *testing.B) {
			for b.Loop() {
				_, _ = f.Modify(schema.GroupResource{Resource: "pods"}, obj)
			}
		})
	}
}

func TestAPolicyNarrowsTheNamespacesThatItNames(t *testing.T) {
	f := filter(t, "labelSelector: {matchLabels: {k: v}}")
	if err := f.UsePolicy(`{version: v1, clusterScopedFilterPolicy: {resourceFilters: [{kinds: [StorageClass], names: [gp*]}]},
  namespacedFilterPolicies: [{namespaces: [team-*], resourceFilters: [{kinds: [ing], excludedNames: [old]}]}, {namespaces: [team-b], resourceFilters: [{}]}]}`); err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct{ resource, kind, namespace, name, want string }{
		{"ingresses.networking.k8s.io", "Ingress", "team-a", "web", ""},
		{"ingresses.networking.k8s.io", "Ingress", "team-a", "old", "resource policy"},
		{"pods", "Pod", "team-a", "web", "resource policy"},
		{"pods", "Pod", "team-b", "web", ""},
		{"pods", "Pod", "other", "web", "label selector"},
		{"storageclasses.storage.k8s.io", "StorageClass", "", "gp3", ""},
		{"storageclasses.storage.k8s.io", "StorageClass", "", "slow", "resource policy"},
	} {
		if got := f.Omits(object.RefTo(c.resource, c.namespace, c.name), object.Map{"kind": c.kind}); !strings.Contains(got, c.want) || c.want == "" && got != "" {
			t.Errorf("%+v: got %q", c, got)
		}
	}
}

func TestValidateRefusesWhatVeleroRefuses(t *testing.T) {
	const pods = "{namespaces: [a], resourceFilters: [{kinds: [Pod]}]}"
	for _, c := range []struct{ spec, policy, modifiers, want string }{
		{"{includedResources: ['*'], excludedResources: [nodes], includedNamespaces: [a, b*]}", "{version: v1, namespacedFilterPolicies: [" + pods + "]}",
			modifiers("{conditions: {groupResource: pods}, patches: [{operation: Remove, path: /a}]}"), ""},
		{"includedNamespaces: ['*', a]", "", "", "* beside"},
		{"excludedResources: ['*']", "", "", "--exclude-resources has *"},
		{"{includedNamespaces: [a], excludedNamespaces: [a]}", "", "", "a is in both --include-namespaces and --exclude-namespaces"},
		{"includedResources: [events]", "", "", "never restores"},
		{"", "namespacedFilterPolicies: [" + pods + "]", "", "version: v1"},
		{"", "{version: v1, namespacedFilterPolicy: []}", "", "namespacedFilterPolicy"},
		{"", "{version: v1, volumePolicies: [{}]}", "", "for backups"},
		{"", "{version: v1, namespacedFilterPolicies: [" + pods + "," + pods + "]}", "", "twice"},
		{"", "{version: v1, clusterScopedFilterPolicy: {resourceFilters: [{}]}}", "", "needs kinds"},
		{"", "", "version: v1", "at least one rule"},
		{"", "", modifiers("{patches: [{operation: remove, path: /a}]}"), "groupResource"},
		{"", "", modifiers("{conditions: {groupResource: pods}, patches: [{operation: delete, path: /a}]}"), "the operation add"},
	} {
		err := Validate(filter(t, c.spec).spec, c.policy, c.modifiers)
		if (err == nil) != (c.want == "") || err != nil && !strings.Contains(err.Error(), c.want) {
			t.Errorf("%+v: got %v", c, err)
		}
	}
}
