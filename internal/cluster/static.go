package cluster

import (
	"fmt"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/velero-skew/velero-skew/internal/object"
	"github.com/velero-skew/velero-skew/internal/validation"
)

// NewStatic returns a target that serves the given resources and has no schemas.
// WithCRDs adds kinds that have one.
func NewStatic(minor int, resources ...Resource) Target {
	return static{newListing(minor, resources, nil)}
}

type static struct{ *listing }

func (static) Schema(gvk schema.GroupVersionKind) (*validation.Schema, error) {
	return nil, fmt.Errorf("%w for %s: the target has only discovery", validation.ErrNoSchema, validation.KindName(gvk))
}

func (static) CRD(schema.GroupResource) (*CRD, error) { return nil, nil }

func (static) Usable(schema.GroupVersionResource) error { return nil }

func (static) Has(object.Ref) (bool, error) { return false, ErrNoObjects }

func (static) Objects(schema.GroupResource) ([]object.Map, error) { return nil, ErrNoObjects }
