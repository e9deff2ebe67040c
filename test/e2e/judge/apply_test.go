package judge

import (
	"bytes"
	"fmt"
	"maps"
	"os/exec"
	"slices"
	"strings"
	"testing"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"

	"github.com/velero-skew/velero-skew/internal/catalog"
	"github.com/velero-skew/velero-skew/internal/engine/bookkeeping"
	"github.com/velero-skew/velero-skew/internal/object"
	"github.com/velero-skew/velero-skew/internal/testsupport/builtintest"
	"github.com/velero-skew/velero-skew/test/e2e/lab"
)

// applied is a manifest that a team applied to the old cluster and goes on applying.
type applied struct {
	manifest string // in which NAME stands for the object's name
	// The backup holds the object as backedUp, it is restored as restored, and its
	// manifest is converted to current.
	backedUp, restored, current string
	// moved is a field of the current manifest that the conversion moved or
	// rewrote. A later manifest gives it another value, and the next leaves it out.
	moved string
	other any
}

func appliedManifests() map[string]applied {
	return map[string]applied{
		"ingress": {`{apiVersion: extensions/v1beta1, kind: Ingress, metadata: {name: NAME}, spec: {
			backend: {serviceName: web, servicePort: 80}, rules: [{http: {paths: [{backend: {serviceName: cart, servicePort: http}}]}}]}}`,
			"networking.k8s.io/v1beta1", "networking.k8s.io/v1", "networking.k8s.io/v1",
			"spec.defaultBackend", object.Map{"service": object.Map{"name": "other", "port": object.Map{"number": int64(81)}}}},
		"autoscaler": {`{apiVersion: autoscaling/v2beta1, kind: HorizontalPodAutoscaler, metadata: {name: NAME}, spec: {
			maxReplicas: 3, scaleTargetRef: {apiVersion: extensions/v1beta1, kind: Deployment, name: web},
			metrics: [{type: Resource, resource: {name: memory, targetAverageValue: 1Gi}}]}}`,
			"autoscaling/v1", "autoscaling/v1", "autoscaling/v2",
			"spec.metrics", []any{object.Map{"type": "Resource", "resource": object.Map{"name": "memory", "target": object.Map{"type": "AverageValue", "averageValue": "2Gi"}}}}},
		"level": {`{apiVersion: flowcontrol.apiserver.k8s.io/v1beta1, kind: PriorityLevelConfiguration, metadata: {name: NAME}, spec: {
			type: Limited, limited: {assuredConcurrencyShares: 7, limitResponse: {type: Reject}}}}`,
			"flowcontrol.apiserver.k8s.io/v1beta1", "flowcontrol.apiserver.k8s.io/v1", "flowcontrol.apiserver.k8s.io/v1",
			"spec.limited.nominalConcurrencyShares", int64(8)},
		"budget": {`{apiVersion: policy/v1beta1, kind: PodDisruptionBudget, metadata: {name: NAME}, spec: {maxUnavailable: 0, selector: {}}}`,
			"policy/v1beta1", "policy/v1", "policy/v1", "spec.selector", object.Map{"matchLabels": object.Map{"app": "web"}}},
		"widget": {`{apiVersion: old.example.com/v1alpha1, kind: Widget, metadata: {name: NAME}, spec: {size: 3, color: red}}`,
			"old.example.com/v1alpha1", "new.example.com/v1", "new.example.com/v1", "spec.capacity", object.Map{"size": int64(4)}},
		"crd": {`{apiVersion: apiextensions.k8s.io/v1beta1, kind: CustomResourceDefinition, metadata: {name: things.NAME.example.com}, spec: {
			group: NAME.example.com, version: v1, scope: Cluster, names: {plural: things, kind: Thing}, preserveUnknownFields: false,
			validation: {openAPIV3Schema: {type: object}},
			conversion: {strategy: Webhook, webhookClientConfig: {url: "https://127.0.0.1:1/convert", caBundle: "eA=="}}}}`,
			crdV1 + "beta1", crdV1, crdV1, "spec.conversion.webhook.clientConfig.caBundle", "eQ=="},
	}
}

// installWidgets gives each server a custom kind, which has another group, version
// and shape on the newest.
func installWidgets(t *testing.T, old *server) {
	const crd = `{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: widgets.%[1]s}, spec: {
  group: %[1]s, scope: Cluster, names: {plural: widgets, kind: Widget},
  versions: [{name: %[2]s, served: true, storage: true, schema: {openAPIV3Schema: {type: object, properties: {
    spec: {type: object, properties: {color: {type: string}, %[3]s}}}}}}]}}`
	for s, text := range map[*server]string{
		old:    fmt.Sprintf(crd, "old.example.com", "v1alpha1", "size: {type: integer}"),
		newest: fmt.Sprintf(crd, "new.example.com", "v1", "capacity: {type: object, properties: {size: {type: integer}}}"),
	} {
		must(t, s.PutCRDs(t.Context(), &unstructured.Unstructured{Object: builtintest.Parse(t, text)}))
		s.target.Refresh()
	}
}

func widgetStep() catalog.Step {
	return catalog.Step{
		From: schema.FromAPIVersionAndKind("old.example.com/v1alpha1", "Widget"),
		To:   schema.FromAPIVersionAndKind("new.example.com/v1", "Widget"),
		Apply: func(obj object.Map, _ *catalog.Context) error {
			if size := object.Get(obj, "spec", "size"); size != nil {
				object.Ensure(obj, "spec", "capacity")["size"] = size
				delete(object.Child(obj, "spec"), "size")
			}
			return nil
		},
	}
}

// Old CRDs and applied manifests share a server that has the old versions, and server-side apply.
func TestWhatAnOldClusterHeldLivesOnOnTheNewest(t *testing.T) {
	t.Parallel()
	old := startServer(t, "1.21")
	// A server holds up each object of a CRD that is under five seconds old, so the
	// CRDs come first and their objects last.
	installWidgets(t, old)
	sets := restoreOldCRDs(t, old)
	defer func() {
		for _, set := range sets {
			t.Run("the objects of "+set.name, func(t *testing.T) { set.restoreObjects(t, old) })
		}
	}()
	manifests := appliedManifests()
	for _, name := range slices.Sorted(maps.Keys(manifests)) {
		a := manifests[name]
		for _, side := range []string{"client", "server"} {
			t.Run(name+" applied on the "+side, func(t *testing.T) { a.restoreAndApply(t, old, name+"-"+side, side == "server") })
		}
	}
	t.Run("applying fails without the bookkeeping", func(t *testing.T) {
		a := manifests["ingress"]
		manifest := a.restore(t, old, "unfollowed", true, false)
		path := object.ParsePath(a.moved)
		path.Remove(manifest)
		err := kubectlApply(t, newest, manifest, true)
		if _, left := path.Lookup(newest.read(t, manifest, a.current)); err == nil && !left {
			t.Error("the apply worked, so the other tests prove nothing")
		}
	})
}

// restore applies the manifest to the old server, restores the object on the newest
// as Velero does, and returns the converted manifest.
func (a applied) restore(t *testing.T, old *server, name string, serverSide, follow bool) object.Map {
	manifest := builtintest.Parse(t, strings.NewReplacer("NAME", name, "\t", " ").Replace(a.manifest))
	if serverSide {
		must(t, old.apply(t, manifest, "kubectl"))
	} else {
		must(t, kubectlApply(t, old, manifest, false))
	}
	before := asVeleroHandsIt(old.read(t, manifest, a.backedUp))
	c := newest.context(before)
	after, err := builtintest.Restore(before, a.restored, c)
	must(t, err)
	if follow && !bookkeeping.Follow(before, after, c) {
		t.Fatal("the bookkeeping found nothing to do")
	}
	_, err = newest.create(t, after)
	must(t, err)
	patch := object.Map{"metadata": object.Map{"managedFields": object.Get(after, "metadata", "managedFields")}}
	_, err = newest.client(t, after).Patch(t.Context(), object.Name(after), types.MergePatchType, encode(t, patch), metav1.PatchOptions{})
	must(t, err)

	c = newest.context(manifest)
	c.Job = catalog.Record
	current, err := builtintest.Restore(manifest, a.current, c)
	must(t, err)
	return current
}

func (a applied) restoreAndApply(t *testing.T, old *server, name string, serverSide bool) {
	path := object.ParsePath(a.moved)
	with := func(manifest object.Map, value any) object.Map {
		out := object.Copy(manifest)
		parent, _ := path[:len(path)-1].Lookup(out)
		fields, _ := parent.(object.Map)
		if fields[path[len(path)-1].Key] = value; value == nil {
			path.Remove(out)
		}
		return out
	}
	live := func(manifest object.Map) string {
		value, _ := path.Lookup(newest.read(t, manifest, a.current))
		return string(encode(t, value))
	}

	// Each edit is the first apply to an object of its own, since any apply would
	// mend the bookkeeping for the next.
	same := a.restore(t, old, name+"-same", serverSide, true)
	restored := live(same)
	if err := newest.apply(t, with(same, a.other), "stranger"); !apierrors.IsConflict(err) {
		t.Errorf("another manager changed %s with no conflict: %v", a.moved, err)
	}
	must(t, kubectlApply(t, newest, same, serverSide))
	if got := live(same); got != restored || got == "null" {
		t.Errorf("applying the same manifest changed %s from %s to %s", a.moved, restored, got)
	}

	// A team may also move on to server-side apply, which takes over from the annotation.
	for _, now := range slices.Compact([]bool{serverSide, true}) {
		changed := with(a.restore(t, old, fmt.Sprint(name, "-changed-", now), serverSide, true), a.other)
		must(t, kubectlApply(t, newest, changed, now))
		if got, want := live(changed), string(encode(t, a.other)); got != want {
			t.Errorf("%s is %s, want %s", a.moved, got, want)
		}
	}

	removed := with(a.restore(t, old, name+"-removed", serverSide, true), nil)
	must(t, kubectlApply(t, newest, removed, serverSide))
	if got := live(removed); got == restored {
		t.Errorf("%s is still %s after a manifest without it", a.moved, got)
	}
}

func kubectlApply(t *testing.T, s *server, manifest object.Map, serverSide bool) error {
	t.Helper()
	kubectl, err := lab.Kubectl(t.Context(), lab.NewestPackaged)
	must(t, err)
	args := []string{"--kubeconfig", s.Kubeconfig, "--cache-dir", s.Kubeconfig + ".cache", "apply", "--validate=false", fmt.Sprint("--server-side=", serverSide), "-f", "-"}
	command := exec.CommandContext(t.Context(), kubectl, args...)
	command.Stdin = bytes.NewReader(encode(t, manifest))
	if output, err := command.CombinedOutput(); err != nil {
		return fmt.Errorf("kubectl apply: %w: %s", err, output)
	}
	return nil
}
