package archive

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/go-faster/jx"
)

// Limits on a backup, each well above real use: etcd holds objects of 1.5 MiB, and
// a large backup unpacks to 1.3 GB.
const (
	MaxEntrySize = 32 << 20
	MaxTotalSize = 16 << 30
	MaxObjects   = 5_000_000
)

// Options change how a backup is read.
type Options struct {
	// SkipCore leaves out the core group. It has one version, so the plugin needs
	// none of it, and Secrets then never reach the temporary file.
	SkipCore bool
}

// indexer builds a Backup from entries, which may come in any order.
type indexer struct {
	Options
	backup   *Backup
	folders  map[folderKey]*folder
	places   map[objectKey]int32
	versions map[string]uint16
	root     string
	rooted   bool
	total    int64
	body     []byte
}

type folderKey struct{ resource, namespace string }

type objectKey struct {
	folder *folder
	name   string
}

func newIndexer(opts Options) *indexer {
	return &indexer{
		Options:  opts,
		backup:   &Backup{spool: &spool{}},
		folders:  map[folderKey]*folder{},
		places:   map[objectKey]int32{},
		versions: map[string]uint16{},
	}
}

// add takes one file. It reads the content only where that is needed.
func (x *indexer) add(entry string, size int64, content io.Reader) error {
	if x.total += min(size, MaxTotalSize) + blockSize; x.total > MaxTotalSize {
		return fmt.Errorf("it unpacks to more than the limit of %d GiB; split the backup by namespace", MaxTotalSize>>30)
	}
	if litter(entry) {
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
		return fmt.Errorf("it holds more than one backup (in %q and in %q); name one of them", x.root+"/", loc.root+"/")
	}
	x.root, x.rooted = loc.root, true
	if x.SkipCore && !strings.Contains(loc.resource, ".") {
		return nil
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
		if x.backup.StrayCount++; len(x.backup.Strays) < 5 {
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
	version, err := x.version(cmp.Or(versionOf(x.body), loc.version))
	if err != nil {
		return err
	}
	if slices.ContainsFunc(obj.copies, func(c stored) bool { return c.version == version && c.rank < loc.rank }) {
		return nil
	}
	offset, err := x.backup.spool.append(x.body)
	if err != nil {
		return err
	}
	obj.copies = slices.DeleteFunc(obj.copies, func(c stored) bool {
		return c.version == version || loc.rank == rankTop && c.rank != rankOther
	})
	obj.copies = append(obj.copies, stored{offset: offset, size: int32(size), version: version, rank: loc.rank})
	return nil
}

// object returns the entry for a location, valid until the next call.
func (x *indexer) object(loc location) (*Object, error) {
	// Velero writes an object's copies one after another.
	if n := len(x.backup.objects); n > 0 {
		if last := &x.backup.objects[n-1]; last.name == loc.name && last.folder.namespace == loc.namespace && last.folder.label == loc.resource {
			return last, nil
		}
	}
	f := x.folders[folderKey{loc.resource, loc.namespace}]
	if f == nil {
		loc.resource, loc.namespace = strings.Clone(loc.resource), strings.Clone(loc.namespace)
		f = &folder{backup: x.backup, label: loc.resource, resource: loc.ref().Resource, namespace: loc.namespace}
		x.folders[folderKey{loc.resource, loc.namespace}] = f
	}
	place, found := x.places[objectKey{f, loc.name}]
	if !found {
		if len(x.backup.objects) == MaxObjects {
			return nil, fmt.Errorf("it holds more than the limit of %d objects; split the backup by namespace", MaxObjects)
		}
		name := strings.Clone(loc.name)
		place = int32(len(x.backup.objects))
		x.places[objectKey{f, name}] = place
		x.backup.objects = append(x.backup.objects, Object{folder: f, name: name})
	}
	return &x.backup.objects[place], nil
}

func (x *indexer) version(name string) (uint16, error) {
	index, found := x.versions[name]
	if !found {
		if len(x.versions) == math.MaxUint16 {
			return 0, errors.New("it names more API versions than any cluster serves; check that it is a Velero backup")
		}
		name, index = strings.Clone(name), uint16(len(x.versions))
		x.versions[name], x.backup.versions = index, append(x.backup.versions, name)
	}
	return index, nil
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
	// Many objects share a folder, so its names are compared once.
	for i, f := range slices.SortedFunc(maps.Values(x.folders), compareFolders) {
		f.order = i
	}
	slices.SortFunc(b.objects, func(p, q Object) int {
		if p.folder != q.folder {
			return p.folder.order - q.folder.order
		}
		return strings.Compare(p.name, q.name)
	})
	for _, obj := range b.objects {
		slices.SortFunc(obj.copies, func(p, q stored) int {
			return cmp.Or(cmp.Compare(p.rank, q.rank), cmp.Compare(b.versions[q.version], b.versions[p.version]))
		})
	}
	return b, nil
}

// versionOf returns the version in an object's apiVersion, or "" if it has none.
func versionOf(body []byte) string {
	d := jx.GetDecoder()
	defer jx.PutDecoder(d)
	d.ResetBytes(bytes.TrimPrefix(body, []byte("\xef\xbb\xbf")))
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
