package addons

import (
	"strings"
	"testing"

	velerov1 "github.com/vmware-tanzu/velero/pkg/apis/velero/v1"

	"github.com/velero-skew/velero-skew/internal/cluster"
	"github.com/velero-skew/velero-skew/internal/config"
	"github.com/velero-skew/velero-skew/internal/engine"
	"github.com/velero-skew/velero-skew/internal/finding"
	"github.com/velero-skew/velero-skew/internal/object"
	"github.com/velero-skew/velero-skew/internal/testsupport/builtintest"
	"github.com/velero-skew/velero-skew/internal/velero"
)

const limits = `
apiVersion: velero-skew/v1
kind: RulePack
name: ours
groups: [batch]
fixes: [{name: limit, kinds: CronJob, do: [{set: spec.failedJobsHistoryLimit, value: 5}]}]
steps: [{kinds: Schedule, from: batch/v0, to: batch/v1, toKind: CronJob, do: [{move: spec.every, to: spec.schedule}, {set: spec.timeZone, expr: "values.get('zone')"}]}]
`

func restoreWith(t *testing.T, keys map[string]string, modifiers, text string) *engine.Result {
	t.Helper()
	settings, err := config.Parse(keys)
	if err != nil {
		t.Fatal(err)
	}
	packs, err := Format().Parse("ours", []byte(limits))
	if err != nil {
		t.Fatal(err)
	}
	known, err := Catalog(settings, packs...)
	if err != nil {
		t.Fatal(err)
	}
	target, _ := cluster.Embedded("1.34")
	restore, _ := velero.New(velerov1.RestoreSpec{}, nil)
	if modifiers != "" {
		if err := restore.UseModifiers("{version: v1, resourceModifierRules: [" + modifiers + "]}"); err != nil {
			t.Fatal(err)
		}
	}
	obj := builtintest.Parse(t, text)
	item := engine.Item{Ref: object.Ref{Resource: object.GuessResource(object.GVK(obj).GroupKind()), Name: "a"}, Original: obj}
	return engine.New(engine.Options{Config: settings, Catalog: known, Target: target, Restore: restore}).Decide(engine.Restore().Recording(), item)
}

func TestEveryRepairCanBeSwitchedOffAndIsThenReported(t *testing.T) {
	for code, text := range map[string]string{
		"ours/limit": "{apiVersion: batch/v1, kind: CronJob, metadata: {name: a}, spec: {schedule: '@daily', jobTemplate: {}}}",
		"side-effects": `{apiVersion: admissionregistration.k8s.io/v1, kind: ValidatingWebhookConfiguration, metadata: {name: a},
  webhooks: [{name: a.example.com, sideEffects: Unknown, admissionReviewVersions: [v1], clientConfig: {url: "https://example.com"}}]}`,
	} {
		for repairs, made := range map[string]bool{"": true, "-helm-release": true, "-" + code: false, "off": false} {
			r := restoreWith(t, map[string]string{"repairs": repairs}, "", text)
			if r.Modified != made || r.Findings.HasCode(finding.RepairHeldBack) == made {
				t.Errorf("%s under %q: modified: %t, with %v", code, repairs, r.Modified, r.Findings)
			}
		}
	}
	settings, _ := config.Parse(map[string]string{"repairs": "-ours/limit"})
	if _, err := Catalog(settings); err == nil || !strings.Contains(err.Error(), "side-effects") {
		t.Errorf("a code that no rule has gives %v", err)
	}
}

func TestAPacksRepairStandsAsideForAModifier(t *testing.T) {
	const cronJob = "{apiVersion: batch/v1, kind: CronJob, metadata: {name: a}, spec: {schedule: '@daily', failedJobsHistoryLimit: 1, jobTemplate: {}}}"
	for field, made := range map[string]bool{"failedJobsHistoryLimit": false, "startingDeadlineSeconds": true} {
		r := restoreWith(t, nil, "{conditions: {groupResource: cronjobs.batch}, patches: [{operation: add, path: /spec/"+field+", value: '9'}]}", cronJob)
		if r.Modified != made || r.Findings.HasCode(finding.RepairHeldBack) == made {
			t.Errorf("beside a modifier of %s: modified: %t, with %v", field, r.Modified, r.Findings)
		}
	}
}

func TestAnObjectsRecordsFollowAStepThatNeedsAValue(t *testing.T) {
	r := restoreWith(t, map[string]string{"values": "zone=UTC"}, "", `{apiVersion: batch/v0, kind: Schedule, spec: {every: '@daily', jobTemplate: {}}, metadata: {name: a,
  annotations: {`+object.LastApplied+`: '{"apiVersion":"batch/v0","kind":"Schedule","spec":{"every":"@daily"}}'},
  managedFields: [{manager: flux, operation: Apply, apiVersion: batch/v0, fieldsType: FieldsV1, fieldsV1: {"f:spec": {"f:every": {}}}}]}}`)
	manager := object.First(object.Get(r.Object, "metadata", "managedFields"), func(entry object.Map) bool { return entry["manager"] == "flux" })
	if object.Get(manager, "fieldsV1", "f:spec", "f:schedule") == nil || !strings.Contains(object.String(r.Object, "metadata", "annotations", object.LastApplied), `"schedule"`) {
		t.Errorf("got %v, with %v", r.Object["metadata"], r.Findings)
	}
}
