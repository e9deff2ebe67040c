package archive

import (
	"archive/tar"
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"regexp"

	"github.com/klauspost/compress/flate"
	"github.com/klauspost/compress/gzip"

	"github.com/velero-skew/velero-skew/internal/textfile"
)

// Stream is a file's content with any gzip taken off: a tarball, or some text.
type Stream struct {
	*bufio.Reader
	head []byte
}

// Unpack takes off gzip, twice where a web server packed the file again. It refuses
// what can be neither a backup nor manifests, and says what that is.
func Unpack(r io.Reader) (_ *Stream, err error) {
	for range 2 {
		if r, err = textfile.Gunzip(bufio.NewReaderSize(r, 64<<10)); err != nil {
			return nil, explain(err)
		}
	}
	buffered := bufio.NewReaderSize(r, 64<<10)
	head, err := buffered.Peek(2 * blockSize)
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, explain(err)
	}
	s := &Stream{Reader: buffered, head: bytes.Clone(head)}
	return s, s.recognise()
}

// IsTar reports whether the stream is a tarball.
func (s *Stream) IsTar() bool {
	return len(s.head) >= 262 && string(s.head[257:262]) == "ustar"
}

var pageCode = regexp.MustCompile(`(?i)<(?:Code|title)>([\w .,:-]{1,80})<`)

func (s *Stream) recognise() error {
	text := bytes.TrimLeft(s.head, " \t\r\n\xef\xbb\xbf")
	switch {
	case s.IsTar():
		return nil
	case len(s.head) == 0:
		return errors.New("it is empty; download it again")
	case bytes.HasPrefix(s.head, []byte("PK\x03\x04")):
		return errors.New("it is a zip file; unzip it, and name the folder or the tarball in it")
	case bytes.HasPrefix(text, []byte("<")):
		code := ""
		if match := pageCode.FindSubmatch(text); match != nil {
			code = fmt.Sprintf(" (%s)", match[1])
		}
		return fmt.Errorf("it is an XML or HTML error page%s that was saved in place of the backup; check the URL and its permissions, and download it again", code)
	default:
		return nil
	}
}

// explain names the cause behind the errors of gzip and tar.
func explain(err error) error {
	var corrupt flate.CorruptInputError
	switch {
	case errors.Is(err, io.ErrUnexpectedEOF):
		return fmt.Errorf("it is cut off; download it again: %w", err)
	case errors.Is(err, gzip.ErrChecksum):
		return fmt.Errorf("its checksum is wrong, so it is damaged; download it again: %w", err)
	case errors.Is(err, gzip.ErrHeader), errors.Is(err, tar.ErrHeader), errors.As(err, &corrupt):
		return fmt.Errorf("it is damaged, and fails its checksum or cannot be unpacked; download it again: %w", err)
	default:
		return err
	}
}

// aheadReader reads on another goroutine, so that unpacking and indexing each have
// a core. It counts the bytes that it has handed out.
type aheadReader struct {
	from  *bufio.Reader
	count int64
}

func readAhead(r io.Reader) (_ *aheadReader, stop func()) {
	// A pipe has no buffer. With one at each end, the next chunk fills while this one is read.
	const chunkSize = 256 << 10
	out, in := io.Pipe()
	go func() {
		chunk := bufio.NewWriterSize(in, chunkSize)
		_, err := chunk.ReadFrom(r)
		in.CloseWithError(cmp.Or(err, chunk.Flush()))
	}()
	return &aheadReader{from: bufio.NewReaderSize(out, chunkSize)}, func() { _ = out.Close() }
}

func (a *aheadReader) Read(p []byte) (int, error) {
	n, err := a.from.Read(p)
	a.count += int64(n)
	return n, err
}

func (a *aheadReader) skip(n int64) error {
	skipped, err := a.from.Discard(int(n))
	a.count += int64(skipped)
	return err
}
