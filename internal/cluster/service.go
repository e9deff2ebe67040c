package cluster

import (
	"fmt"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/client-go/rest"

	"github.com/velero-skew/velero-skew/internal/object"
)

// serviceDown returns an error if a CRD's webhook is behind a Service that is
// absent, or that has no ready endpoint.
func (l *Live) serviceDown(crd *CRD) error {
	ref := crd.webhookService()
	if ref == nil {
		return nil
	}
	name := ref.Namespace + "/" + ref.Name
	_, err := l.view.Load().services.Get(crd.Name, func() (struct{}, error) {
		service, err := l.evidence(l.get("/api/v1").Namespace(ref.Namespace).Resource("services").Name(ref.Name))
		switch {
		case apierrors.IsNotFound(err):
			return struct{}{}, fmt.Errorf("%w: Service %s does not exist", errWebhookDown, name)
		case object.String(service, "spec", "type") != "ExternalName" && l.noneReady(ref):
			return struct{}{}, fmt.Errorf("%w: Service %s has no ready endpoint", errWebhookDown, name)
		default:
			return struct{}{}, nil
		}
	})
	return err
}

// evidence fetches something that shows whether a webhook is up.
func (l *Live) evidence(request *rest.Request) (object.Map, error) {
	obj, err := l.fetch(request)
	// A webhook that hangs makes the server hang, and keeps it from filling its cache.
	if Unanswered(err) && !timedOut(err) && !Mentions(err, "storage is (re)initializing") {
		_ = l.Failed("the state of a conversion webhook", err)
	}
	return obj, err
}

// noneReady looks at both kinds of endpoints, since servers route by either.
func (l *Live) noneReady(ref *apiextensionsv1.ServiceReference) bool {
	list, sliceErr := l.evidence(l.get("/apis/discovery.k8s.io/v1").Namespace(ref.Namespace).Resource("endpointslices").
		Param("labelSelector", "kubernetes.io/service-name="+ref.Name))
	if object.Any(list["items"], HasReadyEndpoint) {
		return false
	}
	endpoints, err := l.evidence(l.get("/api/v1").Namespace(ref.Namespace).Resource("endpoints").Name(ref.Name))
	if HasReadyEndpoint(endpoints) {
		return false
	}
	return sliceErr == nil || err == nil || apierrors.IsNotFound(err)
}

// HasReadyEndpoint is for an EndpointSlice, or for Endpoints.
func HasReadyEndpoint(obj object.Map) bool {
	return object.Any(obj["endpoints"], func(e object.Map) bool { return object.Get(e, "conditions", "ready") != false }) ||
		object.Any(obj["subsets"], func(subset object.Map) bool { return len(object.List(subset, "addresses")) > 0 })
}
