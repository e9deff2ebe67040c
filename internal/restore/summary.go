package restore

import (
	"crypto/rand"
	"fmt"
	"strings"
	"time"

	"github.com/vmware-tanzu/velero/pkg/plugin/velero"

	"github.com/velero-skew/velero-skew/internal/config"
	"github.com/velero-skew/velero-skew/internal/engine"
	"github.com/velero-skew/velero-skew/internal/object"
)

// strictSuffix ends the ID of a summary that may have to fail the restore, so that
// a process which never saw the summary still knows that.
const strictSuffix = "-strict"

// summary is what `velero restore describe --details` shows. Velero has no place for
// one, so it is the description of an asynchronous operation.
type summary struct {
	id      string
	config  config.Config
	broken  error
	started time.Time

	wanted, offered bool
	counts          map[engine.Outcome]int
	unguarded       examples
	losses          examples
	unaccepted      int
	unchecked       examples
}

// examples counts things, and keeps the first few.
type examples struct {
	count int
	first []string
}

func (e *examples) add(text string) {
	const most = 50
	if e.count++; len(e.first) < most {
		e.first = append(e.first, shorten(plainText(text), 1000))
	}
}

func (e *examples) String() string {
	text := strings.Join(e.first, "; ")
	if e.count > len(e.first) {
		text += fmt.Sprintf("; and %d more, in the restore's log", e.count-len(e.first))
	}
	return text
}

func newSummary(c config.Config, broken error) *summary {
	s := &summary{
		id: "velero-skew-" + strings.ToLower(rand.Text()[:10]), config: c, broken: broken, started: time.Now(),
		wanted: broken != nil, counts: map[engine.Outcome]int{},
	}
	if s.strict() || broken != nil {
		s.id += strictSuffix
	}
	return s
}

func (s *summary) strict() bool {
	return s.config.OnLoss == config.OnLossError && s.config.Mode != config.ModeReport
}

// add counts a decision, and reports whether a restored object loses something.
func (s *summary) add(ref object.Ref, d *engine.Decision) (lost bool) {
	s.counts[d.Outcome]++
	if d.Outcome != engine.Keep && d.Outcome != engine.Exists && !d.Routine {
		s.wanted = true
	}
	if d.Protects {
		s.unguarded.add(ref.String())
	}
	if d.Outcome == engine.Fail {
		return false
	}
	if d.Unchecked != "" || d.Outcome == engine.Unknown {
		s.unchecked.add(ref.String())
		s.wanted = s.wanted || s.strict()
	}
	if len(d.Lost) == 0 {
		return false
	}
	var paths []string
	for _, loss := range d.Lost {
		if paths = append(paths, loss.Path); loss.Accepted {
			paths[len(paths)-1] += " (accepted)"
		}
	}
	s.losses.add(ref.String() + " lost " + strings.Join(paths, ", "))
	if s.wanted = true; d.Finding() {
		s.unaccepted++
	}
	return d.Finding() && s.config.Mode != config.ModeReport
}

// offer returns the ID once, as soon as there is something to tell.
func (s *summary) offer() string {
	if !s.wanted || s.offered {
		return ""
	}
	s.offered = true
	return s.id
}

func (s *summary) describe() string {
	if s.broken != nil {
		return plainText(s.broken.Error())
	}
	var b strings.Builder
	b.WriteString("velero-skew: ")
	if s.config.Mode == config.ModeReport {
		b.WriteString("report only, nothing was changed. Otherwise: ")
	}
	if s.unguarded.count > 0 {
		fmt.Fprintf(&b, "Workloads run unguarded without these, which failed: %s. ", &s.unguarded)
	}
	fmt.Fprintf(&b, "%d switched, %d converted, %d skipped, %d failed.",
		s.counts[engine.Switch], s.counts[engine.Convert], s.counts[engine.Skip], s.counts[engine.Fail])
	if s.losses.count > 0 {
		fmt.Fprintf(&b, " %d with losses: %s.", s.losses.count, &s.losses)
	} else if s.unchecked.count == 0 {
		b.WriteString(" No restored object lost a value.")
	}
	if s.unchecked.count > 0 {
		fmt.Fprintf(&b, " %d could not be fully checked (the restore's log says why): %s.", s.unchecked.count, &s.unchecked)
	}
	return b.String()
}

func (s *summary) progress() velero.OperationProgress {
	p := velero.OperationProgress{Completed: true, Description: s.describe(), Started: s.started, Updated: time.Now()}
	switch {
	case s.broken != nil:
		p.Err = p.Description
	case s.strict() && s.unaccepted+s.unchecked.count > 0:
		p.Err = "onLoss is error, and a value was lost or could not be checked. " + p.Description
	}
	return p
}

// finish ends the session. Velero may ask again, and gets the same answer.
func (s *session) finish() velero.OperationProgress {
	s.tarball.close()
	s.updateEvent()
	p := s.summary.progress()
	s.log.Info(shorten(p.Description, 8<<10))
	return p
}

// lostSummary answers for an operation that another process began.
func lostSummary(operationID string) velero.OperationProgress {
	now := time.Now()
	p := velero.OperationProgress{
		Completed: true, Started: now, Updated: now,
		Description: "velero-skew: the plugin or the server was restarted, and this summary is gone. The restore's log and the annotations velero-skew/lost have every decision.",
	}
	if strings.HasSuffix(operationID, strictSuffix) {
		p.Err = p.Description + " It could have ended in an error, so it counts as one."
	}
	return p
}
