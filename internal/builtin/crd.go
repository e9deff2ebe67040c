package builtin

import (
	"reflect"

	"github.com/velero-skew/velero-skew/internal/catalog"
	"github.com/velero-skew/velero-skew/internal/object"
)

const (
	crdV1beta1 = "apiextensions.k8s.io/v1beta1"
	crdV1      = "apiextensions.k8s.io/v1"
)

func (r registry) crds() {
	r.link("CustomResourceDefinition", crdV1beta1, crdV1,
		direction{"`version`, `validation`, `subresources` and the printer columns move into `versions`, and the webhook's settings into `conversion.webhook`. The old defaults of `scope`, `preserveUnknownFields` and `conversionReviewVersions` are written out.", crdToV1},
		direction{"What all versions share moves to the top of `spec`, and `preserveUnknownFields: false` is written out.", crdFromV1})
	const kind = "CustomResourceDefinition.apiextensions.k8s.io"
	r.fix("crd-schema", "In v1, each version gets a structural schema that keeps every field that the CRD kept. A Kubernetes group gets the approval annotation, and a blank `caBundle` is left out.", fixCRD, kind)
	r.fix("crd-keywords", "Validation rules and other schema keywords that the target is too old for are lost.", fixCRDToOlderTarget, kind)
}

// CRDToV1 turns a CRD in either spelling into a valid v1 CRD, in place.
func CRDToV1(obj object.Map, c *catalog.Context) error {
	switch obj["apiVersion"] {
	case crdV1:
	case crdV1beta1:
		if err := crdToV1(obj, c); err != nil {
			return err
		}
		obj["apiVersion"] = crdV1
	default:
		return catalog.ErrorAt(object.Keys("apiVersion"), "it is not a version of CustomResourceDefinition", "Use "+crdV1)
	}
	return fixCRD(obj, c)
}

// sharedField is one that v1beta1 may have once for all versions.
type sharedField struct{ inSpec, inVersion string }

func sharedFields() [4]sharedField {
	return [...]sharedField{
		{"validation", "schema"},
		{"subresources", "subresources"},
		{"additionalPrinterColumns", "additionalPrinterColumns"},
		{"selectableFields", "selectableFields"},
	}
}

func crdToV1(obj object.Map, c *catalog.Context) error {
	spec := object.Child(obj, "spec")
	name := take(spec, "version")
	if object.Empty(spec["versions"]) {
		if object.Empty(name) {
			return catalog.ErrorAt(object.Keys("spec", "versions"), "the CRD names no version", "Add one")
		}
		spec["versions"] = []any{object.Map{"name": name, "served": true, "storage": true}}
	}
	for _, field := range sharedFields() {
		shared := take(spec, field.inSpec)
		for _, version := range object.Maps(spec["versions"]) {
			if shared != nil && object.Empty(version[field.inVersion]) {
				version[field.inVersion] = object.CopyValue(shared)
			}
		}
	}
	renameColumnPaths(spec, "JSONPath", "jsonPath")

	conversion := object.Child(spec, "conversion")
	move(conversion, "webhookClientConfig", conversion, "webhook", "clientConfig")
	removeIfEmpty(conversion, "conversionReviewVersions")
	move(conversion, "conversionReviewVersions", conversion, "webhook", "conversionReviewVersions")
	if conversion["strategy"] == "Webhook" {
		keepDefault(c, obj, nil, "spec.conversion.webhook.conversionReviewVersions", []any{"v1beta1"})
	}
	keepDefault(c, obj, nil, "spec.scope", "Namespaced")
	// fixCRD goes on from here, and leaves the note.
	switch spec["preserveUnknownFields"] {
	case nil:
		spec["preserveUnknownFields"] = true
	case false:
		delete(spec, "preserveUnknownFields")
	}
	return nil
}

func crdFromV1(obj object.Map, c *catalog.Context) error {
	spec := object.Child(obj, "spec")
	versions := object.List(spec, "versions")
	if len(versions) == 0 {
		return catalog.ErrorAt(object.Keys("spec", "versions"), "the CRD names no version", "Add one")
	}
	first, _ := versions[0].(object.Map)
	spec["version"] = first["name"]
	renameColumnPaths(spec, "jsonPath", "JSONPath")
	// v1beta1 refuses a value that is repeated in every version.
	for _, field := range sharedFields() {
		shared := first[field.inVersion]
		for _, version := range object.Maps(versions) {
			if !reflect.DeepEqual(version[field.inVersion], shared) {
				shared = nil
			}
		}
		if shared == nil {
			continue
		}
		spec[field.inSpec] = shared
		for _, version := range object.Maps(versions) {
			delete(version, field.inVersion)
		}
	}

	conversion := object.Child(spec, "conversion")
	webhook := object.Child(conversion, "webhook")
	move(webhook, "clientConfig", conversion, "webhookClientConfig")
	move(webhook, "conversionReviewVersions", conversion, "conversionReviewVersions")
	removeIfEmpty(conversion, "webhook")
	keepDefault(c, obj, nil, "spec.preserveUnknownFields", false)
	return nil
}

func renameColumnPaths(spec object.Map, from, to string) {
	for _, version := range object.Maps(spec["versions"]) {
		for _, column := range object.Maps(version["additionalPrinterColumns"]) {
			move(column, from, column, to)
		}
	}
}
