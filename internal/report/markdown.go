package report

import (
	"fmt"
	"io"
	"strings"

	"github.com/velero-skew/velero-skew/internal/plan"
)

// maxMarkdown stays below the 65,536 characters of a comment on GitHub, with room
// for the closing lines and for what a workflow adds.
const maxMarkdown = 60000

// Markdown writes the plan as a comment for a pull request. What does not fit into
// one is counted, the least urgent first.
func Markdown(w io.Writer, p *plan.Plan) error {
	m := &markdown{escaper: strings.NewReplacer(
		`\`, `\\`, "`", "\\`", "*", `\*`, "_", `\_`, "[", `\[`, "]", `\]`, "|", `\|`, "~", `\~`, "$", `\$`,
		"<", "&lt;", ">", "&gt;", "&", "&amp;", "://", `\://`, "www.", `www\.`,
		// GitHub looks for mentions and references after it has undone the escapes.
		"@", "@&#8203;", "#", "#&#8203;",
	)}
	m.printf("### skew plan: %s\n\n", Headline(p))
	m.printf("%s onto %s. %s.\n", m.text(p.Source), m.text(p.Target), Tally(p))
	m.notices(p.Notices)
	attention, rest := groups(p)
	if len(attention) > 0 {
		m.printf("\n#### Needs attention\n")
		m.table(attention)
	}
	if len(rest) > 0 {
		objects := 0
		for _, g := range rest {
			objects += len(g.members)
		}
		m.printf("\n<details><summary>%s without findings</summary>\n", Count(objects, "object"))
		m.table(rest)
		m.printf("\n</details>\n")
	}
	_, err := w.Write(m.out)
	return err
}

type markdown struct {
	out     []byte
	escaper *strings.Replacer
}

func (m *markdown) printf(format string, args ...any) { m.out = fmt.Appendf(m.out, format, args...) }

func (m *markdown) text(s string) string { return m.escaper.Replace(Printable(clip(s, maxText))) }

// code sets a name as code inside a table's cell. Text that could end the span or
// the cell is escaped instead.
func (m *markdown) code(s string) string {
	if s = Printable(clip(s, 300)); s == "" || strings.ContainsAny(s, "`|<>") {
		return m.escaper.Replace(s)
	}
	return "`" + s + "`"
}

func (m *markdown) notices(all []plan.Notice) {
	if len(all) > 0 {
		m.printf("\n")
	}
	for i, notice := range problemsFirst(all) {
		if len(m.out) > maxMarkdown/4 {
			m.printf("- ... and %s\n", Count(len(all)-i, "more notice"))
			return
		}
		m.printf("- **%s:** %s\n", noticeLabel(notice), m.text(notice.Message))
	}
}

func (m *markdown) table(all []*group) {
	m.printf("\n| Outcome | Kind | Version | Objects | Notes |\n|---|---|---|---|---|\n")
	shown, omitted := shortlist(all, 4*maxGroups)
	for _, g := range shown {
		if row := m.row(g); len(m.out)+len(row) <= maxMarkdown {
			m.printf("%s", row)
		} else {
			omitted += len(g.members)
		}
	}
	if omitted > 0 {
		m.printf("\n... and %s. `skew plan -o html` shows all.\n", Count(omitted, "more object"))
	}
}

func (m *markdown) row(g *group) string {
	outcome := string(g.Outcome)
	if g.urgency <= lossy {
		outcome = "**" + outcome + "**"
	}
	version := m.code(g.From)
	if to := g.destination(); to != "" {
		version += " → " + m.code(to)
	}
	names, more := g.names(120)
	for i, name := range names {
		names[i] = m.code(name)
	}
	objects := strings.Join(names, ", ")
	if more > 0 {
		objects += " and " + number(more) + " more"
	}
	if g.Backup != "" {
		objects += " in " + m.code(g.Backup)
	}
	return fmt.Sprintf("| %s | %s | %s | %s | %s |\n", outcome, m.text(g.kind()), version, objects, m.remarks(g))
}

func (m *markdown) remarks(g *group) string {
	all := g.remarks(false)
	var lines []string
	for _, r := range all[:min(len(all), maxRemarks)] {
		line := m.text(r.text)
		if r.path != "" {
			line = m.code(r.path) + ": " + line
		}
		if r.label != "" {
			line = "**" + r.label + ":** " + line
		}
		lines = append(lines, line)
	}
	if more := len(all) - len(lines); more > 0 {
		lines = append(lines, "... and "+Count(more, "more note"))
	}
	return strings.Join(lines, "<br>")
}
