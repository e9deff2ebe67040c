package archive

import (
	"archive/tar"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/klauspost/compress/gzip"

	"github.com/velero-skew/velero-skew/internal/object"
)

// MaxNameLength is that of the longest name that Velero can unpack: a file's name has at
// most 255 bytes, and ends in .json.
const MaxNameLength = 250

// Writer writes a backup in format 1.1. The same calls give the same bytes.
type Writer struct {
	gzip *gzip.Writer
	tar  *tar.Writer
}

// NewWriter starts a backup.
func NewWriter(w io.Writer) (*Writer, error) {
	packed := gzip.NewWriter(w)
	out := &Writer{gzip: packed, tar: tar.NewWriter(packed)}
	return out, out.AddFile("metadata/version", []byte("1.1.0\n"))
}

// Add writes an object in its preferred version, in both places where Velero has it.
func (w *Writer) Add(ref object.Ref, version string, data []byte) error {
	// Velero takes an object's name from its content.
	if len(ref.Name) > MaxNameLength {
		ref.Name = fmt.Sprintf("%.200s-%.16x", ref.Name, sha256.Sum256([]byte(ref.Name)))
	}
	for _, versionFolder := range []string{"", version + preferredSuffix} {
		entry := entryName(ref, versionFolder)
		if loc, ok := locate(entry); !ok || loc.root != "" || loc.ref() != ref {
			return fmt.Errorf("%q cannot be filed in a backup: its name or version is not a file name", ref)
		}
		if err := w.AddFile(entry, data); err != nil {
			return err
		}
	}
	return nil
}

// AddFile writes a file that is no object. Velero ignores those outside resources/.
func (w *Writer) AddFile(name string, data []byte) error {
	// Velero makes each folder with the mode of the file in it.
	err := w.tar.WriteHeader(&tar.Header{Name: name, Size: int64(len(data)), Mode: 0o755, ModTime: time.Unix(0, 0)})
	if err == nil {
		_, err = w.tar.Write(data)
	}
	if err != nil {
		return fmt.Errorf("writing %q: %w", name, err)
	}
	return nil
}

// Close ends the backup. It does not close the writer below.
func (w *Writer) Close() error { return errors.Join(w.tar.Close(), w.gzip.Close()) }
