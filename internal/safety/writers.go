package safety

import (
	"regexp"
	"strings"

	"github.com/velero-skew/velero-skew/internal/catalog"
	"github.com/velero-skew/velero-skew/internal/object"
)

// operated says why a template is an operator's to write, or returns "".
func (t *trial) operated() string {
	obj := t.c.Original
	if object.GVK(obj).Kind == "Pod" || len(t.c.Catalog.Templates(t.base)) == 0 {
		return ""
	}
	const writesBack = " writes the template, and would put its own back"
	// A CronJob never comes back to a Job that it has made.
	if owner := object.First(object.Get(obj, "metadata", "ownerReferences"), func(owner object.Map) bool { return owner["kind"] != "CronJob" }); owner != nil {
		return "the operator of its " + object.String(owner, "kind") + writesBack
	}
	if name := object.Labels(obj)["app.kubernetes.io/managed-by"]; strings.Contains(strings.ToLower(name), "operator") {
		return name + writesBack
	}
	return ""
}

// appliers matches the field managers of tools that update an object to its manifest again and
// again. OpenAPI-Generator is Ansible's.
var appliers = regexp.MustCompile(`(?i)helm|argocd|kapp|fleet|terraform|hashicorp|pulumi|openapi-generator`)

// findManager names the tool that applies the object's manifest, or returns "".
func (t *trial) findManager() string {
	obj := t.c.Original
	if t.manager != "" || object.Controller(obj) != nil {
		return t.manager
	}
	for _, mark := range [...][3]string{
		{"labels", "kustomize.toolkit.fluxcd.io/name", "Flux"},
		{"annotations", "argocd.argoproj.io/tracking-id", "Argo CD"},
		{"annotations", "meta.helm.sh/release-name", "Helm"},
		{"annotations", object.LastApplied, "kubectl"},
	} {
		if object.Get(obj, "metadata", mark[0], mark[1]) != nil {
			t.manager = mark[2]
			return t.manager
		}
	}
	if object.Get(obj, "metadata", "managedFields") == nil {
		// A plan decodes objects without them.
		obj, _ = t.c.Find(t.c.Ref)
	}
	t.manager = object.String(object.First(object.Get(obj, "metadata", "managedFields"), func(entry object.Map) bool {
		applies := entry["operation"] == "Apply" || appliers.MatchString(object.String(entry, "manager"))
		return applies && entry["subresource"] == nil && object.Get(entry, "fieldsV1", "f:spec") != nil
	}), "manager")
	return t.manager
}

// disownEmptyContexts takes a pod's securityContext from the managers who own it only as the empty
// default. Their first server-side apply would remove it, with all that a repair has put there.
func disownEmptyContexts(repaired object.Map, c *catalog.Context) {
	for _, template := range c.Catalog.Templates(repaired) {
		if object.Empty(object.Get(template.Object, "spec", "securityContext")) {
			continue
		}
		for _, entry := range object.Maps(object.Get(repaired, "metadata", "managedFields")) {
			owned := object.Child(entry, "fieldsV1")
			for _, segment := range template.Path.Key("spec") {
				owned = object.Child(owned, "f:"+segment.Key)
			}
			if entry["operation"] == "Update" && object.Empty(owned["f:securityContext"]) {
				delete(owned, "f:securityContext")
			}
		}
	}
}
