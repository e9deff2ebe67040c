package fit

import (
	"context"
	"slices"
	"strconv"
	"strings"
	"sync"

	structuralschema "k8s.io/apiextensions-apiserver/pkg/apiserver/schema"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/cel"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/defaulting"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/listtype"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/objectmeta"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/pruning"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/apimachinery/pkg/util/version"
	celconfig "k8s.io/apiserver/pkg/apis/cel"
	"k8s.io/kube-openapi/pkg/validation/spec"

	"github.com/velero-skew/velero-skew/internal/cluster"
	"github.com/velero-skew/velero-skew/internal/object"
)

// validators are those that a server builds for one version of a CRD.
type validators struct {
	structural *structuralschema.Structural
	custom     cluster.Custom
	// embeds is set if the schema has embedded resources, which few do.
	embeds  bool
	openAPI func() (validation.SchemaValidator, *node)
	rules   func() *cel.Validator
}

func (c *Checker) validators(s *cluster.Schema) *validators {
	if v, ok := c.compiled.Load(s); ok {
		return v.(*validators)
	}
	v := &validators{structural: s.Structural}
	if s.Custom != nil {
		v.custom = *s.Custom
	}
	v.embeds = embedsResource(s.Structural)
	v.openAPI = sync.OnceValues(func() (validation.SchemaValidator, *node) {
		root := new(spec.Schema)
		if validation.ConvertJSONSchemaPropsWithPostProcess(v.custom.Validation, root, keepEnforcedFormats) != nil {
			return nil, nil // No server takes such a CRD, and that is the finding to report.
		}
		return validation.NewSchemaValidatorFromOpenAPI(root), newNode(root)
	})
	v.rules = sync.OnceValue(func() *cel.Validator {
		if v.custom.IgnoresRules {
			return nil
		}
		return cel.NewValidator(v.structural, true, celconfig.PerCallLimit)
	})
	first, _ := c.compiled.LoadOrStore(s, v)
	return first.(*validators)
}

// keepEnforcedFormats removes the formats that not every server enforces. Up to 1.34
// at least, an int32 may be a four-byte AS number.
func keepEnforcedFormats(s *spec.Schema) error {
	if s.Type.Contains("integer") || s.Type.Contains("number") {
		s.Format = ""
	}
	return validation.StripUnsupportedFormatsPostProcessorForVersion(version.MajorMinor(1, cluster.OldestMinor))(s)
}

func embedsResource(s *structuralschema.Structural) bool {
	if s == nil {
		return false
	}
	for _, member := range s.Properties {
		if embedsResource(&member) {
			return true
		}
	}
	return s.XEmbeddedResource || embedsResource(s.Items) || s.AdditionalProperties != nil && embedsResource(s.AdditionalProperties.Structural)
}

// custom takes a copy of the object through the steps of a server, in its order.
func (f *findings) custom(v *validators, status bool) {
	obj := f.workingCopy(status)
	pruning.Prune(obj, v.structural, true)
	var errs field.ErrorList
	if v.embeds {
		if err := objectmeta.Coerce(nil, obj, v.structural, false, false); err != nil {
			errs = append(errs, err)
		}
	}
	at := place{path: make(object.Path, 0, 16)}
	for key, value := range f.root {
		if key != "metadata" && (key == "status") == status {
			f.compareMember(at, key, value, obj)
		}
	}
	if !v.custom.KeepsUnknown {
		defaulting.PruneNonNullableNullsWithoutDefaults(obj, v.structural)
		defaulting.Default(obj, v.structural)
	}
	if !status && v.custom.StatusSubresource {
		delete(obj, "status")
	}
	errs = append(errs, customMetadata(f.root)...)
	for _, err := range append(errs, v.validate(obj)...) {
		if r := f.rejection(err); !status || r.Path == "status" || strings.HasPrefix(r.Path, "status.") {
			f.Rejected = append(f.Rejected, r)
		}
	}
}

// workingCopy has of the metadata only what a CRD's schema and rules can see.
func (f *findings) workingCopy(status bool) object.Map {
	obj := make(object.Map, len(f.root))
	for key, value := range f.root {
		if key != "metadata" && (status || key != "status") {
			obj[key] = object.CopyValue(value)
		}
	}
	metadata := object.Map{"name": object.Name(f.root)}
	if prefix := object.String(f.root, "metadata", "generateName"); prefix != "" {
		metadata["generateName"] = prefix
		if metadata["name"] == "" {
			metadata["name"] = prefix + "xxxxx"
		}
	}
	obj["metadata"] = metadata
	return obj
}

func (v *validators) validate(obj object.Map) field.ErrorList {
	ctx := context.Background()
	var errs field.ErrorList
	if whole, quick := v.openAPI(); whole != nil && !quick.valid(obj) {
		errs = validation.ValidateCustomResource(nil, obj, whole)
	}
	if v.embeds {
		errs = append(errs, objectmeta.Validate(ctx, nil, obj, v.structural, false)...)
	}
	errs = append(errs, listtype.ValidateListSetsAndMaps(nil, v.structural, obj)...)
	if slices.ContainsFunc(errs, blocksRules) {
		return errs
	}
	if rules := v.rules(); rules != nil {
		broken, _ := rules.Validate(ctx, nil, v.structural, obj, nil, celconfig.RuntimeCELCostBudget)
		errs = append(errs, broken...)
	}
	return errs
}

// blocksRules holds for the errors after which a server runs no CEL rules, since
// they rely on types and sizes.
func blocksRules(err *field.Error) bool {
	switch err.Type {
	case field.ErrorTypeNotSupported, field.ErrorTypeRequired, field.ErrorTypeTooLong, field.ErrorTypeTooMany, field.ErrorTypeTypeInvalid:
		return true
	default:
		return false
	}
}

// compareMember records what pruning took from one member of an object.
func (f *findings) compareMember(at place, key string, before any, parent object.Map) {
	if after, kept := parent[key]; kept {
		f.compare(at.key(key), before, after)
	} else {
		f.drop(at.key(key), before, false)
	}
}

func (f *findings) compare(at place, before, after any) {
	switch before := before.(type) {
	case object.Map:
		after, _ := after.(object.Map)
		for key, value := range before {
			f.compareMember(at, key, value, after)
		}
	case []any:
		after, _ := after.([]any)
		for i := range min(len(before), len(after)) {
			f.compare(at.index(i), before[i], after[i])
		}
	}
}

// rejection words an error without the value, which may be a whole subtree.
func (f *findings) rejection(err *field.Error) Rejection {
	r := Rejection{Path: err.Field, Reason: err.Detail}
	if r.Path == "<nil>" {
		r.Path = ""
	}
	// For oneOf, anyOf and not, the library names the field only in its message.
	if quoted, err := strconv.QuotedPrefix(r.Reason); err == nil && r.Path == "" && strings.HasPrefix(r.Reason[len(quoted):], " must ") {
		r.Path, r.Reason = strings.Trim(quoted, `".`), r.Reason[len(quoted)+1:]
	}
	if _, rest, ok := strings.Cut(r.Reason, " in body "); ok {
		r.Reason = rest
	}
	switch {
	case err.Type == field.ErrorTypeRequired && r.Reason == "":
		r.Reason = "is required"
	case err.Type == field.ErrorTypeNotSupported:
		r.Reason = f.quote(err.BadValue) + " is not supported: " + strings.Replace(err.Detail, "supported values:", "the target takes", 1)
	case r.Reason == "" || f.secret():
		// Messages about formats, and those that rules compute, can hold the value.
		r.Reason = strings.ToLower(err.Type.String())
	}
	return r
}
