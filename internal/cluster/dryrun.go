package cluster

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/velero-skew/velero-skew/internal/object"
	"github.com/velero-skew/velero-skew/internal/source"
)

// AllowDryRun lets a Live send dry runs. Without it a Live only reads.
func (l *Live) AllowDryRun() { l.dryRun.Store(true) }

// DryRuns reports whether AllowDryRun has been called.
func (l *Live) DryRuns() bool { return l.dryRun.Load() }

// Trial is a server's answer to a dry run.
type Trial struct {
	Stored   object.Map
	Warnings []string
	// Elsewhere is set if default stood in for a namespace that does not exist yet.
	Elsewhere bool
}

// DryRun asks the server to create an object and store nothing. It changes the object's namespace.
func (l *Live) DryRun(obj object.Map, namespace string) (trial Trial, _ error) {
	gvk := object.GVK(obj)
	served, err := serving(l, gvk)
	if err != nil {
		return trial, err
	}
	create := func(namespace string) error {
		sent := &unstructured.Unstructured{Object: obj}
		sent.SetNamespace(namespace)
		stored, err := l.Client.Resource(served.GroupResource().WithVersion(gvk.Version)).Namespace(namespace).
			Create(context.WithValue(l.ctx, warningsHandler{}, &trial), sent, metav1.CreateOptions{DryRun: []string{metav1.DryRunAll}})
		if err == nil {
			trial.Stored = stored.Object
		}
		return err
	}
	if !served.Namespaced {
		namespace = ""
	} else if namespace == "" {
		namespace = metav1.NamespaceDefault
	}
	err = create(namespace)
	if served.Namespaced && apierrors.IsNotFound(err) {
		trial.Elsewhere = true
		err = create(metav1.NamespaceDefault)
	}
	return trial, l.Answer(obj, err)
}

// warningsHandler gives a dry run its warnings. Those of other requests would only repeat the plan.
type warningsHandler struct{}

func (key warningsHandler) HandleWarningHeaderWithContext(ctx context.Context, _ int, _, text string) {
	if trial, ok := ctx.Value(key).(*Trial); ok {
		trial.Warnings = append(trial.Warnings, text)
	}
}

// Answer returns the error of a request that sent an object, and takes note if that is no answer.
func (l *Live) Answer(sent object.Map, err error) error {
	if Unanswered(err) {
		_ = l.Failed("the server's answer to a "+object.GVK(sent).Kind, errors.New(Describe(err, sent)))
	}
	return err
}

// Unanswered reports whether an error says nothing about an object, its webhooks or the user's rights.
func Unanswered(err error) bool {
	status, ok := errors.AsType[*apierrors.StatusError](err)
	if !ok {
		return err != nil
	}
	code := status.ErrStatus.Code
	return (code == http.StatusUnauthorized || code == http.StatusTooManyRequests || code >= 500) && !source.WebhookFailure.MatchString(err.Error())
}

// Describe gives, for a Secret, only the fields at fault: a server's message may quote their values.
func Describe(err error, sent object.Map) string {
	status, ok := errors.AsType[*apierrors.StatusError](err)
	if !ok || object.Quotable(sent) {
		return source.Plain(err).Error()
	}
	text := fmt.Sprintf("status %d %s", status.ErrStatus.Code, status.ErrStatus.Reason)
	if details := status.ErrStatus.Details; details != nil {
		for _, cause := range details.Causes {
			text += ", at " + cause.Field
		}
	}
	return text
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
