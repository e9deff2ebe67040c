package model

import (
	"cmp"
	"fmt"
	"os"
	"testing"

	"github.com/sirupsen/logrus"
	velerov1 "github.com/vmware-tanzu/velero/pkg/apis/velero/v1"
	"github.com/vmware-tanzu/velero/pkg/discovery"
	"github.com/vmware-tanzu/velero/pkg/util/collections"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	clientdiscovery "k8s.io/client-go/discovery"

	"github.com/velero-skew/velero-skew/internal/cluster"
	"github.com/velero-skew/velero-skew/internal/diff"
	"github.com/velero-skew/velero-skew/internal/object"
	"github.com/velero-skew/velero-skew/internal/object/pattern"
	"github.com/velero-skew/velero-skew/internal/testsupport/builtintest"
	"github.com/velero-skew/velero-skew/internal/velero"
	"github.com/velero-skew/velero-skew/test/e2e/lab"
)

const release = "1.34"

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestVeleroAppliesTheTableOfModifiers(t *testing.T) {
	t.Parallel()
	text, err := os.ReadFile("../../../internal/velero/testdata/modifiers.yaml")
	must(t, err)
	table, c := builtintest.Parse(t, string(text)), lab.NewCluster(t, release)
	v := lab.NewVelero(t, c, lab.VeleroOptions{})
	must(t, c.Apply(t.Context(), "apiVersion: v1\nkind: Namespace\nmetadata: {name: a}"))

	// Each case has an object of its own, so a rule fails at most once. Velero's errors
	// name no object: one restore has the rules that work, and one those that fail.
	rules, wanted := map[bool][]any{}, map[bool][]object.Map{}
	for i, row := range object.Maps(table["cases"]) {
		name, fails := fmt.Sprint("case-", i), row["fails"] == true
		obj, rule := object.Copy(object.Child(table, "objects", object.String(row, "of"))), object.Child(row, "rule")
		object.Child(obj, "metadata")["name"] = name
		conditions := object.Child(rule, "conditions")
		conditions["resourceNameRegex"] = cmp.Or(object.String(conditions, "resourceNameRegex"), "^"+name+"$")
		must(t, c.Put(t.Context(), &unstructured.Unstructured{Object: object.Copy(obj)}))
		for path, value := range object.Child(row, "changes") {
			pattern.Replace(obj, object.ParsePath(path), value)
		}
		rules[fails], wanted[fails] = append(rules[fails], rule), append(wanted[fails], obj)
	}
	must(t, v.Backup(t.Context(), "cases", velerov1.BackupSpec{IncludedNamespaces: []string{"a"}}))

	for fails, errors := range map[bool]int{false: 0, true: len(rules[true])} {
		name := fmt.Sprint("fails-", fails)
		data, err := object.Encode(object.Map{"version": "v1", "resourceModifierRules": rules[fails]})
		must(t, err)
		configMap := &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Name: name}, Data: map[string]string{"rules": string(data)}}
		_, err = c.Client.CoreV1().ConfigMaps(v.Namespace).Create(t.Context(), configMap, metav1.CreateOptions{})
		must(t, err)
		result, err := v.Restore(t.Context(), velerov1.RestoreSpec{
			BackupName: "cases", NamespaceMapping: map[string]string{"a": name},
			ResourceModifier: &corev1.TypedLocalObjectReference{Kind: "ConfigMap", Name: name},
		}, nil)
		must(t, err)
		if len(result.Errors) != errors {
			t.Errorf("%d errors, want %d: %q", len(result.Errors), errors, result.Errors)
		}
		for _, want := range wanted[fails] {
			object.Child(want, "metadata")["namespace"] = name
			client, err := c.ClientFor(&unstructured.Unstructured{Object: want})
			must(t, err)
			got, err := client.Get(t.Context(), object.Name(want), metav1.GetOptions{})
			must(t, err)
			for _, d := range diff.Compare(want, got.Object, nil) {
				if d.Before != nil { // The server adds its defaults.
					t.Errorf("%s: %s is %v, want %v", object.Name(want), d.Path, d.After, d.Before)
				}
			}
		}
	}
}

func TestFiltersTakeWhatVelerosListsTake(t *testing.T) {
	t.Parallel()
	target, err := cluster.Embedded(release)
	must(t, err)
	client, ok := lab.NewCluster(t, release).Client.Discovery().(clientdiscovery.AggregatedDiscoveryInterface)
	if !ok {
		t.Fatal("the client has no aggregated discovery")
	}
	helper, err := discovery.NewHelper(client, logrus.New())
	must(t, err)

	resources := [][]string{
		nil, {"*"}, {"pods"}, {"po", "cj"}, {"Deployment"}, {"deployments.apps", "ingress"}, {"*.apps"}, {"*.k8s.io"}, {"jobs.b"},
		{"ingresses.networking"}, {"ingresses.extensions"}, {"deployments.v1.apps"}, {"PODS"}, {"pod?"}, {"unknown"}, {"{pods,secrets}"},
	}
	for _, include := range resources {
		for _, exclude := range resources {
			ours, err := velero.New(velerov1.RestoreSpec{IncludedResources: include, ExcludedResources: exclude}, target.Resources())
			must(t, err)
			theirs := collections.GetResourceIncludesExcludes(helper, include, exclude)
			for _, name := range []string{"pods", "secrets", "deployments.apps", "jobs.batch", "cronjobs.batch", "ingresses.networking.k8s.io", "ingresses.extensions"} {
				reason := ours.Filters(object.Ref{Resource: schema.ParseGroupResource(name), Namespace: "a"}, nil)
				if want := theirs.ShouldInclude(name); (reason == "") != want {
					t.Errorf("%q without %q: Velero takes %s: %t, and the model says %q", include, exclude, name, want, reason)
				}
			}
		}
	}

	namespaces := [][]string{nil, {"shop"}, {"shop", "team-*"}, {"team-?"}, {"team-[a-b]"}, {"*-a"}, {"Shop"}}
	for _, include := range append(namespaces, []string{"*"}) {
		for _, exclude := range namespaces {
			ours, err := velero.New(velerov1.RestoreSpec{IncludedNamespaces: include, ExcludedNamespaces: exclude}, nil)
			must(t, err)
			theirs := collections.NewIncludesExcludes().Includes(include...).Excludes(exclude...)
			for _, name := range []string{"shop", "shops", "team-a", "team-c", "team-ab"} {
				reason := ours.Filters(object.Ref{Resource: schema.GroupResource{Resource: "pods"}, Namespace: name}, nil)
				if want := theirs.ShouldInclude(name); (reason == "") != want {
					t.Errorf("%q without %q: Velero takes %s: %t, and the model says %q", include, exclude, name, want, reason)
				}
			}
		}
	}
}
