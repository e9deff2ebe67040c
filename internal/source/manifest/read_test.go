package manifest

import (
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"
	kubectlyaml "sigs.k8s.io/yaml"

	"github.com/velero-skew/velero-skew/internal/object"
)

const (
	head  = "apiVersion: v1\nkind: Secret\n"
	twoY  = head + "metadata: {name: a}\n---\n" + head + "metadata: {name: b}\n"
	jsonA = `{"apiVersion":"v1","kind":"Secret","metadata":{"name":"a"}}`
	jsonB = `{"apiVersion":"v1","kind":"Secret","metadata":{"name":"b"}}`
)

func gzipped(text string) string {
	var buf bytes.Buffer
	w := gzip.NewWriter(&buf)
	_, _ = w.Write([]byte(text))
	_ = w.Close()
	return buf.String()
}

func utf16(order unicode.Endianness, bom unicode.BOMPolicy) string {
	text, _ := unicode.UTF16(order, bom).NewEncoder().String(twoY)
	return text
}

func TestEverySpellingGivesTheSameObjects(t *testing.T) {
	a, _ := object.Decode([]byte(jsonA))
	b, _ := object.Decode([]byte(jsonB))
	for name, text := range map[string]string{
		"yaml":         twoY,
		"crlf":         strings.ReplaceAll(twoY, "\n", "\r\n"),
		"cr":           strings.ReplaceAll(twoY, "\n", "\r"),
		"joined boms":  "\uFEFF" + strings.ReplaceAll(twoY, "---\n", "---\n\uFEFF"),
		"utf-16le":     utf16(unicode.LittleEndian, unicode.UseBOM),
		"utf-16be":     utf16(unicode.BigEndian, unicode.UseBOM),
		"gzip":         gzipped(twoY),
		"helm":         "Pulled: x\nDigest: y\n---\n# Source: empty.yaml\n--- # c\n" + twoY + "...\n",
		"directive":    "%YAML 1.2\n---\n" + twoY,
		"json stream":  jsonA + "\n" + jsonB,
		"json markers": "--- " + jsonA + " # a\n---\n" + jsonB,
		"json array":   "[" + jsonA + ",\n" + jsonB + "]",
		"list":         "apiVersion: v1\nkind: List\nitems:\n- " + jsonA + "\n- " + jsonB,
		"typed list":   `{"apiVersion":"v1","kind":"SecretList","items":[{"metadata":{"name":"a"}},{"metadata":{"name":"b"}}]}`,
	} {
		docs, err := Read("in", strings.NewReader(text))
		if err != nil {
			t.Errorf("%s: %v", name, err)
		}
		var got []object.Map
		for _, doc := range docs {
			got = append(got, doc.Object)
		}
		if diff := cmp.Diff([]object.Map{a, b}, got); diff != "" {
			t.Errorf("%s (-want +got):\n%s", name, diff)
		}
	}
}

func TestValuesAreReadAsKubectlReadsThem(t *testing.T) {
	text := head + `spec:
  big: 9007199254740993
  values: [0644, 0x1F, 1_000, 1.0, 1.5, 1e3, yes, "yes", Off, ~, 2001-01-01, !!timestamp 2001-01-01, 1:20, !!str 5, !!binary aGk=]
  base: &base {a: 1, b: 2}
  merged: {<<: [*base, {b: 3, c: 4}], a: 5}
  80: port
  text: |
    --- indented
`
	asJSON, err := kubectlyaml.YAMLToJSON([]byte(text))
	if err != nil {
		t.Fatal(err)
	}
	want, _ := object.Decode(asJSON)
	docs, err := Read("in", strings.NewReader(text))
	if err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(want, docs[0].Object); diff != "" {
		t.Errorf("(-kubectl +ours):\n%s", diff)
	}
}

func TestABadDocumentFailsAloneAndIsNotQuoted(t *testing.T) {
	laughs := "a0: &a0 [hunter2]\n"
	for i := 1; i < 30; i++ {
		laughs += fmt.Sprintf("a%d: &a%d [*a%d, *a%d]\n", i, i, i-1, i-1)
	}
	for _, tc := range []struct{ text, want string }{
		{head + "data: hunter2: x\n", "in:5: it is not valid YAML: mapping values"},
		{head + "data: *hunter2\n", "an alias has no anchor"},
		{head + "data: !!int hunter2\n", "in:3: a value does not fit its tag"},
		{head + "data: {{ .Values.hunter2 }}\n", "render it first"},
		{head + "data: hunter2\xe9\n", "not valid UTF-8"},
		{head + "data:\n\ta: hunter2\n", "not tabs"},
		{head + "data:\u00a0hunter2\ntype: a\n", "no-break spaces"},
		{"```yaml\n" + head, "remove the ```"},
		{head + "data: .inf\n", "not finite"},
		{head + "data: &hunter2 [*hunter2]\n", "aliases expand"},
		{head + "a: &a " + strings.Repeat("x", 1<<20) + "\nb: [" + strings.Repeat("*a,", 70) + "]", "aliases expand"},
		{head + "~: hunter2\n", "a key is not text"},
		{head + "data: {<<: hunter2}\n", "map merge"},
		{head + "data: !!binary hunter2\n", "base64"},
		{head + "data: !!timestamp hunter2\n", "its tag"},
		{head + "data: " + strings.Repeat("[", 600) + strings.Repeat("]", 600), "nests deeper"},
		{head + laughs, "aliases expand"},
		{" apiVersion: v1\n kind: Secret\ndata: hunter2\n", "not valid YAML"},
		{"kind: Secret\ndata: hunter2\n", "in:3: the object has no apiVersion"},
		{head + "data: {a: b}\nkind: hunter2\n", "in:6: a key is repeated"},
		{head + "data:\n  hunter2: a\n  hunter2:\n    b: c\n", "in:7: a key is repeated"},
		{head + "a: &a {b: c}\ndata: {<<: *a, hunter2: 1, hunter2: 2}\n", "in:6: a key is repeated"},
		{"{\"kind\": \"Secret\",\n\t\"data\": {\"hunter2\": 1,\n\t\"hunter2\": 2}}", "in:5: a key is repeated"},
		{"apiVersion: v1\nkind: List\nitems:\n- a: 1\n- hunter2: 1\n  hunter2: 2\n", "in:8: a key is repeated"},
		{`{"items": [{"metadata": {"name": "hunter2"}}]}`, "in:3: the list has no kind"},
		{"items: [{name: hunter2}]", "not a Kubernetes object"},
		{"hunter2\n", "not a Kubernetes object"},
		{`{"data":"hunter2`, "not valid YAML"},
	} {
		docs, err := Read("in", strings.NewReader(jsonA+"\n---\n"+tc.text+"\n---\n"+jsonB))
		if err != nil || len(docs) != 3 || docs[0].Err != nil || docs[2].Err != nil {
			t.Errorf("%.60q: got %d documents, %v", tc.text, len(docs), err)
			continue
		}
		if got := fmt.Sprint(docs[1].Err); !strings.Contains(got, tc.want) || strings.Contains(got, "hunter2") {
			t.Errorf("%.60q: got %q, want %q and no value", tc.text, got, tc.want)
		}
	}
}

func TestABadLineOfJSONFailsAlone(t *testing.T) {
	docs, err := Read("in", strings.NewReader("{\"x\n"+jsonA+"\n{\"y\n"+jsonB))
	var got []string
	for _, doc := range docs {
		got = append(got, fmt.Sprint(doc.Origin, " ", doc.Err == nil))
	}
	if diff := cmp.Diff([]string{"in:1 false", "in:2 true", "in:3 false", "in:4 true"}, got); err != nil || diff != "" {
		t.Errorf("%v (-want +got):\n%s", err, diff)
	}
}

func TestInputWithoutObjectsIsAnError(t *testing.T) {
	packed := gzipped(twoY)
	for text, want := range map[string]string{
		"": "no Kubernetes objects",
		utf16(unicode.BigEndian, unicode.IgnoreBOM):                "save it as UTF-8",
		"NAME: a\nHOOKS:\nMANIFEST:\n---\n# Source: a\n" + twoY:    "helm template",
		"---\r\n# Source: a\r\n" + twoY + "\r\nNOTES:\r\nVisit it": "helm template",
		"replicas: 3\n":                 "no Kubernetes objects",
		"PK\x03\x04\x00\x00":            "binary data",
		packed[:len(packed)-9]:          "cut off",
		packed[:len(packed)-1] + "\x01": "damaged",
	} {
		if _, err := Read("in", strings.NewReader(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}

func TestAFolderYieldsOnlyItsManifests(t *testing.T) {
	dir := t.TempDir()
	if _, err := ReadPath(dir); !errors.Is(err, ErrNoObjects) {
		t.Errorf("empty folder: got %v", err)
	}
	for name, text := range map[string]string{
		"a.JSON": jsonA, "sub/b.yaml.gz": gzipped(jsonB), "sub/broken.yml": "a: b: c",
		"._a.json": "\x00\x05", ".git/c.yaml": jsonA, "README.md": "# x", "values.yaml": "replicas: 3",
		"Chart.yaml": "apiVersion: v2", "kustomization.yaml": "apiVersion: kustomize.config.k8s.io/v1beta1\nkind: Kustomization",
	} {
		path := filepath.Join(dir, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(text), 0o600)); err != nil {
			t.Fatal(err)
		}
	}
	docs, err := ReadPath(dir)
	var got []string
	for _, doc := range docs {
		got = append(got, fmt.Sprint(filepath.Base(doc.Origin), " ", doc.Err == nil))
	}
	if diff := cmp.Diff([]string{"a.JSON:1 true", "b.yaml.gz:1 true", "broken.yml:1 false"}, got); err != nil || diff != "" {
		t.Errorf("%v (-want +got):\n%s", err, diff)
	}
}

func FuzzRead(f *testing.F) {
	for _, seed := range []string{twoY, jsonA + jsonB, "a: &a [*a]", "%YAML 1.1\n--- [", "\xff\xfea"} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		docs, _ := Read("in", bytes.NewReader(data))
		for _, doc := range docs {
			if (doc.Err == nil) == (doc.Object == nil) {
				t.Fatalf("%s has an object and an error, or neither", doc.Origin)
			}
			if _, err := object.Encode(doc.Object); err != nil {
				t.Fatalf("%s is not JSON: %v", doc.Origin, err)
			}
		}
	})
}

func BenchmarkReadYAML(b *testing.B) {
	const deployment = `---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
  labels: {app: web, tier: front}
spec:
  replicas: 3
  selector:
    matchLabels: {app: web}
  template:
    metadata:
      labels: {app: web}
    spec:
      containers:
      - name: web
        image: "registry.example.com/web:1.2.3"
        args: [--port, "8080"]
        ports:
        - containerPort: 8080
        resources:
          limits: {cpu: 500m, memory: 128Mi}
`
	text := strings.Repeat(deployment, 1000)
	b.ReportAllocs()
	for b.Loop() {
		if docs, err := Read("in", strings.NewReader(text)); err != nil || len(docs) != 1000 {
			b.Fatal(len(docs), err)
		}
	}
}

func TestAnObjectStartsBelowItsComments(t *testing.T) {
	docs, err := Read("in", strings.NewReader("# Source: a\n\n"+head+"stringData:\n  a: |\n    NOTES:\n--- # b\n"+head))
	if err != nil || len(docs) != 2 || docs[0].Origin != "in:3" || docs[1].Origin != "in:9" {
		t.Errorf("got %v, %v", docs, err)
	}
}

// tree makes files, and links for texts that start with "->".
func tree(t *testing.T, files map[string]string) {
	t.Helper()
	t.Chdir(t.TempDir())
	for path, text := range files {
		err := os.MkdirAll(filepath.Dir(path), 0o700)
		if target, isLink := strings.CutPrefix(text, "->"); isLink {
			err = errors.Join(err, os.Symlink(target, path))
		} else {
			err = errors.Join(err, os.WriteFile(path, []byte(text), 0o600))
		}
		if err != nil {
			t.Fatal(err)
		}
	}
}

func origins(path string) string {
	docs, err := ReadPath(path)
	if err != nil {
		return err.Error()
	}
	var all []string
	for _, doc := range docs {
		all = append(all, fmt.Sprint(filepath.ToSlash(doc.Origin), " ", doc.Err == nil))
	}
	return strings.Join(all, ", ")
}

func TestALinkedFolderIsReadOnce(t *testing.T) {
	tree(t, map[string]string{
		"app/a.json": jsonA, "lib/b.json": jsonB, "unrelated/c.json": jsonB,
		"app/lib": "->../lib", "app/same": "->../lib", "app/self": "->.", "app/up": "->..", "lib/back": "->../app", "app/knot": "->knot",
	})
	if got, want := origins("app"), "app/a.json:1 true, app/lib/b.json:1 true"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestWhatOnlyKustomizeCanBuildGetsOneMessage(t *testing.T) {
	tree(t, map[string]string{
		"base/kustomization.yaml": "resources: [a.json]", "base/a.json": jsonA,
		"patched/kustomization.yml": "resources: [b.json]\npatches: [{path: p.yaml}]", "patched/b.json": jsonB, "patched/p.yaml": "- op: remove",
		"remote/Kustomization": "resources: [https://example.com/x]", "outside/kustomization.yaml": "resources: [../base]",
		"with $(space)/kustomization.yaml": "namePrefix: a",
	})
	for path, want := range map[string]string{
		"base": "base/a.json:1 true", ".": "base/a.json:1 true, patched false, remote false",
		"patched": "`kubectl kustomize patched | skew plan -`", "remote": "kustomize remote |", "outside": "kustomize outside |",
		"base/kustomization.yaml": "kustomize base |", "with $(space)": "kustomize DIR |",
	} {
		if got := origins(path); !strings.Contains(got, want) {
			t.Errorf("%s: got %s, want %s", path, got, want)
		}
	}
}

func TestManyDocumentsKeepTheirOrderAndTheirLines(t *testing.T) {
	var text strings.Builder
	const many = 10 * partsAtOnce
	for i := range many {
		name := fmt.Sprint("n", i)
		if i%100 == 50 {
			name = "&anchor " + name
		}
		fmt.Fprintf(&text, "---\n{apiVersion: v1, kind: Namespace, metadata: {name: %s}}\n", name)
	}
	docs, err := Read("a.yaml", strings.NewReader(text.String()))
	if err != nil || len(docs) != many {
		t.Fatalf("%d documents: %v", len(docs), err)
	}
	for i, doc := range docs {
		if object.Name(doc.Object) != fmt.Sprint("n", i) || doc.Origin != fmt.Sprint("a.yaml:", 2*i+2) {
			t.Fatalf("document %d is %v", i, doc)
		}
	}
}

func TestAListIsTheSameItemByItemAsWhole(t *testing.T) {
	const list, item = "apiVersion: v1\nitems:\n", "apiVersion: v1, kind: Secret"
	for text, byItem := range map[string]bool{
		list + "- {" + item + "}\n# c\n\n- data:\n    a: |+\n      - b\n\n  list:\n  - c\nkind: List\n": true,
		list + "  - {" + item + "}\n  - a: 1\n    b: 2\nkind: List":                                     true,
		list + "- &a {" + item + "}\n- *a\nkind: List\n":                                                false,
		list + "- a: \"b\n- c\"\nkind: List\n":                                                          false,
		list + "- a: 1\n-\n  b: 2\nkind: List\n":                                                        false,
		"a: \"b\nitems:\n- c\nd\"\n":                                                                    false,
	} {
		c := collector{spare: maxAliased}
		whole, err := c.parse([]byte(text))
		got := c.parseByItem(part{text: []byte(text)})
		if err != nil || (got != nil) != byItem || byItem && !cmp.Equal(whole, any(got)) {
			t.Errorf("%q: got %v, want %v, %v", text, got, whole, err)
		}
	}
}
