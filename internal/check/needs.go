package check

import (
	"cmp"

	"github.com/velero-skew/velero-skew/internal/builtin/releases"
	"github.com/velero-skew/velero-skew/internal/finding"
	"github.com/velero-skew/velero-skew/internal/judge"
	"github.com/velero-skew/velero-skew/internal/object"
)

// need is one object that another cannot do without.
type need struct {
	// ref is in the source's namespace.
	ref object.Ref
	// path is text, which takes a fifth of the memory.
	path string
	// provisioned is set for a claim that a controller makes if it is not there. It then needs a class, or nil.
	provisioned bool
	class       *need
}

// A link is a need whose object is shared with all others that name it.
type link struct {
	to          *needed
	path        string
	provisioned bool
	class       *link
}

// needed is an object that others name.
type needed struct {
	// ref is where it has to be on the target, and named how the source names it.
	ref, named object.Ref
	// provider is the source's object of that name, or nil.
	provider *node
	// made is set if an object of the source has a controller make it.
	made bool
	// lack is worked out once, when all objects have been seen.
	lack *lack
}

// node is an object of the source that needs others, or is needed.
type node struct {
	*Entry
	links   []link
	visited bool
}

// graph holds what depends on what.
type graph struct {
	*Checker
	// inPlace is set for an upgrade, which neither brings nor loses an object.
	inPlace bool
	nodes   []*node
	needed  map[object.Ref]*needed
	storage storage
	plugins []releases.VolumePlugin
	// unknown holds what the target must provide, and could not be asked for.
	unknown []object.Ref
}

// needs finds what an object names and nobody has, and passes findings on to what depends on them.
func needs(c *Checker) check { return newGraph(c, false) }

// needsInPlace is like needs, for what only an upgrade makes an object need.
func needsInPlace(c *Checker) check { return newGraph(c, true) }

func newGraph(c *Checker, inPlace bool) check {
	g := &graph{Checker: c, inPlace: inPlace, needed: map[object.Ref]*needed{}, plugins: releases.VolumePlugins(), storage: storage{static: map[string]bool{}}}
	return check{observe: g.observe, finish: g.finish}
}

func (g *graph) observe(s *subject) {
	if s.targetKeepsOwn() || s.idle() {
		return
	}
	all := g.storageNeeds(s)
	for _, use := range g.Catalog.Uses(s.obj, s.templates) {
		switch {
		case use.Makes:
			g.makes(s, use.Ref)
		case !use.Optional && !madeByTheCluster(use.Ref):
			all = append(all, need{ref: use.Ref, path: use.Path.String()})
		}
	}
	if len(all) > 0 {
		e := s.Entry
		s.keep(func() {
			n := &node{Entry: e, links: make([]link, len(all))}
			for i := range all {
				n.links[i] = *g.link(&all[i])
			}
			g.nodes = append(g.nodes, n)
		})
	}
}

func (g *graph) makes(s *subject, ref object.Ref) { s.keep(func() { g.find(ref).made = true }) }

func (g *graph) link(n *need) *link {
	if n == nil {
		return nil
	}
	return &link{g.find(n.ref), n.path, n.provisioned, g.link(n.class)}
}

func (g *graph) find(named object.Ref) *needed {
	ref := g.Restore.Mapped(named)
	if g.needed[ref] == nil {
		g.needed[ref] = &needed{ref: ref, named: named}
	}
	return g.needed[ref]
}

// madeByTheCluster reports whether every cluster, or every new namespace, has an object.
func madeByTheCluster(ref object.Ref) bool {
	switch [2]string{ref.Resource.Resource, ref.Name} {
	case [2]string{"serviceaccounts", "default"},
		[2]string{"configmaps", "kube-root-ca.crt"}, [2]string{"configmaps", "openshift-service-ca.crt"},
		[2]string{"priorityclasses", "system-cluster-critical"}, [2]string{"priorityclasses", "system-node-critical"}:
		return true
	default:
		return false
	}
}

func (g *graph) finish(items Items) {
	byVerdict := make(map[*judge.Verdict]*node, len(g.nodes))
	for _, n := range g.nodes {
		byVerdict[n.verdict] = n
	}
	for ref, verdict := range items {
		// Of two copies of one object, the one that is not skipped counts.
		if n := g.needed[g.Restore.Mapped(verdict.Destination(ref))]; n != nil && (n.provider == nil || !verdict.Findings.Absent(finding.LeftOut)) {
			n.provider = cmp.Or(byVerdict[verdict], &node{Entry: &Entry{ref: ref, verdict: verdict}})
		}
	}
	if class := g.storage.defaultClass; class != nil {
		// Of two defaults the newest wins.
		g.find(refTo(storageClasses, "", defaultClass)).provider = cmp.Or(byVerdict[class.verdict], &node{Entry: class})
	}
	for _, n := range g.nodes {
		g.visit(n)
	}
	g.noticeUnknown()
}
