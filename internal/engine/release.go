package engine

import (
	"fmt"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/velero-skew/velero-skew/internal/helm"
	"github.com/velero-skew/velero-skew/internal/object"
)

// convertRelease converts the manifest inside a Helm release, because `helm upgrade`
// fails on a stored manifest that names a version which is not served.
func (t *task) convertRelease(l *landing) error {
	if t.Config.KeepHelmReleases || !helm.IsDeployed(l.obj) {
		return nil
	}
	var notes object.Notes
	payload, err := helm.Rewrite(l.obj, helm.Editor{
		Stale: t.unserved,
		Edit:  func(doc object.Map) helm.Edit { return t.convertDocument(doc, &notes) },
	})
	if err != nil {
		// The Secret itself is still worth restoring.
		l.unchecked = "the Helm release in it was left as it is: " + err.Error()
		return nil //nolint:nilerr // The error is reported, and fails nothing.
	}
	if payload != "" {
		object.Ensure(l.edit(), "data")[helm.Key] = payload
	}
	if t.Job == Upgrade && payload != "" {
		// An upgrade of the cluster rewrites no release.
		return fmt.Errorf("this Helm release names versions that go away, so `helm upgrade` would fail afterwards (%s); upgrade the release first, or apply the Secret from `skew convert --from-cluster --include-secrets`", firstReason(notes))
	}
	l.Add(notes)
	return nil
}

func firstReason(notes object.Notes) string {
	if len(notes.Changed) > 0 {
		return notes.Changed[0].Reason
	}
	return notes.Lost[0].Reason
}

func (t *task) unserved(gvk schema.GroupVersionKind) bool {
	offer, err := t.Target.Kind(gvk.GroupKind())
	return err == nil && !offer.Serves(gvk.Version)
}

// convertDocument says nothing of a document but its kind and name, since it is part
// of a Secret. What the object itself loses is told where that is restored.
func (t *task) convertDocument(doc object.Map, notes *object.Notes) helm.Edit {
	const path = "data." + helm.Key
	gvk := object.GVK(doc)
	name := fmt.Sprintf("the manifest's %s %s (%s)", gvk.Kind, object.Name(doc), gvk.GroupVersion())
	converted := func(obj object.Map) helm.Edit {
		notes.Change(path, fmt.Sprintf("%s becomes %s", name, object.String(obj, "apiVersion")))
		return helm.Edit{Replace: obj}
	}
	ways := t.ways(gvk.GroupKind(), []string{gvk.Version})
	for _, w := range ways {
		obj, c := object.Copy(doc), t.context()
		c.Original, c.Manifest = doc, true
		if w.route.Apply(obj, c) == nil {
			return converted(obj)
		}
	}
	// Helm needs only to find the live object, so a label that is served will do.
	offer, _ := t.Target.Kind(gvk.GroupKind())
	if !offer.Served() && len(ways) > 0 {
		offer = ways[0].offer
	}
	if offer.Served() {
		obj := object.Copy(doc)
		object.SetGVK(obj, offer.GroupKind().WithVersion(offer.Versions[0]))
		return converted(obj)
	}
	if t.Catalog.Kind(gvk.GroupKind()).Advice != "" && t.Catalog.Addon(gvk.Group) == "" {
		notes.Lose(path, name+" is taken out, as the target has no such kind")
		return helm.Edit{Remove: true}
	}
	notes.Warn(name + " is not served; `helm upgrade` fails until its CRD is installed")
	return helm.Edit{}
}
