package rules

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/velero-skew/velero-skew/internal/catalog"
	"github.com/velero-skew/velero-skew/internal/finding"
	"github.com/velero-skew/velero-skew/internal/object"
	"github.com/velero-skew/velero-skew/internal/object/pattern"
	"github.com/velero-skew/velero-skew/internal/rules/expr"
	"github.com/velero-skew/velero-skew/internal/source"
)

// TargetHas asks the schema that the object will meet.
func (r *run) TargetHas(text string, value ...any) (bool, error) {
	fields, err := pattern.Parse(text)
	if err != nil {
		return false, err
	}
	path, ok := fields.Example()
	if !ok {
		return false, fmt.Errorf("path %q: target is asked about one field, without * or **", text)
	}
	gvk := r.gvk
	// A step in the middle of a route leads to a version that is not served.
	if served, err := r.c.Target.Kind(gvk.GroupKind()); err == nil && served.Served() && !served.Serves(gvk.Version) {
		gvk.Version = served.Versions[0]
	}
	found, err := r.c.Target.Schema(gvk)
	if err != nil {
		return false, fmt.Errorf("%w: %w", expr.ErrNoSchema, err)
	}
	if len(value) > 0 {
		return found.Allows(path, value[0]), nil
	}
	return found.Has(path), nil
}

// TargetServes is given a group for any of its versions, or an apiVersion.
func (r *run) TargetServes(api, kind string) (bool, error) {
	gvk := schema.GroupVersionKind{Group: api, Kind: kind}
	if checkAPIVersion(api) == nil {
		gvk = schema.FromAPIVersionAndKind(api, kind)
	}
	served, err := r.c.Target.Kind(gvk.GroupKind())
	if err != nil {
		return false, fmt.Errorf("%w: %w", expr.ErrNoSchema, err)
	}
	return served.Serves(gvk.Version) || gvk.Version == "" && served.Served(), nil
}

// SourceGet returns another object of the source.
func (r *run) SourceGet(resource, namespace, name string) (object.Map, error) {
	ref := object.Ref{Resource: schema.ParseGroupResource(resource), Namespace: namespace, Name: name}
	if err := checkReadable(ref.Resource); err != nil || r.c.Source == nil {
		return nil, err
	}
	return r.read(r.c.Source.Find(ref)), nil
}

// SourceList returns the objects of a resource in one namespace, or in all for "".
func (r *run) SourceList(resource, namespace string) ([]any, error) {
	all := []any{}
	if err := checkReadable(schema.ParseGroupResource(resource)); err != nil || r.c.Source == nil {
		return all, err
	}
	for found, err := range r.c.Source.List(schema.ParseGroupResource(resource), namespace) {
		if obj := r.read(found, err); obj != nil {
			all = append(all, obj)
		}
	}
	return all, nil
}

// SourceIsBackup is false for plain manifests.
func (r *run) SourceIsBackup() bool { return !r.c.Job.Authored() }

// checkReadable keeps a Secret's values out of other objects, and so out of reports.
func checkReadable(resource schema.GroupResource) error {
	if resource == (schema.GroupResource{Resource: "secrets"}) {
		return errors.New("a rule cannot read Secrets")
	}
	return nil
}

// read prefers the version of the rule's own object, which is the one that it was written
// for. It takes an object that cannot be read for absent, and says so.
func (r *run) read(found source.Object, err error) (obj object.Map) {
	if found != nil && err == nil {
		version, own := "", object.GVK(r.c.Original)
		if found.Ref().Resource.Group == own.Group && slices.Contains(found.Versions(), own.Version) {
			version = own.Version
		}
		obj, err = found.Decode(version, nil)
	}
	if err != nil && !r.c.HasCode(finding.TarballUnread) {
		r.c.Add(finding.NotKnown(finding.TarballUnread, "a rule could not read another object of the source, and went on without it: "+err.Error()))
	}
	return obj
}

// Value takes an empty text, as a Helm template leaves it, for none.
func (r *run) Value(name string) (string, error) {
	if text := r.c.Values[name]; text != "" {
		return text, nil
	}
	message := "it needs the value " + name
	if meaning := r.pack.Values[name]; meaning != "" {
		message += ": " + strings.TrimSuffix(meaning, ".")
	}
	return "", catalog.CodedError{Code: finding.MissingValue, Err: errors.New(message),
		Fix: fmt.Sprintf("Give it with --value %[1]s=TEXT, and to the plugin as the line %[1]s=TEXT under the key values of its ConfigMap", name)}
}
