package lab

import (
	"bytes"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/yaml"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/util/retry"
)

// ReadManifests returns the objects in a YAML or JSON file, which may be gzipped.
func ReadManifests(path string) ([]*unstructured.Unstructured, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	if strings.HasSuffix(path, ".gz") {
		if data, err = gunzip(data); err != nil {
			return nil, fmt.Errorf("reading %s: %w", path, err)
		}
	}
	objects, err := ParseManifests(data)
	if err != nil {
		return nil, fmt.Errorf("reading %s: %w", path, err)
	}
	return objects, nil
}

// ParseManifests returns the objects in a stream of YAML or JSON documents.
func ParseManifests(data []byte) ([]*unstructured.Unstructured, error) {
	var objects []*unstructured.Unstructured
	decoder := yaml.NewYAMLOrJSONDecoder(bytes.NewReader(data), 4096)
	for {
		var document runtime.RawExtension
		if err := decoder.Decode(&document); errors.Is(err, io.EOF) {
			return objects, nil
		} else if err != nil {
			return nil, err
		}
		if len(document.Raw) == 0 {
			continue
		}
		obj := &unstructured.Unstructured{}
		if err := obj.UnmarshalJSON(document.Raw); err != nil {
			return nil, err
		}
		objects = append(objects, obj)
	}
}

// Apply creates each object in a YAML stream, or replaces the one of that name.
func (c *Cluster) Apply(ctx context.Context, manifests string) error {
	objects, err := ParseManifests([]byte(manifests))
	if err != nil {
		return fmt.Errorf("parsing manifests: %w", err)
	}
	return c.Put(ctx, objects...)
}

// Put creates each object, or replaces the one of that name.
func (c *Cluster) Put(ctx context.Context, objects ...*unstructured.Unstructured) error {
	for _, obj := range objects {
		client, err := c.ClientFor(obj)
		if err == nil {
			err = put(ctx, client, obj)
		}
		if err != nil {
			return fmt.Errorf("writing %s %s: %w", obj.GetKind(), obj.GetName(), err)
		}
	}
	return nil
}

// ClientFor returns the client for an object's version, kind and namespace.
func (c *Cluster) ClientFor(obj *unstructured.Unstructured) (dynamic.ResourceInterface, error) {
	served, err := c.Client.Discovery().ServerResourcesForGroupVersion(obj.GetAPIVersion())
	if err != nil {
		return nil, fmt.Errorf("discovering %s: %w", obj.GetAPIVersion(), err)
	}
	for _, resource := range served.APIResources {
		if resource.Kind != obj.GetKind() || strings.Contains(resource.Name, "/") {
			continue
		}
		client := c.Dynamic.Resource(obj.GroupVersionKind().GroupVersion().WithResource(resource.Name))
		switch {
		case !resource.Namespaced:
			return client, nil
		case obj.GetNamespace() == "":
			return client.Namespace(metav1.NamespaceDefault), nil
		default:
			return client.Namespace(obj.GetNamespace()), nil
		}
	}
	return nil, fmt.Errorf("%s has no kind %s", obj.GetAPIVersion(), obj.GetKind())
}

func put(ctx context.Context, client dynamic.ResourceInterface, obj *unstructured.Unstructured) error {
	obj = obj.DeepCopy()
	obj.SetResourceVersion("")
	if _, err := client.Create(ctx, obj, metav1.CreateOptions{}); !apierrors.IsAlreadyExists(err) {
		return err
	}
	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		old, err := client.Get(ctx, obj.GetName(), metav1.GetOptions{})
		if err != nil {
			return err
		}
		obj.SetResourceVersion(old.GetResourceVersion())
		_, err = client.Update(ctx, obj, metav1.UpdateOptions{})
		return err
	})
}

func gunzip(data []byte) ([]byte, error) {
	reader, err := gzip.NewReader(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	return io.ReadAll(reader)
}
