package validation

import (
	"context"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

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

	"github.com/velero-skew/velero-skew/internal/diff"
	"github.com/velero-skew/velero-skew/internal/object"
)

// The first releases that run a CRD's CEL rules, and that validate a number's format.
const (
	firstWithRules         = 25
	firstWithNumberFormats = 36
)

// validators are those that a server builds for one version of a CRD.
type validators struct {
	structural *structuralschema.Structural
	// embeds is set if the schema has embedded resources, which few do.
	embeds  bool
	openAPI validation.SchemaValidator
	quick   *node
	rules   *ruleNode
}

func (s *Schema) compile() *validators {
	v, root := &validators{structural: s.Structural, embeds: embedsResource(s.Structural)}, new(spec.Schema)
	// No server takes a CRD for which this fails, and that is the finding to report.
	if validation.ConvertJSONSchemaPropsWithPostProcess(s.Custom.Validation, root, s.Custom.keepEnforced) == nil {
		v.openAPI, v.quick = validation.NewSchemaValidatorFromOpenAPI(root), newNode(root)
	}
	if minor := s.Custom.Minor; minor == 0 || minor >= firstWithRules {
		v.rules = newRuleNode(cel.NewValidator(s.Structural, true, celconfig.PerCallLimit))
	}
	return v
}

// keepEnforced takes from a node of the schema what this library enforces and the server does not.
func (c *Custom) keepEnforced(s *spec.Schema) error {
	if s.Type.Contains("integer") || s.Type.Contains("number") {
		if c.Minor >= firstWithNumberFormats {
			return nil
		}
		s.Format = ""
		if s.Type.Contains("integer") {
			s.Minimum, s.Maximum, s.MultipleOf = wholeBound(s.Minimum, nil), wholeBound(s.Maximum, new(float64(overflowed))), wholeBound(s.MultipleOf, nil)
		}
	}
	// A server knows the formats of the release before its own, to which it can be rolled back.
	return validation.StripUnsupportedFormatsPostProcessorForVersion(version.MajorMinor(1, uint(max(c.Minor-1, 0))))(s)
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
func (f *report) custom(s *Schema, status bool) {
	v, obj := s.validators(), f.workingCopy(status)
	pruning.Prune(obj, v.structural, true)
	var errs field.ErrorList
	if v.embeds {
		if err := objectmeta.Coerce(nil, obj, v.structural, false, false); err != nil {
			errs = append(errs, err)
		}
	}
	f.dropPruned(obj, status)
	if !s.Custom.KeepsUnknown {
		defaulting.PruneNonNullableNullsWithoutDefaults(obj, v.structural)
		defaulting.Default(obj, v.structural)
	}
	if !status && s.Custom.StatusSubresource {
		delete(obj, "status")
	}
	errs = append(errs, customMetadata(f.root)...)
	for _, err := range append(errs, v.validate(obj)...) {
		switch r := f.rejection(err); {
		case status && !r.Path.Within(object.Keys("status")):
		case strings.HasPrefix(err.Detail, "rule compile"):
			// A server stores only rules that it can compile, so it knows more CEL than we do.
			f.Unchecked = append(f.Unchecked, Rejection{r.Path, "a rule of its CRD needs a newer CEL library than velero-skew has"})
		default:
			f.Rejected = append(f.Rejected, r)
		}
	}
}

// Pruned is the part of Validate that tells what a CRD's schema prunes.
func (s *Schema) Pruned(obj object.Map, source Source) []Dropped {
	f := report{root: obj, source: source}
	pruned := f.workingCopy(false)
	pruning.Prune(pruned, s.Structural, true)
	f.dropPruned(pruned, false)
	return f.Dropped
}

func (f *report) dropPruned(obj object.Map, status bool) {
	for _, key := range slices.Sorted(maps.Keys(f.root)) {
		if value := f.root[key]; key != "metadata" && (key == "status") == status && !diff.Equal(value, obj[key]) {
			for _, pruned := range diff.Removed(object.Map{key: value}, object.Map{key: obj[key]}, nil) {
				f.drop(pruned.Path, pruned.Before, false)
			}
		}
	}
}

// workingCopy has of the metadata only what a CRD's schema and rules can see.
func (f *report) workingCopy(status bool) object.Map {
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
	if v.openAPI != nil && !v.quick.valid(obj) {
		errs = validation.ValidateCustomResource(nil, obj, v.openAPI)
	}
	if v.embeds {
		errs = append(errs, objectmeta.Validate(ctx, nil, obj, v.structural, false)...)
	}
	errs = append(errs, listtype.ValidateListSetsAndMaps(nil, v.structural, obj)...)
	if slices.ContainsFunc(errs, blocksRules) {
		return errs
	}
	if v.rules != nil {
		errs = append(errs, v.rules.validate(obj)...)
	}
	return errs
}

// blocksRules is true of the errors after which a server runs no CEL rules, since
// they rely on types and sizes.
func blocksRules(err *field.Error) bool {
	switch err.Type {
	case field.ErrorTypeNotSupported, field.ErrorTypeRequired, field.ErrorTypeTooLong, field.ErrorTypeTooMany, field.ErrorTypeTypeInvalid:
		return true
	default:
		return false
	}
}

// rejection words an error without the value, which may be a whole subtree.
func (f *report) rejection(err *field.Error) Rejection {
	r, at := Rejection{Reason: err.Detail}, strings.TrimPrefix(err.Field, "<nil>")
	// For oneOf, anyOf and not, the library names the field only in its message.
	if quoted, err := strconv.QuotedPrefix(r.Reason); err == nil && at == "" && strings.HasPrefix(r.Reason[len(quoted):], " must ") {
		at, r.Reason = strings.Trim(quoted, `".`), r.Reason[len(quoted)+1:]
	}
	// So it does for a number's format.
	if reason, path, ok := strings.Cut(r.Reason, " in "); ok && at == "" && strings.Contains(reason, " value must be of type ") {
		at, r.Reason = path, strings.TrimPrefix(reason, "Checked value ")
	}
	r.Path = object.ParsePath(at)
	if _, rest, ok := strings.Cut(r.Reason, " in body "); ok {
		r.Reason = rest
	}
	switch _, rule, unevaluated := strings.Cut(r.Reason, " evaluating rule: "); {
	case unevaluated:
		r.Reason = "a rule cannot be evaluated: " + rule // CEL's own error may quote the value.
	case err.Type == field.ErrorTypeTypeInvalid && strings.HasPrefix(r.Reason, "must be of type "):
		r.Reason, _, _ = strings.Cut(r.Reason, ":") // For a format, the value follows.
	case strings.HasSuffix(r.Reason, strconv.Itoa(overflowed)):
		r.Reason = "the CRD's maximum for it does not fit 64 bits, and a server on amd64 takes that for a negative number"
	case err.Type == field.ErrorTypeRequired && r.Reason == "":
		r.Reason = "is required"
	case err.Type == field.ErrorTypeNotSupported:
		r.Reason = f.quote(err.BadValue) + " is not supported: " + strings.Replace(err.Detail, "supported values:", "the target takes", 1)
	case r.Reason == "" || !object.Quotable(f.root):
		r.Reason = strings.ToLower(err.Type.String())
	}
	return r
}

// overflowed stands for the least int64, which amd64 makes of a float that is too large. The
// library rejects every value unless a bound is an int64 also when it is printed as a float.
const overflowed = math.MinInt64 + 1024

// wholeBound returns a bound of an integer as older servers read it.
func wholeBound(bound, tooLarge *float64) *float64 {
	switch {
	case bound == nil:
		return nil
	case math.Abs(*bound) >= math.MaxInt64:
		return tooLarge
	}
	return new(math.Trunc(*bound))
}
