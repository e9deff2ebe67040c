package bookkeeping_test

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/velero-skew/velero-skew/internal/builtin"
	"github.com/velero-skew/velero-skew/internal/catalog"
	"github.com/velero-skew/velero-skew/internal/cluster"
	"github.com/velero-skew/velero-skew/internal/engine/bookkeeping"
	"github.com/velero-skew/velero-skew/internal/finding"
	"github.com/velero-skew/velero-skew/internal/object"
	"github.com/velero-skew/velero-skew/internal/testsupport/builtintest"
)

const lastApplied = "kubectl.kubernetes.io/last-applied-configuration"

// widgets is a custom kind whose v1alpha1 has a step to v1, and whose v0 has none.
const widgets = `{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: widgets.example.com}, spec: {
  group: example.com, scope: Cluster, names: {plural: widgets, kind: Widget},
  versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object, properties: {spec: {type: object, properties: {
    tags: {type: array, x-kubernetes-list-type: set, items: {type: string}},
    slots: {type: array, x-kubernetes-list-type: map, x-kubernetes-list-map-keys: [name],
      items: {type: object, properties: {name: {type: string}, size: {type: integer}}}}}}}}}}]}}`

func newContext(t testing.TB, minor string) *catalog.Context {
	t.Helper()
	base, err := cluster.Embedded(minor)
	if err != nil {
		t.Fatal(err)
	}
	crd, err := cluster.ParseCRD(builtintest.Parse(t, widgets))
	if err != nil {
		t.Fatal(err)
	}
	known := catalog.New()
	builtin.Register(known)
	to := schema.FromAPIVersionAndKind("example.com/v1", "Widget")
	known.AddStep(catalog.Step{From: schema.FromAPIVersionAndKind("example.com/v1alpha1", "Widget"), To: to, Apply: func(obj object.Map, _ *catalog.Context) error {
		if spec := object.Child(obj, "spec"); spec["ports"] != nil {
			spec["slots"] = spec["ports"]
			delete(spec, "ports")
		}
		return nil
	}})
	known.AddStep(catalog.Step{From: schema.FromAPIVersionAndKind("example.com/v1", "Gadget"), To: to})
	return &catalog.Context{Target: cluster.WithCRDs(base, []*cluster.CRD{crd}), Catalog: known}
}

// follow converts an object to the target's preferred version, unless that serves
// its own, and returns its metadata after Follow.
func follow(t *testing.T, before object.Map, c *catalog.Context) (metadata object.Map, changed bool) {
	t.Helper()
	after, untouched := object.Copy(before), object.Copy(before)
	gvk := object.GVK(before)
	served := func(gvk schema.GroupVersionKind) bool {
		resource, _ := c.Target.Kind(gvk.GroupKind())
		return resource.Serves(gvk.Version)
	}
	for _, route := range c.Catalog.Routes(gvk) {
		if !served(object.GVK(after)) && served(route.To()) {
			if err := route.Apply(after, &catalog.Context{Target: c.Target}); err != nil {
				t.Fatal(err)
			}
		}
	}
	stale := bookkeeping.Stale(after, c.Target)
	changed = bookkeeping.Follow(before, after, c)
	if object.GVK(after) == gvk && stale != changed {
		t.Errorf("Stale = %t, and Follow = %t", stale, changed)
	}
	if bookkeeping.Stale(after, c.Target) || bookkeeping.Follow(after, after, c) {
		t.Error("there is more to do after Follow")
	}
	if diff := cmp.Diff([]any{untouched, finding.List(nil)}, []any{before, c.List}); diff != "" {
		t.Errorf("Follow changed its input or left notes:\n%s", diff)
	}
	return object.Child(after, "metadata"), changed
}

func TestManagedFieldsFollow(t *testing.T) {
	const ingress = `apiVersion: networking.k8s.io/v1beta1, kind: Ingress, spec: {backend: {serviceName: web, servicePort: 80}, tls: []}`
	const ingressV1 = `apiVersion: networking.k8s.io/v1, kind: Ingress, spec: {defaultBackend: {service: {name: web}}}`
	for _, tt := range []struct{ name, target, object, entries, want string }{
		{"each manager owns its field where it moved to", "1.34", ingress,
			`{manager: a, apiVersion: extensions/v1beta1, fieldsV1: {f:spec: {f:tls: {}, f:backend: {.: {}, f:serviceName: {}}}}},
			 {manager: b, apiVersion: networking.k8s.io/v1beta1, fieldsV1: {f:spec: {f:backend: {f:servicePort: {}}}}}`,
			`{manager: a, apiVersion: networking.k8s.io/v1, fieldsV1: {f:spec: {f:tls: {}, f:defaultBackend: {f:service: {f:name: {}}}}}},
			 {manager: b, apiVersion: networking.k8s.io/v1, fieldsV1: {f:spec: {f:defaultBackend: {f:service: {f:port: {.: {}, f:number: {}}}}}}}`},
		{"an object that was not converted has its old entries converted", "1.34", ingressV1,
			`{manager: a, apiVersion: extensions/v1beta1, fieldsV1: {f:spec: {f:backend: {f:serviceName: {}}}}}`,
			`{manager: a, apiVersion: networking.k8s.io/v1, fieldsV1: {f:spec: {.: {}, f:defaultBackend: {.: {}, f:service: {.: {}, f:name: {}}}}}}`},
		{"a version of another group that the target serves stays", "1.21", ingressV1,
			`{manager: a, apiVersion: extensions/v1beta1, fieldsV1: {f:spec: {f:backend: {}}}}`, ""},
		{"entries that become one are merged, and status is kept", "1.34", ingress,
			`{manager: a, apiVersion: extensions/v1beta1, time: "2020", fieldsV1: {f:spec: {f:tls: {}}}},
			 {manager: a, apiVersion: networking.k8s.io/v1beta1, time: "2021", fieldsV1: {f:status: {f:loadBalancer: {}}}}`,
			`{manager: a, apiVersion: networking.k8s.io/v1, time: "2021", fieldsV1: {f:spec: {f:tls: {}}, f:status: {f:loadBalancer: {}}}}`},
		{"an entry that owns nothing any more goes", "1.34", ingress,
			`{manager: a, apiVersion: extensions/v1beta1, fieldsV1: {f:spec: {f:gone: {}}}}, {manager: b, apiVersion: extensions/v1beta1, fields: {}}`, " "},
		{"an autoscaler that stays v1 is still owned in v2", "1.34",
			`apiVersion: autoscaling/v1, kind: HorizontalPodAutoscaler, spec: {maxReplicas: 3, targetCPUUtilizationPercentage: 50}`,
			`{manager: a, apiVersion: autoscaling/v2beta2, fieldsV1: {f:spec: {f:maxReplicas: {}, f:metrics: {}}}}`,
			`{manager: a, apiVersion: autoscaling/v2, fieldsV1: {f:spec: {f:maxReplicas: {}, f:metrics: {}}}}`},
		{"items of a list that moved keep their owners", "1.34",
			`apiVersion: example.com/v1alpha1, kind: Widget, spec: {ports: [{name: p, size: 1}, {name: q, size: 2}]}`,
			`{manager: a, apiVersion: example.com/v1alpha1, fieldsV1: {f:spec: {f:ports: {'k:{"name":"q"}': {.: {}, f:name: {}, f:size: {}}}}}}`,
			`{manager: a, apiVersion: example.com/v1, fieldsV1: {f:spec: {f:slots: {'k:{"name":"q"}': {.: {}, f:name: {}, f:size: {}}}}}}`},
		{"with no route it is relabelled, and a list that now has parts is divided", "1.34",
			`apiVersion: example.com/v1, kind: Widget, spec: {tags: [new]}`,
			`{manager: a, apiVersion: example.com/v0, fieldsV1: {f:spec: {f:tags: {}, f:gone: {}}}}`,
			`{manager: a, apiVersion: example.com/v1, fieldsV1: {f:spec: {f:tags: {.: {}, 'v:"new"': {}}}}}`},
		{"a kind that the target lacks is left alone", "1.34", `apiVersion: other.example.com/v2, kind: Widget`,
			`{manager: a, apiVersion: other.example.com/v1, fieldsV1: {f:spec: {}}}`, ""},
		{"malformed entries stay", "1.34", ingressV1, `7, null, {apiVersion: 3}, {apiVersion: a/b/c}`, ""},
	} {
		t.Run(tt.name, func(t *testing.T) {
			parse := func(entries string) object.Map {
				return builtintest.Parse(t, strings.ReplaceAll("{"+tt.object+", metadata: {managedFields: ["+entries+"]}}", "\t", " "))
			}
			metadata, changed := follow(t, parse(tt.entries), newContext(t, tt.target))
			want := parse(tt.want)
			if tt.want == "" {
				want = parse(tt.entries)
			}
			got := append([]any{}, object.List(metadata, "managedFields")...)
			if diff := cmp.Diff(object.List(want, "metadata", "managedFields"), got); diff != "" || changed != (tt.want != "") {
				t.Errorf("changed = %t, and (-want +got):\n%s", changed, diff)
			}
		})
	}
}

func TestTheLastAppliedAnnotationFollows(t *testing.T) {
	for _, tt := range []struct{ name, apiVersion, kind, applied, want string }{
		{"it is converted as a manifest", "networking.k8s.io/v1beta1", "Ingress",
			`{"apiVersion":"extensions/v1beta1","kind":"Ingress","spec":{"rules":[{"http":{"paths":[{"backend":{"serviceName":"a<b"}}]}}]},"status":{}}`,
			`{"apiVersion":"networking.k8s.io/v1","kind":"Ingress","spec":{"rules":[{"http":{"paths":[{"backend":{"service":{"name":"a<b"}},"pathType":"ImplementationSpecific"}]}}]},"status":{}}` + "\n"},
		{"the fixes apply, wherever the apiVersion stands", "discovery.k8s.io/v1", "EndpointSlice",
			`{"addressType":"IP","apiVersion":"discovery.k8s.io/v1beta1","kind":"EndpointSlice"}`,
			`{"addressType":"IPv4","apiVersion":"discovery.k8s.io/v1","kind":"EndpointSlice"}` + "\n"},
		{"with no route it is relabelled, and keeps large integers", "example.com/v1", "Widget",
			`{"apiVersion":"example.com/v0","kind":"Widget","n":9007199254740993}`,
			`{"apiVersion":"example.com/v1","kind":"Widget","n":9007199254740993}` + "\n"},
		{"one that the route refuses is relabelled", "apps/v1", "Deployment",
			`{"apiVersion":"extensions/v1beta1","kind":"Deployment"}`, `{"apiVersion":"apps/v1","kind":"Deployment"}` + "\n"},
		{"a change of kind alone is followed", "example.com/v1", "Gadget",
			`{"apiVersion":"example.com/v1","kind":"Gadget"}`, `{"apiVersion":"example.com/v1","kind":"Widget"}` + "\n"},
		{"a served version stays byte for byte", "autoscaling/v2", "HorizontalPodAutoscaler",
			`{ "apiVersion": "autoscaling/v1", "kind": "HorizontalPodAutoscaler" }`, `{ "apiVersion": "autoscaling/v1", "kind": "HorizontalPodAutoscaler" }`},
		{"text that is not JSON stays", "batch/v1beta1", "CronJob", `apiVersion: batch/v1beta1`, `apiVersion: batch/v1beta1`},
		{"one that would outgrow the limit is removed", "apiextensions.k8s.io/v1", "CustomResourceDefinition",
			`{"apiVersion":"apiextensions.k8s.io/v1beta1","kind":"CustomResourceDefinition","spec":{"versions":[{"name":"v1"},{"name":"v2"}],` +
				`"validation":{"openAPIV3Schema":{"description":"` + strings.Repeat("x", 150_000) + `"}}}}`, ""},
	} {
		t.Run(tt.name, func(t *testing.T) {
			before := object.Map{"apiVersion": tt.apiVersion, "kind": tt.kind, "metadata": object.Map{"annotations": object.Map{lastApplied: tt.applied}}}
			metadata, changed := follow(t, before, newContext(t, "1.34"))
			if got := object.String(metadata, "annotations", lastApplied); got != tt.want || changed != (tt.want != tt.applied) {
				t.Errorf("changed = %t, got\n%.300s\nwant\n%s", changed, got, tt.want)
			}
		})
	}
}

func currentObject(t testing.TB) object.Map {
	return builtintest.Parse(t, `{apiVersion: apps/v1, kind: Deployment, metadata: {
  annotations: {`+lastApplied+`: '{"apiVersion":"apps/v1","kind":"Deployment"}'},
  managedFields: [{manager: a, apiVersion: apps/v1}, {manager: b, apiVersion: apps/v1}]}}`)
}

func TestACurrentObjectCostsNoAllocationAndNoQuestionToTheTarget(t *testing.T) {
	obj := currentObject(t)
	// Any call on this target panics.
	c := &catalog.Context{Target: struct{ cluster.Target }{}}
	allocations := testing.AllocsPerRun(10, func() {
		if bookkeeping.Follow(obj, obj, c) {
			t.Error("Follow changed it")
		}
	})
	if allocations > 0 {
		t.Errorf("Follow allocates %v times", allocations)
	}
}

func BenchmarkFollowWithNothingToDo(b *testing.B) {
	obj, c := currentObject(b), newContext(b, "1.34")
	for b.Loop() {
		bookkeeping.Follow(obj, obj, c)
	}
}
