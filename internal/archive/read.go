package archive

import (
	"archive/tar"
	"errors"
	"fmt"
	"io"
)

const blockSize = 512

// ErrNoBackup is the error for a tarball or folder that contains something else.
var ErrNoBackup = errors.New("it is not a Velero backup: it has no resources/ folder with objects in it")

// Read reads a tarball, packed or not, to its end. Its errors complete the sentence
// "cannot read this backup:". The caller closes the result.
func Read(r io.Reader, opts Options) (*Backup, error) {
	stream, err := Unpack(r)
	if err != nil {
		return nil, err
	}
	return stream.Backup(opts)
}

// Backup is like the function Read.
func (s *Stream) Backup(opts Options) (*Backup, error) {
	if !s.IsTar() {
		return nil, errors.New("it is not a tarball; get the backup with `velero backup download NAME`")
	}
	x := newIndexer(opts)
	ahead, stop := readAhead(s)
	defer stop()
	return x.finish(explain(readTar(ahead, x)))
}

func readTar(r *aheadReader, x *indexer) error {
	entries := &entries{r: r}
	for {
		h, content, err := entries.next()
		if errors.Is(err, io.EOF) {
			break
		}
		switch {
		case err != nil:
		case h.kind == tar.TypeReg || h.kind == tar.TypeGNUSparse:
			err = x.add(h.name, h.size, content)
		case h.kind == tar.TypeDir:
			err = x.add("", 0, nil)
		default:
			err = x.addLink(h.name, h.size)
		}
		if errors.Is(err, io.EOF) {
			err = io.ErrUnexpectedEOF
		}
		if err != nil {
			return err
		}
	}
	// The checksum is at the very end, after a few blocks of padding.
	const padding = 16 << 20
	if _, err := io.CopyN(io.Discard, r, padding); !errors.Is(err, io.EOF) {
		if err == nil {
			err = errors.New("it goes on after the end of the tarball; download it again")
		}
		return err
	}
	return nil
}

// addLink refuses a link in place of an object: following it could lead anywhere,
// and ignoring it would lose the object.
func (x *indexer) addLink(entry string, size int64) error {
	if loc, isObject := locate(entry); isObject && loc.rank != rankPreferred && !isDesktopFile(entry) {
		return fmt.Errorf("the entry %q is a link, not a file; pack the backup again with `tar --dereference --hard-dereference`", entry)
	}
	return x.add("", size, nil)
}
