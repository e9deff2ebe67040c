package cluster

import (
	"context"
	"slices"
	"strings"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/velero-skew/velero-skew/internal/object"
)

// AllowDryRun lets a Live send dry runs. Without it a Live only reads.
func (l *Live) AllowDryRun() { l.dryRun.Store(true) }

// DryRuns reports whether AllowDryRun has been called.
func (l *Live) DryRuns() bool { return l.dryRun.Load() }

// DryRun asks the server to create an object and store nothing. A namespace that does not
// exist yet is stood in for by default. It changes the object's namespace.
func (l *Live) DryRun(obj object.Map, namespace string) error {
	gvk := object.GVK(obj)
	served, err := serving(l, gvk)
	if err != nil {
		return err
	}
	create := func(namespace string) error {
		sent := &unstructured.Unstructured{Object: obj}
		sent.SetNamespace(namespace)
		_, err := l.client.dynamic.Resource(served.GroupResource().WithVersion(gvk.Version)).Namespace(namespace).
			Create(context.Background(), sent, metav1.CreateOptions{DryRun: []string{metav1.DryRunAll}})
		return err
	}
	if !served.Namespaced {
		return create("")
	}
	if namespace != "" {
		if err := create(namespace); !apierrors.IsNotFound(err) {
			return err
		}
	}
	return create(metav1.NamespaceDefault)
}

// Rejects tells an answer about the object from one about the user's rights, or from none.
func Rejects(err error) bool {
	if apierrors.IsForbidden(err) {
		return !Mentions(err, " cannot create resource", " cannot get resource", " cannot patch resource", "is attempting to grant RBAC permissions")
	}
	return apierrors.IsInvalid(err) || apierrors.IsBadRequest(err) || apierrors.IsRequestEntityTooLargeError(err) ||
		Mentions(err, "denied the request", "failed calling webhook")
}

// Mentions reports whether an error's text has one of some texts. The server gives many
// different answers the same reason.
func Mentions(err error, texts ...string) bool {
	return err != nil && slices.ContainsFunc(texts, func(text string) bool { return strings.Contains(err.Error(), text) })
}
