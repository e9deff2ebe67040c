package cluster

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/util/json"
	"k8s.io/apimachinery/pkg/version"

	"github.com/velero-skew/velero-skew/internal/object"
)

// CRD is a CustomResourceDefinition in its v1 form, without the descriptions and
// bookkeeping that are most of its bytes. It is read only.
type CRD struct {
	*apiextensionsv1.CustomResourceDefinition

	schemas memo[string, *Schema]
}

// ParseCRD reads an apiextensions.k8s.io/v1 definition, and fills in the defaults
// that a server would. It does not change obj.
func ParseCRD(obj object.Map) (*CRD, error) {
	name := object.Name(obj)
	if gvk := object.GVK(obj); gvk != apiextensionsv1.SchemeGroupVersion.WithKind("CustomResourceDefinition") {
		return nil, fmt.Errorf("%q is a %q of %q, not a CustomResourceDefinition of apiextensions.k8s.io/v1", name, gvk.Kind, gvk.GroupVersion())
	}
	data, err := object.Encode(slimCRD(obj))
	if err != nil {
		return nil, fmt.Errorf("reading CRD %q: %w", name, err)
	}
	crd := &CRD{CustomResourceDefinition: new(apiextensionsv1.CustomResourceDefinition)}
	if err := json.Unmarshal(data, crd.CustomResourceDefinition); err != nil {
		return nil, fmt.Errorf("reading CRD %q: %w", name, err)
	}
	if spec := &crd.Spec; spec.Group == "" || spec.Names.Plural == "" || spec.Names.Kind == "" || len(spec.Versions) == 0 {
		return nil, fmt.Errorf("reading CRD %q: it needs spec.group, spec.names.plural, spec.names.kind and spec.versions", name)
	}
	apiextensionsv1.SetObjectDefaults_CustomResourceDefinition(crd.CustomResourceDefinition)
	return crd, nil
}

func slimCRD(obj object.Map) object.Map {
	obj = object.Copy(obj)
	delete(object.Child(obj, "metadata"), "managedFields")
	delete(object.Child(obj, "metadata", "annotations"), "kubectl.kubernetes.io/last-applied-configuration")
	for _, item := range object.List(obj, "spec", "versions") {
		v, _ := item.(object.Map)
		dropDescriptions(object.Child(v, "schema", "openAPIV3Schema"))
	}
	return obj
}

func dropDescriptions(value any) {
	node, ok := value.(object.Map)
	if !ok {
		return
	}
	delete(node, "description")
	dropDescriptions(node["items"])
	dropDescriptions(node["additionalProperties"])
	for child := range maps.Values(object.Child(node, "properties")) {
		dropDescriptions(child)
	}
}

// Resource returns what a server would list for this definition.
func (c *CRD) Resource() Resource {
	r := Resource{
		Group:      c.Spec.Group,
		Plural:     c.Spec.Names.Plural,
		Singular:   c.Spec.Names.Singular,
		ShortNames: c.Spec.Names.ShortNames,
		Kind:       c.Spec.Names.Kind,
		Namespaced: c.Spec.Scope != apiextensionsv1.ClusterScoped,
		Verbs:      []string{"create", "delete", "deletecollection", "get", "list", "patch", "update", "watch"},
	}
	for _, v := range c.Spec.Versions {
		if v.Served {
			r.Versions = append(r.Versions, v.Name)
		}
	}
	if !r.Served() {
		return Resource{}
	}
	slices.SortFunc(r.Versions, func(a, b string) int { return version.CompareKubeAwareVersionStrings(b, a) })
	return r
}

// StorageVersion returns the version in which objects are stored.
func (c *CRD) StorageVersion() string {
	for _, v := range c.Spec.Versions {
		if v.Storage {
			return v.Name
		}
	}
	return ""
}

// NeedsWebhook reports whether objects in a version pass through a conversion webhook.
func (c *CRD) NeedsWebhook(version string) bool {
	conversion := c.Spec.Conversion
	return conversion != nil && conversion.Strategy == apiextensionsv1.WebhookConverter && version != c.StorageVersion()
}

// Schema returns the schema of one of the definition's versions, served or not.
func (c *CRD) Schema(version string) (*Schema, error) {
	return c.schemas.get(version, func() (*Schema, error) {
		i := slices.IndexFunc(c.Spec.Versions, func(v apiextensionsv1.CustomResourceDefinitionVersion) bool { return v.Name == version })
		if i < 0 {
			return nil, lasting(fmt.Errorf("%w: CRD %s has no version %s", ErrNoSchema, c.Name, version))
		}
		v := c.Spec.Versions[i]
		custom := &Custom{
			KeepsUnknown:      c.Spec.PreserveUnknownFields,
			StatusSubresource: v.Subresources != nil && v.Subresources.Status != nil,
		}
		var props *apiextensionsv1.JSONSchemaProps
		if v.Schema != nil {
			props = v.Schema.OpenAPIV3Schema
		}
		s, err := customSchema(props, custom)
		if err != nil {
			return nil, lasting(fmt.Errorf("%w: version %s of CRD %s: %w", ErrNoSchema, version, c.Name, err))
		}
		return s, nil
	})
}

var errWebhookDown = errors.New("its conversion webhook is down")

func (c *CRD) established() bool {
	return slices.ContainsFunc(c.Status.Conditions, func(c apiextensionsv1.CustomResourceDefinitionCondition) bool {
		return c.Type == apiextensionsv1.Established && c.Status == apiextensionsv1.ConditionTrue
	})
}
