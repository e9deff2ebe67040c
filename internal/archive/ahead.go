package archive

import "io"

// aheadReader reads on another goroutine, so that unpacking and indexing each have
// a core. It counts the bytes that it has handed out.
type aheadReader struct {
	full, free chan chunk
	done       chan struct{}
	current    chunk
	offset     int
	count      int64
}

type chunk struct {
	data []byte
	err  error
}

func readAhead(r io.Reader) *aheadReader {
	const chunks, chunkSize = 4, 256 << 10
	a := &aheadReader{full: make(chan chunk, chunks), free: make(chan chunk, chunks), done: make(chan struct{})}
	for range chunks - 1 {
		a.free <- chunk{}
	}
	go func() {
		for {
			var c chunk
			select {
			case c = <-a.free:
			case <-a.done:
				return
			}
			if c.data == nil {
				c.data = make([]byte, chunkSize)
			}
			// Not io.ReadFull, which reports a short stream like a cut-off one.
			n := 0
			for n < chunkSize && c.err == nil {
				var read int
				read, c.err = r.Read(c.data[n:chunkSize])
				n += read
			}
			c.data = c.data[:n]
			a.full <- c
			if c.err != nil {
				return
			}
		}
	}()
	return a
}

// take returns at least one and at most n of the next bytes, valid until the next call.
func (a *aheadReader) take(n int64) ([]byte, error) {
	for a.offset == len(a.current.data) {
		if a.current.err != nil {
			return nil, a.current.err
		}
		a.free <- a.current
		a.current, a.offset = <-a.full, 0
	}
	data := a.current.data[a.offset:]
	data = data[:min(n, int64(len(data)))]
	a.offset += len(data)
	a.count += int64(len(data))
	return data, nil
}

func (a *aheadReader) Read(p []byte) (int, error) {
	data, err := a.take(int64(len(p)))
	return copy(p, data), err
}

func (a *aheadReader) skip(n int64) error {
	for n > 0 {
		data, err := a.take(n)
		if err != nil {
			return err
		}
		n -= int64(len(data))
	}
	return nil
}

func (a *aheadReader) stop() { close(a.done) }
