package velero

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/yaml"

	"github.com/velero-skew/velero-skew/internal/object"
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

func TestModifiersPatchWhatTheirConditionsMatch(t *testing.T) {
	const head = "apiVersion: v1, kind: Pod, metadata: {namespace: a, name: web-1, labels: {app: web}}, "
	const before, renamed = "{hostname: h, containers: [{name: c, image: old}]}", "{hostname: new, containers: [{name: c, image: old}]}"
	const rename = ", patches: [{operation: replace, path: /spec/hostname, value: new}]"
	for rule, want := range map[string]string{
		"conditions: {groupResource: pods}" + rename:                                                                       renamed,
		"conditions: {groupResource: '*', namespaces: [a], resourceNameRegex: ^web}" + rename:                              renamed,
		"conditions: {groupResource: pods, matches: [{path: /spec/hostname, value: h}]}" + rename:                          renamed,
		"conditions: {groupResource: pods, matches: [{path: /spec/hostname, value: x}]}" + rename:                          before,
		"conditions: {groupResource: pods, namespaces: [b]}" + rename:                                                      before,
		"conditions: {groupResource: pods, labelSelector: {matchLabels: {app: db}}}" + rename:                              before,
		"conditions: {groupResource: '*.apps'}" + rename:                                                                   before,
		"conditions: {groupResource: pods}, patches: [{operation: test, path: /spec/hostname, value: x}]":                  before,
		"conditions: {groupResource: pods}, patches: [{operation: replace, path: /spec, value: '{\"priority\": 3}'}]":      "{priority: 3}",
		"conditions: {groupResource: pods}, mergePatches: [{patchData: 'spec: {containers: null}'}]":                       "{hostname: h}",
		"conditions: {groupResource: pods}, strategicPatches: [{patchData: 'spec: {containers: [{name: c, tty: true}]}'}]": "{hostname: h, containers: [{name: c, image: old, tty: true}]}",
		"conditions: {groupResource: pods}, patches: [{operation: remove, path: /spec/absent}]":                            "",
	} {
		var f Restore
		if err := f.UseModifiers(modifiers("{" + rule + "}")); err != nil {
			t.Fatal(err)
		}
		got, err := f.Modify(schema.GroupResource{Resource: "pods"}, parsed(t, "{"+head+"spec: "+before+"}"))
		if (err != nil) != (want == "") {
			t.Errorf("%s: got the error %v", rule, err)
		} else if diff := cmp.Diff(parsed(t, "{"+head+"spec: "+want+"}"), got); err == nil && diff != "" {
			t.Errorf("%s (-want +got):\n%s", rule, diff)
		}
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
