package harness

import (
	"errors"
	"os"
	"strings"

	"k8s.io/apimachinery/pkg/api/meta"

	"github.com/velero-skew/velero-skew/internal/archive"
	"github.com/velero-skew/velero-skew/internal/object"
)

// refOf guesses the plural as Kubernetes' own tools do.
func refOf(obj object.Map) object.Ref {
	plural, _ := meta.UnsafeGuessKindToResource(object.GVK(obj))
	plural.Resource = strings.Replace(plural.Resource, "gatewaies", "gateways", 1)
	return object.Ref{Resource: plural.GroupResource(), Namespace: object.Namespace(obj), Name: object.Name(obj)}
}

// WriteTarball writes a backup in which the first copy of each object is the one
// that the source preferred.
func WriteTarball(path string, objects []object.Map) error {
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	w, err := archive.NewWriter(file)
	seen := map[object.Ref]bool{}
	for _, obj := range objects {
		ref, add := refOf(obj), w.Add
		if seen[ref] {
			add = w.AddVersion
		}
		seen[ref] = true
		data, encodeErr := object.Encode(obj)
		err = errors.Join(err, encodeErr, add(ref, object.GVK(obj).Version, data))
	}
	return errors.Join(err, w.Close(), file.Close())
}
