package archive

import (
	"archive/tar"
	"bytes"
	"errors"
	"io"
)

// entries walks a tarball. A backup is a great many small files, and archive/tar
// takes longer over a header than gzip over the whole entry. So the plain header
// that Velero writes is read here, and every other kind is left to archive/tar.
type entries struct {
	r     *aheadReader
	block [blockSize]byte
	body  io.LimitedReader
	// end is where in the stream the current entry ends.
	end int64
	// other reads the current entry if its header is not plain.
	other *tar.Reader
}

type header struct {
	name string
	size int64
	kind byte
}

// next returns io.EOF only at the closing blocks. A plain tar that is cut between
// two entries lacks nothing else.
func (e *entries) next() (header, io.Reader, error) {
	if e.other != nil {
		// Only archive/tar knows how much a sparse file takes up.
		if _, err := io.Copy(io.Discard, e.other); err != nil {
			return header{}, nil, err
		}
		e.other, e.end = nil, e.r.count
	}
	err := e.r.skip((e.end+blockSize-1)/blockSize*blockSize - e.r.count)
	if err == nil {
		_, err = io.ReadFull(e.r, e.block[:])
	}
	if errors.Is(err, io.EOF) {
		err = io.ErrUnexpectedEOF
	}
	if err != nil {
		return header{}, nil, err
	}
	if h, ok := plainHeader(&e.block); ok {
		e.end, e.body = e.r.count+h.size, io.LimitedReader{R: e.r, N: h.size}
		return h, &e.body, nil
	}
	e.other = tar.NewReader(io.MultiReader(bytes.NewReader(e.block[:]), e.r))
	h, err := e.other.Next()
	if err != nil && !errors.Is(err, tar.ErrInsecurePath) {
		return header{}, nil, err
	}
	return header{h.Name, h.Size, h.Typeflag}, e.other, nil
}

// plainHeader reads a sound ustar header of a regular file.
func plainHeader(block *[blockSize]byte) (header, bool) {
	if block[156] != tar.TypeReg || string(block[257:265]) != "ustar\x0000" || block[511] != 0 || block[508] != 0 {
		return header{}, false
	}
	// The checksum counts its own field as spaces.
	sum := int64(8 * ' ')
	for _, c := range block {
		sum += int64(c)
	}
	for _, c := range block[148:156] {
		sum -= int64(c)
	}
	size, sized := octal(block[124:136])
	if stated, ok := octal(block[148:156]); !ok || !sized || stated != sum {
		return header{}, false
	}
	name := string(untilNUL(block[:100]))
	if prefix := untilNUL(block[345:500]); len(prefix) > 0 {
		name = string(prefix) + "/" + name
	}
	return header{name, size, tar.TypeReg}, true
}

func untilNUL(field []byte) []byte {
	text, _, _ := bytes.Cut(field, []byte{0})
	return text
}

func octal(field []byte) (n int64, ok bool) {
	digits := bytes.TrimRight(field, " \x00")
	for _, c := range digits {
		if c < '0' || c > '7' {
			return 0, false
		}
		n = n<<3 | int64(c-'0')
	}
	return n, len(digits) > 0
}
