package engine

import (
	"fmt"
	"slices"

	velerov1 "github.com/vmware-tanzu/velero/pkg/apis/velero/v1"

	"github.com/velero-skew/velero-skew/internal/finding"
	"github.com/velero-skew/velero-skew/internal/object"
)

// Annotations lists those that the plugin writes.
func Annotations() []string {
	return []string{object.AnnotationFrom, object.AnnotationLost, object.AnnotationChanged}
}

// annotatedEarlier reports whether an earlier restore has annotated the object. What `skew convert`
// has written into a backup is about this restore, and its object lacks Velero's label.
func annotatedEarlier(obj object.Map) bool {
	annotations := object.Child(obj, "metadata", "annotations")
	return object.Get(obj, "metadata", "labels", velerov1.RestoreNameLabel) != nil &&
		slices.ContainsFunc(Annotations(), func(key string) bool { return annotations[key] != nil })
}

// annotate replaces what an earlier restore wrote. Our annotations never take an
// object over the server's limit: a list that is too long ends in a count.
func annotate(obj object.Map, findings finding.List, from string, moved bool) {
	annotations := object.Ensure(obj, "metadata", "annotations")
	for _, key := range Annotations() {
		delete(annotations, key)
	}
	room := object.AnnotationRoom(obj)
	set := func(key, value string) {
		if value != "" && len(key)+len(value) <= room {
			annotations[key] = value
			room -= len(key) + len(value)
		}
	}
	var lost, changed []string
	for _, loss := range findings.Lost() {
		lost = append(lost, loss.Path.String())
	}
	for _, change := range findings.Changed() {
		changed = append(changed, change.Located())
	}
	set(object.AnnotationLost, jsonList(lost, room-len(object.AnnotationLost)))
	if moved {
		set(object.AnnotationFrom, from)
	}
	set(object.AnnotationChanged, jsonList(changed, room-len(object.AnnotationChanged)))
	if len(annotations) == 0 {
		delete(object.Child(obj, "metadata"), "annotations")
	}
}

// jsonList returns "" for an empty list. It leaves room for kubectl's own annotation.
func jsonList(list []string, room int) string {
	const most = 32 << 10
	for keep := len(list); len(list) > 0; keep /= 2 {
		shown := list[:keep:keep]
		if keep < len(list) {
			shown = append(shown, fmt.Sprintf("(and %d more)", len(list)-keep))
		}
		if text, _ := object.Encode(shown); len(text) <= min(room, most) || keep == 0 {
			return string(text)
		}
	}
	return ""
}
