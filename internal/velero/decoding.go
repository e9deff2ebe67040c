package velero

import (
	"cmp"
	"debug/buildinfo"
	"fmt"
	"path"
	"slices"

	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/version"

	"github.com/velero-skew/velero-skew/internal/object"
	"github.com/velero-skew/velero-skew/internal/validation"
	"github.com/velero-skew/velero-skew/internal/validation/embedded"
)

// newestTypes is the Kubernetes release whose types the newest known Velero is built with.
const newestTypes = 33

// Decodes reports whether one of Velero's own actions takes the objects of a resource
// through its Go types, and so drops the fields that are newer than those.
func Decodes(r schema.GroupResource) bool {
	return slices.Contains([]string{
		pods, claims, "services", "serviceaccounts", "jobs.batch", "statefulsets.apps", object.CRDs().String(),
		"rolebindings.rbac.authorization.k8s.io", "clusterrolebindings.rbac.authorization.k8s.io",
	}, r.String())
}

// Types returns the schemas of the server's Go types, or else of the nearest release before them.
func (s Server) Types() (*validation.Document, error) {
	for minor := cmp.Or(s.TypesMinor, newestTypes); ; minor-- {
		if doc, err := validation.OfRelease(minor); err == nil || minor <= embedded.OldestMinor {
			return doc, err
		}
	}
}

// TypesMinorOf reads from a running Velero's program which Kubernetes release its types
// are of. It returns 0 for any other process.
func TypesMinorOf(pid int) int {
	info, err := buildinfo.ReadFile(fmt.Sprintf("/proc/%d/exe", pid))
	if err != nil || path.Base(info.Path) != "velero" {
		return 0
	}
	for _, module := range info.Deps {
		if v, err := version.ParseGeneric(cmp.Or(module.Replace, module).Version); err == nil && module.Path == "k8s.io/api" {
			return int(v.Minor())
		}
	}
	return 0
}
