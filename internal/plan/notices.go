package plan

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/velero-skew/velero-skew/internal/archive"
	"github.com/velero-skew/velero-skew/internal/cluster"
	"github.com/velero-skew/velero-skew/internal/config"
	"github.com/velero-skew/velero-skew/internal/engine"
)

func (r *runner) notice(code string, finding bool, format string, args ...any) {
	r.plan.Notices = append(r.plan.Notices, Notice{Code: code, Message: fmt.Sprintf(format, args...), Finding: finding})
}

// noticeConfig also turns the mode report into off, which is what it does to a restore.
func (r *runner) noticeConfig() {
	for _, warning := range r.Config.Warnings {
		r.notice("config", false, "%s", warning)
	}
	if mode := r.Config.Mode; mode == config.ModeOff || mode == config.ModeReport {
		r.notice("mode", false, "The plugin's mode is %s, so it changes nothing: this is what Velero does alone.", mode)
		r.Config.Mode = config.ModeOff
	}
}

func (r *runner) noticeStrays(backup *archive.Backup) {
	if backup.StrayCount > 0 {
		r.notice("stray-entries", true, "Velero finds no object in %d of the entries, and does not restore them, such as %q.", backup.StrayCount, backup.Strays[0])
	}
}

func (r *runner) noticeAddons() {
	missing := map[string]int{}
	for _, crd := range r.installed {
		if addon := r.Catalog.Addon(crd.Spec.Group); addon != "" {
			missing[addon]++
		}
	}
	for _, served := range r.Target.Resources() {
		delete(missing, r.Catalog.Addon(served.Group))
	}
	for _, addon := range slices.Sorted(maps.Keys(missing)) {
		r.notice("addon-missing", false, "The target lacks %s, so this would install %d of its CRDs as old as the source's. Install %[1]s first: its objects are then converted for the release that reads them.", addon, missing[addon])
	}
}

// noticeHangs predicts Velero's wait for a cache that can never be filled.
func (r *runner) noticeHangs(ctx context.Context) {
	if r.engine.Job != engine.Restore {
		return
	}
	for _, gvr := range slices.SortedFunc(maps.Keys(r.versions), func(a, b schema.GroupVersionResource) int { return cmp.Compare(a.String(), b.String()) }) {
		offer, _ := r.Target.Resource(gvr.GroupResource())
		if !offer.Serves(gvr.Version) {
			continue
		}
		cause := r.Target.Usable(gvr)
		if cause == nil {
			continue
		}
		// An empty list needs no webhook.
		when := " if the target has any of them"
		if r.live != nil {
			if names, err := r.live.names(ctx, gvr.GroupResource()); err == nil && len(names) == 0 {
				continue
			} else if err == nil {
				when = ""
			}
		}
		// Without its flag, Velero caches preferred versions only.
		if gvr.Version != offer.Versions[0] {
			when += ", under its flag EnableAPIGroupVersions,"
		}
		r.notice("hang", gvr.Version == offer.Versions[0], "Velero will hang%s while it lists %s in %s: %v. Start the webhook first, exclude the resource, or run the server with --disable-informer-cache.", when, gvr.GroupResource(), gvr.Version, cause)
	}
}

func (r *runner) finish() *Plan {
	unchecked, example := 0, ""
	for i := range r.plan.Items {
		if item := &r.plan.Items[i]; item.Unchecked != "" {
			unchecked, example = unchecked+1, cmp.Or(example, item.Resource+": "+item.Unchecked)
		}
	}
	if unchecked > 0 {
		r.notice("unchecked", r.Config.OnLoss == config.OnLossError, "%d of the objects could not be fully checked, and may lose fields that this plan does not name (%s).", unchecked, example)
	}
	if failed, _ := cluster.FailedGroups(r.Target); len(failed) > 0 {
		r.notice("discovery", false, "The target's discovery fails for %s.", strings.Join(slices.Sorted(maps.Keys(failed)), ", "))
	}
	if r.live != nil {
		r.plan.Notices = append(r.plan.Notices, r.live.notices()...)
	}
	r.plan.tally()
	return r.plan
}
