package report

import (
	"bufio"
	"bytes"
	"encoding/json"
	"io"
	"runtime"
	"slices"
	"sync"

	"github.com/sourcegraph/conc/stream"

	"github.com/velero-skew/velero-skew/internal/finding"
	"github.com/velero-skew/velero-skew/internal/object"
	"github.com/velero-skew/velero-skew/internal/plan"
)

// JSON writes the plan with one item on each line, without keeping the text in memory.
func JSON(w io.Writer, p *plan.Plan) error {
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	// These hide the plan's own.
	head := struct {
		*plan.Plan
		Notices []notice    `json:"notices,omitempty"`
		Items   []plan.Item `json:"items,omitempty"`
	}{Plan: p}
	for _, n := range p.Notices {
		head.Notices = append(head.Notices, notice{n, n.Severity == finding.Error && !n.Accepted})
	}
	if err := encoder.Encode(head); err != nil {
		return err
	}
	// The writer keeps its first error, and Flush returns it.
	out := bufio.NewWriterSize(w, 256<<10)
	_, _ = out.Write(bytes.TrimSuffix(text.Bytes(), []byte("\n}\n")))
	_, _ = out.WriteString(",\n  \"items\": [")
	parts, separator := stream.New().WithMaxGoroutines(runtime.GOMAXPROCS(0)), ""
	buffers := sync.Pool{New: func() any { return new(bytes.Buffer) }}
	for items := range slices.Chunk(p.Items, 256) {
		parts.Go(func() stream.Callback {
			lines, _ := buffers.Get().(*bytes.Buffer)
			writeItems(lines, items)
			return func() {
				defer buffers.Put(lines)
				_, _ = out.WriteString(separator)
				_, _ = out.Write(lines.Bytes()[len(","):])
				separator = ","
			}
		})
	}
	parts.Wait()
	_, _ = out.WriteString("\n  ]\n}\n")
	return out.Flush()
}

func writeItems(text *bytes.Buffer, items []*plan.Item) {
	text.Reset()
	encoder := json.NewEncoder(text)
	encoder.SetEscapeHTML(false)
	var line struct {
		*plan.Item
		views
	}
	for _, item := range items {
		line.Item, line.views = item, viewsOf(item.Findings)
		text.WriteString(",\n    ")
		_ = encoder.Encode(&line) // It has only texts, numbers and lists of them.
		text.Truncate(text.Len() - len("\n"))
	}
}

type notice struct {
	finding.Finding
	// Fails is set where the notice alone makes the exit code 1.
	Fails bool `json:"finding"`
}

// views are the fields of an item that show its findings by their effect.
type views struct {
	Lost      []value  `json:"lost,omitempty"`
	Changed   []value  `json:"changed,omitempty"`
	Warnings  []string `json:"warnings,omitempty"`
	Reason    string   `json:"reason,omitempty"`
	Unchecked string   `json:"unchecked,omitempty"`
}

type value struct {
	Path     object.Path `json:"path"`
	Reason   string      `json:"reason"`
	Critical *bool       `json:"critical,omitempty"`
	Accepted bool        `json:"accepted,omitempty"`
}

func viewsOf(l finding.List) views {
	v := views{Warnings: l.Warnings(), Reason: l.Reason(), Unchecked: l.Unchecked()}
	for _, f := range l {
		switch f.Effect {
		case finding.Lost:
			v.Lost = append(v.Lost, value{f.Path, f.Message, new(f.Code == finding.CriticalLoss), f.Accepted})
		case finding.Changed:
			v.Changed = append(v.Changed, value{Path: f.Path, Reason: f.Message})
		}
	}
	return v
}
