package archive

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
)

// spoolMemory is how much is kept before a file is needed. A usual backup fits, and
// so is read even where the temporary folder is full or read-only.
const spoolMemory = 8 << 20

// spoolBuffer is how much is written to the file at once, once there is one.
const spoolBuffer = 256 << 10

// Spool is an append-only store of bytes: a temporary file that has no name, followed
// by a buffer. The zero value is empty.
type Spool struct {
	// Memory replaces spoolMemory, if set.
	Memory int

	file    *os.File
	flushed int64
	buf     []byte
	// named is set where an open file cannot be unlinked, as on Windows.
	named bool
}

// Append adds data, and returns where it starts.
func (s *Spool) Append(data []byte) (offset int64, err error) {
	room := cmp.Or(s.Memory, spoolMemory)
	if s.file != nil {
		room = spoolBuffer
	}
	if len(s.buf)+len(data) > room {
		if err := s.flush(); err != nil {
			return 0, fmt.Errorf("cannot write to the temporary folder %s; make room there, or set TMPDIR: %w", os.TempDir(), err)
		}
	}
	if s.buf == nil {
		s.buf = make([]byte, 0, room) // Only the part that is used becomes resident.
	}
	offset = s.flushed + int64(len(s.buf))
	s.buf = append(s.buf, data...)
	return offset, nil
}

func (s *Spool) flush() error {
	if s.file == nil {
		file, err := os.CreateTemp("", "velero-skew-*.spool")
		if err != nil {
			return err
		}
		s.file, s.named = file, os.Remove(file.Name()) != nil
	}
	n, err := s.file.Write(s.buf)
	s.flushed, s.buf = s.flushed+int64(n), s.buf[:0]
	if cap(s.buf) > 2*spoolBuffer {
		s.buf = make([]byte, 0, spoolBuffer)
	}
	return err
}

// ReadAt reads what one call of Append wrote.
func (s *Spool) ReadAt(p []byte, offset int64) error {
	if offset >= s.flushed {
		copy(p, s.buf[offset-s.flushed:])
		return nil
	}
	_, err := s.file.ReadAt(p, offset)
	return err
}

// WriteTo writes all that was appended.
func (s *Spool) WriteTo(w io.Writer) (int64, error) {
	return io.Copy(w, io.MultiReader(io.NewSectionReader(s.file, 0, s.flushed), bytes.NewReader(s.buf)))
}

// Close frees the file.
func (s *Spool) Close() error {
	if s.file == nil {
		return nil
	}
	err := s.file.Close()
	if s.named {
		err = errors.Join(err, os.Remove(s.file.Name()))
	}
	return err
}
