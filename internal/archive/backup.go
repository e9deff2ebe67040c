// Package archive reads and writes Velero's backup format, 1.0 and 1.1. Reading is
// one pass over the stream, which leaves a small index in memory and the objects in
// a temporary file that has no name.
package archive

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"sort"
	"strings"
	"unique"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/velero-skew/velero-skew/internal/object"
)

// Backup is a backup that has been read. It is safe for concurrent use.
type Backup struct {
	// Format is the content of metadata/version, or "" where that is absent.
	Format string
	// Strays names the first few entries below resources/ that are no object, and
	// StrayCount counts all of them.
	Strays     []string
	StrayCount int

	folders map[string]*Resource
	spool   *Spool
}

// Object is one object of a backup, in every version that the backup has.
type Object struct {
	folder    *Resource
	namespace unique.Handle[string]
	name      string
	copies    []stored // the source's preferred version first
}

type stored struct {
	offset  int64
	version unique.Handle[string]
	size    int32
	rank    rank
}

// Resource is all objects of one resource.
type Resource struct {
	schema.GroupResource
	// Objects is sorted by namespace and name.
	Objects []Object
	spool   *Spool
}

// Len returns the number of objects.
func (b *Backup) Len() int {
	n := 0
	for _, f := range b.folders {
		n += len(f.Objects)
	}
	return n
}

// Resources lists the resources in the order of their names.
func (b *Backup) Resources() []Resource {
	var resources []Resource
	for _, name := range slices.Sorted(maps.Keys(b.folders)) {
		resources = append(resources, *b.folders[name])
	}
	return resources
}

// Find returns an object, or nil if the backup lacks it.
func (b *Backup) Find(ref object.Ref) *Object {
	f := b.folders[ref.Resource.String()]
	if f == nil {
		return nil
	}
	at, found := sort.Find(len(f.Objects), func(i int) int {
		return cmp.Or(strings.Compare(ref.Namespace, f.Objects[i].namespace.Value()), strings.Compare(ref.Name, f.Objects[i].name))
	})
	if !found {
		return nil
	}
	return &f.Objects[at]
}

// Close frees the temporary file.
func (b *Backup) Close() error { return b.spool.Close() }

// Ref names the object.
func (o *Object) Ref() object.Ref {
	return object.Ref{Resource: o.folder.GroupResource, Namespace: o.namespace.Value(), Name: o.name}
}

// Versions lists the versions that the backup has, the source's preferred one
// first. They are the objects' own, which do not always agree with their folders.
func (o *Object) Versions() []string {
	versions := make([]string, len(o.copies))
	for i, c := range o.copies {
		versions[i] = c.version.Value()
	}
	return versions
}

// Bytes returns the JSON of one version, or of the preferred one for "". It uses
// buf if that is large enough.
func (o *Object) Bytes(version string, buf []byte) ([]byte, error) {
	for _, c := range o.copies {
		if version == "" || c.version.Value() == version {
			buf = slices.Grow(buf[:0], int(c.size))[:c.size]
			if err := o.folder.spool.ReadAt(buf, c.offset); err != nil {
				return nil, fmt.Errorf("reading %s: %w", o.Ref(), err)
			}
			return buf, nil
		}
	}
	return nil, fmt.Errorf("the backup does not have %s in %s", o.Ref(), version)
}

// Decode returns one version, or the preferred one for "".
func (o *Object) Decode(version string) (object.Map, error) {
	data, err := o.Bytes(version, nil)
	if err != nil {
		return nil, err
	}
	obj, err := object.Decode(data)
	if err != nil {
		return nil, fmt.Errorf("the backup's copy of %s is unreadable: %w", o.Ref(), err)
	}
	return obj, nil
}

// Size returns the length of the preferred version's JSON.
func (o *Object) Size() int { return int(o.copies[0].size) }
