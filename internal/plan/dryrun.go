package plan

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/velero-skew/velero-skew/internal/diff"
	"github.com/velero-skew/velero-skew/internal/engine"
	"github.com/velero-skew/velero-skew/internal/finding"
	"github.com/velero-skew/velero-skew/internal/object"
	"github.com/velero-skew/velero-skew/internal/velero"
)

// request returns an object as Velero, or else kubectl, sends it.
func (l *liveTarget) request(r *engine.Result) (object.Map, object.Ref) {
	obj, ref := r.Sent(), l.restore.Mapped(r.ToRef)
	sent := object.Copy(velero.Strip(obj))
	metadata := object.Child(sent, "metadata")
	if generate := object.String(obj, "metadata", "generateName"); generate != "" {
		metadata["generateName"] = generate
	}
	if ref.Resource == velero.Namespaces() {
		metadata["name"] = ref.Name
	}
	if l.backup != "" {
		l.restore.Prepare(sent)
		velero.Label(sent, l.backup, "dry-run")
	}
	return sent, ref
}

// dryRun asks the API server what it would make of an object, admission included.
func (l *liveTarget) dryRun(ctx context.Context, r *engine.Result) {
	sent, ref := l.request(r)
	var warned warnings
	stored, elsewhere, err := l.create(context.WithValue(ctx, warningsKey{}, &warned), sent, ref)
	isSecret := !object.Quotable(sent)
	// The server has the last word on what we foresaw.
	unforeseen := slices.DeleteFunc(slices.Clone(r.Findings), func(f finding.Finding) bool { return f.Effect == finding.Rejected })
	switch {
	case err == nil:
		if r.Findings = unforeseen; !isSecret {
			noteDropped(&r.Findings, sent, stored)
		}
	case apierrors.IsAlreadyExists(err):
	case !refuses(err):
		l.note(l.unasked, ref.Resource, errors.New(describe(err, isSecret)))
	case apierrors.IsForbidden(err) && mentions(err, "error looking up service account", "no PriorityClass with name", "pod rejected: RuntimeClass"):
		// The restore may bring that first, and the checks say whether it does.
		r.Findings.Add(finding.Finding{Code: finding.Forbidden, Severity: finding.Note, Message: "as the target is now, the API server forbids it: " + describe(err, isSecret)})
	case elsewhere && !apierrors.IsInvalid(err) && !apierrors.IsBadRequest(err) && !mentions(err, "denied the request"):
		r.Findings.WarnOf(finding.Forbidden, "its namespace does not exist yet, and in default the API server forbids it: "+describe(err, isSecret))
	default:
		r.Findings = unforeseen
		r.Findings.Add(finding.Failure(finding.Rejected, finding.TargetRejects, "the API server rejects it in a dry run: "+describe(err, isSecret), ""))
	}
	for _, text := range warned {
		if !told(r.Findings, text) && (!elsewhere || !strings.Contains(text, "PodSecurity")) {
			f := rank(text, l.sourceMinor, l.target.Minor())
			if isSecret {
				f.Message = "the API server has a warning, which may quote the Secret"
			}
			r.Findings.Add(f)
		}
	}
}

// dryUpdate asks about the patch with which Velero updates an object that the target has.
func (l *liveTarget) dryUpdate(ctx context.Context, r *engine.Result) {
	sent, ref := l.request(r)
	// Velero merges an account, and a Pod that runs differs by its node alone.
	if ref.Resource.Group == "" && (ref.Resource.Resource == "serviceaccounts" || ref.Resource.Resource == "pods") {
		return
	}
	err := velero.DryUpdate(ctx, l.dynamic, ref, sent)
	if err != nil && !refuses(err) {
		l.note(l.unasked, ref.Resource, errors.New(describe(err, !object.Quotable(sent))))
		return
	}
	// A server lets an update keep what it would not let be created.
	if r.Findings = slices.DeleteFunc(r.Findings, func(f finding.Finding) bool { return f.Effect == finding.Rejected }); err != nil {
		r.Findings.Add(engine.UpdateRefused(describe(err, !object.Quotable(sent))))
	}
}

// refuses tells an answer about the object from one about the user's rights, or from none.
func refuses(err error) bool {
	if apierrors.IsForbidden(err) {
		return !mentions(err, " cannot create resource", " cannot get resource", " cannot patch resource", "is attempting to grant RBAC permissions")
	}
	return apierrors.IsInvalid(err) || apierrors.IsBadRequest(err) || apierrors.IsRequestEntityTooLargeError(err) || mentions(err, "denied the request", "failed calling webhook")
}

func mentions(err error, texts ...string) bool {
	return slices.ContainsFunc(texts, func(text string) bool { return strings.Contains(err.Error(), text) })
}

// create tries the default namespace in place of one that does not exist yet.
func (l *liveTarget) create(ctx context.Context, obj object.Map, ref object.Ref) (stored object.Map, elsewhere bool, err error) {
	namespaces := []string{ref.Namespace, metav1.NamespaceDefault}
	if served, _ := l.target.Resource(ref.Resource); !served.Namespaced {
		namespaces = []string{""}
	} else if ref.Namespace == "" {
		namespaces = namespaces[1:]
	}
	client := l.dynamic.Resource(ref.Resource.WithVersion(object.GVK(obj).Version))
	for i, namespace := range namespaces {
		elsewhere = i > 0
		u := &unstructured.Unstructured{Object: obj}
		u.SetNamespace(namespace)
		if u, err = client.Namespace(namespace).Create(ctx, u, metav1.CreateOptions{DryRun: []string{metav1.DryRunAll}}); err == nil {
			return u.Object, elsewhere, nil
		}
		if !apierrors.IsNotFound(err) {
			break
		}
	}
	return nil, elsewhere, err
}

// describe gives, for a Secret, only the fields at fault: a server's message may
// quote their values.
func describe(err error, isSecret bool) string {
	var status *apierrors.StatusError
	if !isSecret || !errors.As(err, &status) {
		return err.Error()
	}
	text := fmt.Sprintf("status %d %s", status.ErrStatus.Code, status.ErrStatus.Reason)
	if details := status.ErrStatus.Details; details != nil {
		for _, cause := range details.Causes {
			text += ", at " + cause.Field
		}
	}
	return text
}

// noteDropped adds the losses that no schema showed, such as by a feature gate.
func noteDropped(findings *finding.List, sent, stored object.Map) {
	// A server leaves out what is zero, and a map without entries. A {} that it prunes is in the findings already.
	for _, d := range diff.Removed(object.Body(sent), object.Body(stored), diff.Defaults(nil).OrZero()) {
		if !findings.Mentions(d.Path) && !object.Empty(d.Before) && d.Path[len(d.Path)-1].Key != "creationTimestamp" {
			findings.Lose(d.Path, "the API server drops it in a dry run")
		}
	}
}
