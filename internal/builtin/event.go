package builtin

import (
	"fmt"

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
			return fmt.Errorf("%s: %s requires it in a new event: set it, or leave the event out", field, eventsV1)
		}
	}
	for _, field := range []string{"deprecatedSource", "deprecatedFirstTimestamp", "deprecatedLastTimestamp", "deprecatedCount"} {
		if !object.Empty(obj[field]) && obj[field] != int64(0) {
			return fmt.Errorf("%s: %s rejects it in a new event: remove it, or leave the event out", field, eventsV1)
		}
	}
	return nil
}
