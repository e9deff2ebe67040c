package workloads

import (
	"context"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/velero-skew/velero-skew/internal/object"
)

var apps = schema.GroupVersionResource{Group: "operator.test", Version: "v1", Resource: "apps"}

// operate stands in for an operator: it creates or adopts each App's workload, and writes its template back.
func (s *site) operate(ctx context.Context) error {
	list, err := s.Cluster.Dynamic.Resource(apps).List(ctx, metav1.ListOptions{})
	if err != nil {
		return err
	}
	for _, app := range list.Items {
		wanted := &unstructured.Unstructured{}
		if err := wanted.UnmarshalJSON([]byte(object.String(app.Object, "spec", "manifest"))); err != nil {
			return err
		}
		client := s.Cluster.Dynamic.Resource(resourceOf(wanted.GetKind())).Namespace(app.GetNamespace())
		owners := []metav1.OwnerReference{*metav1.NewControllerRef(&app, app.GroupVersionKind())}
		live, err := client.Get(ctx, name, metav1.GetOptions{})
		switch {
		case apierrors.IsNotFound(err):
			wanted.SetOwnerReferences(owners)
			live, err = client.Create(ctx, wanted, metav1.CreateOptions{FieldManager: "operator"})
		case err == nil && s.operated[app.GetNamespace()] != [2]int64{app.GetGeneration(), live.GetGeneration()}:
			live.SetOwnerReferences(owners)
			object.Child(live.Object, "spec")["template"] = object.Get(wanted.Object, "spec", "template")
			live, err = client.Update(ctx, live, metav1.UpdateOptions{FieldManager: "operator"})
		}
		if err != nil {
			return err
		}
		s.operated[app.GetNamespace()] = [2]int64{app.GetGeneration(), live.GetGeneration()}
	}
	return nil
}
