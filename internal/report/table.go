package report

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"

	"github.com/velero-skew/velero-skew/internal/finding"
	"github.com/velero-skew/velero-skew/internal/plan"
)

// What a table shows unless it is asked for everything. No limit applies to the rows of
// errors and warnings.
const (
	maxGroups = 25
	maxNotes  = 15
	// maxNames is in characters, for the objects of one kind under one cause.
	maxNames = 600
	maxText  = 1200
)

// ANSI styles.
const (
	bold   = "1"
	faint  = "2"
	red    = "31"
	green  = "32"
	yellow = "33"
	cyan   = "36"
)

// TableOptions says how a table looks.
type TableOptions struct {
	Color bool
	// Details gives every object a row, with all of its findings.
	Details bool
	// Width is the column at which text wraps. With 0 it does not.
	Width int
}

// Table writes the plan for a terminal: the errors and warnings by cause, then the notes,
// then the other objects, like ones in one row.
func Table(w io.Writer, p *plan.Plan, options TableOptions) error {
	t := table{Writer: bufio.NewWriter(w), TableOptions: options}
	t.line(t.style(faint, "Source") + "  " + Printable(p.Source))
	t.line(t.style(faint, "Target") + "  " + Printable(p.Target))
	attention, notes := causes(p)
	for _, severity := range []finding.Severity{finding.Error, finding.Warning} {
		t.section(p, severity, slices.DeleteFunc(slices.Clone(attention), func(c *cause) bool { return c.Severity != severity }))
	}
	shown := notes[:min(len(notes), t.limit(maxNotes))]
	t.section(p, finding.Note, shown)
	if len(shown) < len(notes) {
		t.line(fmt.Sprintf("... and %s; --details shows all.", Count(len(notes)-len(shown), "more note")))
	}
	t.objects(p)
	text, highest := headline(p, attention)
	t.line("\n" + Tally(p) + ". " + t.style(bold+";"+colorOf(string(highest)), text+"."))
	return t.Flush()
}

type table struct {
	*bufio.Writer
	TableOptions
}

func (t table) line(text string) {
	_, _ = t.WriteString(strings.TrimRight(text, " ") + "\n") // Flush returns the error.
}

func (t table) style(code, text string) string {
	if !t.Color {
		return text
	}
	return "\x1b[" + code + "m" + text + "\x1b[0m"
}

func (t table) limit(n int) int {
	if t.Details {
		return math.MaxInt
	}
	return n
}

// paragraph wraps text after a head that stands in a colour of its own.
func (t table) paragraph(margin, head, color, text string) {
	for i, line := range wrap(head+Printable(text), t.Width-len(margin)-4) {
		if after, ok := strings.CutPrefix(line, head); i > 0 {
			line = "    " + line
		} else if ok && head != "" {
			line = t.style(color, head) + after
		}
		t.line(margin + line)
	}
}

func (t table) tell(margin string, f finding.Finding, fixes ...string) {
	t.paragraph(margin, Printable(label(f))+": ", colorOf(weight(f)), clip(told(f), t.limit(maxText)))
	for _, fix := range fixes {
		// Not wrapped: it may contain a command to copy.
		if fix != "" {
			t.line(margin + "  " + t.style(green, "fix: ") + Printable(clip(fix, t.limit(maxText))))
		}
	}
}

// section writes the notices of one severity, and then its causes.
func (t table) section(p *plan.Plan, severity finding.Severity, all []*cause) {
	notices := slices.DeleteFunc(slices.Clone(p.Notices), func(n finding.Finding) bool {
		return n.Severity != severity && !n.Accepted || n.Accepted && severity != finding.Note
	})
	if len(notices)+len(all) > 0 {
		t.line("\n" + t.style(bold, titleOf(severity)))
	}
	for _, notice := range notices {
		// Not wrapped either.
		t.line(t.style(colorOf(string(severity)), label(notice)+": ") + Printable(notice.Message))
	}
	for _, c := range all {
		t.tell("", c.told(), c.fixes...)
		if c.unguarded() {
			t.paragraph("  ", "unguarded: ", red, unguarded)
		}
		width := maxNames
		if !open(c.Finding) {
			width = 60
		}
		for _, g := range groups(c.items) {
			t.paragraph("  ", effectOf(g.Item)+" ", colorOf(effectOf(g.Item)), kindOf(g.Item)+" "+t.names(g, t.limit(width)))
		}
		for _, g := range groups(c.stopped) {
			t.paragraph("  ", effectOn(c)+" ", colorOf(string(severity)), kindOf(g.Item)+" "+t.names(g, t.limit(width)))
		}
	}
}

func (t table) names(g *group, width int) string {
	return g.names(width, func(name string) string { return clip(name, t.limit(width+200)) })
}

// objects lists those without an error or a warning, or with Details all.
func (t table) objects(p *plan.Plan) {
	parts := partsOf(p)
	title, folded := "Other objects", parts.folded()
	shown, omitted := shortlist(groups(parts.rest), maxGroups)
	if t.Details {
		shown, omitted, folded = nil, 0, ""
		for _, item := range parts.all() {
			shown = append(shown, &group{item, []*plan.Item{item}})
		}
	}
	if t.Details || len(parts.errors)+len(parts.warnings) == 0 {
		title = "Objects"
	}
	if len(shown) > 0 {
		t.line("\n" + t.style(bold, title))
		t.rows(p, shown)
	} else if folded != "" {
		t.line("")
	}
	if omitted > 0 {
		t.line(fmt.Sprintf("... and %s; --details or -o html shows all.", Count(omitted, "more object")))
	}
	if folded != "" {
		t.paragraph("", "", faint, folded)
	}
}

func (t table) rows(p *plan.Plan, all []*group) {
	rows := [][]string{{strings.ToUpper(statusTitle(p)), "KIND", "VERSION", "OBJECTS"}}
	for _, g := range all {
		version := cmp.Or(g.From, "-")
		if to := destination(g.Item); to != "" {
			version += " -> " + to
		}
		rows = append(rows, []string{g.Status(), Printable(clip(kindOf(g.Item), 63)), Printable(clip(version, 160)), Printable(t.names(g, 40))})
	}
	align(rows)
	t.line(t.style(faint, strings.Join(rows[0], "")))
	margin := strings.Repeat(" ", len(rows[0][0]))
	for i, g := range all {
		t.line(t.style(colorOf(g.Status()), rows[i+1][0]) + strings.Join(rows[i+1][1:], ""))
		if reason := why(g.Item); reason != "" && (t.Details || remark(g.Item) != "") {
			t.paragraph(margin, "", faint, clip(reason, t.limit(maxText)))
		}
		for _, f := range g.Findings {
			if t.Details && f.Effect != finding.Explains {
				t.tell(margin, f, f.Fix)
			}
		}
	}
}

// colorOf takes a severity, an outcome or a state.
func colorOf(word string) string {
	switch word {
	case "error", "fail", "fails", "missing":
		return red
	case "warning", "unknown", "different", "not-ready":
		return yellow
	case "convert", "switch":
		return cyan
	case "note", "keep", "same":
		return green
	default:
		return faint
	}
}
