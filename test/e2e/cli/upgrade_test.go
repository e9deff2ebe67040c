package cli_test

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/velero-skew/velero-skew/internal/finding"
	"github.com/velero-skew/velero-skew/internal/judge"
	"github.com/velero-skew/velero-skew/internal/object"
	"github.com/velero-skew/velero-skew/internal/plan"
	"github.com/velero-skew/velero-skew/internal/testsupport/sharedtest"
	"github.com/velero-skew/velero-skew/test/e2e/lab"
)

// experimentalUses has what the shared examples lack: more fields and an enum value
// that only the experimental channel knows.
const experimentalUses = `
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata: {name: sticky, namespace: default}
spec:
  rules:
  - matches: [{path: {value: /plain}}]
  - matches: [{path: {value: /cart}}]
    sessionPersistence: {sessionName: cart, type: Cookie}
    retry: {attempts: 2}
---
apiVersion: gateway.networking.k8s.io/v1
kind: GRPCRoute
metadata: {name: sticky, namespace: default}
spec:
  rules:
  - sessionPersistence: {sessionName: grpc}
`

func TestTheUpgradePlanNamesExactlyWhatTheServerPrunesOrRejects(t *testing.T) {
	t.Parallel()
	standard := crds(t, "gateway-api/v1.6.1-standard")
	ctx, c := t.Context(), lab.NewCluster(t, "1.34")
	must(t, c.InstallCRDs(ctx, crds(t, "gateway-api/v1.3.0-experimental")))
	examples, err := lab.ReadManifests(sharedtest.Path(t, "ecosystems", "gateway-api", "examples-v1.3.0.yaml"))
	must(t, err)
	for _, obj := range examples {
		obj.SetNamespace("default")
	}
	must(t, c.Put(ctx, examples...))
	must(t, c.Apply(ctx, experimentalUses))
	p := planOf(t, c.Kubeconfig, "--from-cluster", "--crds", standard)
	if len(p.Items) != len(examples)+2 {
		t.Errorf("the plan has %d items, want %d", len(p.Items), len(examples)+2)
	}
	before := map[object.Ref]*unstructured.Unstructured{}
	for _, item := range p.Items {
		before[refOf(item)], err = c.Dynamic.Resource(inVersion(item, item.From)).Namespace(item.Namespace).Get(ctx, item.Name, metav1.GetOptions{})
		must(t, err)
	}
	converted := filepath.Join(t.TempDir(), "converted.yaml")
	skew(t, c.Kubeconfig, "convert", "--from-cluster", "--crds", standard, "--out", converted).want(t, 1, "Wrote")

	served := upgrade(t, c, standard, p)
	planned, seen := map[string]string{}, map[string]string{}
	for _, item := range p.Items {
		ref := refOf(item)
		planned[ref.String()], seen[ref.String()] = fateInPlan(item), "fails"
		if version, ok := served[ref.Resource]; ok {
			seen[ref.String()] = fateOnServer(t, c, ref.Resource.WithVersion(version), before[ref])
		}
	}
	t.Logf("the server's verdicts: %v", seen)
	if diff := cmp.Diff(seen, planned); diff != "" {
		t.Errorf("(-server +plan):\n%s", diff)
	}
	if got := seen["httproutes.gateway.networking.k8s.io default/sticky"]; got != "spec.rules[1].retry spec.rules[1].sessionPersistence" {
		t.Errorf("the server prunes %q from the sticky route, so this test shows too little", got)
	}

	objects, err := lab.ReadManifests(converted)
	must(t, err)
	if len(objects) < len(examples)-3 {
		t.Errorf("convert wrote only %d objects", len(objects))
	}
	for _, obj := range objects {
		client, err := c.ClientFor(obj)
		must(t, err)
		obj.SetName(obj.GetName() + "-copy")
		if _, err := client.Create(ctx, obj, metav1.CreateOptions{DryRun: []string{metav1.DryRunAll}, FieldValidation: metav1.FieldValidationStrict}); err != nil {
			t.Errorf("the converted %s: %v", lab.Key(obj), err)
		}
	}
}

func TestTheUpgradePlanNamesAKindThatKubernetesRemoves(t *testing.T) {
	t.Parallel()
	c := lab.NewCluster(t, "1.21")
	must(t, c.Apply(t.Context(), `---
{apiVersion: policy/v1beta1, kind: PodSecurityPolicy, metadata: {name: strict}, spec: {fsGroup: {rule: RunAsAny},
  runAsUser: {rule: RunAsAny}, seLinux: {rule: RunAsAny}, supplementalGroups: {rule: RunAsAny}}}
---
{apiVersion: extensions/v1beta1, kind: Ingress, metadata: {name: web, namespace: default}, spec: {backend: {serviceName: web, servicePort: 80}}}
`))
	p := planOf(t, c.Kubeconfig, "--from-cluster", "--target-version", "1.34")
	var findings []string
	for _, item := range p.Items {
		if item.Findings.Open(finding.Error) {
			findings = append(findings, refOf(item).String())
		}
	}
	if diff := cmp.Diff([]string{"podsecuritypolicies.policy strict"}, findings); diff != "" || len(p.Notices) > 0 {
		t.Errorf("notices %v, and findings (-want +got):\n%s", p.Notices, diff)
	}
	skew(t, c.Kubeconfig, "convert", "--from-cluster", "--target-version", "1.34", "--include-resources", "ingresses.networking.k8s.io", "--out", "-").
		want(t, 0, "apiVersion: networking.k8s.io/v1\n", "defaultBackend:", "Wrote 1 object")
}

func inVersion(item *plan.Item, apiVersion string) schema.GroupVersionResource {
	return refOf(item).Resource.WithVersion(schema.FromAPIVersionAndKind(apiVersion, "").Version)
}

// upgrade installs the CRDs, holds the server's refusals to the plan's notices, and
// returns the storage version of each that it installed.
func upgrade(t *testing.T, c *lab.Cluster, path string, p *plan.Plan) map[schema.GroupResource]string {
	t.Helper()
	all, err := lab.ReadManifests(path)
	must(t, err)
	served := map[schema.GroupResource]string{}
	for _, crd := range all {
		if crd.GetKind() != "CustomResourceDefinition" {
			continue
		}
		err := c.PutCRDs(t.Context(), crd)
		if warned := strings.Contains(notices(p, "stored-versions"), " "+crd.GetName()); warned != (err != nil) {
			t.Errorf("installing %s: %v; the plan warns of it: %v", crd.GetName(), err, warned)
		}
		for _, version := range object.List(crd.Object, "spec", "versions") {
			if version, _ := version.(object.Map); version["storage"] == true && err == nil {
				served[schema.ParseGroupResource(crd.GetName())] = object.String(version, "name")
			}
		}
	}
	// The server takes up a changed schema a moment after it has stored the CRD.
	routes := schema.GroupVersionResource{Group: "gateway.networking.k8s.io", Version: "v1", Resource: "httproutes"}
	must(t, lab.Await(t.Context(), time.Minute, func(ctx context.Context) error {
		route, err := c.Dynamic.Resource(routes).Namespace("default").Get(ctx, "sticky", metav1.GetOptions{})
		if err == nil && strings.Contains(fmt.Sprint(route.Object["spec"]), "retry") {
			err = fmt.Errorf("%s still has the old schema", routes.Resource)
		}
		return err
	}))
	return served
}

func fateInPlan(item *plan.Item) string {
	if item.Outcome == judge.Fail {
		return "fails"
	}
	var paths []string
	for _, loss := range item.Findings.Lost() {
		paths = append(paths, loss.Path.String())
	}
	for _, change := range item.Findings.Changed() {
		paths = append(paths, change.Path.String())
	}
	slices.Sort(paths)
	return strings.Join(paths, " ")
}

// fateOnServer returns the paths that a read now lacks, or "fails" for an object
// that could not be created again. An update would pass, as old mistakes may stay.
func fateOnServer(t *testing.T, c *lab.Cluster, gvr schema.GroupVersionResource, before *unstructured.Unstructured) string {
	t.Helper()
	client := c.Dynamic.Resource(gvr).Namespace(before.GetNamespace())
	now, err := client.Get(t.Context(), before.GetName(), metav1.GetOptions{})
	must(t, err)
	paths := absent(before.Object["spec"], now.Object["spec"], object.Keys("spec"))
	now.Object["metadata"] = object.Map{"name": "copy"}
	if _, err = client.Create(t.Context(), now, metav1.CreateOptions{DryRun: []string{metav1.DryRunAll}}); apierrors.IsInvalid(err) {
		return "fails"
	}
	must(t, err)
	slices.Sort(paths)
	return strings.Join(paths, " ")
}

func absent(before, after any, path object.Path) (paths []string) {
	if after == nil {
		return []string{path.String()}
	}
	switch was := before.(type) {
	case object.Map:
		for key, value := range was {
			paths = append(paths, absent(value, after.(object.Map)[key], path.Key(key))...)
		}
	case []any:
		for i, value := range was {
			paths = append(paths, absent(value, after.([]any)[i], path.Index(i))...)
		}
	}
	return paths
}
