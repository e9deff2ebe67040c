package restore

import (
	"context"
	"errors"

	velerov1 "github.com/vmware-tanzu/velero/pkg/apis/velero/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/velero-skew/velero-skew/internal/cluster"
	"github.com/velero-skew/velero-skew/internal/config"
	"github.com/velero-skew/velero-skew/internal/engine"
	"github.com/velero-skew/velero-skew/internal/finding"
	"github.com/velero-skew/velero-skew/internal/object"
	"github.com/velero-skew/velero-skew/internal/source"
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
			r.NotCreated(derived, finding.Failure(finding.Refused, finding.DerivedMissing, cluster.Describe(err, derived.Object), ""))
			if r.Refused() {
				return
			}
		}
	}
}

// tryUpdate asks whether Velero will be let to update the target's own object.
func (s *session) tryUpdate(r *engine.Result) error {
	sent := object.Copy(velero.Strip(r.Sent()))
	velero.Label(sent, s.restore.Spec.BackupName, s.restore.Name)
	switch err := s.live.Answer(sent, velero.DryUpdate(context.Background(), s.live.Client, s.engine.Restore.Mapped(r.ToRef), sent)); {
	case err == nil:
	case cluster.Rejects(err) || apierrors.IsForbidden(err): // The plugin's rights are Velero's.
		r.Findings.Add(engine.UpdateRefused(cluster.Describe(err, sent)))
	default:
		return errors.New(cluster.Describe(err, sent))
	}
	return nil
}

func (s *session) create(r *engine.Result, dryRun []string) error {
	obj := &unstructured.Unstructured{Object: object.Copy(r.Object)}
	obj.SetNamespace(s.engine.Restore.Namespace(r.ToRef.Namespace))
	velero.Label(obj.Object, s.restore.Spec.BackupName, s.restore.Name)
	_, err := s.live.Client.Resource(r.ToRef.Resource.WithVersion(object.GVK(r.Object).Version)).Namespace(obj.GetNamespace()).
		Create(context.Background(), obj, metav1.CreateOptions{DryRun: dryRun, FieldManager: "velero-skew"})
	// It was not there a moment ago, so the answer to a first try may have been lost.
	if apierrors.IsAlreadyExists(err) {
		if found, _ := s.get(r); object.Labels(found)[velerov1.RestoreNameLabel] == obj.GetLabels()[velerov1.RestoreNameLabel] {
			return nil
		}
	}
	return s.live.Answer(obj.Object, err)
}

func (s *session) get(r *engine.Result) (object.Map, error) {
	found, err := source.Get(context.Background(), s.live.Client, s.engine.Restore.Mapped(r.ToRef), object.GVK(r.Object).Version)
	return found, s.live.Failed("the "+r.ToRef.Resource.String(), err)
}
