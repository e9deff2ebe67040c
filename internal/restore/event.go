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
	"k8s.io/client-go/dynamic"

	"github.com/velero-skew/velero-skew/internal/object"
)

// maxEventMessage is the limit of events.k8s.io.
const maxEventMessage = 1024

func (s *session) events() dynamic.ResourceInterface {
	return s.live.Client.Resource(corev1.SchemeGroupVersion.WithResource("events")).Namespace(s.restore.Namespace)
}

// raiseEvent creates the one Warning Event of a restore at the first loss, so that it outlives a
// crash. It is brought up to date at the end.
func (s *session) raiseEvent() {
	s.lossesInEvent = s.summary.losses.count
	now := time.Now().UTC().Format(time.RFC3339)
	event := &unstructured.Unstructured{Object: object.Map{
		"apiVersion": "v1", "kind": "Event", "metadata": object.Map{"name": s.summary.id},
		"involvedObject": object.Map{
			"apiVersion": velerov1.SchemeGroupVersion.String(), "kind": "Restore",
			"namespace": s.restore.Namespace, "name": s.restore.Name, "uid": string(s.restore.UID),
		},
		"type": corev1.EventTypeWarning, "reason": "ValuesLost", "message": shorten(s.summary.losses.String(), maxEventMessage),
		"source": object.Map{"component": "velero-skew"}, "firstTimestamp": now, "lastTimestamp": now, "count": int64(1),
	}}
	_, err := s.events().Create(context.Background(), event, metav1.CreateOptions{})
	if err != nil && !apierrors.IsAlreadyExists(err) {
		s.log.Warnf("velero-skew: cannot raise an Event for the losses: %v", err)
		return
	}
	s.event = event
}

func (s *session) updateEvent() {
	if s.event == nil || s.lossesInEvent == s.summary.losses.count {
		return
	}
	s.lossesInEvent = s.summary.losses.count
	s.event.Object["message"] = shorten(fmt.Sprintf("%d objects lost values: %s", s.lossesInEvent, &s.summary.losses), maxEventMessage)
	if _, err := s.events().Update(context.Background(), s.event, metav1.UpdateOptions{}); err != nil {
		s.log.Warnf("velero-skew: cannot update the Event for the losses: %v", err)
	}
}
