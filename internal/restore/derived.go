package restore

import (
	"context"
	"errors"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/client-go/dynamic"

	"github.com/velero-skew/velero-skew/internal/cluster"
	"github.com/velero-skew/velero-skew/internal/config"
	"github.com/velero-skew/velero-skew/internal/engine"
	"github.com/velero-skew/velero-skew/internal/finding"
	"github.com/velero-skew/velero-skew/internal/object"
	"github.com/velero-skew/velero-skew/internal/velero"
)

// createDerived creates the other objects that one becomes, since Velero takes only one back.
func (s *session) createDerived(r *engine.Result) {
	r.ResolveExisting(s.get, s.tryUpdate)
	if s.config.Mode == config.ModeReport {
		return
	}
	// The plugin deletes nothing, so it makes sure of all before it creates the first.
	if len(r.Pending()) > 1 {
		s.createPending(r, metav1.DryRunAll)
	}
	s.createPending(r)
}

func (s *session) createPending(r *engine.Result, dryRun ...string) {
	for _, derived := range r.Pending() {
		if err := s.create(derived, dryRun); err != nil {
			r.NotCreated(derived, finding.Failure(finding.Refused, finding.DerivedMissing, answer(err, derived), ""))
			if r.Refused() {
				return
			}
		}
	}
}

// answer quotes nothing of a Secret.
func answer(err error, about *engine.Result) string {
	if object.Quotable(about.Object) {
		return err.Error()
	}
	return "the API server answers " + string(apierrors.ReasonForError(err))
}

// tryUpdate asks whether Velero will be let to update the target's own object.
func (s *session) tryUpdate(r *engine.Result) error {
	sent := object.Copy(velero.Strip(r.Sent()))
	velero.Label(sent, s.restore.Spec.BackupName, s.restore.Name)
	ctx, cancel := context.WithTimeout(context.Background(), requestTimeout)
	defer cancel()
	switch err := velero.DryUpdate(ctx, s.client, s.engine.Restore.Mapped(r.ToRef), sent); {
	case err == nil:
	case cluster.Rejects(err) || apierrors.IsForbidden(err): // The plugin's rights are Velero's.
		r.Findings.Add(engine.UpdateRefused(answer(err, r)))
	default:
		return errors.New(answer(err, r))
	}
	return nil
}

func (s *session) create(r *engine.Result, dryRun []string) error {
	obj := &unstructured.Unstructured{Object: object.Copy(r.Object)}
	obj.SetNamespace(s.engine.Restore.Namespace(r.ToRef.Namespace))
	velero.Label(obj.Object, s.restore.Spec.BackupName, s.restore.Name)
	ctx, cancel := context.WithTimeout(context.Background(), requestTimeout)
	defer cancel()
	_, err := s.clientOf(r).Create(ctx, obj, metav1.CreateOptions{DryRun: dryRun, FieldManager: "velero-skew"})
	return err
}

func (s *session) get(r *engine.Result) (object.Map, error) {
	ctx, cancel := context.WithTimeout(context.Background(), requestTimeout)
	defer cancel()
	found, err := s.clientOf(r).Get(ctx, r.ToRef.Name, metav1.GetOptions{})
	if apierrors.IsNotFound(err) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	return found.Object, nil
}

func (s *session) clientOf(r *engine.Result) dynamic.ResourceInterface {
	return s.client.Resource(r.ToRef.Resource.WithVersion(object.GVK(r.Object).Version)).Namespace(s.engine.Restore.Namespace(r.ToRef.Namespace))
}
