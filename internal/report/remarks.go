package report

import (
	"cmp"
	"strings"

	"github.com/velero-skew/velero-skew/internal/engine"
	"github.com/velero-skew/velero-skew/internal/object"
	"github.com/velero-skew/velero-skew/internal/plan"
)

func lossLabel(loss object.Loss) string {
	switch {
	case loss.Accepted:
		return "lost (accepted)"
	case loss.Critical:
		return "lost (critical)"
	default:
		return "lost"
	}
}

func (g *group) kind() string { return cmp.Or(g.Kind, g.Resource, "?") }

// destination is what the group arrives as, without the parts that stay as they were.
func (g *group) destination() string {
	group, version, _ := strings.Cut(g.To, "/")
	switch {
	case g.ToKind != "":
		return g.To + " " + g.ToKind
	case g.To == g.From:
		return ""
	case strings.HasPrefix(g.From, group+"/"):
		return version
	default:
		return g.To
	}
}

// remark is one line about a group.
type remark struct {
	label, path, text string
	urgent            bool
}

// why returns an item's reason or else, in words, the row of the choice that applied.
func why(item *plan.Item) string {
	switch {
	case item.Reason != "" || item.Priority == nil:
		return item.Reason
	case item.Outcome == engine.Convert && item.From == item.To && item.ToKind == "":
		return "the target needs it rewritten within its version"
	}
	switch *item.Priority {
	case 0:
		return "this is the first version in versionPriority that both sides have"
	case 1:
		return "the source has it in the target's preferred version"
	case 2:
		return "the target serves the source's preferred version"
	case 3:
		return "this is the newest version that both sides have"
	default:
		return "the target can take it in no version that the source has"
	}
}

// remarks tells why the outcome is what it is, and what is lost. Only in full does it
// tell harmless changes, and what a notice says once for the whole plan.
func (g *group) remarks(full bool) []remark {
	var all []remark
	seen := map[remark]bool{}
	add := func(r remark) {
		if !seen[r] && r.text != "" {
			seen[r] = true
			all = append(all, r)
		}
	}
	if g.urgency == unguarded {
		add(remark{label: "unguarded", text: "what this protects would run without it", urgent: true})
	}
	switch {
	case !full && g.urgency > unknown && g.urgency != skipped:
		// The versions in the row say as much.
	case g.members[len(g.members)-1].Reason != g.Reason:
		add(remark{text: "for example, " + g.Reason})
	default:
		add(remark{text: why(g.Item)})
	}
	for _, loss := range g.Lost {
		add(remark{label: lossLabel(loss), path: g.path(loss.Path), text: loss.Reason, urgent: !loss.Accepted})
	}
	for _, warning := range g.Warnings {
		add(remark{label: "warning", text: warning})
	}
	if full {
		add(remark{label: "not checked", text: g.Unchecked})
		for _, change := range g.Changed {
			add(remark{label: "changed", path: change.Path, text: change.Reason})
		}
	}
	return all
}

// path is exact where that holds for every member, and else has no list indexes.
func (g *group) path(exact string) string {
	for _, member := range g.members[1:] {
		found := false
		for _, loss := range member.Lost {
			found = found || loss.Path == exact
		}
		if !found {
			return shape(exact)
		}
	}
	return exact
}

// names lists the first members that fit into about width characters, at least one.
func (g *group) names(width int) (names []string, more int) {
	for _, member := range g.members {
		name := objectName(member)
		if width -= len(name) + len(", "); width < 0 && len(names) > 0 {
			break
		}
		names = append(names, name)
	}
	return names, len(g.members) - len(names)
}
