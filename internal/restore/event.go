package restore

import (
	"context"
	"fmt"
	"time"

	velerov1 "github.com/vmware-tanzu/velero/pkg/apis/velero/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/client-go/dynamic"
)

// maxEventMessage is the limit of events.k8s.io.
const maxEventMessage = 1024

// lossEvent is the one Warning Event of a restore. It is raised at the first loss,
// so that it outlives a crash, and brought up to date at the end.
type lossEvent struct {
	// stored is nil if the Event could not be created.
	stored *unstructured.Unstructured
	losses int
}

func (s *session) events() dynamic.ResourceInterface {
	return s.live.Client.Resource(corev1.SchemeGroupVersion.WithResource("events")).Namespace(s.restore.Namespace)
}

func (s *session) raiseEvent() *lossEvent {
	now := metav1.NewTime(time.Now())
	content, err := runtime.DefaultUnstructuredConverter.ToUnstructured(&corev1.Event{
		TypeMeta:   metav1.TypeMeta{APIVersion: "v1", Kind: "Event"},
		ObjectMeta: metav1.ObjectMeta{Name: s.summary.id},
		InvolvedObject: corev1.ObjectReference{
			APIVersion: velerov1.SchemeGroupVersion.String(), Kind: "Restore",
			Namespace: s.restore.Namespace, Name: s.restore.Name, UID: s.restore.UID,
		},
		Type: corev1.EventTypeWarning, Reason: "ValuesLost", Message: shorten(s.summary.losses.String(), maxEventMessage),
		Source: corev1.EventSource{Component: "velero-skew"}, FirstTimestamp: now, LastTimestamp: now, Count: 1,
	})
	event := &lossEvent{losses: s.summary.losses.count}
	if err == nil {
		event.stored = &unstructured.Unstructured{Object: content}
		_, err = s.events().Create(context.Background(), event.stored, metav1.CreateOptions{})
	}
	if err != nil && !apierrors.IsAlreadyExists(err) {
		event.stored = nil
		s.log.Warnf("velero-skew: cannot raise an Event for the losses: %v", err)
	}
	return event
}

func (s *session) updateEvent() {
	if s.event == nil || s.event.stored == nil || s.event.losses == s.summary.losses.count {
		return
	}
	s.event.losses = s.summary.losses.count
	s.event.stored.Object["message"] = shorten(fmt.Sprintf("%d objects lost values: %s", s.event.losses, &s.summary.losses), maxEventMessage)
	if _, err := s.events().Update(context.Background(), s.event.stored, metav1.UpdateOptions{}); err != nil {
		s.log.Warnf("velero-skew: cannot update the Event for the losses: %v", err)
	}
}
