package report

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/velero-skew/velero-skew/internal/engine"
	"github.com/velero-skew/velero-skew/internal/object"
	"github.com/velero-skew/velero-skew/internal/plan"
)

// Printable makes text from a backup or a cluster safe to show on one line. Control
// characters, and those that reorder or hide text, are spelled as escapes.
func Printable(text string) string {
	var b strings.Builder
	for i, r := range text {
		switch {
		case r == utf8.RuneError && !strings.HasPrefix(text[i:], "\uFFFD"):
			fmt.Fprintf(&b, `\x%02x`, text[i])
		case unicode.IsGraphic(r):
			b.WriteRune(r)
		default:
			b.WriteString(strings.Trim(strconv.QuoteRuneToASCII(r), "'"))
		}
	}
	return b.String()
}

// Count words a number of things: "1 object", "50,000 objects".
func Count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return number(n) + " " + noun
}

func number(n int) string {
	if n < 1000 {
		return strconv.Itoa(n)
	}
	return fmt.Sprintf("%s,%03d", number(n/1000), n%1000)
}

// clip shortens text to at most limit characters.
func clip(text string, limit int) string {
	if utf8.RuneCountInString(text) <= limit {
		return text
	}
	return string([]rune(text)[:limit-3]) + "..."
}

func outcomes() []engine.Outcome {
	return []engine.Outcome{engine.Fail, engine.Unknown, engine.Convert, engine.Switch, engine.Skip, engine.Exists, engine.Keep}
}

// Tally counts the outcomes in words: "19 objects: 1 fail, 12 convert, 6 keep".
func Tally(p *plan.Plan) string {
	var parts []string
	for _, outcome := range outcomes() {
		if n := p.Summary[outcome]; n > 0 {
			parts = append(parts, number(n)+" "+string(outcome))
		}
	}
	if len(parts) == 0 {
		return Count(len(p.Items), "object")
	}
	return Count(len(p.Items), "object") + ": " + strings.Join(parts, ", ")
}

// Headline says in one sentence whether anything needs attention.
func Headline(p *plan.Plan) string {
	var objects, notices int
	for i := range p.Items {
		if p.Items[i].Finding() {
			objects++
		}
	}
	for _, notice := range p.Notices {
		if notice.Finding {
			notices++
		}
	}
	var parts []string
	if objects > 0 {
		parts = append(parts, Count(objects, "object"))
	}
	if notices > 0 {
		parts = append(parts, Count(notices, "problem"))
	}
	switch objects + notices {
	case 0:
		return "Nothing needs attention"
	case 1:
		return parts[0] + " needs attention"
	default:
		return strings.Join(parts, " and ") + " need attention"
	}
}

func noticeLabel(notice plan.Notice) string {
	if notice.Finding {
		return "problem"
	}
	return "note"
}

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

// objectName is "shop/web", with the name that it arrives under where that differs.
func objectName(item *plan.Item) string {
	name := object.Ref{Namespace: item.Namespace, Name: item.Name}.Key()
	if name == "" {
		return item.Origin
	}
	if item.ToNamespace == "" && item.ToName == "" {
		return name
	}
	return name + " as " + object.Ref{Namespace: cmp.Or(item.ToNamespace, item.Namespace), Name: cmp.Or(item.ToName, item.Name)}.Key()
}

func (g *group) kind() string { return cmp.Or(g.Kind, g.Resource, "?") }

// destination is what the group arrives as, or "" where that is what it was.
func (g *group) destination() string {
	if g.ToKind != "" {
		return g.To + " " + g.ToKind
	}
	if g.To == g.From {
		return ""
	}
	return g.To
}

// remark is one line about a group.
type remark struct {
	label, path, text string
	urgent            bool
}

// remarks tells why the outcome is what it is, and what is lost. Harmless changes
// come with their reasons only in full.
func (g *group) remarks(full bool) []remark {
	var all []remark
	seen := map[remark]bool{}
	add := func(r remark) {
		if !seen[r] {
			seen[r] = true
			all = append(all, r)
		}
	}
	if g.urgency == unguarded {
		add(remark{label: "unguarded", text: "what this protects would run without it", urgent: true})
	}
	// For the other outcomes the versions in the row say as much.
	if g.Reason != "" && (full || g.urgency <= unknown || g.urgency == skipped) {
		if last := g.members[len(g.members)-1]; last.Reason != g.Reason {
			add(remark{text: "for example, " + g.Reason})
		} else {
			add(remark{text: g.Reason})
		}
	}
	for _, loss := range g.Lost {
		add(remark{label: lossLabel(loss), path: g.path(loss.Path), text: loss.Reason, urgent: !loss.Accepted})
	}
	for _, warning := range g.Warnings {
		add(remark{label: "warning", text: warning})
	}
	if g.Unchecked != "" {
		add(remark{label: "not checked", text: g.Unchecked})
	}
	if full {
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
