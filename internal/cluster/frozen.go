package cluster

import (
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/velero-skew/velero-skew/internal/object"
	"github.com/velero-skew/velero-skew/internal/validation"
)

// Frozen returns the target as discovery shows it now, whatever is created or
// refreshed later. CRDs and schemas are fetched when first needed, and only for
// resources that are served now.
func (l *Live) Frozen() Target {
	v := l.view.Load()
	return &frozen{listing: v.everything(0), live: l, view: v}
}

type frozen struct {
	*listing
	live *Live
	view *view
}

func (f *frozen) Minor() int { return f.live.Minor() }

func (f *frozen) CRD(gr schema.GroupResource) (*CRD, error) {
	if r, err := f.Resource(gr); !r.Served() {
		return nil, err
	}
	return f.view.crd(gr)
}

func (f *frozen) Schema(gvk schema.GroupVersionKind) (*validation.Schema, error) {
	return f.live.schema(f, f.view, gvk)
}

func (f *frozen) Usable(gvr schema.GroupVersionResource) error {
	if r, _ := f.Resource(gvr.GroupResource()); !r.Serves(gvr.Version) {
		return nil
	}
	return f.live.usable(f.view, gvr)
}

func (f *frozen) Has(ref object.Ref) (bool, error) { return f.live.Has(ref) }

func (f *frozen) Objects(gr schema.GroupResource) ([]object.Map, error) {
	return f.live.Objects(gr)
}
