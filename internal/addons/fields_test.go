package addons_test

import (
	"errors"
	"regexp"
	"testing"

	structuralschema "k8s.io/apiextensions-apiserver/pkg/apiserver/schema"

	"github.com/velero-skew/velero-skew/internal/addons"
	"github.com/velero-skew/velero-skew/internal/catalog"
	"github.com/velero-skew/velero-skew/internal/config"
	"github.com/velero-skew/velero-skew/internal/engine"
	"github.com/velero-skew/velero-skew/internal/object"
	"github.com/velero-skew/velero-skew/internal/object/pattern"
	"github.com/velero-skew/velero-skew/internal/validation"
)

// filled returns a value with every field of a schema. Each text is also a duration.
func filled(node *structuralschema.Structural) any {
	switch {
	case node.ValueValidation != nil && len(node.ValueValidation.Enum) > 0:
		return node.ValueValidation.Enum[0].Object
	case node.Items != nil:
		return []any{filled(node.Items)}
	case node.AdditionalProperties != nil && node.AdditionalProperties.Structural != nil:
		return object.Map{"key": filled(node.AdditionalProperties.Structural)}
	case node.Type == "object":
		fields := object.Map{}
		for key, property := range node.Properties {
			if fields[key] = filled(&property); key == "apiVersion" {
				fields[key] = "a.test/v1"
			}
		}
		return fields
	case node.Type == "boolean":
		return true
	case node.Type == "integer" || node.Type == "number":
		return int64(1)
	default:
		return "1s"
	}
}

// Examples have only some fields. A field that no step knows would be pruned, or have the wrong type.
func TestTheStepsKnowEveryFieldOfTheOldCRDs(t *testing.T) {
	known, err := addons.Catalog(config.Config{})
	if err != nil {
		t.Fatal(err)
	}
	misshapen := regexp.MustCompile("must be of type (object|array|string|integer|boolean)|is required")
	// Only the refused types of authentication and authorization had the fields that are gone. A fix sees to sizeLimit.
	strimzi := []string{"spec.**.authentication", "spec.kafka.authorization", "spec.kafka.resources", "spec.externalConfiguration", "spec.**.emptyDir.sizeLimit"}
	for _, test := range []struct {
		from, version, onto string
		// refused lists the fields that fail an object.
		refused []string
	}{
		{"cluster-api/crds-v0.4.8", "v1alpha4", "cluster-api/v1.14.0", nil},
		{"cluster-api/crds-v1.10.10", "v1beta1", "cluster-api/v1.14.0", nil},
		{"cluster-api/crds-v1.14.0", "v1beta1", "cluster-api/v1.14.0", nil},
		{"metallb/crds-v0.13.12", "v1beta1", "metallb/v0.16.1", nil},
		{"karpenter/crds-v0.31.5", "v1alpha5", "karpenter/v1.14.1", []string{"spec.providerRef.kind"}},
		{"karpenter/crds-v0.31.5", "v1alpha1", "karpenter/v1.14.1", []string{"spec.launchTemplate"}},
		{"karpenter/crds-v0.37.0", "v1beta1", "karpenter/v1.14.1", []string{"spec.**.nodeClassRef.kind"}},
		{"strimzi/crds-0.45.2", "v1beta2", "strimzi/1.2.0", strimzi},
		{"strimzi/crds-0.51.0", "v1beta2", "strimzi/1.2.0", strimzi},
		{"tekton/crds-v1.15.0", "v1beta1", "tekton/v1.15.0", []string{"spec.resources", "spec.tasks[].resources", "spec.finally[].resources"}},
		{"keda/crds-v1.5.0", "v1alpha1", "keda/v2.20.2", []string{"spec.jobTargetRef"}},
		{"keda/crds-v1.5.0", "v1alpha1", "keda/v2.20.2", []string{"spec.scaleTargetRef"}},
	} {
		t.Run(test.from, func(t *testing.T) {
			t.Parallel()
			target, converted := withRelease(t, test.onto), 0
			for _, definition := range read(t, test.from+".yaml.gz") {
				crd, err := engine.ParseCRD(definition, &catalog.Context{Target: target, Catalog: known})
				if err != nil {
					t.Fatal(err)
				}
				old, err := crd.Schema(test.version, 34)
				if err != nil {
					continue
				}
				root, err := structuralschema.NewStructural(old.Custom.Validation)
				if err != nil {
					t.Fatal(err)
				}
				gvk := crd.Resource().GroupKind().WithVersion(test.version)
				for _, route := range known.Routes(gvk) {
					next, err := target.Schema(route.To())
					if err != nil {
						continue
					}
					obj := object.Map{"metadata": object.Map{"name": "a"}, "spec": filled(new(root.Properties["spec"]))}
					object.SetGVK(obj, gvk)
					for _, text := range test.refused {
						for _, path := range pattern.MustParse(text).Find(obj, nil) {
							path.Remove(obj)
						}
					}
					if err := route.Apply(obj, &catalog.Context{Target: target, Catalog: known}); err != nil {
						if !errors.Is(err, catalog.ErrOtherKind) {
							t.Errorf("%s: %v", gvk.Kind, err)
						}
						continue
					}
					converted++
					result := next.Validate(obj, validation.Source{})
					for _, dropped := range result.Dropped {
						t.Errorf("%s: no step knows %s", gvk.Kind, dropped.Path)
					}
					for _, rejected := range result.Rejected {
						if misshapen.MatchString(rejected.Reason) {
							t.Errorf("%s: %v", gvk.Kind, rejected)
						}
					}
				}
			}
			if converted == 0 {
				t.Error("no kind was converted")
			}
		})
	}
}
