package main

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/version"
	"k8s.io/client-go/kubernetes/scheme"

	"github.com/velero-skew/velero-skew/internal/cluster"
	"github.com/velero-skew/velero-skew/internal/object"
	"github.com/velero-skew/velero-skew/internal/validation/embedded"
)

func resourcesFile(releases []*release) ([]byte, error) {
	var rows table
	for minor := embedded.OldestMinor; minor <= embedded.NewestMinor; minor++ {
		var lines []string
		for _, r := range served(releases, minor) {
			line, err := object.Encode(r)
			if err != nil {
				return nil, err
			}
			lines = append(lines, string(line))
		}
		rows.merge(minor, lines)
	}
	return rows.bytes(), nil
}

// served works out a release without a real server from those around it. A version
// counts only if one of them serves it, or if it is stable: since 1.24, new beta
// APIs are off by default.
func served(releases []*release, minor int) []cluster.Resource {
	lower, upper := neighbours(releases, minor)
	if lower == upper {
		return lower.target.Resources()
	}
	var below []cluster.Resource
	if lower != nil {
		below = lower.target.Resources()
	}
	above := upper.target.Resources()
	var all []cluster.Resource
	groups := map[string]int{}
	for _, r := range slices.Concat(below, above) {
		if _, ok := groups[r.Group]; !ok {
			groups[r.Group] = len(groups)
		}
		if find(all, r.GroupKind()).Served() {
			continue
		}
		if r.Versions = versionsIn(minor, r.GroupKind(), find(below, r.GroupKind()), find(above, r.GroupKind())); r.Served() {
			all = append(all, r)
		}
	}
	slices.SortStableFunc(all, func(a, b cluster.Resource) int {
		if a.Group != b.Group {
			return groups[a.Group] - groups[b.Group]
		}
		return strings.Compare(a.Plural, b.Plural)
	})
	return all
}

func find(resources []cluster.Resource, gk schema.GroupKind) cluster.Resource {
	if i := slices.IndexFunc(resources, func(r cluster.Resource) bool { return r.GroupKind() == gk }); i >= 0 {
		return resources[i]
	}
	return cluster.Resource{}
}

func versionsIn(minor int, gk schema.GroupKind, below, above cluster.Resource) []string {
	var versions []string
	for _, v := range above.Versions {
		if introduced, _ := lifecycle(gk.WithVersion(v)); below.Serves(v) || introduced <= minor {
			versions = append(versions, v)
		}
	}
	preferenceKnown := true
	for _, v := range below.Versions {
		if _, removed := lifecycle(gk.WithVersion(v)); !above.Serves(v) && minor < removed {
			versions, preferenceKnown = append(versions, v), false
		}
	}
	if !preferenceKnown {
		slices.SortFunc(versions, func(a, b string) int { return version.CompareKubeAwareVersionStrings(b, a) })
	}
	return versions
}

// lifecycle returns the minors in which a version came and went, or 0. The types
// that k8s.io/api has deleted all went before the releases that need this.
func lifecycle(gvk schema.GroupVersionKind) (introduced, removed int) {
	obj, err := scheme.Scheme.New(gvk)
	if err != nil {
		return 0, 0
	}
	if t, ok := obj.(interface{ APILifecycleIntroduced() (int, int) }); ok {
		_, introduced = t.APILifecycleIntroduced()
	}
	if t, ok := obj.(interface{ APILifecycleRemoved() (int, int) }); ok {
		_, removed = t.APILifecycleRemoved()
	}
	// The data overstates these two: the first was still alpha in 1.16, and the
	// reviews have been stable since 1.6.
	switch {
	case gvk.Group == "discovery.k8s.io" && gvk.Version == "v1beta1":
		introduced = 17
	case gvk.Group == "authorization.k8s.io" && gvk.Version == "v1":
		introduced = 6
	}
	return introduced, removed
}

// table holds each line once, with the minors that have it.
type table []row

type row struct {
	minors []string
	line   string
}

// merge adds the lines of a minor, so that they can be read back in their order.
func (t *table) merge(minor int, lines []string) {
	at := 0
	for _, line := range lines {
		if i := slices.IndexFunc((*t)[at:], func(r row) bool { return r.line == line }); i >= 0 {
			at += i
		} else {
			*t = slices.Insert(*t, at, row{line: line})
		}
		(*t)[at].minors = append((*t)[at].minors, fmt.Sprint(minor))
		at++
	}
}

func (t *table) bytes() []byte {
	var b bytes.Buffer
	for _, r := range *t {
		fmt.Fprintf(&b, "%s\t%s\n", strings.Join(r.minors, ","), r.line)
	}
	return b.Bytes()
}
