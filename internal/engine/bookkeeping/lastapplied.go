package bookkeeping

import (
	"strings"

	"github.com/go-faster/jx"

	"github.com/velero-skew/velero-skew/internal/catalog"
	"github.com/velero-skew/velero-skew/internal/object"
)

// roomForNotes is kept free for the annotations that are added afterwards.
const roomForNotes = 32 << 10

// appliedAPIVersion returns the apiVersion in the annotation without decoding the
// rest, or "".
func appliedAPIVersion(obj object.Map) (apiVersion string) {
	text := object.String(obj, "metadata", "annotations", object.LastApplied)
	if text == "" {
		return ""
	}
	// kubectl sorts the keys, so this is nearly always the first.
	if rest, first := strings.CutPrefix(text, `{"apiVersion":"`); first {
		if value, _, _ := strings.Cut(rest, `"`); !strings.Contains(value, `\`) {
			return value
		}
	}
	// An annotation that is not JSON names no version.
	_ = jx.DecodeStr(text).ObjBytes(func(d *jx.Decoder, key []byte) (err error) {
		if string(key) != "apiVersion" {
			return d.Skip()
		}
		apiVersion, err = d.Str()
		return err
	})
	return apiVersion
}

func (m *move) lastApplied() (changed bool) {
	annotations := object.Child(m.after, "metadata", "annotations")
	applied, err := object.Decode([]byte(object.String(annotations, object.LastApplied)))
	named := object.GVK(applied)
	if err != nil || !unserved(named, m.to, m.c.Target) {
		return false
	}
	to := m.destination(named)
	manifest := m.carried(catalog.Record, applied, to)
	if manifest == nil {
		manifest = applied
		object.SetGVK(manifest, to)
	}
	if status, ok := applied["status"]; ok {
		manifest["status"] = status
	}
	text, err := object.Encode(manifest)
	if err != nil {
		return false
	}
	grew := len(text) > len(object.String(annotations, object.LastApplied))
	annotations[object.LastApplied] = string(text) + "\n"
	// A CRD's schema is repeated for each version in v1. Without the annotation
	// kubectl warns once; with one that is too long the object is refused.
	if grew && object.AnnotationRoom(m.after) < roomForNotes {
		delete(annotations, object.LastApplied)
	}
	return true
}
