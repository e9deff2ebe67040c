package plan

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/rest"

	"github.com/velero-skew/velero-skew/internal/cluster"
	"github.com/velero-skew/velero-skew/internal/engine"
	"github.com/velero-skew/velero-skew/internal/object"
)

// Upgrade is a change to a running cluster: a new Kubernetes, new CRDs, or both.
type Upgrade struct {
	Cluster *rest.Config
	// Live is the cluster as it is now.
	Live cluster.Target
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
	client, err := dynamic.NewForConfig(patient(u.Cluster))
	if err != nil {
		return nil, err
	}
	if _, err := cluster.FailedGroups(u.Live); err != nil {
		return nil, err
	}
	after := newUpgraded(u, opts.Catalog)
	opts.Target, opts.Cluster, opts.ServerDryRun = cluster.WithCRDs(after, u.CRDs), nil, false
	settings := engine.Options{Job: engine.Upgrade, Source: u.Live, SourceMinor: u.Live.Minor()}
	if u.Convert {
		settings.Job = engine.Restore
	}
	r, err := newRunner(opts, settings, -1)
	if err != nil {
		return nil, err
	}
	r.noticeStoredVersions(u)
	for _, offer := range after.concerned() {
		if err := r.runLive(ctx, client, u.Live, offer); err != nil {
			return nil, err
		}
	}
	return r.finish(), nil
}

func (r *runner) runLive(ctx context.Context, client dynamic.Interface, live cluster.Target, offer cluster.Resource) error {
	resource, filter := offer.GroupResource(), r.engine.Filter
	if filter.Never(resource) {
		return nil
	}
	var runErr error
	listErr := pages(func(opts metav1.ListOptions) (string, error) {
		list, err := client.Resource(readVersion(live, offer)).List(ctx, opts)
		if err != nil {
			return "", err
		}
		var page []loaded
		for _, item := range list.Items {
			ref := object.Ref{Resource: resource, Namespace: item.GetNamespace(), Name: item.GetName()}
			if filter.Omits(ref, item.Object) == "" {
				page = append(page, loaded{ref: ref, obj: item.Object})
			}
		}
		if runErr = r.run(ctx, batchOf(resource, page)); runErr != nil {
			return "", nil //nolint:nilerr // It ends the pages, and is returned below.
		}
		return list.GetContinue(), nil
	})
	if listErr != nil {
		r.notice("unlisted", true, "The %s were not checked, because they cannot be listed: %v", resource, listErr)
	}
	return cmp.Or(runErr, ctx.Err())
}

// noticeStoredVersions finds the CRD updates that the API server would refuse.
func (r *runner) noticeStoredVersions(u Upgrade) {
	for _, next := range u.CRDs {
		now, err := u.Live.CRD(next.Resource().GroupResource())
		if err != nil {
			r.notice("unlisted", true, "The stored versions of %s were not checked: %v", next.Name, err)
		}
		if now == nil {
			continue
		}
		dropped := func(version string) bool {
			return !slices.ContainsFunc(next.Spec.Versions, func(v apiextensionsv1.CustomResourceDefinitionVersion) bool { return v.Name == version })
		}
		blocking := slices.DeleteFunc(slices.Clone(now.Status.StoredVersions), func(v string) bool { return !dropped(v) })
		if len(blocking) == 0 {
			continue
		}
		cure := fmt.Sprintf("Run `skew migrate-storage %s` first.", next.Name)
		if dropped(now.StorageVersion()) {
			cure = fmt.Sprintf("%s is still its storage version, so first install a release that serves it and stores a newer one, then run `skew migrate-storage %s`.", now.StorageVersion(), next.Name)
		}
		r.notice("stored-versions", true, "The API server will refuse the new CRD %s: status.storedVersions has %s, which the new CRD lacks. %s", next.Name, strings.Join(blocking, ", "), cure)
	}
}
