package releases

import (
	"strings"

	"github.com/velero-skew/velero-skew/internal/catalog"
	"github.com/velero-skew/velero-skew/internal/finding"
	"github.com/velero-skew/velero-skew/internal/object"
	"github.com/velero-skew/velero-skew/internal/psp"
)

const containerSeccompPrefix = "container.seccomp.security.alpha.kubernetes.io/"

// profiles are the moves of seccomp and AppArmor between annotations and fields.
func profiles() []rule {
	seccomp := append(inContainers("securityContext.seccompProfile"), "spec.securityContext.seccompProfile")
	return []rule{{
		Doc: "A1", Code: finding.SeccompAnnotation, Since: 27, Paths: list("metadata.annotations.*"), Unit: psp.Seccomp,
		When: func(s *site) bool {
			holder := seccompHolder(s)
			if holder == nil || object.Get(holder, "securityContext", psp.Seccomp) != nil || psp.ProfileField(s.Text()) == nil || onWindows(s.Root) {
				return false
			}
			// That is the default, and only a container in a confined pod has to say so.
			return s.Text() != psp.Unconfined || s.Key() != psp.SeccompAnnotation && psp.Read(s.Root).Confines(psp.Seccomp)
		},
		Message: "the target ignores the seccomp annotation, so new pods run without this profile",
		Fix:     "Set securityContext.seccompProfile",
		Repair: func(s *site) bool {
			object.Ensure(seccompHolder(s), "securityContext")[psp.Seccomp] = psp.ProfileField(s.Text())
			return true
		},
		Repaired: "also written as securityContext.seccompProfile, because the target ignores the annotation",
	}, {
		Doc: "E4", Code: finding.AppArmorField, Before: psp.AppArmorFieldSince, When: isThere, Effect: catalog.Lost,
		// A container's profile wins over the pod's, so it comes first.
		Paths:   append(inContainers("securityContext.appArmorProfile"), "spec.securityContext.appArmorProfile"),
		Message: "the target has no such field, so the AppArmor profile is not applied",
		Fix:     "Set the annotation " + psp.AppArmorPrefix + "NAME for each container",
		Repair: func(s *site) bool {
			containers := psp.Containers(s.Root)
			if holder := s.Up(2); holder["name"] != nil {
				containers = []object.Map{holder}
			}
			var keys []string
			for _, container := range containers {
				keys = append(keys, psp.AppArmorPrefix+object.String(container, "name"))
			}
			return moveToAnnotations(s, keys...)
		},
		Repaired: "moved to each container's AppArmor annotation, because the target has no such field",
	}, {
		Doc: "E5", Code: finding.SeccompField, Before: 19, Paths: seccomp, When: isThere, Effect: catalog.Lost,
		Message: "the target has no such field, so the pods run without a seccomp filter",
		Fix:     "Set the annotation " + psp.SeccompAnnotation,
		Repair: func(s *site) bool {
			if name := object.String(s.Up(2), "name"); name != "" {
				return moveToAnnotations(s, containerSeccompPrefix+name)
			}
			return moveToAnnotations(s, psp.SeccompAnnotation)
		},
		Repaired: "moved to the seccomp annotation, because the target has no such field",
	}}
}

// seccompHolder returns the pod's spec or the container that an annotation gives a profile, or nil.
func seccompHolder(s *site) object.Map {
	if s.Key() == psp.SeccompAnnotation {
		return object.Child(s.Root, "spec")
	}
	if name, ok := strings.CutPrefix(s.Key(), containerSeccompPrefix); ok {
		for _, container := range psp.Containers(s.Root) {
			if container["name"] == name {
				return container
			}
		}
	}
	return nil
}

// moveToAnnotations leaves an annotation that is there, which the source required to agree.
func moveToAnnotations(s *site, keys ...string) bool {
	text := psp.ProfileText(s.Fields())
	if text == "" {
		return false
	}
	for _, key := range keys {
		if s.Annotations()[key] == nil {
			object.Annotate(s.Root, key, text)
		}
	}
	return remove(s)
}
