package validation

import (
	"errors"
	"io"
	"strings"

	"github.com/go-faster/jx"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/velero-skew/velero-skew/internal/object"
)

// ReadOpenAPI reads a v2 or v3 document as a stream, and keeps only the structure
// of its definitions: about a twentieth of the bytes.
func ReadOpenAPI(r io.Reader) (*Document, error) {
	doc := NewDocument()
	source := &rememberingReader{Reader: r}
	err := jx.Decode(source, 64<<10).Obj(func(d *jx.Decoder, key string) error {
		switch key {
		case "definitions":
			return d.Obj(doc.readDefinition)
		case "components":
			doc.V3 = true
			return d.Obj(func(d *jx.Decoder, key string) error {
				if key == "schemas" {
					return d.Obj(doc.readDefinition)
				}
				return d.Skip()
			})
		default:
			return d.Skip()
		}
	})
	if err != nil && source.err != nil && !errors.Is(source.err, io.EOF) {
		return nil, source.err
	}
	return doc, err
}

// rememberingReader tells a broken connection from broken JSON.
type rememberingReader struct {
	io.Reader
	err error
}

func (r *rememberingReader) Read(p []byte) (n int, err error) {
	n, r.err = r.Reader.Read(p)
	if n > 0 {
		// jx drops the bytes that come together with an error; the next call repeats it.
		return n, nil
	}
	return 0, r.err
}

func (doc *Document) readDefinition(d *jx.Decoder, name string) error {
	raw, err := d.RawAppend(nil)
	if err != nil {
		return err
	}
	definition, err := object.Decode(raw)
	if err != nil {
		return err
	}
	for _, item := range object.List(definition, "x-kubernetes-group-version-kind") {
		m, _ := item.(object.Map)
		gvk := schema.GroupVersionKind{Group: object.String(m, "group"), Version: object.String(m, "version"), Kind: object.String(m, "kind")}
		doc.Kinds[KindName(gvk)] = name
	}
	slim(definition, !doc.V3 || builtinDefinition(name))
	doc.Definitions[name], err = object.Encode(definition)
	return err
}

// slim removes prose from a schema, and writes references as bare names. Where only
// the structure is going to be used, it removes all else too.
func slim(value any, structureOnly bool) {
	node, ok := value.(object.Map)
	if !ok {
		return
	}
	// v3 wraps a reference, so that it can have a description beside it.
	if all := object.List(node, "allOf"); len(all) == 1 {
		if inner, _ := all[0].(object.Map); inner["$ref"] != nil {
			node["$ref"] = inner["$ref"]
			delete(node, "allOf")
		}
	}
	for key, child := range node {
		switch key {
		case "$ref":
			ref, _ := child.(string)
			node[key] = strings.ReplaceAll(ref[strings.LastIndexByte(ref, '/')+1:], "~1", "/")
		case "items", "additionalProperties":
			slim(child, structureOnly)
		case "properties":
			for _, property := range object.Child(node, key) {
				slim(property, structureOnly)
			}
		case "type", "format", "enum", "required", "x-kubernetes-preserve-unknown-fields", "x-kubernetes-int-or-string", "x-kubernetes-embedded-resource":
		case "description", "x-kubernetes-group-version-kind", "x-kubernetes-selectable-fields":
			delete(node, key)
		default:
			if structureOnly {
				delete(node, key)
			}
		}
	}
}

// builtinDefinition reports whether a definition is one of Kubernetes' own, whose
// published types can be trusted.
func builtinDefinition(name string) bool {
	for _, prefix := range []string{"io.k8s.api.", "io.k8s.apimachinery.", "io.k8s.apiextensions-apiserver.", "io.k8s.kube-aggregator."} {
		if strings.HasPrefix(name, prefix) {
			return true
		}
	}
	return false
}
