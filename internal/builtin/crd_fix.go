package builtin

import (
	"encoding/base64"
	"fmt"
	"strings"

	"k8s.io/apiextensions-apiserver/pkg/apihelpers"

	"github.com/velero-skew/velero-skew/internal/catalog"
	"github.com/velero-skew/velero-skew/internal/object"
)

const (
	approvalAnnotation = "api-approved.kubernetes.io"
	preserveKeyword    = "x-kubernetes-preserve-unknown-fields"
)

// fixCRD repairs a v1 CRD that could only have been created through v1beta1, or on
// an earlier release.
func fixCRD(obj object.Map, c *catalog.Context) error {
	spec := object.Child(obj, "spec")
	if obj["apiVersion"] != crdV1 || spec == nil {
		return nil
	}
	// Velero's own action clears the flag, and protects only the top level.
	unpruned := spec["preserveUnknownFields"] == true || object.Get(c.Original, "spec", "preserveUnknownFields") == true
	if unpruned {
		delete(spec, "preserveUnknownFields")
		c.Change(object.Keys("spec", "preserveUnknownFields"), "v1 rejects it, so the schemas say "+preserveKeyword+" at every depth, and objects keep all their fields")
	}
	for i, version := range object.Maps(spec["versions"]) {
		path := schemaPath(i)
		notes := schemaNotes{root: path}
		switch root := object.Child(version, "schema", "openAPIV3Schema"); {
		case root == nil:
			put(version, object.Map{"type": "object", preserveKeyword: true}, "schema", "openAPIV3Schema")
			c.Change(path, "v1 requires a schema, so the version gets one that accepts and keeps every field")
		case unpruned:
			notes.makeRootStructural(root)
			fallthrough
		default:
			if !targetBefore(c, 18) {
				notes.dropInvalidListTypes(root)
			}
		}
		notes.report(c)
	}
	approve(obj, c)
	dropBlankCABundle(spec, c)
	return nil
}

func schemaPath(version int) object.Path {
	return object.Keys("spec", "versions").Index(version).Key("schema", "openAPIV3Schema")
}

func approve(obj object.Map, c *catalog.Context) {
	if !apihelpers.IsProtectedCommunityGroup(object.String(obj, "spec", "group")) {
		return
	}
	text, _ := annotation(obj, approvalAnnotation)
	state, _ := apihelpers.GetAPIApprovalState(map[string]string{approvalAnnotation: text})
	if state == apihelpers.APIApproved || state == apihelpers.APIApprovalBypassed {
		return
	}
	if text == "" {
		text = "created before approval was required"
	}
	object.Annotate(obj, approvalAnnotation, "unapproved, "+text)
	c.Change(annotationPath(approvalAnnotation), "marked as unapproved, because v1 requires the annotation in a group of Kubernetes' own")
}

// dropBlankCABundle removes the placeholder that generators write for an injector
// to replace. From 1.31 a CRD that has it is created, and never served.
func dropBlankCABundle(spec object.Map, c *catalog.Context) {
	client := object.Child(spec, "conversion", "webhook", "clientConfig")
	bundle, err := base64.StdEncoding.DecodeString(object.String(client, "caBundle"))
	if err == nil && len(bundle) > 0 && strings.TrimSpace(string(bundle)) == "" && since(c, 31) {
		delete(client, "caBundle")
		c.Change(object.Keys("spec", "conversion", "webhook", "clientConfig", "caBundle"), "left out: it is blank, and the target does not serve a CRD whose bundle holds no certificate")
	}
}

// dropInvalidListTypes makes atomic the lists whose keys or items later releases
// refuse for a map or a set.
func (n *schemaNotes) dropInvalidListTypes(root object.Map) {
	walkSchema(root, n.root, func(node object.Map, path object.Path) {
		listType, _ := node["x-kubernetes-list-type"].(string)
		if fault := listTypeFault(listType, node); fault != "" {
			delete(node, "x-kubernetes-list-type")
			delete(node, "x-kubernetes-list-map-keys")
			n.change(path.Key("x-kubernetes-list-type"), fmt.Sprintf("left out, because %s: the list may now repeat an item, and server-side apply replaces it whole", fault))
		}
	})
}

func listTypeFault(listType string, list object.Map) string {
	if listType != "map" && listType != "set" {
		return ""
	}
	items := object.Child(list, "items")
	if items["nullable"] == true {
		return "its items may be null"
	}
	if listType == "set" {
		innerType := items["x-kubernetes-list-type"]
		if items["type"] == "object" && items["x-kubernetes-map-type"] != "atomic" || innerType != nil && innerType != "atomic" {
			return "the items of a set must be atomic"
		}
		return ""
	}
	for _, item := range object.List(list, "x-kubernetes-list-map-keys") {
		name, _ := item.(string)
		key := object.Child(items, "properties", name)
		if key["nullable"] == true || key["default"] == nil && !object.Contains(items["required"], name) {
			return "a key of a map must be required or have a default, and not be null"
		}
	}
	return ""
}
