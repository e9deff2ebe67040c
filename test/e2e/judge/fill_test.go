package judge

import (
	"crypto/ed25519"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/base64"
	"encoding/pem"
	"fmt"
	"maps"
	"math/big"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/velero-skew/velero-skew/internal/object"
	"github.com/velero-skew/velero-skew/internal/testsupport/builtintest"
)

// filler makes random objects from a server's own OpenAPI document, with the help of
// testdata/values.yaml.
type filler struct {
	*rand.Rand
	definitions, values, variants, unsettable object.Map
	// omitOneIn leaves out optional fields at that rate, if it is set.
	omitOneIn int
	serial    int
}

func newFiller(t *testing.T, s *server) *filler {
	t.Helper()
	data, err := s.Client.Discovery().RESTClient().Get().AbsPath("/openapi/v2").SetHeader("Accept", "application/json").DoRaw(t.Context())
	must(t, err)
	document, err := object.Decode(data)
	must(t, err)
	text, err := os.ReadFile("testdata/values.yaml")
	must(t, err)
	hints := builtintest.Parse(t, strings.NewReplacer(pemValues(t)...).Replace(string(text)))
	return &filler{
		definitions: object.Child(document, "definitions"),
		values:      object.Child(hints, "values"), variants: object.Child(hints, "variants"), unsettable: object.Child(hints, "unsettable"),
	}
}

// pemValues returns placeholders, each followed by what replaces it.
func pemValues(t *testing.T) []string {
	t.Helper()
	key := ed25519.NewKeyFromSeed(make([]byte, ed25519.SeedSize))
	signed := func(template x509.CertificateRequest) []byte {
		der, err := x509.CreateCertificateRequest(nil, &template, key)
		must(t, err)
		return der
	}
	request := func(template x509.CertificateRequest) string {
		return base64.StdEncoding.EncodeToString(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE REQUEST", Bytes: signed(template)}))
	}
	authority := &x509.Certificate{SerialNumber: big.NewInt(1), IsCA: true, BasicConstraintsValid: true}
	der, err := x509.CreateCertificate(nil, authority, authority, key.Public(), key)
	must(t, err)
	certificate := pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: der})
	node := pkix.Name{Organization: []string{"system:nodes"}, CommonName: "system:node:a"}
	return []string{
		"CLIENT_REQUEST", request(x509.CertificateRequest{Subject: node}),
		"SERVING_REQUEST", request(x509.CertificateRequest{Subject: node, DNSNames: []string{"a.example.com"}}),
		"STUB_REQUEST", base64.StdEncoding.EncodeToString(signed(x509.CertificateRequest{})),
		"CA_BUNDLE", base64.StdEncoding.EncodeToString(certificate),
		"CA_PEM", fmt.Sprintf("%q", certificate),
	}
}

func (f *filler) schemaOf(gvk schema.GroupVersionKind) object.Map {
	for name := range f.definitions {
		for _, item := range object.List(f.definitions, name, "x-kubernetes-group-version-kind") {
			if m, _ := item.(object.Map); m["group"] == gvk.Group && m["version"] == gvk.Version && m["kind"] == gvk.Kind {
				return object.Map{"$ref": "#/definitions/" + name}
			}
		}
	}
	return nil
}

// resolve follows a reference, and returns the name of the Go type behind it.
func (f *filler) resolve(s object.Map) (resolved object.Map, goType string) {
	name, ok := strings.CutPrefix(object.String(s, "$ref"), "#/definitions/")
	if !ok {
		return s, ""
	}
	return object.Child(f.definitions, name), name[strings.LastIndex(name, ".")+1:]
}

func (f *filler) object(gvk schema.GroupVersionKind, root object.Map) object.Map {
	// It must fit into a group of an IPv6 address.
	f.serial = f.serial%9999 + 1
	obj, _ := f.fill(root).(object.Map)
	object.SetGVK(obj, gvk)
	return obj
}

func (f *filler) fill(s object.Map) any {
	s, goType := f.resolve(s)
	if choices := object.List(f.values, goType); choices != nil {
		return f.choose(choices)
	}
	switch {
	case s["properties"] != nil:
		return f.fillFields(s, goType)
	case s["type"] == "object":
		return object.Map{f.word(): f.fill(object.Child(s, "additionalProperties"))}
	case s["type"] == "array":
		return []any{f.fill(object.Child(s, "items")), f.fill(object.Child(s, "items"))}[:1+f.IntN(2)]
	case s["type"] == "integer":
		return 1 + f.Int64N(20)
	case s["type"] == "boolean":
		return f.IntN(4) > 0
	default:
		return f.word()
	}
}

func (f *filler) word() string { return fmt.Sprintf("w%05d", f.IntN(100000)) }

func (f *filler) choose(choices []any) any { return f.literal(choices[f.IntN(len(choices))]) }

// literal copies a value, and puts the object's serial number for each "#" in it.
func (f *filler) literal(value any) any {
	text, _ := object.Encode(object.Map{"": value}) // It came from JSON.
	decoded, _ := object.Decode([]byte(strings.ReplaceAll(string(text), "#", fmt.Sprint(f.serial))))
	return decoded[""]
}

func (f *filler) fillFields(s object.Map, goType string) object.Map {
	properties := object.Child(s, "properties")
	variants := object.List(f.variants, goType)
	var variant object.Map
	if variants != nil {
		variant, _ = variants[f.IntN(len(variants))].(object.Map)
	}
	fields := object.Map{}
	for _, name := range slices.Sorted(maps.Keys(properties)) {
		choices := object.List(f.values, goType+"."+name)
		if choices == nil {
			choices = object.List(f.values, "."+name)
		}
		ofAVariant := slices.ContainsFunc(variants, func(v any) bool { m, _ := v.(object.Map); return m[name] != nil })
		optional := name != "metadata" && !slices.Contains(object.List(s, "required"), any(name))
		switch {
		case name == "status", ofAVariant && variant[name] == nil, optional && f.omitOneIn > 0 && f.IntN(f.omitOneIn) == 0:
		case ofAVariant && variant[name] != "any":
			fields[name] = f.literal(variant[name])
		case choices == nil:
			fields[name] = f.fill(object.Child(properties, name))
		case len(choices) > 0:
			fields[name] = f.choose(choices)
		}
	}
	return fields
}

// fields calls visit for each field that a schema has, or with a value, for each
// that the value has. A type whose values are given whole counts as one field.
func (f *filler) fields(s object.Map, value any, visit func(field string)) {
	s, goType := f.resolve(s)
	if s == nil || f.values[goType] != nil {
		return
	}
	given, _ := value.(object.Map)
	for name := range object.Child(s, "properties") {
		choices, hinted := f.values[goType+"."+name].([]any)
		if name != "status" && (!hinted || len(choices) > 0) && (value == nil || given[name] != nil) {
			visit(goType + "." + name)
			f.fields(object.Child(s, "properties", name), given[name], visit)
		}
	}
	parts, _ := value.([]any)
	if value == nil {
		parts = []any{nil}
	}
	for _, part := range slices.AppendSeq(slices.Clone(parts), maps.Values(given)) {
		f.fields(object.Child(s, "items"), part, visit)
		f.fields(object.Child(s, "additionalProperties"), part, visit)
	}
}
