package check

import (
	"fmt"
	"maps"
	"slices"
	"sync"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/pod-security-admission/api"

	"github.com/velero-skew/velero-skew/internal/finding"
	"github.com/velero-skew/velero-skew/internal/lineage"
	"github.com/velero-skew/velero-skew/internal/object"
	"github.com/velero-skew/velero-skew/internal/once"
	"github.com/velero-skew/velero-skew/internal/psp"
)

// policiesRemovedIn is the first minor without PodSecurityPolicy.
const policiesRemovedIn = 25

// fit is the strictest level that a namespace's templates pass.
type fit struct {
	level api.Level
	// why names the first template that misses the next level, and the reason.
	why string
}

// levels gives each namespace that policies guarded a Pod Security level to take their place.
func levels(c *Checker) check {
	if c.Target.Minor() < policiesRemovedIn || c.Source.Info().Minor >= policiesRemovedIn {
		return check{}
	}
	target, guarded, fits := standardsOf(c.Target.Minor()), c.guardedByPolicies(), map[string]fit{}
	return check{observe: func(s *subject) {
		// The target has pods of its own in kube-system.
		namespace := s.to.Namespace
		if len(s.templates) == 0 || namespace == metav1.NamespaceSystem || len(validation.IsDNS1123Label(namespace)) > 0 || c.madeFromTemplate(s) || !guarded(s.ref.Namespace) {
			return
		}
		for _, pod := range s.pods() {
			own := target.fit(pod, object.String(s.obj, "kind")+" "+s.to.Name)
			s.keep(func() {
				if last, seen := fits[namespace]; !seen || api.CompareLevels(own.level, last.level) < 0 {
					fits[namespace] = own
				}
			})
		}
	}, finish: func(Items) {
		for _, namespace := range slices.Sorted(maps.Keys(fits)) {
			if f := fits[namespace]; c.namespaces()[namespace][api.EnforceLevelLabel] != string(f.level) {
				c.notice(finding.PodSecurityLevel, finding.Note, "The strictest Pod Security level that all templates in the namespace %s pass is %s%s. It does not enforce %s. To set it: kubectl label --overwrite namespace %[1]s %[5]s=%[2]s",
					namespace, f.level, f.why, unenforcedBy(f.level), api.EnforceLevelLabel)
			}
		}
	}}
}

func (s standards) fit(pod *corev1.PodTemplateSpec, name string) fit {
	var why string
	for _, level := range []api.Level{api.LevelRestricted, api.LevelBaseline} {
		result := s.evaluate(api.LevelVersion{Level: level, Version: api.LatestVersion()}, pod)
		if result.Allowed {
			return fit{level, why}
		}
		why = fmt.Sprintf(" (%s misses %s: %s)", name, level, result.ForbiddenReason())
	}
	return fit{api.LevelPrivileged, why}
}

func unenforcedBy(level api.Level) string {
	const byNone = "ranges of users and groups, a read-only root filesystem, or lists of volume drivers, sysctls and runtime classes, and fills in no defaults"
	switch level {
	case api.LevelRestricted:
		return byNone
	case api.LevelBaseline:
		return "a user other than root, dropped capabilities, a seccomp profile, a ban on privilege escalation, " + byNone
	default:
		return "anything: move the workloads that need no privileges to another namespace, or use a policy engine"
	}
}

// madeFromTemplate reports whether another object's template stands for this one.
func (c *Checker) madeFromTemplate(s *subject) bool {
	return c.Catalog.Kind(lineage.Controller(s.original).Kind).PodTemplates != nil
}

// guardedByPolicies returns a test for a namespace of the source. It is true for all if
// the source has policies. Without those, any one Pod shows whether some were enforced.
func (c *Checker) guardedByPolicies() func(namespace string) bool {
	hasPolicies := sync.OnceValue(func() bool {
		for stored := range c.Source.List(psp.Resource(), "") {
			return stored != nil
		}
		return false
	})
	var known once.Map[string, bool]
	return func(namespace string) bool {
		// A live cluster would have shown its policies.
		if hasPolicies() || c.Job.Live() {
			return hasPolicies()
		}
		guarded, _ := known.Get(namespace, func() (bool, error) {
			for stored := range c.Source.List(schema.GroupResource{Resource: "pods"}, namespace) {
				pod, _ := stored.Decode("", nil)
				return object.String(pod, "metadata", "annotations", psp.AdmittedBy) != "", nil
			}
			return false, nil
		})
		return guarded
	}
}
