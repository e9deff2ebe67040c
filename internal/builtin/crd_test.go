package builtin_test

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"io"
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"k8s.io/apiextensions-apiserver/pkg/apis/apiextensions"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	crdvalidation "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/validation"
	structuralschema "k8s.io/apiextensions-apiserver/pkg/apiserver/schema"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/defaulting"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/pruning"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/validation"
	"sigs.k8s.io/yaml"

	"github.com/velero-skew/velero-skew/internal/builtin"
	"github.com/velero-skew/velero-skew/internal/catalog"
	"github.com/velero-skew/velero-skew/internal/cluster"
	"github.com/velero-skew/velero-skew/internal/object"
	"github.com/velero-skew/velero-skew/internal/testsupport/builtintest"
	"github.com/velero-skew/velero-skew/internal/testsupport/sharedtest"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func encode(t *testing.T, value any) []byte {
	t.Helper()
	data, err := object.Encode(value)
	must(t, err)
	return data
}

// requireValid holds a v1 CRD to the API server's own validation.
func requireValid(t *testing.T, obj object.Map) {
	t.Helper()
	var external apiextensionsv1.CustomResourceDefinition
	must(t, yaml.UnmarshalStrict(encode(t, obj), &external))
	external.Status = apiextensionsv1.CustomResourceDefinitionStatus{}
	apiextensionsv1.SetObjectDefaults_CustomResourceDefinition(&external)
	var crd apiextensions.CustomResourceDefinition
	must(t, apiextensionsv1.Convert_v1_CustomResourceDefinition_To_apiextensions_CustomResourceDefinition(&external, &crd, nil))
	if errs := crdvalidation.ValidateCustomResourceDefinition(t.Context(), &crd); len(errs) > 0 {
		t.Fatalf("%v in %s", errs.ToAggregate(), encode(t, obj))
	}
}

func internalSchema(t *testing.T, root object.Map) (*apiextensions.JSONSchemaProps, validation.SchemaValidator) {
	t.Helper()
	var external apiextensionsv1.JSONSchemaProps
	must(t, yaml.Unmarshal(encode(t, root), &external))
	props := &apiextensions.JSONSchemaProps{}
	must(t, apiextensionsv1.Convert_v1_JSONSchemaProps_To_apiextensions_JSONSchemaProps(&external, props, nil))
	validator, _, err := validation.NewSchemaValidator(props)
	must(t, err)
	return props, validator
}

func firstSchema(crd object.Map) object.Map {
	version, _ := object.List(crd, "spec", "versions")[0].(object.Map)
	return object.Child(version, "schema", "openAPIV3Schema")
}

func TestRandomOldCRDsBecomeValidKeepEveryFieldAndNoteEveryLoosening(t *testing.T) {
	var accepted, stillRefused int
	for seed := range uint64(300) {
		old, candidates := builtintest.OldCRD(seed, 30)
		crd, c := object.Copy(old), &catalog.Context{Target: cluster.NewStatic(0)}
		must(t, builtin.CRDToV1(crd, c))
		requireValid(t, crd)
		loosened := strings.Contains(fmt.Sprint(c.Changed()), "loose")

		_, before := internalSchema(t, object.Child(old, "spec", "validation", "openAPIV3Schema"))
		props, after := internalSchema(t, firstSchema(crd))
		structural, err := structuralschema.NewStructural(props)
		must(t, err)
		for _, candidate := range candidates {
			result := after.Validate(candidate)
			if !before.Validate(candidate).IsValid() {
				if result.IsValid() && !loosened {
					t.Fatalf("seed %d: no note says why %s is accepted now\nbefore: %s\nafter: %s", seed, encode(t, candidate), encode(t, old), encode(t, crd))
				}
				stillRefused += min(len(result.Errors), 1)
				continue
			}
			accepted++
			stored := object.Copy(candidate)
			pruning.Prune(stored, structural, true)
			defaulting.PruneNonNullableNullsWithoutDefaults(stored, structural)
			if diff := cmp.Diff(candidate, stored); diff != "" || !result.IsValid() {
				t.Fatalf("seed %d: errors %v, pruned:\n%s\nobject: %s\nbefore: %s\nafter: %s", seed, result.Errors, diff, encode(t, candidate), encode(t, old), encode(t, crd))
			}
		}
	}
	t.Logf("%d objects kept whole, %d still refused", accepted, stillRefused)
	if accepted < 3000 || stillRefused < 1000 {
		t.Error("too few objects tried one side or the other")
	}
}

func TestEveryExampleCRDBecomesValid(t *testing.T) {
	for _, example := range builtintest.Examples(t, "testdata/crd") {
		crd := object.Copy(example.Object)
		if err := builtin.CRDToV1(crd, example.Context(t, newCatalog())); err != nil {
			if !strings.Contains(example.Name, "fails") {
				t.Errorf("%s: %v", example.Name, err)
			}
			continue
		}
		requireValid(t, crd)
	}
}

func TestCertManagersOldCRDsBecomeValidWithOrWithoutPruning(t *testing.T) {
	packed, err := os.ReadFile(sharedtest.Path(t, "ecosystems/cert-manager/crds-v0.16.1.yaml.gz"))
	must(t, err)
	reader, err := gzip.NewReader(bytes.NewReader(packed))
	must(t, err)
	text, err := io.ReadAll(reader)
	must(t, err)
	var converted int
	for document := range strings.SplitSeq(string(text), "\n---\n") {
		if !strings.Contains(document, "kind: CustomResourceDefinition") {
			continue
		}
		converted++
		for _, preserve := range []bool{false, true} {
			crd, c := builtintest.Parse(t, document), &catalog.Context{Target: cluster.NewStatic(0)}
			object.Child(crd, "spec")["preserveUnknownFields"] = preserve
			must(t, builtin.CRDToV1(crd, c))
			requireValid(t, crd)
			if len(c.Lost()) > 0 || strings.Contains(fmt.Sprint(c.Changed()), "openAPIV3Schema") {
				t.Errorf("%s has a structural schema, and got the notes %+v", object.Name(crd), c.List)
			}
		}
	}
	if converted != 6 {
		t.Errorf("converted %d CRDs, want 6", converted)
	}
}

func TestNotesOnALargeSchemaAreCapped(t *testing.T) {
	crd, _ := builtintest.OldCRD(1, 0)
	fields := object.Map{}
	for i := range 1000 {
		fields[fmt.Sprint("field", i)] = object.Map{"type": "int"}
	}
	object.Child(crd, "spec", "validation")["openAPIV3Schema"] = object.Map{"properties": fields}
	c := &catalog.Context{Target: cluster.NewStatic(0)}
	must(t, builtin.CRDToV1(crd, c))
	if last := c.Changed()[len(c.Changed())-1]; len(c.Changed()) != 27 || !strings.Contains(last.Message, "975 more") {
		t.Errorf("got %d notes, the last being %+v", len(c.Changed()), last)
	}
}
