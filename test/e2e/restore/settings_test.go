package restore

import (
	"maps"
	"testing"
)

// On 1.18 Velero alone restores the office's NetworkPolicy, and fails its CronJob
// and its budget. The plugin takes those two from the tarball.
const (
	policy  = "NetworkPolicy deny-ingress"
	payroll = "CronJob payroll"
	budget  = "PodDisruptionBudget selects-everything"
)

func three(keys map[string]string) request {
	r := only("networkpolicies", "cronjobs", "poddisruptionbudgets")
	r.keys = maps.Clone(keys)
	return r
}

// notFound is Velero's own error for a version that is not served.
func notFound(name string) words {
	return words{name, "the server could not find the requested resource"}
}

func (o outcome) wantAsVeleroAlone(t *testing.T, moreErrors ...words) {
	t.Helper()
	o.wantObjects(t, policy)
	o.wantErrors(t, append(moreErrors, notFound("payroll"), notFound("selects-everything"))...)
}

func TestTheConfigMapAndTheRestoreSetWhatThePluginDoes(t *testing.T) {
	t.Parallel()
	s := withPlugin(t, shared(t, "1.18"))
	office := example("office")

	t.Run("off does nothing", func(t *testing.T) {
		s.configure(t, "settings", `{mode: "off"}`)
		o := s.restore(t, office, three(nil))
		o.wantAsVeleroAlone(t)
		o.wantNoSummary(t)
	})
	t.Run("report says what would be done", func(t *testing.T) {
		s.configure(t, "settings", `{mode: report}`)
		o := s.restore(t, office, three(nil))
		o.wantAsVeleroAlone(t)
		o.wantLogged(t, "demo/payroll", "switch", "batch/v1beta1")
		o.wantSummary(t, "report", "2 switched")
	})
	t.Run("exclude leaves a resource to Velero", func(t *testing.T) {
		s.configure(t, "settings", `{exclude: cronjobs.batch}`)
		o := s.restore(t, office, three(nil))
		o.wantObjects(t, policy, budget)
		o.wantErrors(t, notFound("payroll"))
	})
	t.Run("the Restore overrides one key and leaves the others", func(t *testing.T) {
		s.configure(t, "settings", `{mode: "off", exclude: poddisruptionbudgets.policy}`)
		o := s.restore(t, office, three(map[string]string{"mode": "convert"}))
		o.wantObjects(t, policy, payroll)
		o.wantErrors(t, notFound("selects-everything"))
	})
}

func TestABrokenConfigurationChangesNothingAndEndsInAnError(t *testing.T) {
	t.Parallel()
	s := withPlugin(t, shared(t, "1.18"))
	for _, tt := range []struct {
		name, configMap, data string
		keys                  map[string]string
		want                  words
	}{
		{"an unknown key", "settings", `{onloss: error}`, nil, words{"settings", "onloss"}},
		{"an unknown value", "settings", `{mode: fast}`, nil, words{"settings", "fast"}},
		{"a broken rule pack", "settings", `{rules.mine: "kind: ["}`, nil, words{"rules.mine"}},
		{"an unknown key on the Restore", "settings", `{}`, map[string]string{"mood": "off"}, words{"annotations", "mood"}},
		{"two ConfigMaps", "second", `{}`, nil, words{"second", "settings"}},
	} {
		t.Run(tt.name, func(t *testing.T) {
			s.configure(t, tt.configMap, tt.data)
			s.restore(t, example("office"), three(tt.keys)).wantAsVeleroAlone(t, tt.want)
		})
	}
}
