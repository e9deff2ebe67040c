package restore

import (
	"cmp"
	"errors"

	"github.com/vmware-tanzu/velero/pkg/plugin/velero"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/velero-skew/velero-skew/internal/config"
	"github.com/velero-skew/velero-skew/internal/engine"
	"github.com/velero-skew/velero-skew/internal/object"
)

func (s *session) execute(in *velero.RestoreItemActionExecuteInput) (*velero.RestoreItemActionExecuteOutput, error) {
	// With no UpdatedItem, the framework sends back the very bytes that it got.
	out := &velero.RestoreItemActionExecuteOutput{}
	if s.engine != nil {
		item := engine.Item{Original: in.ItemFromBackup.UnstructuredContent(), Edited: in.Item.UnstructuredContent()}
		d := s.decide(item)
		switch {
		case s.config.Mode == config.ModeReport:
		case d.Outcome == engine.Fail:
			// Velero discards the OperationID of a failed object, so it waits for the next.
			return nil, errors.New("velero-skew: " + d.Reason)
		default:
			carryOut(&d, out)
		}
	}
	out.OperationID = s.summary.offer()
	return out, nil
}

func carryOut(d *engine.Decision, out *velero.RestoreItemActionExecuteOutput) {
	out.SkipRestore = d.Outcome == engine.Skip
	if d.Modified {
		out.UpdatedItem = &unstructured.Unstructured{Object: d.Object}
	}
	for _, ref := range d.Needs {
		out.AdditionalItems = append(out.AdditionalItems, velero.ResourceIdentifier{GroupResource: ref.Resource, Namespace: ref.Namespace, Name: ref.Name})
	}
}

func (s *session) decide(item engine.Item) engine.Decision {
	kind := object.GVK(item.Original)
	s.followTarget(kind.Kind)
	s.tarball.witness = item.Original
	item.Ref = object.Ref{Resource: s.resourceOf(kind), Namespace: object.Namespace(item.Original), Name: object.Name(item.Original)}
	if s.config.Exclude.Has(item.Ref.Resource) {
		s.changeTarget(kind.Kind, engine.Keep)
		return engine.Decision{Verdict: engine.Verdict{Outcome: engine.Keep}}
	}
	d := s.engine.Decide(item)
	s.changeTarget(kind.Kind, d.Outcome)
	if d.Installs != nil && s.config.Mode == config.ModeReport {
		if crd, err := d.Installs(); err == nil {
			s.assumed = append(s.assumed, crd)
		}
	}
	s.logDecision(item.Ref, &d)
	if lost := s.summary.add(item.Ref, &d); lost && s.event == nil {
		s.event = s.raiseEvent()
	}
	return d
}

// changeTarget notes an object that adds to what the target serves.
func (s *session) changeTarget(kind string, outcome engine.Outcome) {
	if (kind == "CustomResourceDefinition" || kind == "APIService") && outcome != engine.Exists && outcome != engine.Fail {
		s.changing = kind
	}
}

// followTarget looks at the target again once the last of such objects has passed.
func (s *session) followTarget(kind string) {
	if s.changing == "" || s.changing == kind {
		return
	}
	if s.changing = ""; s.config.Mode == config.ModeReport {
		s.engine = s.engine.Assuming(s.assumed)
	} else {
		s.live.Refresh()
	}
}

// resourceOf finds the plural, which Velero does not pass on.
func (s *session) resourceOf(gvk schema.GroupVersionKind) schema.GroupResource {
	if offer, _ := s.engine.Target.Kind(gvk.GroupKind()); offer.Served() {
		return offer.GroupResource()
	}
	if resource, found := s.engine.SourceResource(gvk.GroupKind()); found {
		return resource
	}
	guess, _ := meta.UnsafeGuessKindToResource(gvk)
	return cmp.Or(s.tarball.resourceOf(gvk.GroupKind()), guess.GroupResource())
}
