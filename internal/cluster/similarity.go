package cluster

import (
	"slices"
	"strings"
)

// GroupSimilarity is what the names of two API groups say about their belonging to one add-on.
type GroupSimilarity int

// The kinships, loosest first.
const (
	Unrelated GroupSimilarity = iota
	// Siblings have one owner, who may keep several products apart by them:
	// s3.aws.upbound.io and storage.gcp.upbound.io.
	Siblings
	// Moved groups have one owner, and another domain or a longer name:
	// traefik.containo.us and traefik.io, or helm.fluxcd.io and helm.toolkit.fluxcd.io.
	Moved
	// DomainChanged groups differ in the end of their domain at most: keda.k8s.io and keda.sh.
	DomainChanged
)

// SimilarityOf compares two groups.
func SimilarityOf(a, b string) GroupSimilarity {
	x, y := readGroup(a), readGroup(b)
	switch {
	case len(x.words) == 0 || len(y.words) == 0:
		return Unrelated
	case slices.Equal(x.words, y.words) && (len(x.words) > 1 || !x.hosted || !y.hosted):
		return DomainChanged
	case x.owner() == y.owner() && !x.within(y) && !y.within(x):
		return Siblings
	case x.owner() == y.owner() || x.owns(y) || y.owns(x):
		return Moved
	default:
		return Unrelated
	}
}

type groupName struct {
	// words end before the part of the domain that many projects have.
	words []string
	// hosted is set under Kubernetes' domains, where the last word may be a mere topic.
	hosted bool
}

func readGroup(group string) (g groupName) {
	// Projects write cert-manager and certmanager, contour and projectcontour.
	labels := strings.Split(strings.ReplaceAll(group, "-", ""), ".")
	for _, label := range labels[:len(labels)-1] {
		switch label {
		case "k8s", "xk8s", "kubernetes", "sigs":
			g.hosted = true
		case "co", "com", "org", "github":
		default:
			g.words = append(g.words, strings.TrimPrefix(label, "project"))
		}
	}
	return g
}

func (g groupName) owner() string { return g.words[len(g.words)-1] }

func (g groupName) owns(other groupName) bool {
	return !g.hosted && slices.Contains(other.words, g.owner())
}

func (g groupName) within(other groupName) bool {
	return !slices.ContainsFunc(g.words, func(word string) bool { return !slices.Contains(other.words, word) })
}
