package source

import (
	"context"
	"errors"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
)

const (
	pageSize = 250
	// maxRestarts is how often in a row a page token may expire with nothing new seen.
	maxRestarts = 10
)

// Page is what a client's List returns.
type Page interface {
	runtime.Object
	GetContinue() string
}

// Each visits every object of a List once, a page at a time. T is a pointer to the
// page's items. When a page token expires it goes on with the token that the server
// offers instead, or else from the start; client-go's pager would list all at once.
func Each[T metav1.Object, P Page](ctx context.Context, list func(context.Context, metav1.ListOptions) (P, error), visit func(T) error) error {
	seen := map[string]bool{}
	options := metav1.ListOptions{Limit: pageSize}
	for restarts := 0; ; {
		page, err := list(ctx, options)
		var status apierrors.APIStatus
		if (apierrors.IsResourceExpired(err) || apierrors.IsGone(err)) && errors.As(err, &status) && restarts < maxRestarts {
			restarts++
			options.Continue = status.Status().Continue
			continue
		}
		if err != nil {
			return err
		}
		err = meta.EachListItem(page, func(item runtime.Object) error {
			obj, _ := item.(T)
			id := obj.GetNamespace() + "/" + obj.GetName() + "/" + string(obj.GetUID())
			if seen[id] {
				return nil
			}
			seen[id], restarts = true, 0
			return visit(obj)
		})
		options.Continue = page.GetContinue()
		if err != nil || options.Continue == "" {
			return err
		}
	}
}
