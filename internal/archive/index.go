package archive

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"unique"

	"github.com/go-faster/jx"
)

// Limits on a backup, each well above real use: etcd stores objects of 1.5 MiB, and
// a large backup unpacks to 1.3 GB.
const (
	MaxEntrySize = 32 << 20
	MaxTotalSize = 16 << 30
	MaxObjects   = 5_000_000
)

// Options change how a backup is read.
type Options struct {
	// HideSecrets keeps the content of Secrets out of the temporary file. They can be
	// found, and not decoded.
	HideSecrets bool
	// Memory is how many bytes of objects are kept without a temporary file, or 0 for 8 MiB.
	Memory int
}

// indexer builds a Backup from entries, which may come in any order.
type indexer struct {
	Options
	backup *Backup
	root   string
	rooted bool
	total  int64
	count  int
	body   []byte
}

func newIndexer(opts Options) *indexer {
	backup := &Backup{folders: map[string]*Resource{}, spool: &Spool{Memory: opts.Memory}}
	return &indexer{Options: opts, backup: backup}
}

// add takes one file. It reads the content only where that is needed.
func (x *indexer) add(entry string, size int64, content io.Reader) error {
	x.total += min(size, MaxTotalSize) + blockSize
	if x.total > MaxTotalSize {
		return fmt.Errorf("it unpacks to more than the limit of %d GiB; split the backup by namespace", MaxTotalSize>>30)
	}
	if isDesktopFile(entry) {
		return nil
	}
	loc, isObject := locate(entry)
	if !isObject {
		return x.addOther(entry, content)
	}
	if size > MaxEntrySize {
		return fmt.Errorf("the entry %q has %d MiB, more than the limit of %d MiB; no API server stores such an object, so remove it from the backup", entry, size>>20, MaxEntrySize>>20)
	}
	if x.rooted && loc.root != x.root {
		return fmt.Errorf("it has more than one backup (in %q and in %q); name one of them", x.root+"/", loc.root+"/")
	}
	x.root, x.rooted = loc.root, true
	if x.HideSecrets && loc.resource == "secrets" {
		size = 0
	}
	return x.addCopy(loc, size, content)
}

func (x *indexer) addOther(entry string, content io.Reader) error {
	if isFormatFile(entry) {
		text, err := io.ReadAll(io.LimitReader(content, 32))
		x.backup.Format = strings.TrimSpace(string(text))
		return err
	}
	if strings.HasSuffix("/"+entry, "/"+MarkerFile) {
		return checkMarker(content)
	}
	if strings.Contains("/"+entry, "/resources/") && strings.HasSuffix(entry, ".json") && !strings.HasSuffix(entry, "/velero-backup.json") {
		x.backup.StrayCount++
		if len(x.backup.Strays) < 5 {
			x.backup.Strays = append(x.backup.Strays, entry)
		}
	}
	return nil
}

func (x *indexer) addCopy(loc location, size int64, content io.Reader) error {
	obj, err := x.object(loc)
	if err != nil {
		return err
	}
	// Velero writes the preferred version twice, and restores the copy on top.
	if loc.rank == rankPreferred && slices.ContainsFunc(obj.copies, func(c stored) bool { return c.rank == rankTop }) {
		return nil
	}
	x.body = slices.Grow(x.body[:0], int(size))[:size]
	if _, err := io.ReadFull(content, x.body); err != nil {
		return err
	}
	version := unique.Make(cmp.Or(versionOf(x.body), loc.version))
	offset, err := x.backup.spool.Append(x.body)
	obj.addCopy(stored{offset: offset, size: int32(size), version: version, rank: loc.rank})
	return err
}

// object returns the entry for a location, valid until the next call. Velero writes
// an object's copies one after another. Where they lie apart, each gets an entry of
// its own, and sorting joins them.
func (x *indexer) object(loc location) (*Object, error) {
	f := x.backup.folders[loc.resource]
	if f == nil {
		loc.resource = strings.Clone(loc.resource)
		f = &Resource{GroupResource: loc.ref().Resource, spool: x.backup.spool}
		x.backup.folders[loc.resource] = f
	}
	if n := len(f.Objects); n > 0 && f.Objects[n-1].name == loc.name && f.Objects[n-1].namespace.Value() == loc.namespace {
		return &f.Objects[n-1], nil
	}
	x.count++
	if x.count > MaxObjects {
		return nil, fmt.Errorf("it has more than the limit of %d objects; split the backup by namespace", MaxObjects)
	}
	f.Objects = append(f.Objects, Object{folder: f, namespace: unique.Make(loc.namespace), name: strings.Clone(loc.name)})
	return &f.Objects[len(f.Objects)-1], nil
}

// finish returns the backup, or frees it if reading ended in an error.
func (x *indexer) finish(err error) (*Backup, error) {
	b := x.backup
	switch major, _, _ := strings.Cut(b.Format, "."); {
	case err != nil:
	case !x.rooted && b.Format == "":
		err = ErrNoBackup
	case major != "" && major != "1":
		err = fmt.Errorf("its format is %q, and this release reads 1.0 and 1.1; upgrade velero-skew", b.Format)
	}
	if err != nil {
		return nil, errors.Join(err, b.Close())
	}
	for _, f := range b.folders {
		f.sort()
	}
	return b, nil
}

// versionOf returns the version in an object's apiVersion, or "" if it has none.
func versionOf(body []byte) string {
	d := jx.DecodeBytes(bytes.TrimPrefix(body, []byte("\xef\xbb\xbf")))
	keys, err := d.ObjIter()
	for err == nil && keys.Next() {
		if string(keys.Key()) == "apiVersion" {
			apiVersion, _ := d.StrBytes()
			return string(apiVersion[bytes.LastIndexByte(apiVersion, '/')+1:])
		}
		err = d.Skip()
	}
	return ""
}

// sort puts the objects and each object's copies in order.
func (f *Resource) sort() {
	slices.SortFunc(f.Objects, func(a, b Object) int {
		if a.namespace != b.namespace {
			return strings.Compare(a.namespace.Value(), b.namespace.Value())
		}
		if a.name != b.name {
			return strings.Compare(a.name, b.name)
		}
		return cmp.Compare(a.copies[0].offset, b.copies[0].offset)
	})
	joined := f.Objects[:0]
	for _, obj := range f.Objects {
		if n := len(joined); n > 0 && joined[n-1].namespace == obj.namespace && joined[n-1].name == obj.name {
			for _, c := range obj.copies {
				joined[n-1].addCopy(c)
			}
			continue
		}
		joined = append(joined, obj)
	}
	f.Objects = slices.Clip(joined)
	for _, obj := range f.Objects {
		slices.SortFunc(obj.copies, func(a, b stored) int {
			return cmp.Or(cmp.Compare(a.rank, b.rank), strings.Compare(b.version.Value(), a.version.Value()))
		})
	}
}

// addCopy adds a copy. Of two that stand for one version the better rank stays, and at
// equal rank the later, as when a tarball is unpacked.
func (o *Object) addCopy(c stored) {
	rival := func(other stored) bool {
		return other.version == c.version || other.rank != rankOther && c.rank != rankOther
	}
	if !slices.ContainsFunc(o.copies, func(other stored) bool { return rival(other) && other.rank < c.rank }) {
		o.copies = append(slices.DeleteFunc(o.copies, rival), c)
	}
}
