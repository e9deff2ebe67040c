package source

import (
	"sync"

	"github.com/velero-skew/velero-skew/internal/object"
)

// Decoder lets one goroutine decode many objects with little garbage.
type Decoder struct {
	object.Decoder
	buf []byte
}

var decoders = sync.Pool{New: func() any { return new(Decoder) }}

// Borrow lends a decoder that skips managedFields.
func Borrow() *Decoder {
	d, _ := decoders.Get().(*Decoder)
	d.SkipManagedFields = true
	return d
}

// Return ends the loan.
func (d *Decoder) Return() {
	d.Pool = nil
	decoders.Put(d)
}
