package archive

import (
	"bufio"
	"cmp"
	"io"
)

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
