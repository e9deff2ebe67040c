package report

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/pmezard/go-difflib/difflib"

	"github.com/velero-skew/velero-skew/internal/engine"
	"github.com/velero-skew/velero-skew/internal/object"
	"github.com/velero-skew/velero-skew/internal/plan"
)

const (
	diffContext  = 8
	maxDiffLines = 1000
	maxLine      = 400
)

// Diffs collects the before-and-after view of each changed object, masked. Equal
// lines are kept once, which keeps a page of 50,000 objects small. The zero value
// is ready for use, by one goroutine.
type Diffs struct {
	// lines start with ' ', '-', '+', or '~' for a gap.
	lines  []string
	index  map[string]int32
	byItem map[itemKey][][]int32
}

type itemKey struct{ backup, resource, namespace, name, from string }

func keyOf(item *plan.Item) itemKey {
	return itemKey{item.Backup, item.Resource, item.Namespace, item.Name, item.From}
}

func changes(item *plan.Item) bool {
	return item.Outcome == engine.Convert || item.Outcome == engine.Switch || len(item.Lost)+len(item.Changed) > 0
}

// Add keeps the difference between the result's objects, if it has any.
func (d *Diffs) Add(result plan.Result) {
	if !changes(&result.Item) {
		return
	}
	if d.index == nil {
		d.index, d.byItem = map[string]int32{}, map[itemKey][][]int32{}
	}
	var diff []int32
	if result.Before != nil && result.After != nil {
		for _, line := range compare(view(result.Before, nil), view(result.After, result.Before)) {
			diff = append(diff, d.intern(line))
		}
	}
	// Manifests may hold one name twice, so a key has a list.
	key := keyOf(&result.Item)
	d.byItem[key] = append(d.byItem[key], diff)
}

func (d *Diffs) intern(line string) int32 {
	i, ok := d.index[line]
	if !ok {
		i = int32(len(d.lines))
		d.index[line], d.lines = i, append(d.lines, line)
	}
	return i
}

func compare(before, after []string) []string {
	var out []string
	add := func(mark string, lines []string) {
		for _, line := range lines {
			out = append(out, mark+line)
		}
	}
	gap := func(n int) {
		if n > 0 {
			out = append(out, "~"+Count(n, "unchanged line"))
		}
	}
	next := 0
	// Leaving out the commonest lines is what keeps a large CRD from taking minutes.
	matcher := difflib.NewMatcherWithJunk(before, after, len(before) > maxDiffLines, nil)
	for _, hunk := range matcher.GetGroupedOpCodes(diffContext) {
		gap(hunk[0].I1 - next)
		for _, op := range hunk {
			if op.Tag == 'e' {
				add(" ", before[op.I1:op.I2])
			} else {
				add("-", before[op.I1:op.I2])
				add("+", after[op.J1:op.J2])
			}
			next = op.I2
		}
	}
	if len(out) > maxDiffLines {
		return append(out[:maxDiffLines], "~"+Count(len(out)-maxDiffLines, "more line")+"; skew convert writes the whole object")
	}
	if len(out) > 0 {
		gap(len(before) - next)
	}
	return out
}

// view is an object as lines of YAML, masked, and without what a server writes.
func view(obj, earlier object.Map) []string {
	obj = Mask(obj, earlier)
	delete(obj, "status")
	metadata := object.Child(obj, "metadata")
	for _, key := range []string{
		"creationTimestamp", "deletionGracePeriodSeconds", "deletionTimestamp", "generateName", "generation",
		"managedFields", "ownerReferences", "resourceVersion", "selfLink", "uid",
	} {
		delete(metadata, key)
	}
	// These repeat the notes that stand above the view.
	annotations := object.Child(metadata, "annotations")
	maps.DeleteFunc(annotations, func(key string, _ any) bool { return strings.HasPrefix(key, "velero-skew/") })
	if len(annotations) == 0 {
		delete(metadata, "annotations")
	}
	return appendValue(nil, "", "", obj)
}

// appendValue writes YAML for the eye only, many times faster than a marshaller.
// The first line starts with lead, and the others with indent.
func appendValue(lines []string, lead, indent string, value any) []string {
	if flat(value) {
		return append(lines, lead+spell(value))
	}
	if list, ok := value.([]any); ok {
		for _, item := range list {
			lines, lead = appendValue(lines, lead+"- ", indent+"  ", item), indent
		}
		return lines
	}
	obj, _ := value.(object.Map)
	for _, key := range slices.Sorted(maps.Keys(obj)) {
		lines, lead = appendField(lines, lead+spell(key)+":", indent, obj[key]), indent
	}
	return lines
}

func appendField(lines []string, lead, indent string, value any) []string {
	if text, ok := value.(string); ok && strings.Contains(text, "\n") {
		lines = append(lines, lead+" |")
		for line := range strings.Lines(text) {
			lines = append(lines, indent+"  "+Printable(clip(strings.TrimSuffix(line, "\n"), maxLine)))
		}
		return lines
	}
	if flat(value) {
		return append(lines, lead+" "+spell(value))
	}
	if _, ok := value.(object.Map); ok {
		indent += "  "
	}
	return appendValue(append(lines, lead), indent, indent, value)
}

func flat(value any) bool {
	switch value.(type) {
	case object.Map, []any:
		return object.Empty(value)
	default:
		return true
	}
}

var notText = regexp.MustCompile(`^([-+.]?[0-9][0-9.e]*|true|false|null|)$|^\s|\s$`)

// spell quotes text that could be taken for another type, so that 80 and "80" differ.
func spell(value any) string {
	switch v := value.(type) {
	case nil:
		return "null"
	case object.Map:
		return "{}"
	case []any:
		return "[]"
	case string:
		if v = clip(v, maxLine); notText.MatchString(v) {
			return strconv.Quote(v)
		}
		return Printable(v)
	default:
		return fmt.Sprint(v)
	}
}
