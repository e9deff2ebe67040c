package restore

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"

	"github.com/sirupsen/logrus"

	"github.com/velero-skew/velero-skew/internal/config"
	"github.com/velero-skew/velero-skew/internal/engine"
	"github.com/velero-skew/velero-skew/internal/object"
)

// logDecision writes one line for every decision that has something to tell.
func (s *session) logDecision(ref object.Ref, d *engine.Decision) {
	if message := fmt.Sprintf("velero-skew: %s: %s", ref.Resource, d.Unchecked); d.Unchecked != "" && !s.logged[message] {
		s.logged[message] = true
		s.log.Warn(plainText(message))
	}
	quiet := d.Outcome == engine.Keep || d.Outcome == engine.Exists && !d.Modified
	if quiet && len(d.Lost)+len(d.Changed)+len(d.Warnings) == 0 {
		return
	}
	fields := logrus.Fields{"outcome": string(d.Outcome), "resource": ref.Resource.String(), "object": plainText(ref.Key()), "from": d.From}
	var b strings.Builder
	b.WriteString("velero-skew: ")
	if s.config.Mode == config.ModeReport {
		b.WriteString("would ")
	}
	fmt.Fprintf(&b, "%s %s from %s", d.Outcome, ref, d.From)
	if d.To != "" {
		fields["to"] = d.To
		b.WriteString(" to " + d.To)
	}
	if d.Priority != nil {
		fields["priority"] = *d.Priority
		b.WriteString(" (priority " + strconv.Itoa(*d.Priority) + ")")
	}
	if d.Reason != "" {
		b.WriteString(": " + d.Reason)
	}
	for _, loss := range d.Lost {
		fmt.Fprintf(&b, "; lost %s (%s)", loss.Path, loss.Reason)
	}
	for _, change := range d.Changed {
		fmt.Fprintf(&b, "; changed %s (%s)", change.Path, change.Reason)
	}
	for _, warning := range d.Warnings {
		b.WriteString("; note: " + warning)
	}
	level := logrus.InfoLevel
	if d.Finding() || len(d.Warnings) > 0 {
		level = logrus.WarnLevel
	}
	// go-plugin splits a line of more than 64 KiB, and Velero then drops its level.
	s.log.WithFields(fields).Log(level, shorten(plainText(b.String()), 8<<10))
}

// plainText keeps a name or a key from starting a line or steering a terminal.
func plainText(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r) {
			return ' '
		}
		return r
	}, text)
}

func shorten(text string, most int) string {
	if len(text) <= most {
		return text
	}
	return strings.ToValidUTF8(text[:most-3], "") + "..."
}
