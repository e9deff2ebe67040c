package lab

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/discovery"
)

// Objects maps "Deployment shop/web" or "ClusterRole reader" to an object.
type Objects map[string]*unstructured.Unstructured

// Key returns an object's key in Objects.
func Key(obj *unstructured.Unstructured) string {
	return obj.GetKind() + " " + strings.TrimPrefix(obj.GetNamespace()+"/"+obj.GetName(), "/")
}

// List returns the objects of every resource that match a label selector, each in
// a preferred version. An object that two groups serve is listed once. Where two
// objects share a key, the second's is followed by its group.
func (c *Cluster) List(ctx context.Context, selector string) (Objects, error) {
	lists, err := c.Client.Discovery().ServerPreferredResources()
	if err != nil && !discovery.IsGroupDiscoveryFailedError(err) {
		return nil, fmt.Errorf("discovering resources: %w", err)
	}
	objects, seen := Objects{}, map[types.UID]bool{}
	for _, list := range lists {
		gv, err := schema.ParseGroupVersion(list.GroupVersion)
		if err != nil {
			return nil, err
		}
		for _, resource := range list.APIResources {
			// ComponentStatuses cannot be watched, and listing them dials other servers.
			if !slices.Contains(resource.Verbs, "watch") {
				continue
			}
			found, err := c.Dynamic.Resource(gv.WithResource(resource.Name)).List(ctx, metav1.ListOptions{LabelSelector: selector})
			if err != nil {
				return nil, fmt.Errorf("listing %s in %s: %w", resource.Name, gv, err)
			}
			for _, obj := range found.Items {
				if seen[obj.GetUID()] {
					continue
				}
				seen[obj.GetUID()] = true
				key := Key(&obj)
				if objects[key] != nil {
					key += " " + gv.Group
				}
				objects[key] = &obj
			}
		}
	}
	return objects, nil
}

var (
	createdLine = regexp.MustCompile(`(?m)^apiserver_request_total\{(code="201".*)\} (\S+)$`)
	metricLabel = regexp.MustCompile(`(\w+)="([^"]*)"`)
)

// Created counts the objects created since the cluster started, by the version
// that they were sent in. The API server's own metrics are the witness.
func (c *Cluster) Created(ctx context.Context) (map[schema.GroupVersionResource]int, error) {
	metrics, err := c.get(ctx, "/metrics")
	if err != nil {
		return nil, err
	}
	created := map[schema.GroupVersionResource]int{}
	for _, line := range createdLine.FindAllStringSubmatch(string(metrics), -1) {
		labels := map[string]string{}
		for _, pair := range metricLabel.FindAllStringSubmatch(line[1], -1) {
			labels[pair[1]] = pair[2]
		}
		if labels["dry_run"] != "" || labels["subresource"] != "" {
			continue
		}
		count, err := strconv.ParseFloat(line[2], 64)
		if err != nil {
			return nil, fmt.Errorf("reading the metric %s: %w", line[0], err)
		}
		created[schema.GroupVersionResource{Group: labels["group"], Version: labels["version"], Resource: labels["resource"]}] += int(count)
	}
	return created, nil
}
