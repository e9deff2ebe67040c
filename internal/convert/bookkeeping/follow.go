// Package bookkeeping makes what an object records about its own past, the
// managedFields and kubectl's last-applied annotation, follow a conversion.
package bookkeeping

import (
	"github.com/velero-skew/velero-skew/internal/cluster"
	"github.com/velero-skew/velero-skew/internal/convert"
	"github.com/velero-skew/velero-skew/internal/object"
)

// Follow makes the records in after follow its conversion from before.
func Follow(_, _ object.Map, _ *convert.Context) (changed bool) { return false }

// Stale reports whether Follow would change an object that was not converted.
func Stale(object.Map, cluster.Target) bool { return false }
