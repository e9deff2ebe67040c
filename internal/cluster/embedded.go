package cluster

import (
	"encoding/json"
	"fmt"
	"strings"
	"sync"

	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/version"

	"github.com/velero-skew/velero-skew/internal/validation"
	"github.com/velero-skew/velero-skew/internal/validation/embedded"
)

// ParseMinor returns the 30 of "1.30", "v1.30.2" or "v1.30.2-eks-abc".
func ParseMinor(release string) (int, error) {
	v, err := version.ParseGeneric(strings.ToLower(release))
	if err != nil || v.Major() != 1 {
		return 0, fmt.Errorf("%q is not a Kubernetes version: write it like 1.34 or v1.34.3", release)
	}
	return int(v.Minor()), nil
}

// Embedded returns what a server of a Kubernetes release serves with its default
// flags. For some releases it knows the versions alone. A newer one than it knows is taken
// for the newest.
func Embedded(name string) (Target, error) {
	minor, err := ParseMinor(name)
	if err != nil {
		return nil, err
	}
	minor = min(minor, embedded.NewestMinor)
	if minor < embedded.OldestMinor {
		return nil, fmt.Errorf("there is no embedded data for Kubernetes 1.%d, only for 1.%d to 1.%d: use the live cluster or a snapshot of it", minor, embedded.OldestMinor, embedded.NewestMinor)
	}
	var resources []Resource
	for _, row := range embedded.Resources(minor) {
		var r Resource
		if err := json.Unmarshal(row, &r); err != nil {
			return nil, fmt.Errorf("the embedded resources are damaged: %w", err)
		}
		resources = append(resources, r)
	}
	return release{static{newListing(minor, resources, nil)}, sync.OnceValues(func() (*validation.Document, error) { return validation.OfRelease(minor) })}, nil
}

// release is the embedded data of one minor.
type release struct {
	static
	document func() (*validation.Document, error)
}

func (r release) Schema(gvk schema.GroupVersionKind) (*validation.Schema, error) {
	if _, err := serving(r, gvk); err != nil {
		return nil, err
	}
	doc, err := r.document()
	if err != nil {
		return nil, err
	}
	return doc.Schema(gvk, r.minor)
}
