package cluster

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"sync"

	"github.com/klauspost/compress/s2"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/json"
	"k8s.io/apimachinery/pkg/version"
	"k8s.io/utils/lru"

	"github.com/velero-skew/velero-skew/internal/object"
	"github.com/velero-skew/velero-skew/internal/validation"
)

// CRD is a CustomResourceDefinition in its v1 form. It is read only. Its schemas, which
// are nearly all of it, stay packed and are absent from Spec.Versions.
type CRD struct {
	*apiextensionsv1.CustomResourceDefinition

	packed   []byte
	resource Resource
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
	crd := &CRD{CustomResourceDefinition: new(apiextensionsv1.CustomResourceDefinition), packed: slices.Clone(s2.Encode(nil, data))}
	if err := json.Unmarshal(data, crd.CustomResourceDefinition); err != nil {
		return nil, fmt.Errorf("reading CRD %q: %w", name, err)
	}
	if spec := &crd.Spec; spec.Group == "" || spec.Names.Plural == "" || spec.Names.Kind == "" || len(spec.Versions) == 0 {
		return nil, fmt.Errorf("reading CRD %q: it needs spec.group, spec.names.plural, spec.names.kind and spec.versions", name)
	}
	for i := range crd.Spec.Versions {
		crd.Spec.Versions[i].Schema = nil
	}
	apiextensionsv1.SetObjectDefaults_CustomResourceDefinition(crd.CustomResourceDefinition)
	crd.resource = crd.listed()
	return crd, nil
}

func slimCRD(obj object.Map) object.Map {
	obj = object.Copy(obj)
	delete(object.Child(obj, "metadata"), "managedFields")
	delete(object.Child(obj, "metadata", "annotations"), object.LastApplied)
	for _, v := range object.Maps(object.Get(obj, "spec", "versions")) {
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
func (c *CRD) Resource() Resource { return c.resource }

func (c *CRD) listed() Resource {
	names := c.Spec.Names
	r := Resource{
		Group: c.Spec.Group, Plural: names.Plural, Singular: names.Singular, ShortNames: names.ShortNames, Kind: names.Kind,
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

// GroupResource names the resource that the CRD defines.
func (c *CRD) GroupResource() schema.GroupResource {
	return schema.GroupResource{Group: c.Spec.Group, Resource: c.Spec.Names.Plural}
}

// Restored reports whether the CRD has the label that Velero puts on all that it restores.
func (c *CRD) Restored() bool { return c.Labels["velero.io/restore-name"] != "" }

// Has reports whether the CRD lists a version, served or not.
func (c *CRD) Has(version string) bool { return c.index(version) >= 0 }

func (c *CRD) index(version string) int {
	return slices.IndexFunc(c.Spec.Versions, func(v apiextensionsv1.CustomResourceDefinitionVersion) bool { return v.Name == version })
}

// HasWebhook reports whether a webhook converts between the versions. Otherwise the
// server relabels an object, and prunes it.
func (c *CRD) HasWebhook() bool {
	return c.Spec.Conversion.Strategy == apiextensionsv1.WebhookConverter
}

// NeedsWebhook reports whether objects in a version pass through a conversion webhook.
func (c *CRD) NeedsWebhook(version string) bool {
	return c.HasWebhook() && version != c.StorageVersion()
}

// JSON returns the whole definition, but for its descriptions.
func (c *CRD) JSON() []byte {
	data, _ := s2.Decode(nil, c.packed) // ParseCRD packed it.
	return data
}

// Schema builds the schema of a version, served or not, on a server of a minor. That
// is costly: a SchemaCache keeps the result.
func (c *CRD) Schema(version string, minor int) (*validation.Schema, error) {
	var whole apiextensionsv1.CustomResourceDefinition
	if err := json.Unmarshal(c.JSON(), &whole); err != nil || !c.Has(version) {
		return nil, fmt.Errorf("%w: CRD %s has no version %s", validation.ErrNoSchema, c.Name, version)
	}
	v := whole.Spec.Versions[c.index(version)]
	s, err := validation.OfCRD(cmp.Or(v.Schema, new(apiextensionsv1.CustomResourceValidation)).OpenAPIV3Schema, validation.Custom{
		KeepsUnknown: c.Spec.PreserveUnknownFields, StatusSubresource: v.Subresources != nil && v.Subresources.Status != nil, Minor: minor,
	})
	if err != nil {
		return nil, fmt.Errorf("%w: version %s of CRD %s: %w", validation.ErrNoSchema, version, c.Name, err)
	}
	return s, nil
}

func (c *CRD) established() bool {
	return slices.ContainsFunc(c.Status.Conditions, func(c apiextensionsv1.CustomResourceDefinitionCondition) bool {
		return c.Type == apiextensionsv1.Established && c.Status == apiextensionsv1.ConditionTrue
	})
}

// A cache keeps the schemas of so many bytes of JSON, and always enough for the versions
// of one kind.
const cachedBytes, cachedAtLeast = 128 << 10, 3

// SchemaCache keeps the schemas of the CRDs that were used last. A schema with its
// validators takes some forty times its JSON, and a restore is done with one kind
// before it starts on the next. The zero value is ready, and safe for concurrent use.
type SchemaCache struct {
	mu     sync.Mutex
	recent *lru.Cache
	bytes  int
}

type schemaKey struct {
	crd     *CRD
	version string
}

// size guesses at the JSON of one version's schema.
func (k schemaKey) size() int {
	whole, _ := s2.DecodedLen(k.crd.packed) // ParseCRD packed it.
	return whole / len(k.crd.Spec.Versions)
}

// Of is like crd.Schema.
func (c *SchemaCache) Of(crd *CRD, version string, minor int) (*validation.Schema, error) {
	key := schemaKey{crd, version}
	c.mu.Lock()
	if c.recent == nil {
		c.recent = lru.NewWithEvictionFunc(0, func(key lru.Key, _ any) { c.bytes -= key.(schemaKey).size() })
	}
	build, found := c.recent.Get(key)
	if !found {
		build = sync.OnceValues(func() (*validation.Schema, error) { return crd.Schema(version, minor) })
		c.recent.Add(key, build)
		c.bytes += key.size()
		for c.bytes > cachedBytes && c.recent.Len() > cachedAtLeast {
			c.recent.RemoveOldest()
		}
	}
	c.mu.Unlock()
	return build.(func() (*validation.Schema, error))()
}
