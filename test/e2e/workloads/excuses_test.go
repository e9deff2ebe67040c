package workloads

import (
	"testing"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
)

func TestOnlyAListThatWasWarnedOfIsExcused(t *testing.T) {
	const (
		warning  = `level=warning msg="velero-skew: convert deployments.apps draw-1/app from apps/v1; note: ... [repair-undone]"`
		conflict = `Apply failed with 1 conflict: conflict with "before-first-apply" using apps/v1: .spec.template.spec.`
	)
	pods := func(uid types.UID) []corev1.Pod { return []corev1.Pod{{ObjectMeta: metav1.ObjectMeta{UID: uid}}} }
	refuse := func(text string) func(*outcome) { return func(o *outcome) { o.next.refusal = text } }
	rollOut := func(o *outcome) { o.next.own = pods("new") }
	putBack := func(o *outcome) {
		rollOut(o)
		o.replaced.template.Spec.Tolerations = []corev1.Toleration{controlPlane("1.34")}
	}
	for name, tt := range map[string]struct {
		worsen  func(*outcome)
		log     string
		awaits  awaited
		excused bool
	}{
		"a list is put back":           {putBack, warning, "", true},
		"a list conflicts":             {refuse(conflict + "tolerations"), warning, "", true},
		"no warning":                   {putBack, "", "", false},
		"Pods await files":             {putBack, warning, files, false},
		"a rollout for another reason": {rollOut, warning, "", false},
		"another field conflicts":      {refuse(conflict + "securityContext.runAsUser"), warning, "", false},
		"another refusal":              {refuse(".spec.template.spec.tolerations is invalid"), warning, "", false},
	} {
		var alone outcome
		alone.replaced.own, alone.next.own = pods("old"), pods("old")
		with := alone
		with.log = []string{tt.log}
		tt.worsen(&with)
		faults, excused := compare(draw{Kind: "Deployment", Next: unchanged, Awaits: tt.awaits}, alone, with)
		if len(faults)+len(excused) != 1 || (excused != nil) != tt.excused {
			t.Errorf("%s: the faults are %q, and the excused %q", name, faults, excused)
		}
	}
}
