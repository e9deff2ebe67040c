package migrate

import (
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"

	"k8s.io/apiextensions-apiserver/pkg/apis/apiextensions"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	structuralschema "k8s.io/apiextensions-apiserver/pkg/apiserver/schema"

	"github.com/velero-skew/velero-skew/internal/object"
)

// schema returns the schema that the server prunes a version by, or nil for none.
func (c CRD) schema(version string) (*structuralschema.Structural, error) {
	for _, v := range c.Spec.Versions {
		if v.Name != version || c.Spec.PreserveUnknownFields || v.Schema == nil || v.Schema.OpenAPIV3Schema == nil {
			continue
		}
		var props apiextensions.JSONSchemaProps
		err := apiextensionsv1.Convert_v1_JSONSchemaProps_To_apiextensions_JSONSchemaProps(v.Schema.OpenAPIV3Schema, &props, nil)
		if err != nil {
			return nil, fmt.Errorf("reading the schema of %s in %s: %w", c.Name, version, err)
		}
		return structuralschema.NewStructural(&props)
	}
	return nil, nil
}

// missing returns the paths of the values that before has and after lacks, but for
// those that are empty or only the default in before's schema.
func missing(before, after object.Map, s *structuralschema.Structural) []string {
	var paths []string
	var walk func(before, after any, s *structuralschema.Structural, path object.Path)
	walk = func(before, after any, s *structuralschema.Structural, path object.Path) {
		if after == nil {
			if !object.Empty(before) && (s == nil || !reflect.DeepEqual(before, s.Default.Object)) {
				paths = append(paths, path.String())
			}
			return
		}
		switch was := before.(type) {
		case object.Map:
			is, _ := after.(object.Map)
			for key, value := range was {
				if len(path) > 0 || key != "metadata" {
					walk(value, is[key], field(s, key), path.Key(key))
				}
			}
		case []any:
			is, _ := after.([]any)
			for i, value := range was {
				var counterpart any
				if i < len(is) {
					counterpart = is[i]
				}
				walk(value, counterpart, items(s), path.Index(i))
			}
		}
	}
	walk(before, after, s, nil)
	return paths
}

func field(s *structuralschema.Structural, key string) *structuralschema.Structural {
	if s == nil {
		return nil
	}
	if property, ok := s.Properties[key]; ok {
		return &property
	}
	if s.AdditionalProperties != nil {
		return s.AdditionalProperties.Structural
	}
	return nil
}

func items(s *structuralschema.Structural) *structuralschema.Structural {
	if s == nil {
		return nil
	}
	return s.Items
}

// hidden compares schemas where the objects cannot be compared: a stored version is
// not served, or the rewrite has to pass through a version other than the storage one.
func (c CRD) hidden() ([]string, error) {
	if c.hasWebhook() {
		return nil, nil
	}
	var found []string
	for _, version := range c.Status.StoredVersions {
		passes := []string{c.entrance()}
		if !c.serves(version) {
			passes = append(passes, c.Storage())
		} else if c.entrance() == c.Storage() {
			continue
		}
		for _, through := range slices.Compact(passes) {
			from, errFrom := c.schema(version)
			to, errTo := c.schema(through)
			if err := errors.Join(errFrom, errTo); err != nil {
				return nil, err
			}
			for _, path := range lacking(from, to, nil) {
				found = append(found, version+" "+path)
			}
		}
	}
	return slices.Compact(slices.Sorted(slices.Values(found))), nil
}

// lacking returns the fields that one schema keeps and the other prunes.
func lacking(from, to *structuralschema.Structural, path object.Path) []string {
	if from == nil || to == nil {
		return nil
	}
	paths := lacking(from.Items, to.Items, path.Index(0))
	keepsAny := to.XPreserveUnknownFields || to.AdditionalProperties != nil
	if from.AdditionalProperties != nil && to.AdditionalProperties != nil {
		paths = append(paths, lacking(from.AdditionalProperties.Structural, to.AdditionalProperties.Structural, path.Index(0))...)
	}
	if (from.XPreserveUnknownFields || from.AdditionalProperties != nil) && !keepsAny {
		paths = append(paths, path.Shape()+".*")
	}
	for _, key := range slices.Sorted(maps.Keys(from.Properties)) {
		switch {
		case len(path) == 0 && (key == "apiVersion" || key == "kind" || key == "metadata"):
		case field(to, key) != nil:
			paths = append(paths, lacking(field(from, key), field(to, key), path.Key(key))...)
		case !keepsAny:
			paths = append(paths, path.Key(key).Shape())
		}
	}
	return paths
}
