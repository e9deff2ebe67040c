package calico

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/velero-skew/velero-skew/internal/catalog"
	"github.com/velero-skew/velero-skew/internal/object"
)

// annotation contains the metadata that the v3 API shows, as JSON.
const annotation = "projectcalico.org/metadata"

const tierInName = "since the target's Calico takes a policy's tier from its stored name"

// ToV3 gives a stored object the name and the metadata that the v3 API shows.
func ToV3(obj object.Map, _ object.Path, c *catalog.Context) error {
	inner, err := readInner(obj)
	if err != nil || inner == nil {
		return err
	}
	if isPolicy(obj) {
		rename(obj, apiName(obj, inner), "to the name that it has in Calico's v3 API", c)
	}
	metadata := object.Ensure(obj, "metadata")
	delete(object.Child(metadata, "annotations"), annotation)
	hoist(metadata, inner)
	if object.Empty(metadata["annotations"]) {
		delete(metadata, "annotations")
	}
	for _, finalizer := range object.List(inner, "finalizers") {
		if name, ok := finalizer.(string); ok && !slices.Contains(object.List(metadata, "finalizers"), any(name)) {
			metadata["finalizers"] = append(object.List(metadata, "finalizers"), name)
		}
	}
	reason := "unpacked into the object's own metadata"
	if len(object.List(inner, "ownerReferences")) > 0 {
		reason += ", but for its ownerReferences, which name objects of the source"
	}
	c.Change(annotationPath(), reason)
	return nil
}

// ToStored gives an object of the v3 API the name and the annotation with which the
// target's Calico stores it. Labels and annotations also stay outside, where every
// release reads them and kubectl's selectors find them.
func ToStored(obj object.Map, _ object.Path, c *catalog.Context) error {
	r, metadata, inner := releaseOf(c.Target), object.Ensure(obj, "metadata"), object.Map{}
	if created := object.String(c.Original, "metadata", "creationTimestamp"); created != "" {
		inner["creationTimestamp"] = created
	}
	if isPolicy(obj) {
		api, stored := namesOn(r, object.Name(obj), tierOf(obj))
		rename(obj, stored, tierInName, c)
		if r >= tiers {
			inner["name"] = api
		}
	}
	for _, key := range []string{"labels", "annotations"} {
		entries := maps.Clone(object.Child(metadata, key))
		maps.DeleteFunc(entries, func(name string, _ any) bool { return rewrittenOutside(name) })
		if len(entries) > 0 && r != plainLabels {
			inner[key] = entries
		}
	}
	for i, finalizer := range object.List(metadata, "finalizers") {
		if name, _ := finalizer.(string); strings.Contains(name, "projectcalico.org/") {
			c.Change(object.Keys("metadata", "finalizers").Index(i), "dropped, since only a Calico with native v3 CRDs would ever remove it")
		} else {
			inner["finalizers"] = append(object.List(inner, "finalizers"), finalizer)
		}
	}
	delete(metadata, "finalizers")
	c.Change(annotationPath(), "filled in with the metadata that Calico's v3 API shows")
	return writeInner(obj, inner)
}

// FixStored adapts a stored object to an older release than the one that wrote it.
func FixStored(obj object.Map, _ object.Path, c *catalog.Context) error {
	inner, err := readInner(obj)
	if err != nil {
		c.Warn(err.Error())
		return nil
	}
	if len(object.List(inner, "ownerReferences")) > 0 {
		c.Warn(annotationPath().String() + ": it holds ownerReferences with the source's UIDs, so on another cluster garbage collection may delete the object; remove them")
	}
	r := releaseOf(c.Target)
	if r == plainLabels && hoist(object.Ensure(obj, "metadata"), inner) {
		c.Change(annotationPath(), "its labels and annotations were copied out, since Calico before v3.28 does not read them there")
	}
	if !isPolicy(obj) || r >= plainNames {
		return nil
	}
	api, stored := namesOn(r, object.Name(obj), tierOf(obj))
	switch {
	case stored == object.Name(obj):
	case inner["name"] != nil: // Only v3.32 and later write such a name.
		rename(obj, stored, tierInName, c)
		inner["name"] = api
		return writeInner(obj, inner)
	case tierOf(obj) != defaultTier && r >= tiers:
		c.Warn("metadata.name: the target's Calico takes a policy's tier from its name and not from spec.tier; to put it in that tier, name it " + stored)
	}
	return nil
}

// rewrittenOutside reports a key that Velero, the plugin or kubectl write after the
// conversion. A copy inside the annotation would hide the new value.
func rewrittenOutside(key string) bool {
	prefix, _, _ := strings.Cut(key, "/")
	return prefix == "velero.io" || prefix == "velero-skew" || prefix == "kubectl.kubernetes.io" || key == annotation
}

// hoist copies the inner labels and annotations over the outer ones, as Calico does.
func hoist(metadata, inner object.Map) (changed bool) {
	for _, key := range []string{"labels", "annotations"} {
		for name, value := range object.Child(inner, key) {
			if text, ok := value.(string); ok && object.Get(metadata, key, name) != any(text) {
				object.Ensure(metadata, key)[name], changed = text, true
			}
		}
	}
	return changed
}

// readInner returns nil for an object that was not written through the v3 API.
func readInner(obj object.Map) (object.Map, error) {
	text, ok := object.Get(obj, "metadata", "annotations", annotation).(string)
	if !ok {
		return nil, nil
	}
	inner, err := object.Decode([]byte(text))
	if err != nil {
		return nil, catalog.ErrorAt(annotationPath(), err.Error()+", so Calico cannot read the object",
			"Mend or remove the annotation")
	}
	return inner, nil
}

func writeInner(obj, inner object.Map) error {
	text, err := object.Encode(inner)
	if err != nil {
		return fmt.Errorf("writing %s: %w", annotationPath(), err)
	}
	object.Ensure(obj, "metadata", "annotations")[annotation] = string(text)
	return nil
}

func annotationPath() object.Path { return object.Keys("metadata", "annotations", annotation) }
