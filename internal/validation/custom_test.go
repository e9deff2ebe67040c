package validation_test

import (
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/velero-skew/velero-skew/internal/cluster"
	"github.com/velero-skew/velero-skew/internal/object"
	"github.com/velero-skew/velero-skew/internal/validation"
)

func crd(spec, root string) *cluster.CRD {
	return must(cluster.ParseCRD(parse(`{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, spec: {` + spec + `
		group: a.example, names: {kind: Thing, plural: things},
		versions: [{name: v1, served: true, subresources: {status: {}}, schema: {openAPIV3Schema: ` + root + `}}]}}`)))
}

func specSchema(properties string) *validation.Schema {
	return must(crd("", `{type: object, properties: {spec: {type: object, properties: {`+properties+`}}}}`).Schema("v1", 0))
}

func thing(members string) object.Map {
	return parse(`{apiVersion: a.example/v1, kind: Thing, metadata: {name: a}, ` + members + `}`)
}

func TestCustomResources(t *testing.T) {
	const (
		anything = `type: object, x-kubernetes-preserve-unknown-fields: true`
		ranged   = `a: {type: object, properties: {min: {type: integer}, max: {type: integer, default: 5}}, x-kubernetes-validations: [{rule: "self.min <= self.max"}, {rule: "self != oldSelf"}]}`
	)
	for name, tc := range map[string]struct {
		target, source, spec string
		want                 []string
	}{
		"the highest path, in order": {`a: {type: array, items: {type: object}}`, ``, `z: {a: 1, b: 2}, a: [{}, {}, {b: 0}, {}, {}, {}, {}, {}, {}, {}, {b: 0}]`, []string{"lost spec.a[2].b", "lost spec.a[10].b", "lost spec.z"}},
		"kept unknown fields":        {`a: {` + anything + `, properties: {b: {type: object}}}`, ``, `a: {c: {d: 1}, b: {e: 1}}`, []string{"lost spec.a.b.e"}},
		"nulls and empty values":     {`a: {type: string}`, ``, `a: null, b: null, c: "", d: []`, nil},
		"an empty switch":            {``, `selfSigned: {type: object}, tags: {type: object, additionalProperties: {type: string}}`, `selfSigned: {}, tags: {}`, []string{"lost spec.selfSigned"}},
		"the source's defaults": {``, `a: {type: number, default: 1}, b: {type: string, default: x}, c: {type: object, default: {}, properties: {d: {type: boolean, default: true}}}`,
			`a: 1, b: z, c: {d: true}`, []string{"default spec.a", "lost spec.b", "default spec.c"}},
		"only defaults inside":    {``, `a: {type: object, properties: {b: {type: integer, default: 1}}}`, `a: {b: 1}`, []string{"default spec.a"}},
		"types, enums and limits": {`a: {type: string}, b: {type: string, enum: [x]}, c: {type: integer, maximum: 1}, d: {type: string, pattern: ^a}`, ``, `a: 1, b: z, c: 2, d: b`, []string{"rejected spec.a", "rejected spec.b", "rejected spec.c", "rejected spec.d"}},
		"required, but defaulted": {`a: {type: object, required: [b, c], properties: {b: {type: integer, default: 1}, c: {type: integer}}}`, ``, `a: {b: null}`, []string{"rejected spec.a.c"}},
		"one of two, in a map's list": {`a: {type: object, additionalProperties: {type: array, items: {type: object, oneOf: [{required: [b]}, {required: [c]}], properties: {b: {type: integer}, c: {type: integer}}}}}`,
			``, `a: {k: [{b: 1}, {b: 1, c: 1}]}`, []string{"rejected spec.a.k[1]"}},
		"a set with a duplicate": {`a: {type: array, x-kubernetes-list-type: set, items: {type: string}}`, ``, `a: [b, b]`, []string{"rejected spec.a[1]"}},
		"embedded metadata": {`a: {` + anything + `, x-kubernetes-embedded-resource: true}`, ``, `a: {apiVersion: v1, metadata: {name: a, creationTimestamp: null, labels: {}, other: 1}}`,
			[]string{"lost spec.a.metadata.other", "rejected spec.a.kind"}},
		"formats":                    {`a: {type: integer, format: int32}, b: {type: string, format: ipv4}, c: {type: string, format: other}`, ``, `a: 4200000000, b: x, c: x`, []string{"rejected spec.b"}},
		"a rule that holds":          {ranged, ``, `a: {min: 5}`, nil},
		"a rule that sees a default": {ranged, ``, `a: {min: 6}`, []string{"rejected spec.a"}},
		"no rules after a bad type":  {ranged, ``, `a: {min: x}`, []string{"rejected spec.a.min"}},
	} {
		t.Run(name, func(t *testing.T) {
			wantResult(t, (*validation.Schema).Validate, thing(`spec: {`+tc.spec+`}`), specSchema(tc.target), validation.Source{Schema: func() *validation.Schema { return specSchema(tc.source) }}, tc.want...)
		})
	}
}

func TestRejectionsReadAsSentences(t *testing.T) {
	s := must(crd("", `{type: object, required: [c], properties: {a: {type: string, enum: [x, z]}, b: {type: integer, minimum: 1}, c: {type: string}}}`).Schema("v1", 0))
	want := []validation.Rejection{
		{Path: object.Keys("a"), Reason: `"w" is not supported: the target takes "x", "z"`},
		{Path: object.Keys("b"), Reason: "should be greater than or equal to 1"},
		{Path: object.Keys("c"), Reason: "is required"},
	}
	if diff := cmp.Diff(want, s.Validate(thing(`a: w, b: 0`), validation.Source{}).Rejected); diff != "" {
		t.Errorf("-want +got:\n%s", diff)
	}
}

func TestStatusOfACustomResourceIsCheckedApart(t *testing.T) {
	part := `{type: object, properties: {a: {type: integer}}}`
	s := must(crd("", `{type: object, properties: {spec: `+part+`, status: `+part+`}}`).Schema("v1", 0))
	obj := thing(`spec: {a: x, b: 1}, status: {a: x, c: 1}`)
	wantResult(t, (*validation.Schema).Validate, obj, s, validation.Source{}, "lost spec.b", "rejected spec.a")
	wantResult(t, (*validation.Schema).ValidateStatus, obj, s, validation.Source{}, "lost status.c", "rejected status.a")
}

func TestMetadataOfACustomResource(t *testing.T) {
	obj := thing(`spec: {}`)
	obj["metadata"] = parse(`{name: Upper, labels: {a: "b c"}}`)
	wantResult(t, (*validation.Schema).Validate, obj, specSchema(""), validation.Source{}, "rejected metadata.labels", "rejected metadata.name")
}

func TestOldCRDValidatesWithoutPruning(t *testing.T) {
	s := must(crd("preserveUnknownFields: true,", `{properties: {spec: {required: [city]}}}`).Schema("v1", 0))
	wantResult(t, (*validation.Schema).Validate, thing(`spec: {other: 1}, more: 2`), s, validation.Source{}, "rejected spec.city")
}

func TestRulesRunOnlyWhereTheServerRunsThem(t *testing.T) {
	c := crd("", `{type: object, x-kubernetes-validations: [{rule: "self.metadata.name == 'default'"}]}`)
	for minor, want := range map[int][]string{24: nil, 25: {"rejected "}} {
		s := must(cluster.WithCRDs(cluster.NewStatic(minor), []*cluster.CRD{c}).Schema(object.GVK(thing(""))))
		wantResult(t, (*validation.Schema).Validate, thing(""), s, validation.Source{}, want...)
	}
}

func TestCostlyRuleEndsAtTheServersLimit(t *testing.T) {
	s := specSchema(`a: {type: array, items: {type: integer}, x-kubernetes-validations: [{rule: "self.all(x, self.all(y, self.all(z, x + y >= z - 9)))"}]}`)
	got := s.Validate(thing(`spec: {a: [`+strings.Repeat("1,", 300)+`1]}`), validation.Source{}).Rejected
	if len(got) != 1 || !strings.Contains(got[0].Reason, "cost") {
		t.Errorf("got %v", got)
	}
}

func TestOneSchemaServesManyGoroutines(t *testing.T) {
	obj := thing(`spec: {a: 1, b: 1}`)
	s := specSchema(`a: {type: integer, x-kubernetes-validations: [{rule: "self > 1"}]}`)
	var wg sync.WaitGroup
	for range 16 {
		wg.Go(func() {
			wantResult(t, (*validation.Schema).Validate, obj, s, validation.Source{}, "lost spec.b", "rejected spec.a")
		})
	}
	wg.Wait()
}

func TestAFormatHoldsFromTheReleaseThatEnforcesIt(t *testing.T) {
	formats := crd("", `{type: object, properties: {spec: {type: object, properties: {a: {type: integer, format: int32}, b: {type: string, format: k8s-short-name}}}}}`)
	for minor, want := range map[int][]string{34: nil, 35: {"rejected spec.b"}, 36: {"rejected spec.a", "rejected spec.b"}} {
		s := must(formats.Schema("v1", minor))
		wantResult(t, (*validation.Schema).Validate, thing(`spec: {a: 4200000000, b: a.b}`), s, validation.Source{}, want...)
		wantResult(t, (*validation.Schema).Validate, thing(`spec: {a: 42, b: a}`), s, validation.Source{})
	}
}

func TestNoRejectionQuotesAValueThatMayBeSecret(t *testing.T) {
	for property, want := range map[string]string{
		`format: ipv4`:        "must be of type ipv4",
		`format: byte`:        "must be of type byte",
		`pattern: '^a$'`:      "should match '^a$'",
		`maxLength: 2`:        "2",
		`not: {minLength: 1}`: "must not",
		`x-kubernetes-validations: [{rule: "self == ''", messageExpression: "'not ' + self"}]`:                    "failed rule: self == ''",
		`x-kubernetes-validations: [{rule: "self == ''", messageExpression: "'not ' + self", message: Empty it}]`: "Empty it",
		`x-kubernetes-validations: [{rule: "{'a': true}[self]"}]`:                                                 "cannot be evaluated",
	} {
		got := specSchema(`password: {type: string, `+property+`}`).Validate(thing(`spec: {password: hunter2!}`), validation.Source{}).Rejected
		if len(got) != 1 || !strings.Contains(got[0].Reason, want) || strings.Contains(got[0].Reason, "hunter2") {
			t.Errorf("%s: got %v, want %q", property, got, want)
		}
	}
}

func TestAnIntegerMayHaveBoundsThatAreNoInt64(t *testing.T) {
	s := specSchema(`a: {type: integer, minimum: -9223372036854775808}, b: {type: integer, format: int32, minimum: 1.5}, c: {type: integer, maximum: 9223372036854775807}`)
	wantResult(t, (*validation.Schema).Validate, thing(`spec: {a: -3, b: 2}`), s, validation.Source{})
	if got := s.Validate(thing(`spec: {c: 1}`), validation.Source{}).Rejected; len(got) != 1 || !strings.Contains(got[0].Reason, "does not fit 64 bits") {
		t.Errorf("a maximum that overflows: got %+v", got)
	}
	if got := s.Validate(thing(`spec: {b: 0}`), validation.Source{}).Rejected; !slices.ContainsFunc(got, func(r validation.Rejection) bool { return r.Path.String() == "spec.b" }) {
		t.Errorf("a value below the minimum: got %+v", got)
	}
}

func TestARuleThatNeedsANewerLibraryIsUncheckedAndTheOthersRun(t *testing.T) {
	s := specSchema(`a: {type: string, x-kubernetes-validations: [{rule: "self.isFromTheFuture()"}, {rule: "self != 'bad'"}]}`)
	if got := s.Validate(thing(`spec: {a: good}`), validation.Source{}); len(got.Rejected) > 0 || len(got.Unchecked) != 1 || got.Unchecked[0].Path.String() != "spec.a" {
		t.Errorf("got %+v", got)
	}
	wantResult(t, (*validation.Schema).Validate, thing(`spec: {a: bad}`), s, validation.Source{}, "rejected spec.a")
}
