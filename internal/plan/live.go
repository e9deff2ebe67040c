package plan

import (
	"maps"
	"slices"
	"strings"
	"sync"
	"time"

	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/rest"

	"github.com/velero-skew/velero-skew/internal/cluster"
	"github.com/velero-skew/velero-skew/internal/engine"
	"github.com/velero-skew/velero-skew/internal/finding"
	"github.com/velero-skew/velero-skew/internal/object"
	"github.com/velero-skew/velero-skew/internal/source"
	"github.com/velero-skew/velero-skew/internal/velero"
)

// liveTarget is the cluster behind a target, which knows what objects it has.
type liveTarget struct {
	target  cluster.Target
	restore *velero.Restore
	dynamic dynamic.Interface
	// backup is the name of the one that Velero restores, and "" for manifests.
	backup      string
	sourceMinor int

	mu       sync.Mutex
	unlisted map[schema.GroupResource]error
	unasked  map[schema.GroupResource]error
}

func forListing(config *rest.Config) *rest.Config {
	config = rest.CopyConfig(config)
	config.QPS, config.WarningHandler = -1, rest.NoWarnings{}
	if config.Timeout == 0 {
		config.Timeout = time.Minute
	}
	return config
}

func newLiveTarget(config *rest.Config, target cluster.Target, restore *velero.Restore) (*liveTarget, error) {
	l := &liveTarget{target: target, restore: restore, unlisted: map[schema.GroupResource]error{}, unasked: map[schema.GroupResource]error{}}
	var err error
	config = forListing(config)
	config.WarningHandler, config.WarningHandlerWithContext = nil, warningsHandler{}
	l.dynamic, err = dynamic.NewForConfig(config)
	return l, err
}

// findExisting reports whether the target has the object, and adds what follows from that.
func (l *liveTarget) findExisting(r *engine.Result) bool {
	ref := l.restore.Mapped(r.ToRef)
	exists, err := l.target.Has(ref)
	if err != nil {
		l.note(l.unlisted, ref.Resource, err)
	}
	if !exists {
		return false
	}
	served, _ := l.target.Resource(ref.Resource)
	if l.restore.Updates() && ref.Resource != velero.Namespaces() && l.restore.CanUpdate(served, object.GVK(r.Object).Version) {
		r.Findings.Add(finding.Reason(finding.Exists, "the target has it, and Velero will update it"))
	} else {
		// Nothing is created, so nothing is lost or rejected.
		rejected := r.Findings.With(finding.Rejected)
		r.Findings = append(r.Findings.With(""), finding.Kept("the target has it, and Velero will leave it"))
		if crd, _ := l.target.CRD(ref.Resource); crd != nil && rejected != nil {
			r.Findings.Add(finding.Finding{Code: finding.CannotRecreate, Severity: finding.Warning,
				Message: "it breaks its CRD's rules, so the backup could not bring it back if it were gone: " + rejected.Text(), Fix: "Mend the object in the cluster, and back it up again"})
		}
	}
	return true
}

func (l *liveTarget) note(causes map[schema.GroupResource]error, resource schema.GroupResource, cause error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	causes[resource] = cause
}

func (l *liveTarget) notices() finding.List {
	var notices finding.List
	add := func(code finding.Code, format string, causes map[schema.GroupResource]error) {
		resources := slices.SortedFunc(maps.Keys(causes), source.CompareResources)
		var names []string
		for _, resource := range resources {
			names = append(names, resource.String())
		}
		if len(names) > 0 {
			notices = append(notices, finding.Notice(code, finding.Warning, format, strings.Join(names, ", "), causes[resources[0]]))
		}
	}
	add(finding.ExistingUnknown, "Cannot tell which %s the target has already, so the plan assumes none: %v", l.unlisted)
	add(finding.DryRunSkipped, "The server could not be asked about %s: %v", l.unasked)
	return notices
}
