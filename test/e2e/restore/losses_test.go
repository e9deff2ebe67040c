package restore

import (
	"maps"
	"slices"
	"strings"
	"testing"

	velerov1 "github.com/vmware-tanzu/velero/pkg/apis/velero/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/velero-skew/velero-skew/internal/object"
)

func TestStudioNamesEachLossOn124(t *testing.T) {
	t.Parallel()
	s := withPlugin(t, shared(t, "1.24"))
	o := s.restore(t, example("studio"), request{whole: true})
	o.wantCount(t, 7)
	o.wantErrors(t, words{"few-replicas", noCommonVersion})
	losses := map[string][]string{
		"Deployment render":                  {"spec.template.spec.initContainers[0].restartPolicy"},
		"PodDisruptionBudget render":         {"spec.unhealthyPodEvictionPolicy"},
		"Service render":                     {"spec.trafficDistribution"},
		"PriorityLevelConfiguration renders": {"spec.limited.lendablePercent"},
	}
	o.wantLost(t, losses)
	o.wantField(t, "CronJob publish", ".spec.timeZone", "")
	if schedule := object.String(o.objects["CronJob publish"].Object, "spec", "schedule"); !strings.HasPrefix(schedule, "CRON_TZ=") {
		t.Errorf("the schedule %q lacks its time zone", schedule)
	}
	o.wantSummary(t, "demo/render", "restartPolicy")
	if events := warningEvents(t, s, o); len(events) != 1 || !(words{"restartPolicy"}).in(events[0].Message) {
		t.Errorf("got the events %v, want one that names the losses", events)
	}
	wantNothingNew(t, o, s.restore(t, example("studio"), request{whole: true}))
}

func warningEvents(t *testing.T, s site, o outcome) []corev1.Event {
	t.Helper()
	events, err := s.Cluster.Client.CoreV1().Events(s.Namespace).List(t.Context(), metav1.ListOptions{})
	must(t, err)
	return slices.DeleteFunc(events.Items, func(e corev1.Event) bool {
		return e.Type != corev1.EventTypeWarning || e.InvolvedObject.Kind != "Restore" || e.InvolvedObject.UID != o.Restore.UID
	})
}

func TestOnLossDecidesWhatALossLeadsTo(t *testing.T) {
	t.Parallel()
	s := withPlugin(t, shared(t, "1.24"))
	for _, tt := range []struct {
		name    string
		keys    map[string]string
		phase   velerov1.RestorePhase
		arrives bool
		errors  []words
		events  int
	}{
		{"warn", nil, velerov1.RestorePhaseCompleted, true, nil, 1},
		{"error", map[string]string{"onLoss": "error"}, velerov1.RestorePhasePartiallyFailed, true, []words{{"onLoss"}}, 1},
		{"refuse", map[string]string{"onLoss": "refuse"}, velerov1.RestorePhasePartiallyFailed, false, []words{{"publish", "spec.timeZone"}}, 0},
		{"accepted", map[string]string{"onLoss": "refuse", "accept": "cronjobs.batch demo/* spec.*"}, velerov1.RestorePhaseCompleted, true, nil, 0},
	} {
		t.Run(tt.name, func(t *testing.T) {
			r := only("cronjobs")
			r.keys = map[string]string{"repairs": "-cron-time-zone"}
			maps.Copy(r.keys, tt.keys)
			o := s.restore(t, example("studio"), r)
			o.wantErrors(t, tt.errors...)
			if got := o.Restore.Status.Phase; got != tt.phase {
				t.Errorf("the phase is %s, want %s", got, tt.phase)
			}
			if tt.arrives {
				o.wantLost(t, map[string][]string{"CronJob publish": {"spec.timeZone"}})
			} else {
				o.wantObjects(t)
			}
			if got := warningEvents(t, s, o); len(got) != tt.events {
				t.Errorf("got the events %v, want %d", got, tt.events)
			}
		})
	}
}

func TestStatusIsRestoredAsFarAsItFits(t *testing.T) {
	t.Parallel()
	source := shared(t, *newest)
	namespace := newNamespace(t, source)
	put(t, source, namespace, parse(t, cronJob("batch/v1", "report")+`
status: {lastScheduleTime: "2024-01-02T03:00:00Z", lastSuccessfulTime: "2024-01-02T03:01:00Z"}`)...)
	b := backUp(t, source, namespace)
	s := withPlugin(t, shared(t, "1.18"))

	o := s.restore(t, b, request{spec: velerov1.RestoreSpec{RestoreStatus: &velerov1.RestoreStatusSpec{IncludedResources: []string{"*"}}}})
	o.wantErrors(t)
	o.wantNoWarnings(t)
	o.wantField(t, "CronJob report", ".status", `{"lastScheduleTime":"2024-01-02T03:00:00Z"}`)
	o.wantLost(t, map[string][]string{"CronJob report": {"status.lastSuccessfulTime"}})
	o.wantLogged(t, "report", "status.lastSuccessfulTime")

	unasked := s.restore(t, b, request{})
	unasked.wantField(t, "CronJob report", ".status.lastScheduleTime", "")
	unasked.wantLost(t, nil)
}

func cronJob(apiVersion, name string) string {
	return `---
apiVersion: ` + apiVersion + `
kind: CronJob
metadata: {name: ` + name + `}
spec:
  schedule: "0 3 * * *"
  jobTemplate: {spec: {template: {spec: {restartPolicy: Never, containers: [{name: job, image: "old.example/job:1"}]}}}}
`
}
