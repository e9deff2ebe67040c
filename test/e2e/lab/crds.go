package lab

import (
	"context"
	"fmt"
	"slices"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/sets"
)

// InstallCRDs creates or replaces the CRDs in a YAML file, plain or gzipped, and
// waits until they are served. No webhook runs in the lab, so a CRD that needs
// one loses it and serves its storage version alone.
func (c *Cluster) InstallCRDs(ctx context.Context, path string) error {
	objects, err := ReadManifests(path)
	if err != nil {
		return err
	}
	crds := slices.DeleteFunc(objects, func(obj *unstructured.Unstructured) bool {
		return obj.GetKind() != "CustomResourceDefinition"
	})
	if len(crds) == 0 {
		return fmt.Errorf("%s holds no CRD", path)
	}
	for _, crd := range crds {
		removeWebhook(crd)
	}
	return c.PutCRDs(ctx, crds...)
}

// PutCRDs creates or replaces CRDs as they are, and waits until they are served.
func (c *Cluster) PutCRDs(ctx context.Context, crds ...*unstructured.Unstructured) error {
	if err := c.Put(ctx, crds...); err != nil {
		return err
	}
	var wanted []schema.GroupVersionResource
	for _, crd := range crds {
		wanted = append(wanted, servedResources(crd)...)
	}
	return Await(ctx, time.Minute, func(context.Context) error { return c.serves(wanted) })
}

// serves asks both the aggregated and the per-group discovery, which settle apart.
func (c *Cluster) serves(wanted []schema.GroupVersionResource) error {
	// A group that fails here matters only if it is wanted, and then it is missing.
	_, lists, discoveryErr := c.Client.Discovery().ServerGroupsAndResources()
	served := map[string]sets.Set[string]{}
	for _, list := range lists {
		served[list.GroupVersion] = resourceNames(list)
	}
	asked := sets.New[string]()
	for _, gvr := range wanted {
		gv := gvr.GroupVersion().String()
		if !asked.Has(gv) {
			asked.Insert(gv)
			list, err := c.Client.Discovery().ServerResourcesForGroupVersion(gv)
			if err != nil {
				return fmt.Errorf("discovering %s: %w", gv, err)
			}
			served[gv] = served[gv].Intersection(resourceNames(list))
		}
		if served[gv].Has(gvr.Resource) {
			continue
		}
		if discoveryErr != nil {
			return fmt.Errorf("%s is not served: %w", gvr, discoveryErr)
		}
		return fmt.Errorf("%s is not served", gvr)
	}
	return nil
}

func resourceNames(list *metav1.APIResourceList) sets.Set[string] {
	names := sets.New[string]()
	for _, resource := range list.APIResources {
		names.Insert(resource.Name)
	}
	return names
}

func servedResources(crd *unstructured.Unstructured) []schema.GroupVersionResource {
	resource := schema.ParseGroupResource(crd.GetName())
	var served []schema.GroupVersionResource
	for _, version := range crdVersions(crd) {
		if name, ok := version["name"].(string); ok && version["served"] == true {
			served = append(served, resource.WithVersion(name))
		}
	}
	if only, _, _ := unstructured.NestedString(crd.Object, "spec", "version"); only != "" && len(crdVersions(crd)) == 0 {
		served = append(served, resource.WithVersion(only))
	}
	return served
}

func removeWebhook(crd *unstructured.Unstructured) {
	if strategy, _, _ := unstructured.NestedString(crd.Object, "spec", "conversion", "strategy"); strategy != "Webhook" {
		return
	}
	unstructured.RemoveNestedField(crd.Object, "spec", "conversion")
	for _, version := range crdVersions(crd) {
		version["served"] = version["storage"] == true
	}
}

// crdVersions returns the entries of spec.versions themselves, not copies.
func crdVersions(crd *unstructured.Unstructured) []map[string]any {
	field, _, _ := unstructured.NestedFieldNoCopy(crd.Object, "spec", "versions")
	list, _ := field.([]any)
	var versions []map[string]any
	for _, entry := range list {
		if version, ok := entry.(map[string]any); ok {
			versions = append(versions, version)
		}
	}
	return versions
}
