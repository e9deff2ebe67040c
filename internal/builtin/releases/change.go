// Package releases knows what changes between releases of Kubernetes for an object that
// keeps its apiVersion. Each change is one entry of a table. One mechanism repairs what
// it can, and then reports whatever is left.
package releases

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/velero-skew/velero-skew/internal/catalog"
	"github.com/velero-skew/velero-skew/internal/finding"
	"github.com/velero-skew/velero-skew/internal/object/pattern"
)

// change is one entry of the table.
type change struct {
	// row names the change in docs/release-changes.md. Entries for its several forms share one.
	row  string
	code finding.Code
	// It holds on targets from since on, and on those older than before. Zero is no limit.
	since, before int
	sources       sources
	// kinds are written as "CronJob.batch". Without any it is about every pod template.
	kinds []string
	// paths start at the object, or at the template. Without any it is about the whole.
	paths []string
	// when is asked about each value at the paths. It must be false after the repair.
	when   func(*site) bool
	effect effect
	// message says what happens without a repair, and fix what to do about it.
	message, fix string
	// repair rewrites the value in a way that keeps its meaning, or changes nothing and
	// reports false. It writes values as Go's types do, with no empty ones. repaired is its note.
	repair   func(*site) bool
	repaired string
	// unit names what the repair sets, if not its code does. Repairs of one unit are held back
	// together. A piecemeal repair asks for each of several units itself.
	unit      string
	piecemeal bool

	patterns []pattern.Pattern
}

// sources says from which sources a change holds.
type sources int

const (
	// otherSide is for what worked on the source only if that lay on the other side of the
	// boundary. From an unknown release it is reported and not repaired.
	otherSide sources = iota
	// otherRelease is for a feature that an older target has behind a gate, if at all. A
	// cluster like the source most likely has the source's gates.
	otherRelease
	anySource
)

// effect is what becomes of an object that is not repaired.
type effect int

const (
	doubtful effect = iota // it may not work
	broken                 // it arrives, and cannot work
	lost                   // it arrives without the value
	rejected               // the target rejects it
)

// table lists the changes in the order in which their repairs are made.
func table() []change {
	return slices.Concat(policyDefaults(), profiles(), controlPlane(), removedVolumes(), ignoredByNewer(),
		rejectedByNewer(), labelValues(), addresses(), writtenByServer(), ipFamilies(), rejectedByOlder(), ignoredByOlder())
}

// Repairs lists the codes of the repairs, in the alphabet's order.
func Repairs() (codes []finding.Code) {
	for _, ch := range table() {
		if ch.repair != nil {
			codes = append(codes, ch.code)
		}
	}
	slices.Sort(codes)
	return slices.Compact(codes)
}

// holdsOn reports whether a release lies on the side of the boundary where the change holds.
func (ch *change) holdsOn(minor int) bool {
	return minor >= ch.since && (ch.before == 0 || minor < ch.before)
}

// applies rules a change out by the two releases alone.
func (ch *change) applies(c *catalog.Context, target int) bool {
	switch source := c.SourceMinor; {
	case target == 0 || !ch.holdsOn(target):
		return false
	case ch.sources == otherSide:
		return source == 0 || !ch.holdsOn(source)
	default:
		return ch.sources == anySource || source != target || c.Manifest
	}
}

// inContainers returns paths below each init container and container of a template.
func inContainers(paths ...string) []string {
	return below([]string{"spec.initContainers[]", "spec.containers[]"}, paths...)
}

// below returns each path below each of some places.
func below(places []string, paths ...string) (all []string) {
	for _, place := range places {
		for _, path := range paths {
			all = append(all, place+"."+path)
		}
	}
	return all
}

func annotationAt(key string) string { return fmt.Sprintf("metadata.annotations[%q]", key) }

func list(texts ...string) []string { return texts }

// Places that several changes are about.
const (
	requiredNodeTerms = "spec.affinity.nodeAffinity.requiredDuringSchedulingIgnoredDuringExecution.nodeSelectorTerms[]"
	spreadConstraints = "spec.topologySpreadConstraints[]"
)

func podAffinityTerms() []string {
	return below(list("spec.affinity.podAffinity", "spec.affinity.podAntiAffinity"),
		"requiredDuringSchedulingIgnoredDuringExecution[]", "preferredDuringSchedulingIgnoredDuringExecution[].podAffinityTerm")
}

func probes(path string) []string {
	return inContainers(below(list("livenessProbe", "readinessProbe", "startupProbe"), path)...)
}

func webhookKinds() []string {
	return list("MutatingWebhookConfiguration.admissionregistration.k8s.io", "ValidatingWebhookConfiguration.admissionregistration.k8s.io")
}

func (ch *change) unitName() string { return cmp.Or(ch.unit, string(ch.code)) }
