package builtin

import (
	"fmt"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/velero-skew/velero-skew/internal/catalog"
	"github.com/velero-skew/velero-skew/internal/finding"
	"github.com/velero-skew/velero-skew/internal/object"
)

const rbacGroup = "rbac.authorization.k8s.io"

func (r registry) rbac() {
	const alpha, beta, stable = rbacGroup + "/v1alpha1", rbacGroup + "/v1beta1", rbacGroup + "/v1"
	for _, kind := range []string{"Role", "ClusterRole"} {
		r.alike(kind, alpha, beta, stable)
		r.alike(kind+"Binding", beta, stable)
		r.link(kind+"Binding", alpha, stable,
			direction{"A subject's `apiVersion` becomes `apiGroup`. The user `*` becomes the group `system:authenticated`.", subjectsFromAlpha},
			direction{"A subject's `apiGroup` becomes `apiVersion`. A user named `*` fails.", subjectsToAlpha})
		r.check("A rule that grants a resource only in `extensions`, or in an add-on's old group, gets a warning, and no new rights.", warnOfOldGroups, kind+"."+rbacGroup)
	}
}

func subjectsFromAlpha(obj object.Map, c *catalog.Context) error {
	for i, subject := range object.Maps(obj["subjects"]) {
		// The kind decides the group, whatever the apiVersion said.
		delete(subject, "apiVersion")
		if subject["kind"] == "User" || subject["kind"] == "Group" {
			subject["apiGroup"] = rbacGroup
		}
		if subject["kind"] == "User" && subject["name"] == "*" {
			subject["kind"], subject["name"] = "Group", "system:authenticated"
			c.Change(object.Keys("subjects").Index(i), "the user * is written as the group system:authenticated, which is what it meant")
		}
	}
	return nil
}

func subjectsToAlpha(obj object.Map, _ *catalog.Context) error {
	for i, subject := range object.Maps(obj["subjects"]) {
		if subject["kind"] == "User" && subject["name"] == "*" {
			return catalog.ErrorAt(object.Keys("subjects").Index(i).Key("name"),
				"in v1alpha1 the user * is every user, so the binding would grant more", "Remove the subject")
		}
		delete(subject, "apiGroup")
		subject["apiVersion"] = rbacGroup + "/v1alpha1"
		if subject["kind"] == "ServiceAccount" {
			subject["apiVersion"] = "v1"
		}
	}
	return nil
}

// warnOfOldGroups tells of rights that stay behind with an old group or resource.
// Rights are never added: that is for the cluster's owner to decide.
func warnOfOldGroups(role object.Map, c *catalog.Context) error {
	for i, rule := range object.Maps(role["rules"]) {
		for _, item := range object.List(rule, "apiGroups") {
			group, _ := item.(string)
			if old, next := leftBehind(role, rule, group, c); old != nil {
				c.WarnOf(finding.UnservedReference, fmt.Sprintf("rules[%d] grants rights on %s, and the target has %s in its place; no rights were added, so add them if they are still needed",
					i, strings.Join(old, ", "), strings.Join(next, ", ")))
			}
		}
	}
	return nil
}

// leftBehind lists a rule's resources in a group whose successors the role does not grant.
func leftBehind(role, rule object.Map, group string, c *catalog.Context) (old, next []string) {
	for _, kind := range c.Catalog.ConvertedKinds(group) {
		if goneFromExtensions(kind, c) {
			continue
		}
		if served, err := c.Target.Kind(kind); err != nil || served.Served() {
			continue
		}
		own := object.GuessResource(kind)
		successor, found := c.Catalog.Successor(c.Target, kind)
		if found && !grants(role, successor.Group, successor.Plural) && slices.ContainsFunc(object.List(rule, "resources"), func(item any) bool {
			resource, _ := item.(string)
			plural, _, _ := strings.Cut(resource, "/")
			return (plural == own.Resource || plural == "*") && !grants(role, successor.Group, successor.Plural+resource[len(plural):])
		}) {
			old, next = append(old, own.String()), append(next, successor.GroupResource().String())
		}
	}
	return old, next
}

// goneFromExtensions reports whether a kind had left extensions on the source already,
// so that a rule for it was idle there too.
func goneFromExtensions(kind schema.GroupKind, c *catalog.Context) bool {
	return kind.Group == "extensions" && (sameRelease(c) || c.SourceMinor >= 22 || c.SourceMinor >= 16 && kind.Kind != "Ingress")
}

func grants(role object.Map, group, resource string) bool {
	return object.Any(role["rules"], func(rule object.Map) bool {
		return covers(rule["apiGroups"], group) && covers(rule["resources"], resource)
	})
}

// covers reports whether a rule's list names a value or has the wildcard.
func covers(list any, value string) bool { return object.Contains(list, value, "*") }
