package builtin

import (
	"github.com/velero-skew/velero-skew/internal/catalog"
	"github.com/velero-skew/velero-skew/internal/object"
)

const eventsV1 = "events.k8s.io/v1"

func (r registry) events() {
	r.alike("Event", "events.k8s.io/v1beta1", eventsV1)
	r.check("An event in the old style, which v1 does not let anyone create, fails.", checkEvent, "Event.events.k8s.io")
}

func checkEvent(obj object.Map, _ *catalog.Context) error {
	if obj["apiVersion"] != eventsV1 {
		return nil
	}
	for _, field := range []string{"eventTime", "type", "reportingController", "reportingInstance", "action", "reason"} {
		if object.Empty(obj[field]) {
			return catalog.ErrorAt(object.Keys(field), eventsV1+" requires it in a new event", "Set it, or leave the event out")
		}
	}
	for _, field := range []string{"deprecatedSource", "deprecatedFirstTimestamp", "deprecatedLastTimestamp", "deprecatedCount"} {
		if !object.Empty(obj[field]) && obj[field] != int64(0) {
			return catalog.ErrorAt(object.Keys(field), eventsV1+" rejects it in a new event", "Remove it, or leave the event out")
		}
	}
	return nil
}
