package psp

import (
	"fmt"
	"slices"
	"strings"

	"github.com/velero-skew/velero-skew/internal/diff"
	"github.com/velero-skew/velero-skew/internal/object"
)

// Written returns what a policy added to a template to give a Pod's settings, each where a
// template is to have it. Where the policy is nil, a webhook or an older template may have given
// the Pod any of them: only what confines it is sure enough, and the rest is doubted.
func (s Settings) Written(template Settings, policy Policy) (written, doubted Settings) {
	for _, setting := range s {
		own := template.get(setting.Container, setting.Field)
		switch {
		case !setting.matters() || policy != nil && !policy.writes(setting.Field):
		case setting.Container != "" && template.get(setting.Container, present) == nil:
			// A webhook has injected the container.
		case setting.isCapabilities():
			sure := setting
			sure.Value = keep(setting.Value, func(name any) bool { return has(own, name) || s.gotCapability(setting, name, policy) })
			if subset(own, sure.Value) && !subset(sure.Value, own) {
				written = append(written, sure)
			}
			if policy == nil && !subset(setting.Value, sure.Value) {
				doubted = append(doubted, setting)
			}
		case own != nil:
		case policy != nil || setting.confines() || setting.Unit() == Groups:
			written = append(written, setting)
		default:
			doubted = append(doubted, setting)
		}
	}
	// Groups confine nothing, but a confined pod needs them to write to its volumes.
	if policy == nil && !slices.ContainsFunc(written, Setting.confines) {
		written, doubted = nil, append(doubted, written...)
	}
	written, apart := written.raise(template)
	return written, append(doubted, apart...)
}

// matters is false for what no policy writes, and for what a pod has without it too.
func (s Setting) matters() bool {
	switch s.Field {
	case "runAsUser", "runAsGroup":
		return s.Container != ""
	case "runAsNonRoot", "readOnlyRootFilesystem":
		return s.Container != "" && s.Value == true
	case "allowPrivilegeEscalation":
		return s.Value == false
	case Seccomp:
		return s.Value != Unconfined
	case AppArmor:
		return s.Container != ""
	default:
		return s.Field != present
	}
}

func (s Setting) confines() bool {
	switch s.Field {
	case "runAsUser", "runAsGroup":
		return !diff.Equal(s.Value, int64(0))
	case "seLinuxOptions":
		options, _ := s.Value.(object.Map)
		return len(options) == 1 && options["level"] != nil
	case AppArmor:
		return s.Value != Unconfined
	default:
		return s.Field != "capabilities.add" && s.Field != RuntimeClass && s.Unit() != Groups
	}
}

// gotCapability reports whether a policy put a name on one of a container's lists. Adding back
// one that every container starts with is a part of dropping all.
func (s Settings) gotCapability(list Setting, name any, policy Policy) bool {
	const usual = "AUDIT_WRITE CHOWN DAC_OVERRIDE FOWNER FSETID KILL MKNOD NET_BIND_SERVICE NET_RAW SETFCAP SETGID SETPCAP SETUID SYS_CHROOT"
	switch drops := list.Field == "capabilities.drop"; {
	case policy == nil:
		return drops || has(s.get(list.Container, "capabilities.drop"), "ALL") && slices.Contains(strings.Fields(usual), fmt.Sprint(name))
	case drops:
		return has(policy.spec("requiredDropCapabilities"), name)
	default:
		return has(policy.spec("defaultAddCapabilities"), name)
	}
}

func keep(list any, wanted func(any) bool) []any {
	items, _ := list.([]any)
	return slices.DeleteFunc(slices.Clone(items), func(item any) bool { return !wanted(item) })
}

// raise moves to the pod what a policy wrote into each container, since a container's value
// would win over any that the owner later gives the pod. It sets apart what the containers
// do not agree on.
func (s Settings) raise(template Settings) (raised, apart Settings) {
	for _, setting := range s {
		switch {
		case setting.Container == "" || !slices.Contains([]string{"runAsUser", "runAsGroup", "runAsNonRoot", "seLinuxOptions", AppArmor}, setting.Field):
			raised = append(raised, setting)
		case !s.agree(setting, template) && setting.Field == AppArmor:
			raised = append(raised, setting)
		case !s.agree(setting, template):
			apart = append(apart, setting)
		case raised.get("", setting.Field) == nil:
			raised = append(raised, Setting{Field: setting.Field, Value: setting.Value})
		}
	}
	return raised, apart
}

// agree reports whether one container's setting would change no other if the pod had it.
func (s Settings) agree(one Setting, template Settings) bool {
	return template.get("", one.Field) == nil && !slices.ContainsFunc(template.containers(), func(name string) bool {
		user := template.get(name, "runAsUser")
		unmoved := one.Field != AppArmor && template.get(name, one.Field) != nil ||
			one.Field == "runAsNonRoot" && user != nil && !diff.Equal(user, int64(0))
		return !unmoved && !diff.Equal(s.get(name, one.Field), one.Value)
	})
}

// Write puts the settings into a template for a minor of Kubernetes.
func (s Settings) Write(template object.Map, minor int) {
	holders := map[string]object.Map{"": object.Ensure(template, "spec")}
	for _, container := range Containers(template) {
		holders[object.String(container, "name")] = container
	}
	for _, setting := range s {
		text, _ := setting.Value.(string)
		switch holder := holders[setting.Container]; {
		case setting.Field == AppArmor && minor < AppArmorFieldSince:
			for name := range holders {
				if name != "" && (setting.Container == "" || setting.Container == name) {
					object.Ensure(template, "metadata", "annotations")[AppArmorPrefix+name] = text
				}
			}
		case setting.Field == RuntimeClass:
			holder[RuntimeClass] = text
		case setting.Field == Seccomp || setting.Field == AppArmor:
			object.Ensure(holder, "securityContext")[setting.Field] = ProfileField(text)
		default:
			keys := strings.Split("securityContext."+setting.Field, ".")
			object.Ensure(holder, keys[:len(keys)-1]...)[keys[len(keys)-1]] = object.CopyValue(setting.Value)
		}
	}
}

// ProfileField returns the field that a seccomp or AppArmor annotation stands for, or
// nil if it names no profile.
func ProfileField(text string) object.Map {
	switch file, local := strings.CutPrefix(text, "localhost/"); {
	case text == "runtime/default" || text == "docker/default":
		return object.Map{"type": "RuntimeDefault"}
	case text == Unconfined:
		return object.Map{"type": "Unconfined"}
	case local && file != "":
		return object.Map{"type": "Localhost", "localhostProfile": file}
	default:
		return nil
	}
}

// ProfileText is the reverse of ProfileField, and returns "" for no profile.
func ProfileText(field object.Map) string {
	switch object.String(field, "type") {
	case "RuntimeDefault":
		return "runtime/default"
	case "Unconfined":
		return Unconfined
	case "Localhost":
		return "localhost/" + object.String(field, "localhostProfile")
	default:
		return ""
	}
}
