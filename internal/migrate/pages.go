package migrate

import (
	"context"
	"errors"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"
	utilnet "k8s.io/apimachinery/pkg/util/net"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/util/retry"
)

const (
	pageSize = 250
	// maxRestarts is how often in a row a page token may expire with nothing new seen.
	maxRestarts = 10
)

// each visits every object once, a page at a time. When a page token expires it goes
// on with the token that the server offers instead, or else from the start.
func each(ctx context.Context, client dynamic.ResourceInterface, visit func(*unstructured.Unstructured) error) error {
	seen := map[types.UID]bool{}
	options := metav1.ListOptions{Limit: pageSize}
	for restarts := 0; ; {
		var page *unstructured.UnstructuredList
		err := persist(func() (err error) {
			page, err = client.List(ctx, options)
			return err
		})
		var status apierrors.APIStatus
		if (apierrors.IsResourceExpired(err) || apierrors.IsGone(err)) && errors.As(err, &status) && restarts < maxRestarts {
			restarts++
			options.Continue = status.Status().Continue
			continue
		}
		if err != nil {
			return err
		}
		for i := range page.Items {
			obj := &page.Items[i]
			if seen[obj.GetUID()] {
				continue
			}
			seen[obj.GetUID()], restarts = true, 0
			if err := visit(obj); err != nil {
				return err
			}
		}
		if options.Continue = page.GetContinue(); options.Continue == "" {
			return nil
		}
	}
}

// persist repeats a request a few times while it fails for a reason that may pass.
func persist(request func() error) error {
	return retry.OnError(wait.Backoff{Steps: 4, Duration: 100 * time.Millisecond, Factor: 3}, func(err error) bool {
		return apierrors.IsInternalError(err) || apierrors.IsServiceUnavailable(err) || apierrors.IsTooManyRequests(err) ||
			apierrors.IsServerTimeout(err) || apierrors.IsTimeout(err) || utilnet.IsProbableEOF(err) || utilnet.IsConnectionReset(err)
	}, request)
}
