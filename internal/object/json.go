package object

import (
	"bytes"
	"encoding/json"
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

	json    jx.Decoder
	strings *[4096]any
}

// Decode is like the function Decode. The result does not refer to data.
func (d *Decoder) Decode(data []byte) (Map, error) {
	if d.strings == nil {
		d.strings = new([4096]any)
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
		key, _ := d.intern(raw).(string)
		if metadata && d.SkipManagedFields && key == "managedFields" {
			return d.json.Skip()
		}
		obj[key], err = d.value(depth+1, depth == 1 && key == "metadata")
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
		return d.intern(raw), err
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

// intern returns the string already boxed, which saves two allocations on a hit.
func (d *Decoder) intern(raw []byte) any {
	if len(raw) == 0 || len(raw) > 48 || d.strings == nil {
		return string(raw)
	}
	// The length and a few bytes tell keys apart well enough: a clash costs only time.
	n := len(raw)
	hash := uint32(n) ^ uint32(raw[0])<<6 ^ uint32(raw[n/3])<<12 ^ uint32(raw[n*2/3])<<18 ^ uint32(raw[n-1])<<24
	slot := &d.strings[hash*0x9e3779b1>>20]
	if s, ok := (*slot).(string); !ok || s != string(raw) {
		*slot = string(raw)
	}
	return *slot
}

// Valid reports, much faster than Decode, whether data is JSON.
func Valid(data []byte) bool { return jx.Valid(data) }

// Encode writes compact JSON with sorted keys, and leaves <, > and & as they are.
func Encode(value any) ([]byte, error) {
	var buf bytes.Buffer
	enc := json.NewEncoder(&buf)
	enc.SetEscapeHTML(false)
	if err := enc.Encode(value); err != nil {
		return nil, err
	}
	return bytes.TrimSuffix(buf.Bytes(), []byte("\n")), nil
}
