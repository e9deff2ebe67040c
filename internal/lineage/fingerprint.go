package lineage

import (
	"fmt"

	"github.com/velero-skew/velero-skew/internal/object"
)

// Fingerprint stands for a value, so that two can be compared without keeping either.
// It is FNV-1a, with a map's entries summed so that their order does not matter.
type Fingerprint uint64

// OfTemplate leaves out a template's labels, to which each controller adds its own.
func OfTemplate(template object.Map) Fingerprint {
	return Fingerprint(0).value(template["spec"]).value(object.Child(template, "metadata", "annotations"))
}

func (f Fingerprint) number(n uint64) Fingerprint {
	f = (f ^ Fingerprint(n)) * 0x100000001b3
	return f ^ f>>29
}

func (f Fingerprint) text(text string) Fingerprint {
	for i := range len(text) {
		f = f.number(uint64(text[i]))
	}
	return f.number(1 << 8)
}

func (f Fingerprint) value(value any) Fingerprint {
	switch v := value.(type) {
	case object.Map:
		var sum Fingerprint
		for key, member := range v {
			if member != nil {
				sum += Fingerprint(0).text(key).value(member)
			}
		}
		return f.number(uint64(sum)).number(2 << 8)
	case []any:
		for _, item := range v {
			f = f.value(item)
		}
		return f.number(3 << 8)
	case string:
		return f.text(v)
	case int64:
		return f.number(uint64(v)).number(4 << 8)
	default:
		return f.text(fmt.Sprint(v))
	}
}
