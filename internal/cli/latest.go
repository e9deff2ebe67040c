package cli

import (
	"cmp"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/velero-skew/velero-skew/internal/finding"
	"github.com/velero-skew/velero-skew/internal/plan"
	"github.com/velero-skew/velero-skew/internal/velero"
)

// latest plans the newest completed backup of each schedule. One that cannot be read
// leaves the others to be planned, so it may return both a plan and an error.
func (p *planner) latest(maxAge time.Duration) (*plan.Plan, error) {
	if err := velero.Validate(p.options.Spec, p.options.Policy, p.options.Modifiers); err != nil {
		return nil, err
	}
	server, err := p.conn.velero(p.cmd.Context())
	if err != nil {
		return nil, err
	}
	backups, err := server.Backups(p.cmd.Context())
	if err != nil {
		return nil, err
	}
	schedules := plan.Schedules{Backups: backups, MaxAge: maxAge}
	schedules.Schedules, schedules.Unlisted = server.Schedules(p.cmd.Context())
	latest, notices := schedules.Latest(), schedules.Notices(time.Now())
	if len(latest) == 0 && !notices.Open(finding.Error) {
		return nil, fmt.Errorf("no schedule in the namespace %s has a completed backup; name a backup instead of --latest", server.Namespace)
	}
	p.notices = append(p.notices, notices...)
	var names []string
	var plans []*plan.Plan
	var errs error
	for _, record := range latest {
		var made *plan.Plan
		in, err := download(p.cmd, server, record)
		if err == nil {
			made, err = p.input(in, record.Name)
		}
		if err != nil {
			errs = errors.Join(errs, err)
			p.notices = append(p.notices, finding.Notice(finding.BackupUnread, finding.Error, "%s was not checked: %v", record.Name, err))
			continue
		}
		names, plans = append(names, record.Name), append(plans, made)
	}
	if len(plans) == 0 && errs != nil || p.cmd.Context().Err() != nil {
		return nil, errors.Join(errs, p.cmd.Context().Err())
	}
	return p.label(plan.Merge(names, plans), cmp.Or(strings.Join(names, ", "), "no backup")), errs
}
