package cluster

import (
	"fmt"

	"k8s.io/apimachinery/pkg/runtime/schema"
)

// NewFake returns a target that serves the given resources and has no schemas.
// WithCRDs adds kinds that have one.
func NewFake(minor int, resources ...Resource) Target {
	return fake{newListing(minor, resources, nil)}
}

type fake struct{ *listing }

func (fake) Schema(gvk schema.GroupVersionKind) (*Schema, error) {
	return nil, fmt.Errorf("%w for %s: the target has only discovery", ErrNoSchema, kindName(gvk))
}

func (fake) CRD(schema.GroupResource) (*CRD, error) { return nil, nil }

func (fake) Usable(schema.GroupVersionResource) error { return nil }

// kindName is the "apps/v1 Deployment" of messages and of stored schemas.
func kindName(gvk schema.GroupVersionKind) string {
	return gvk.GroupVersion().String() + " " + gvk.Kind
}
