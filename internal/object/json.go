package object

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"strconv"

	"github.com/go-faster/jx"
)

// MaxDepth is how deeply an object may nest. The largest real CRDs reach about 40.
const MaxDepth = 500

var errTooDeep = fmt.Errorf("it nests deeper than the limit of %d levels", MaxDepth)

// Decode reads one JSON object, and keeps integers exact. Its errors never quote
// the input, which may be a Secret.
func Decode(data []byte) (Map, error) { return new(Decoder).decode(data) }

// Decoder decodes many objects, and shares the short strings that they repeat.
// It is not safe for concurrent use.
type Decoder struct {
	// SkipManagedFields leaves out metadata.managedFields, often half of the bytes.
	SkipManagedFields bool
	// Pool, if set, lends the maps.
	Pool *Pool
	// Repeats is set once an object has had a key twice. The later value wins.
	Repeats bool

	json jx.Decoder
	// Keys have a table of their own, from which no UID or time drives them.
	keys   *[2048]string
	values *[2048]any
}

// Decode is like the function Decode. The result does not refer to data.
func (d *Decoder) Decode(data []byte) (Map, error) {
	if d.keys == nil {
		d.keys, d.values = new([2048]string), new([2048]any)
	}
	return d.decode(data)
}

func (d *Decoder) decode(data []byte) (Map, error) {
	d.json.ResetBytes(bytes.TrimPrefix(data, []byte("\xef\xbb\xbf"))) // An editor may have left a byte order mark.
	if d.json.Next() != jx.Object {
		return nil, errors.New("it is not a JSON object")
	}
	obj, err := d.object(1, false)
	switch {
	case errors.Is(err, errTooDeep):
		return nil, errTooDeep
	case errors.Is(err, io.ErrUnexpectedEOF):
		return nil, errors.New("its JSON is cut off")
	case err != nil:
		return nil, errors.New("it is not valid JSON")
	case !errors.Is(d.json.Skip(), io.EOF):
		return nil, errors.New("there is more text after its JSON")
	}
	return obj, nil
}

func (d *Decoder) object(depth int, metadata bool) (Map, error) {
	obj := d.Pool.New(0)
	err := d.json.ObjBytes(func(_ *jx.Decoder, raw []byte) (err error) {
		key := d.key(raw)
		if metadata && d.SkipManagedFields && key == "managedFields" {
			return d.json.Skip()
		}
		size := len(obj)
		obj[key], err = d.value(depth+1, depth == 1 && key == "metadata")
		d.Repeats = d.Repeats || len(obj) == size
		return err
	})
	return obj, err
}

func (d *Decoder) value(depth int, metadata bool) (any, error) {
	if depth > MaxDepth {
		return nil, errTooDeep
	}
	switch d.json.Next() {
	case jx.Object:
		return d.object(depth, metadata)
	case jx.Array:
		list := []any{}
		err := d.json.Arr(func(*jx.Decoder) error {
			item, err := d.value(depth+1, false)
			list = append(list, item)
			return err
		})
		return list, err
	case jx.String:
		raw, err := d.json.StrBytes()
		return d.text(raw), err
	case jx.Number:
		raw, err := d.json.Num()
		if err != nil {
			return nil, err
		}
		if i, err := strconv.ParseInt(string(raw), 10, 64); err == nil {
			return i, nil
		}
		return strconv.ParseFloat(string(raw), 64)
	case jx.Bool:
		return d.json.Bool()
	default:
		return nil, d.json.Null()
	}
}

func (d *Decoder) key(raw []byte) string {
	if len(raw) == 0 || d.keys == nil {
		return string(raw)
	}
	slot := &d.keys[slotOf(raw)]
	if *slot != string(raw) {
		*slot = string(raw)
	}
	return *slot
}

// text returns the string already boxed, which saves two allocations on a hit.
func (d *Decoder) text(raw []byte) any {
	if len(raw) == 0 || len(raw) > 64 || d.values == nil {
		return string(raw)
	}
	slot := &d.values[slotOf(raw)]
	if s, ok := (*slot).(string); !ok || s != string(raw) {
		*slot = string(raw)
	}
	return *slot
}

// slotOf goes by the length and a few bytes, which is good enough: a clash costs only time.
func slotOf(raw []byte) uint32 {
	n := len(raw)
	hash := uint32(n) ^ uint32(raw[0])<<6 ^ uint32(raw[n/3])<<12 ^ uint32(raw[n*2/3])<<18 ^ uint32(raw[n-1])<<24
	return hash * 0x9e3779b1 >> 21
}

// Valid reports, much faster than Decode, whether data is JSON.
func Valid(data []byte) bool { return jx.Valid(data) }
