package engine

import (
	"fmt"
	"slices"

	"github.com/velero-skew/velero-skew/internal/catalog"
	"github.com/velero-skew/velero-skew/internal/cluster"
	"github.com/velero-skew/velero-skew/internal/priority"
)

// fromStorage is for a source that served a new version with no webhook, and still stored
// an old one that the target has dropped. Its new copy is then only the old one with the
// old fields pruned, so the rules must convert the copy that was stored.
func (s *subject) fromStorage(served cluster.Resource) *candidate {
	kind := s.gvk.GroupKind()
	if s.derived != nil || s.builtin() || !served.Serves(s.gvk.Version) || !s.Catalog.Converts(kind) {
		return nil
	}
	crd := s.sourceCRD()
	if crd == nil || crd.HasWebhook() || served.Serves(crd.StorageVersion()) {
		return nil
	}
	stored := crd.StorageVersion()
	route := s.Catalog.Route(kind.WithVersion(stored), s.gvk)
	if !slices.ContainsFunc(route, func(step catalog.Step) bool { return step.Apply != nil }) {
		return nil
	}
	if s.loadVersions(); !slices.Contains(s.versions, stored) {
		s.findings.Warn(fmt.Sprintf("the source stored it as %s, and this copy in %s lacks any field that only %[1]s has; a backup made with EnableAPIGroupVersions holds both", stored, s.gvk.Version))
		return nil
	}
	return &candidate{version: stored, route: route, served: served, priority: priority.Converted}
}
