package cluster_test

import (
	"errors"
	"net/http"
	"strings"
	"testing"

	"github.com/velero-skew/velero-skew/internal/cluster"
	"github.com/velero-skew/velero-skew/internal/object"
	"github.com/velero-skew/velero-skew/internal/validation"
)

const (
	openAPIV2 = `{paths: {/a: {}}, definitions: {
		io.k8s.api.batch.v1.Job: {x-kubernetes-group-version-kind: [{group: batch, version: v1, kind: Job}], properties: {inV2: {type: string}}},
		example.metrics.Gauge: {x-kubernetes-group-version-kind: [{group: metrics.example, version: v1, kind: Gauge}],
			properties: {inner: {$ref: "#/definitions/example.metrics.Gauge"}, description: {type: string, description: prose}}}}}`
	openAPIV3 = `{components: {schemas: {
		io.k8s.api.batch.v1.Job: {x-kubernetes-group-version-kind: [{group: batch, version: v1, kind: Job}],
			properties: {spec: {allOf: [{$ref: "#/components/schemas/io.k8s.api.batch.v1.JobSpec"}], default: {}}}},
		io.k8s.api.batch.v1.JobSpec: {properties: {inV3: {type: string}}}}}}`
	couponsV3 = `{components: {schemas: {io.k8s.apimachinery.pkg.apis.meta.v1.ObjectMeta: {type: object},
		example.shop.v1.Coupon: {x-kubernetes-group-version-kind: [{group: shop.example, version: v1, kind: Coupon}], type: object, properties: {
			metadata: {allOf: [{$ref: "#/components/schemas/io.k8s.apimachinery.pkg.apis.meta.v1.ObjectMeta"}]},
			percent: {type: integer, maximum: 100}}}}}}`
)

func has(s *validation.Schema, path string) bool { return s.Has(object.ParsePath(path)) }

func TestBuiltinSchemaComesFromTheBestSourceThatAnswers(t *testing.T) {
	for name, tc := range map[string]struct {
		v3, v2 any
		has    string
	}{
		"v3":                 {openAPIV3, openAPIV2, "spec.inV3"},
		"v2 without v3":      {nil, openAPIV2, "inV2"},
		"v2 if v3 has holes": {strings.Replace(openAPIV3, "v1.JobSpec: ", "v1.Other: ", 1), openAPIV2, "inV2"},
		"embedded if denied": {http.StatusForbidden, http.StatusForbidden, "spec.backoffLimit"},
		"embedded if broken": {`"text"`, http.StatusInternalServerError, "spec.backoffLimit"},
		"embedded if slow":   {stall, stall, "spec.backoffLimit"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			live := newServer().set("/openapi/v3/apis/batch/v1", tc.v3).set("/openapi/v2", tc.v2).live(t)
			s := must(live.Schema(gvk("batch/v1", "Job")))
			if !has(s, tc.has) || has(s, "spec.nowhere") {
				t.Errorf("the schema is not the one with %s", tc.has)
			}
			live.Refresh()
			if must(live.Schema(gvk("batch/v1", "Job"))) != s {
				t.Error("Refresh changed a built-in schema")
			}
		})
	}
}

func TestLiveReleaseWithoutATableKnowsTheCertainGates(t *testing.T) {
	const pod = `{definitions: {
		io.k8s.api.batch.v1.Job: {x-kubernetes-group-version-kind: [{group: batch, version: v1, kind: Job}], properties: {pod: {$ref: io.k8s.api.core.v1.PodSpec}}},
		io.k8s.api.core.v1.PodSpec: {properties: {hostUsers: {type: boolean}, schedulingGates: {type: array}, hostnameOverride: {type: string}}}}}`
	for minor, want := range map[string][3]bool{"26": {true, true, false}, "27": {true, false, false}, "34": {false, false, true}, "35": {}, "50": {}} {
		live := newServer().set("/version", `{major: "1", minor: "`+minor+`"}`).set("/openapi/v2", pod).live(t)
		fields := must(live.Schema(gvk("batch/v1", "Job"))).Fields.Fields["pod"].Fields
		if got := [3]bool{fields["hostUsers"].Gated, fields["schedulingGates"].Gated, fields["hostnameOverride"].Gated}; got != want {
			t.Errorf("1.%s: hostUsers, schedulingGates and hostnameOverride are gated: %v, want %v", minor, got, want)
		}
	}
}

func TestServerWithOnlyDiscoveryHasNoSchema(t *testing.T) {
	for _, target := range []cluster.Target{newServer().set("/version", nil).live(t), cluster.NewStatic(34)} {
		if _, err := target.Schema(gvk("batch/v1", "Job")); !errors.Is(err, validation.ErrNoSchema) || !strings.Contains(err.Error(), "batch/v1 Job") {
			t.Errorf("got %v, want ErrNoSchema with the kind", err)
		}
	}
}

func TestAggregatedTypeThatContainsItselfIsFinite(t *testing.T) {
	s := must(newServer().set("/openapi/v2", openAPIV2).live(t).Schema(gvk("metrics.example/v1", "Gauge")))
	if !has(s, "inner.inner.description") || has(s, "other") || !s.Fields.Loose {
		t.Errorf("got %+v", s.Fields)
	}
}

func TestDeniedCRDFallsBackOnOpenAPI(t *testing.T) {
	s := newServer().set(crdPath+"coupons.shop.example", http.StatusForbidden)
	if _, err := s.live(t).Schema(gvk("shop.example/v1", "Coupon")); err == nil || errors.Is(err, validation.ErrNoSchema) || !strings.Contains(err.Error(), "Forbidden") {
		t.Errorf("without OpenAPI got %v, want the denial", err)
	}
	live := s.set("/openapi/v3/apis/shop.example/v1", couponsV3).live(t)
	wantVersions(t, live, map[string]string{"coupons.shop.example": "v1"})
	if got := must(live.Schema(gvk("shop.example/v1", "Coupon"))); *got.Custom.Validation.Properties["percent"].Maximum != 100 {
		t.Error("the published validation is lost")
	}
}

func TestOldCRDPrunesNothing(t *testing.T) {
	structural := crdText("Coupon", "null", "v1")
	old := strings.Replace(structural, "scope:", "preserveUnknownFields: true, scope:", 1)
	for name, tc := range map[string]struct {
		text  string
		keeps bool
	}{
		"structural":     {structural, false},
		"preserving":     {old, true},
		"not structural": {strings.Replace(old, "type: object,", "patternProperties: {a: {}},", 1), true},
		"no schema":      {strings.Replace(old, "schema:", "other:", 1), true},
	} {
		if s := must(parseCRD(t, tc.text).Schema("v1", 0)); has(s, "spec.other") != tc.keeps || !has(s, "spec.description") {
			t.Errorf("%s: keeps unknown fields is not %t, or a field named description is lost", name, tc.keeps)
		}
	}
}

func TestParseCRDNamesWhatIsWrong(t *testing.T) {
	good := crdText("Coupon", "null", "v1")
	for want, text := range map[string]string{
		"v1beta1":    strings.Replace(good, "k8s.io/v1", "k8s.io/v1beta1", 1),
		"spec.group": strings.Replace(good, "group:", "other:", 1),
		"spec.scope": strings.Replace(good, "Namespaced", "3", 1),
	} {
		if _, err := cluster.ParseCRD(must(object.Decode(must(toJSON(text))))); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
}

func TestSameIgnoresDescriptionsAndNothingElse(t *testing.T) {
	text := crdText("Coupon", "null", "v1", "v2")
	crd := parseCRD(t, text)
	stricter := parseCRD(t, strings.Replace(text, "type: string", "type: string, maxLength: 3", 1))
	if !must(crd.Schema("v1", 0)).Same(must(crd.Schema("v2", 0))) || must(crd.Schema("v1", 0)).Same(must(stricter.Schema("v1", 0))) {
		t.Error("Same is wrong for CRDs")
	}
	of := func(release string) *validation.Schema {
		return must(must(cluster.Embedded(release)).Schema(gvk("apiextensions.k8s.io/v1", "CustomResourceDefinition")))
	}
	if !of("1.34").Same(of("v1.34.1")) || of("1.34").Same(of("1.24")) {
		t.Error("Same is wrong for a built-in kind")
	}
}

func TestCRDsReplaceThoseOfTheBase(t *testing.T) {
	base := newServer().live(t)
	crds := []*cluster.CRD{parseCRD(t, crdText("Coupon", "null", "v9")), parseCRD(t, crdText("Coupon", webhook, "v2", "v3"))}
	target := cluster.WithCRDs(base, crds)
	wantVersions(t, target, map[string]string{"coupons.shop.example": "v3,v2", "jobs.batch": "v1,v2alpha1"})
	if got, want := len(target.Resources()), len(base.Resources()); got != want {
		t.Errorf("%d resources, want %d", got, want)
	}
	if _, err := target.Schema(gvk("shop.example/v1", "Coupon")); err == nil {
		t.Error("a replaced version still has a schema")
	}
	if must(target.Schema(gvk("shop.example/v2", "Coupon"))).Custom.Minor != 20 {
		t.Error("1.20 runs CEL rules")
	}
	v3 := gr("coupons.shop.example").WithVersion("v3")
	if target.Usable(v3) != nil || cluster.WithRestoredCRDs(base, crds).Usable(v3) == nil || cluster.WithRestoredCRDs(cluster.NewStatic(34), crds).Usable(v3) == nil {
		t.Error("an installed add-on's webhook must count as up, and a restored CRD's as down")
	}
}
