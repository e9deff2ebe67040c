package plan

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/velero-skew/velero-skew/internal/catalog"
	"github.com/velero-skew/velero-skew/internal/cluster"
	"github.com/velero-skew/velero-skew/internal/engine"
	"github.com/velero-skew/velero-skew/internal/finding"
	"github.com/velero-skew/velero-skew/internal/source"
)

// Upgrade is a change to a running cluster: a new Kubernetes, new CRDs, or both.
type Upgrade struct {
	// Live is the cluster as it is now.
	Live *cluster.Live
	// Release is the Kubernetes to upgrade to, or nil.
	Release cluster.Target
	CRDs    []*cluster.CRD
	// Convert asks for the objects as rules rewrite them for the upgraded cluster,
	// in place of what the upgrade alone would do to them.
	Convert bool
}

// FromCluster reads, in pages, the live objects that an upgrade concerns, and tells
// what becomes of them. It changes nothing, and ignores opts.Target and opts.Cluster.
func FromCluster(ctx context.Context, u Upgrade, opts Options) (*Plan, error) {
	if _, err := cluster.FailedGroups(u.Live); err != nil {
		return nil, err
	}
	after := cluster.NewUpgraded(u.Live, u.Release, u.CRDs, func(kind schema.GroupKind, crds cluster.Target) bool {
		superseded := opts.Catalog.Kind(kind).Superseded
		return superseded != nil && superseded(crds) != ""
	})
	opts.Target, opts.Cluster, opts.ServerDryRun = cluster.WithCRDs(after, u.CRDs), nil, false
	versions := map[schema.GroupResource]string{}
	for _, served := range after.Concerned() {
		versions[served.GroupResource()] = cluster.ListableVersion(u.Live, served)
	}
	r, err := newRunner(opts, source.Live(ctx, u.Live.Client, u.Live.Minor(), versions, u.Live.Failed))
	if err != nil {
		return nil, err
	}
	r.job = job{omits: r.restore.Omits, dropsOmitted: true, pipeline: always(engine.Upgrade())}
	if u.Convert {
		r.pipeline = always(r.finishing(engine.Rewrite()))
	}
	r.noticeStoredVersions(u)
	r.startChecks(catalog.Upgrade)
	if err := r.run(ctx, slices.DeleteFunc(r.source.Resources(), r.restore.Never)...); err != nil {
		return nil, err
	}
	return r.finish(), nil
}

// noticeStoredVersions finds the CRD updates that the API server would refuse.
func (r *runner) noticeStoredVersions(u Upgrade) {
	for _, next := range u.CRDs {
		now, err := u.Live.CRD(next.GroupResource())
		if err != nil {
			r.notice(finding.Unlisted, finding.Error, "The stored versions of %s were not checked: %v", next.Name, err)
		}
		if now == nil {
			continue
		}
		blocking := slices.DeleteFunc(slices.Clone(now.Status.StoredVersions), next.Has)
		if len(blocking) == 0 {
			continue
		}
		cure := fmt.Sprintf("Run `skew migrate-storage %s` first.", next.Name)
		if !next.Has(now.StorageVersion()) {
			cure = fmt.Sprintf("%s is still its storage version, so first install a release that serves it and stores a newer one, then run `skew migrate-storage %s`.", now.StorageVersion(), next.Name)
		}
		r.notice(finding.StoredVersions, finding.Error, "The API server will refuse the new CRD %s: status.storedVersions has %s, which the new CRD lacks. %s", next.Name, strings.Join(blocking, ", "), cure)
	}
}
