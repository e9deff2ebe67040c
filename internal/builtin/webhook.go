package builtin

import (
	"fmt"
	"slices"

	"github.com/velero-skew/velero-skew/internal/catalog"
	"github.com/velero-skew/velero-skew/internal/object"
)

const (
	admissionGroup     = "admissionregistration.k8s.io"
	admissionV1alpha1  = admissionGroup + "/v1alpha1"
	admissionV1beta1   = admissionGroup + "/v1beta1"
	admissionV1        = admissionGroup + "/v1"
	mutatingWebhooks   = "MutatingWebhookConfiguration." + admissionGroup
	validatingWebhooks = "ValidatingWebhookConfiguration." + admissionGroup
)

const sideEffects = "side-effects"

func (r registry) webhooks() {
	for _, kind := range []string{"MutatingWebhookConfiguration", "ValidatingWebhookConfiguration"} {
		r.link(kind, admissionV1beta1, admissionV1,
			direction{"The old defaults of `failurePolicy`, `matchPolicy`, `timeoutSeconds` and `admissionReviewVersions` are written out.", webhooksToV1},
			direction{"The defaults of `failurePolicy`, `matchPolicy` and `timeoutSeconds` are written out.", webhooksFromV1})
	}
	r.fix(sideEffects, "In v1, a `sideEffects` other than `None` or `NoneOnDryRun` becomes `None`, and a repeated name gets a number. A webhook that speaks no known review version fails.",
		fixWebhooks, mutatingWebhooks, validatingWebhooks)
	r.check("A rule that names a resource only in versions that the target does not serve gets a warning.",
		warnOfIdleRules("webhooks[].rules"), mutatingWebhooks, validatingWebhooks)
}

func webhooksToV1(obj object.Map, c *catalog.Context) error {
	for i, hook := range object.Maps(obj["webhooks"]) {
		at := object.Keys("webhooks").Index(i)
		keepDefault(c, hook, at, "failurePolicy", "Ignore")
		keepDefault(c, hook, at, "matchPolicy", "Exact")
		keepDefault(c, hook, at, "timeoutSeconds", int64(30))
		removeIfEmpty(hook, "admissionReviewVersions")
		keepDefault(c, hook, at, "admissionReviewVersions", []any{"v1beta1"})
	}
	return nil
}

func webhooksFromV1(obj object.Map, c *catalog.Context) error {
	for i, hook := range object.Maps(obj["webhooks"]) {
		at := object.Keys("webhooks").Index(i)
		keepDefault(c, hook, at, "failurePolicy", "Fail")
		keepDefault(c, hook, at, "matchPolicy", "Equivalent")
		keepDefault(c, hook, at, "timeoutSeconds", int64(10))
	}
	return nil
}

func fixWebhooks(obj object.Map, c *catalog.Context) error {
	if obj["apiVersion"] != admissionV1 {
		return nil
	}
	for i, hook := range object.Maps(obj["webhooks"]) {
		versions := hook["admissionReviewVersions"]
		if !object.Contains(versions, "v1", "v1beta1") {
			return catalog.ErrorAt(object.Keys("webhooks").Index(i).Key("admissionReviewVersions"),
				"the target requires v1 or v1beta1 among them", "List the one that the webhook speaks")
		}
	}
	// Between like clusters Velero's own action makes this repair, and an object
	// that needs no other is left to it.
	if renamed := numberRepeatedNames(obj, c); renamed || !sameRelease(c) {
		declareNoSideEffects(obj, c)
	}
	return nil
}

// numberRepeatedNames is safe because a webhook's name only appears in messages.
func numberRepeatedNames(obj object.Map, c *catalog.Context) (renamed bool) {
	var names []string
	for _, hook := range object.Maps(obj["webhooks"]) {
		names = append(names, object.String(hook, "name"))
	}
	seen := map[string]bool{}
	for i, hook := range object.Maps(obj["webhooks"]) {
		name := object.String(hook, "name")
		if seen[name] && name != "" {
			unique := name
			for n := 2; slices.Contains(names, unique); n++ {
				unique = fmt.Sprintf("%d.%s", n, name)
			}
			hook["name"], names, renamed = unique, append(names, unique), true
			c.Change(object.Keys("webhooks").Index(i).Key("name"), fmt.Sprintf("renamed to %q, because %s rejects a repeated name", unique, admissionV1))
		}
		seen[name] = true
	}
	return renamed
}

// declareNoSideEffects also notes a value that Velero's action has replaced already.
func declareNoSideEffects(obj object.Map, c *catalog.Context) {
	allowed := func(hook object.Map) bool {
		return hook["sideEffects"] == "None" || hook["sideEffects"] == "NoneOnDryRun"
	}
	originals := object.List(c.Original, "webhooks")
	for i, hook := range object.Maps(obj["webhooks"]) {
		original := hook
		if i < len(originals) && hook["sideEffects"] == "None" {
			original, _ = originals[i].(object.Map)
		}
		if !allowed(original) {
			hook["sideEffects"] = "None"
			c.Change(object.Keys("webhooks").Index(i).Key("sideEffects"),
				"set to None, because "+admissionV1+" rejects Unknown and Some: a dry run now calls the webhook, where it was turned away")
		}
	}
}
