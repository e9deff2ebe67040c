package releases

import (
	"strings"

	"github.com/velero-skew/velero-skew/internal/finding"
	"github.com/velero-skew/velero-skew/internal/object"
	"github.com/velero-skew/velero-skew/internal/psp"
)

const containerSeccompPrefix = "container.seccomp.security.alpha.kubernetes.io/"

// profiles are the moves of seccomp and AppArmor between annotations and fields.
func profiles() []change {
	seccomp := append(inContainers("securityContext.seccompProfile"), "spec.securityContext.seccompProfile")
	return []change{{
		row: "A1", code: finding.SeccompAnnotation, since: 27, paths: list("metadata.annotations.*"), unit: psp.Seccomp,
		when: func(s *site) bool {
			holder := seccompHolder(s)
			if holder == nil || object.Get(holder, "securityContext", psp.Seccomp) != nil || psp.ProfileField(s.text()) == nil || onWindows(s.root) {
				return false
			}
			// That is the default, and only a container in a confined pod has to say so.
			return s.text() != psp.Unconfined || s.key() != psp.SeccompAnnotation && psp.Read(s.root).Confines(psp.Seccomp)
		},
		message: "the target ignores the seccomp annotation, so new pods run without this profile",
		fix:     "Set securityContext.seccompProfile",
		repair: func(s *site) bool {
			object.Ensure(seccompHolder(s), "securityContext")[psp.Seccomp] = psp.ProfileField(s.text())
			return true
		},
		repaired: "also written as securityContext.seccompProfile, because the target ignores the annotation",
	}, {
		row: "E4", code: finding.AppArmorField, before: psp.AppArmorFieldSince, when: isThere, effect: lost,
		// A container's profile wins over the pod's, so it comes first.
		paths:   append(inContainers("securityContext.appArmorProfile"), "spec.securityContext.appArmorProfile"),
		message: "the target has no such field, so the AppArmor profile is not applied",
		fix:     "Set the annotation " + psp.AppArmorPrefix + "NAME for each container",
		repair: func(s *site) bool {
			containers := psp.Containers(s.root)
			if holder := s.up(2); holder["name"] != nil {
				containers = []object.Map{holder}
			}
			var keys []string
			for _, container := range containers {
				keys = append(keys, psp.AppArmorPrefix+object.String(container, "name"))
			}
			return moveToAnnotations(s, keys...)
		},
		repaired: "moved to each container's AppArmor annotation, because the target has no such field",
	}, {
		row: "E5", code: finding.SeccompField, before: 19, paths: seccomp, when: isThere, effect: lost,
		message: "the target has no such field, so the pods run without a seccomp filter",
		fix:     "Set the annotation " + psp.SeccompAnnotation,
		repair: func(s *site) bool {
			if name := object.String(s.up(2), "name"); name != "" {
				return moveToAnnotations(s, containerSeccompPrefix+name)
			}
			return moveToAnnotations(s, psp.SeccompAnnotation)
		},
		repaired: "moved to the seccomp annotation, because the target has no such field",
	}}
}

// seccompHolder returns the pod's spec or the container that an annotation gives a profile, or nil.
func seccompHolder(s *site) object.Map {
	if s.key() == psp.SeccompAnnotation {
		return object.Child(s.root, "spec")
	}
	if name, ok := strings.CutPrefix(s.key(), containerSeccompPrefix); ok {
		for _, container := range psp.Containers(s.root) {
			if container["name"] == name {
				return container
			}
		}
	}
	return nil
}

// moveToAnnotations leaves an annotation that is there, which the source held to agree.
func moveToAnnotations(s *site, keys ...string) bool {
	text := psp.ProfileText(s.fields())
	if text == "" {
		return false
	}
	for _, key := range keys {
		if s.annotations()[key] == nil {
			s.annotate(key, text)
		}
	}
	return remove(s)
}
