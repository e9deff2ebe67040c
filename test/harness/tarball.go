package harness

import (
	"errors"
	"os"
	"path"

	"github.com/velero-skew/velero-skew/internal/archive"
	"github.com/velero-skew/velero-skew/internal/object"
)

func refOf(obj object.Map) object.Ref {
	return object.Ref{Resource: object.GuessResource(object.GVK(obj).GroupKind()), Namespace: object.Namespace(obj), Name: object.Name(obj)}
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
		ref := refOf(obj)
		err = errors.Join(err, AddCopy(w, ref, obj, !seen[ref]))
		seen[ref] = true
	}
	return errors.Join(err, w.Close(), file.Close())
}

// AddCopy writes an object in the source's preferred version, or in a further one.
func AddCopy(w *archive.Writer, ref object.Ref, obj object.Map, preferred bool) error {
	data, err := object.Encode(obj)
	version, scope := object.GVK(obj).Version, "namespaces"
	if ref.Namespace == "" {
		scope = "cluster"
	}
	switch {
	case err != nil:
		return err
	case preferred:
		return w.Add(ref, version, data)
	default:
		return w.AddFile(path.Join("resources", ref.Resource.String(), version, scope, ref.Key()+".json"), data)
	}
}
