package catalog

import (
	"maps"
	"slices"
	"strings"

	"github.com/velero-skew/velero-skew/internal/diff"
	"github.com/velero-skew/velero-skew/internal/object"
)

// Sent returns an object as the restore's resource modifiers leave it.
func (c *Context) Sent(obj object.Map) object.Map {
	if !c.Run.Modifies() {
		return obj
	}
	sent, _ := c.Run.Modify(c.Ref.Resource, obj) // The engine reports a rule that fails.
	return sent
}

// CrossesModifier reports whether a change is to a setting that a resource modifier touches
// too, or alters what a modifier does. Modifiers run after the plugin, and were written for
// the object as the backup has it.
func (c *Context) CrossesModifier(before, after object.Map) bool {
	if !c.Run.Modifies() {
		return false
	}
	alone, errAlone := c.Run.Modify(c.Ref.Resource, before)
	together, err := c.Run.Modify(c.Ref.Resource, after)
	theirs := edits(before, alone)
	if err != nil && errAlone == nil || !maps.EqualFunc(theirs, edits(after, together), func(a, b edit) bool { return diff.Equal(a.value, b.value) }) {
		return true
	}
	touched := map[string]bool{}
	for _, e := range theirs {
		touched[e.setting] = true
	}
	return slices.ContainsFunc(slices.Collect(maps.Values(edits(before, after))), func(e edit) bool { return touched[e.setting] })
}

// edit is one value that is written, or with a nil value removed.
type edit struct {
	setting string
	value   any
}

// edits lists them by their paths, down to the values that are no maps.
func edits(before, after object.Map) map[string]edit {
	all := map[string]edit{}
	var add func(path object.Path, was, is any)
	add = func(path object.Path, was, is any) {
		old, _ := was.(object.Map)
		now, _ := is.(object.Map)
		if len(old)+len(now) == 0 {
			all[path.String()] = edit{settingAt(path), is}
		}
		for key := range old {
			add(path.Key(key), old[key], nil)
		}
		for key := range now {
			add(path.Key(key), nil, now[key])
		}
	}
	for _, d := range diff.Compare(before, after, nil) {
		add(d.Path, d.Before, d.After)
	}
	return all
}

// settingAt names what a field decides. Fields that override or contradict each other, in a
// pod or in its containers, have the same name.
func settingAt(path object.Path) string {
	for _, segment := range path {
		switch key := segment.Key; {
		case key == "runAsUser", key == "runAsNonRoot":
			return "user"
		case key == "privileged", key == "allowPrivilegeEscalation", key == "capabilities":
			return "privileges"
		case key == "seccompProfile", strings.Contains(key, "seccomp.security."):
			return "seccomp"
		case key == "appArmorProfile", strings.Contains(key, "apparmor.security."):
			return "AppArmor"
		case key == "schedule", key == "timeZone":
			return "schedule"
		case key == "runAsGroup", key == "seLinuxOptions", key == "tolerations":
			return key
		}
	}
	return path.Shape()
}
