package archive

import (
	"archive/tar"
	"bytes"
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// walk lists the entries, and reads the content of every second one.
func walk(next func() (header, io.Reader, error)) ([]string, error) {
	var lines []string
	for {
		h, content, err := next()
		if errors.Is(err, io.EOF) {
			return lines, nil
		}
		if err == nil && h.size > 1<<20 {
			err = errors.New("too large to try")
		}
		var body []byte
		if err == nil && len(lines)%2 == 0 {
			body, err = io.ReadAll(content)
		}
		if err != nil {
			return nil, err
		}
		lines = append(lines, fmt.Sprintf("%+v %q", h, body))
	}
}

func FuzzEntriesAgreeWithArchiveTar(f *testing.F) {
	for _, format := range []tar.Format{tar.FormatUnknown, tar.FormatPAX, tar.FormatGNU} {
		var buf bytes.Buffer
		w := tar.NewWriter(&buf)
		_ = w.WriteHeader(&tar.Header{Name: "dir/", Typeflag: tar.TypeDir, Format: format})
		for i, name := range []string{"a", strings.Repeat("b/", 60) + "c", strings.Repeat("d", 200), "é", "e"} {
			_ = w.WriteHeader(&tar.Header{Name: name, Size: int64(i * 256), Format: format})
			_, _ = w.Write(bytes.Repeat([]byte{'0' + byte(i)}, i*256))
		}
		_ = w.Close()
		f.Add(buf.Bytes())
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		// Closing blocks, since archive/tar does not miss them.
		data = append(data[:len(data):len(data)], make([]byte, 3*blockSize)...)
		r := tar.NewReader(bytes.NewReader(data))
		want, err := walk(func() (header, io.Reader, error) {
			h, err := r.Next()
			if err != nil {
				return header{}, nil, err
			}
			return header{h.Name, h.Size, h.Typeflag}, r, nil
		})
		if err != nil {
			return
		}
		ahead, stop := readAhead(bytes.NewReader(data))
		defer stop()
		got, err := walk((&entries{r: ahead}).next)
		if errors.Is(err, io.ErrUnexpectedEOF) && !bytes.HasSuffix(data, make([]byte, 5*blockSize)) {
			return // An entry has swallowed the closing blocks.
		}
		if diff := cmp.Diff(want, got); diff != "" {
			t.Errorf("%v\n%s", err, diff)
		}
	})
}
