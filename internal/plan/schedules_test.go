package plan

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	velerov1 "github.com/vmware-tanzu/velero/pkg/apis/velero/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/yaml"
)

func TestAScheduleMustRunAndHaveAGoodBackupOfLate(t *testing.T) {
	monday := time.Date(2026, 3, 2, 0, 30, 0, 0, time.UTC)
	const daily = "spec: {schedule: 0 1 * * *}"
	type runs = map[int]velerov1.BackupPhase // by their age in hours
	for name, c := range map[string]struct {
		schedule string
		runs     runs
		maxAge   time.Duration
		want     string
	}{
		"healthy":                {daily, runs{23: "Completed", 47: "Failed", 0: "InProgress"}, 0, ""},
		"one run missed":         {daily, runs{47: "Completed"}, 0, ""},
		"two runs missed":        {daily, runs{49: "Completed"}, 0, "error backup-old"},
		"a weekend":              {"spec: {schedule: 0 1 * * 1-5}", runs{71: "Completed"}, 0, ""},
		"an interval":            {"spec: {schedule: '@every 6h'}", runs{13: "Completed"}, 0, "error backup-old"},
		"a zone":                 {"spec: {schedule: CRON_TZ=Asia/Tokyo 0 1 * * *}", runs{9: "Completed"}, 0, ""},
		"a longer limit":         {daily, runs{90: "Completed"}, 100 * time.Hour, ""},
		"a shorter limit":        {daily, runs{23: "Completed"}, time.Hour, "error backup-old"},
		"failed last":            {daily, runs{23: "PartiallyFailed", 47: "Completed"}, 0, "error backup-failed"},
		"always failed":          {daily, runs{23: "FailedValidation"}, 0, "error no-backup"},
		"never ran":              {"{metadata: {creationTimestamp: 2026-01-01T00:00:00Z}, " + daily + "}", nil, 0, "error no-backup"},
		"new":                    {"{metadata: {creationTimestamp: 2026-03-02T00:00:00Z}, " + daily + "}", nil, 0, "warning no-backup"},
		"paused":                 {"spec: {schedule: 0 1 * * *, paused: true}", runs{1: "Completed"}, 0, "error schedule-stopped"},
		"refused":                {"{spec: {schedule: nightly}, status: {phase: FailedValidation}}", runs{1: "Completed"}, 0, "error schedule-stopped"},
		"no such day":            {"spec: {schedule: 0 0 30 2 *}", runs{1: "Completed"}, 0, "error schedule-stopped"},
		"another cluster's":      {"", runs{2000: "Completed"}, 0, "warning schedule-unknown"},
		"another's, and a limit": {"", runs{2000: "Completed"}, 48 * time.Hour, "error backup-old"},
		"a failed list":          {"broken", runs{1: "Completed"}, 0, "error schedule-unknown"},
		"not listed":             {"forbidden", runs{1: "Completed"}, 0, "warning schedule-unknown"},
	} {
		s := Schedules{MaxAge: c.maxAge, Backups: []velerov1.Backup{{Status: velerov1.BackupStatus{Phase: "Failed"}}}}
		switch {
		case c.schedule == "forbidden":
			s.Unlisted = apierrors.NewForbidden(velerov1.Resource("schedules"), "", errors.New("no"))
		case c.schedule == "broken":
			s.Unlisted = errors.New("500")
		case c.schedule != "":
			s.Schedules = []velerov1.Schedule{{ObjectMeta: metav1.ObjectMeta{Name: "s", CreationTimestamp: metav1.NewTime(monday)}}}
			if err := yaml.UnmarshalStrict([]byte(c.schedule), &s.Schedules[0]); err != nil {
				t.Fatal(err)
			}
		}
		for hours, phase := range c.runs {
			s.Backups = append(s.Backups, velerov1.Backup{
				ObjectMeta: metav1.ObjectMeta{Labels: map[string]string{velerov1.ScheduleNameLabel: "s"}},
				Status:     velerov1.BackupStatus{Phase: phase, StartTimestamp: new(metav1.NewTime(monday.Add(-time.Duration(hours) * time.Hour)))},
			})
		}
		var got []string
		for _, notice := range s.Notices(monday) {
			got = append(got, fmt.Sprint(notice.Severity, " ", notice.Code))
		}
		if strings.Join(got, ", ") != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestLatestIsTheNewestCompletedBackupOfEachSchedule(t *testing.T) {
	backup := func(name, schedule string, day int, phase velerov1.BackupPhase) velerov1.Backup {
		return velerov1.Backup{
			ObjectMeta: metav1.ObjectMeta{Name: name, Labels: map[string]string{velerov1.ScheduleNameLabel: schedule}},
			Status:     velerov1.BackupStatus{Phase: phase, StartTimestamp: new(metav1.Date(2026, 1, day, 0, 0, 0, 0, time.UTC))},
		}
	}
	const done = velerov1.BackupPhaseCompleted
	got := Schedules{Backups: []velerov1.Backup{
		backup("w1", "weekly", 1, done), backup("d2", "daily", 2, done), backup("d1", "daily", 1, done),
		backup("d3", "daily", 3, velerov1.BackupPhaseFailed), backup("manual", "", 4, done),
	}}.Latest()
	if len(got) != 2 || got[0].Name != "d2" || got[1].Name != "w1" {
		t.Errorf("got %v", got)
	}
}
