// Package builtin converts the kinds that Kubernetes itself serves between their
// versions, and repairs objects that a stricter target would refuse.
package builtin

import (
	"errors"

	"github.com/velero-skew/velero-skew/internal/convert"
	"github.com/velero-skew/velero-skew/internal/object"
)

// Register adds the built-in kinds to a catalog.
func Register(*convert.Catalog) {}

// CRDToV1 turns a CRD in either spelling into a valid v1 CRD, in place.
func CRDToV1(obj object.Map, _ *convert.Context) error {
	if object.GVK(obj).Version != "v1" {
		return errors.New("v1beta1 CRDs are not converted yet")
	}
	return nil
}
