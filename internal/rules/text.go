package rules

import (
	"errors"
	"reflect"

	"github.com/velero-skew/velero-skew/internal/catalog"
	"github.com/velero-skew/velero-skew/internal/object"
	"github.com/velero-skew/velero-skew/internal/object/pattern"
	"github.com/velero-skew/velero-skew/internal/rules/expr"
)

// inText runs operations on the map that a text contains. Meanwhile the map stands in the
// text's place, so that findings have paths that lead into it. A text in which nothing
// changes keeps its comments and its order.
func (r *run) inText(o *Operation, p place) error {
	text, isText := p.value.(string)
	parsed, err := fromYAML(text)
	fields, isMap := parsed.(object.Map)
	switch {
	case !isText || err != nil && !object.Quotable(r.obj) || parsed != nil && !isMap:
		return catalog.Blame(catalog.ErrorAt(p.path, "it is no text that contains a map in "+o.As, ""))
	case err != nil:
		return catalog.Blame(catalog.ErrorAt(p.path, err.Error(), ""))
	case !isMap:
		return nil
	}
	// The target must be asked about the object as it is, and not about the map.
	if err := r.proceed(); err != nil {
		return err
	}
	before := object.Copy(fields)
	pattern.Replace(r.obj, p.path, fields)
	if err := r.all(o.Do, p.path); err != nil {
		return err
	}
	after, there := p.path.Lookup(r.obj)
	switch {
	case !there:
		return nil
	case reflect.DeepEqual(before, after):
	case o.As == "json":
		var data []byte
		data, err = object.Encode(after)
		text = string(data)
	default:
		text, err = expr.ToYAML(after)
	}
	pattern.Replace(r.obj, p.path, text)
	return err
}

// fromYAML reads one document as a pack is read, so no, on and dates are text. JSON is YAML too.
func fromYAML(text string) (any, error) {
	d := decoder{file: "the text"}
	switch documents, err := d.documents([]byte(text)); {
	case len(documents) == 0:
		return nil, err
	case len(documents) > 1:
		return nil, errors.New("the text has more than one YAML document")
	default:
		return d.literal(documents[0])
	}
}
