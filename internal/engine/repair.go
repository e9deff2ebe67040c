package engine

import "github.com/velero-skew/velero-skew/internal/safety"

func repair(_ *subject, c *candidate) {
	if repaired := safety.Repair(c.obj, c.Context); repaired != nil {
		c.obj, c.mutable, c.changed = repaired, true, true
	}
}

func check(_ *subject, c *candidate) { safety.Check(c.asSent(), c.Context) }
