package archive

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/velero-skew/velero-skew/internal/object"
)

type entry struct{ name, body string }

func version(apiVersion string) string { return `{"kind":"K","apiVersion":"` + apiVersion + `"}` }

func pack(t testing.TB, entries ...entry) []byte {
	t.Helper()
	var buf bytes.Buffer
	w := tar.NewWriter(&buf)
	for _, e := range entries {
		if err := w.WriteHeader(&tar.Header{Name: e.name, Size: int64(len(e.body))}); err != nil {
			t.Fatal(err)
		}
		_, _ = io.WriteString(w, e.body)
	}
	if err := w.Close(); err != nil {
		t.Fatal(err)
	}
	return buf.Bytes()
}

func zip(data []byte) []byte {
	var buf bytes.Buffer
	w := gzip.NewWriter(&buf)
	_, _ = w.Write(data)
	_ = w.Close()
	return buf.Bytes()
}

func read(t *testing.T, data []byte) *Backup {
	t.Helper()
	b, err := Read(bytes.NewReader(data), Options{})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = b.Close() })
	return b
}

// contents lists every object with its versions, and checks that each can be had.
func contents(t *testing.T, b *Backup) []string {
	t.Helper()
	var lines []string
	for _, r := range b.Resources() {
		for _, o := range r.Objects {
			lines = append(lines, fmt.Sprint(o.Ref(), " ", o.Versions()))
			for _, v := range o.Versions() {
				if obj, err := b.Find(o.Ref()).Decode(v); err != nil || object.GVK(obj).Version != v {
					t.Errorf("%s in %s is %v, %v", o.Ref(), v, obj, err)
				}
			}
		}
	}
	return lines
}

func sample() ([]entry, []string) {
	return []entry{
			{"metadata/version", "1.1.0\n"},
			{"resources/cronjobs.batch/namespaces/cluster/a.json", version("batch/v1")},
			{"resources/cronjobs.batch/v1-preferredversion/namespaces/cluster/a.json", version("batch/v1")},
			{"resources/cronjobs.batch/v1beta1/namespaces/cluster/a.json", version("batch/v1beta1")},
			{"resources/namespaces/cluster/namespaces.json", version("v1")},
			{"resources/namespaces/v1-preferredversion/cluster/namespaces.json", version("v1")},
			// Velero files a v1beta1 CRD under v1.
			{"resources/crds.k8s.io/cluster/b.json", version("k8s.io/v1beta1")},
			{"resources/crds.k8s.io/v1-preferredversion/cluster/b.json", version("k8s.io/v1beta1")},
			{"resources/crds.k8s.io/v1beta1/cluster/b.json", version("k8s.io/v1beta1")},
			// Format 1.0 has no version folders.
			{"resources/roles.rbac/namespaces/x/system:c.json.json", version("rbac/v1alpha1")},
		}, []string{
			"crds.k8s.io b [v1beta1]", "cronjobs.batch cluster/a [v1 v1beta1]", "namespaces namespaces [v1]", "roles.rbac x/system:c.json [v1alpha1]",
		}
}

func TestTheSameBackupComesFromEveryPacking(t *testing.T) {
	entries, want := sample()
	r := rand.New(rand.NewPCG(1, 1))
	for _, prefix := range []string{"", "./", "shop/", "./resources/", "resources/old/", "/home/a b/"} {
		moved := []entry{{prefix + ".DS_Store", "x"}}
		for _, e := range entries {
			dir, base := filepath.Split(e.name)
			moved = append(moved, entry{prefix + e.name, e.body}, entry{prefix + dir + "._" + base, "\x00\x05"})
		}
		r.Shuffle(len(moved), func(i, j int) { moved[i], moved[j] = moved[j], moved[i] })
		plain := pack(t, moved...)
		for _, data := range [][]byte{plain, zip(plain), zip(zip(plain))} {
			b := read(t, data)
			if diff := cmp.Diff(want, contents(t, b)); diff != "" || b.Format != "1.1.0" || b.StrayCount > 0 {
				t.Errorf("under %q: format %q, strays %q\n%s", prefix, b.Format, b.Strays, diff)
			}
		}
	}
}

func TestAFolderReadsLikeItsTarball(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("a file of the sample has a colon in its name")
	}
	entries, want := sample()
	dir := t.TempDir()
	for _, e := range entries {
		path := filepath.Join(dir, e.name)
		_ = os.MkdirAll(filepath.Dir(path), 0o700)
		if err := os.WriteFile(path, []byte(e.body), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	for _, root := range []string{dir, filepath.Join(dir, "resources")} {
		b, err := ReadDir(root, Options{})
		if err != nil {
			t.Fatal(err)
		}
		if diff := cmp.Diff(want, contents(t, b)); diff != "" {
			t.Error(diff)
		}
	}
}

func TestTheCopyOnTopWinsAsItDoesInVelero(t *testing.T) {
	entries := []entry{
		{"resources/pods/namespaces/a/b.json", `{"apiVersion":"v1","edited":true}`},
		{"resources/pods/v1-preferredversion/namespaces/a/b.json", version("v1")},
	}
	for range 2 {
		obj, err := read(t, pack(t, entries...)).Resources()[0].Objects[0].Decode("")
		if err != nil || obj["edited"] != true {
			t.Errorf("got %v, %v", obj, err)
		}
		slices.Reverse(entries)
	}
}

func TestBadInputNamesItsCause(t *testing.T) {
	entries, _ := sample()
	plain := pack(t, entries...)
	packed := zip(plain)
	flipped := slices.Clone(packed)
	flipped[len(flipped)-6] ^= 1
	header := func(h tar.Header) []byte {
		var buf bytes.Buffer
		_ = tar.NewWriter(&buf).WriteHeader(&h)
		return buf.Bytes()
	}
	for _, c := range []struct {
		cause string
		data  []byte
	}{
		{"it is empty", nil},
		{"cut off", packed[:5]},
		{"cut off", packed[:len(packed)/2]},
		{"cut off", packed[:len(packed)-3]},
		{"cut off", plain[:2048]},
		{"cut off", plain[:1560]},
		{"checksum is wrong", flipped},
		{"error page (AccessDenied)", []byte(`<?xml version="1.0"?>` + "\n<Error><Code>AccessDenied</Code></Error>")},
		{"zip file", []byte("PK\x03\x04...")},
		{"not a tarball", []byte(`{"error": 404}`)},
		{"not a Velero backup", pack(t, entry{"README", "hello"})},
		{"more than one backup", pack(t, entry{"a/" + entries[1].name, "{}"}, entry{"b/" + entries[1].name, "{}"})},
		{`format is "2.0.0"`, pack(t, entry{"metadata/version", "2.0.0"})},
		{"a newer skew", pack(t, entries[0], entry{MarkerFile, `{"apiVersion":"velero-skew/v2"}`})},
		{"is a link", header(tar.Header{Name: entries[1].name, Typeflag: tar.TypeSymlink, Linkname: "/etc/passwd"})},
		{"limit of 32 MiB", header(tar.Header{Name: entries[1].name, Size: MaxEntrySize + 1})},
		{"limit of 16 GiB", header(tar.Header{Name: "filler", Size: MaxTotalSize})},
		{"goes on after the end", zip(append(slices.Clone(plain), make([]byte, 17<<20)...))},
	} {
		if _, err := Read(bytes.NewReader(c.data), Options{}); err == nil || !strings.Contains(err.Error(), c.cause) {
			t.Errorf("%d bytes: got %v, want %q", len(c.data), err, c.cause)
		}
	}
}

func TestANameThatLeadsElsewhereIsAStray(t *testing.T) {
	entries, want := sample()
	b := read(t, pack(t, append(entries,
		entry{"resources/pods/namespaces/../../../x.json", "{}"}, entry{"resources/pods/cluster/...json", "{}"}, entry{"resources/pods/x.json", "{}"})...))
	if diff := cmp.Diff(want, contents(t, b)); diff != "" || b.StrayCount != 3 {
		t.Errorf("strays %q\n%s", b.Strays, diff)
	}
}

func largeBackup(t *testing.T) []byte {
	t.Helper()
	var entries []entry
	for i := range 30 {
		entries = append(entries, entry{fmt.Sprintf("resources/pods/namespaces/a/%02d.json", i), fmt.Sprintf(`{"apiVersion":"v1","i":%d,"pad":"%s"}`, i, strings.Repeat("x", 700<<10))})
	}
	return pack(t, entries...)
}

func TestALargeBackupSpillsToAFileWithoutAName(t *testing.T) {
	dir := t.TempDir()
	t.Setenv("TMPDIR", dir)
	b := read(t, largeBackup(t))
	for i, o := range b.Resources()[0].Objects {
		if obj, err := o.Decode(""); err != nil || obj["i"] != int64(i) {
			t.Errorf("object %d is %v, %v", i, obj["i"], err)
		}
	}
	if files, _ := os.ReadDir(dir); b.spool.file == nil || len(files) > 0 && !b.spool.named {
		t.Errorf("spilled to %v; the folder holds %v", b.spool.file, files)
	}
}

func TestOnlyALargeBackupNeedsTheTemporaryFolder(t *testing.T) {
	t.Setenv("TMPDIR", filepath.Join(t.TempDir(), "absent"))
	entries, _ := sample()
	read(t, pack(t, entries...))
	if _, err := Read(bytes.NewReader(largeBackup(t)), Options{}); err == nil || !strings.Contains(err.Error(), "set TMPDIR") {
		t.Errorf("got %v", err)
	}
}

func TestWhatIsWrittenReadsBack(t *testing.T) {
	var buf bytes.Buffer
	w, _ := NewWriter(&buf)
	ref := object.Ref{Resource: schema.GroupResource{Group: "batch", Resource: "cronjobs"}, Namespace: "a", Name: strings.Repeat("n", 200)}
	for _, err := range []error{w.Add(ref, "v1", []byte(version("batch/v1"))), w.AddFile(entryName(ref, "v2"), []byte(version("batch/v2")))} {
		if err != nil {
			t.Fatal(err)
		}
	}
	for _, name := range []string{"../x", "a/b", "..", ""} {
		if err := w.Add(object.Ref{Resource: ref.Resource, Name: name}, "v1", nil); err == nil {
			t.Errorf("the name %q was written", name)
		}
	}
	_ = w.Close()
	if diff := cmp.Diff([]string{ref.String() + " [v1 v2]"}, contents(t, read(t, buf.Bytes()))); diff != "" {
		t.Error(diff)
	}
}

func FuzzLocate(f *testing.F) {
	entries, _ := sample()
	for _, e := range entries {
		f.Add(e.name)
	}
	f.Add("resources/resources/namespaces/cluster/a.json")
	f.Fuzz(func(t *testing.T, name string) {
		loc, ok := locate(name)
		if !ok {
			return
		}
		for _, part := range []string{loc.resource, loc.name, loc.namespace + "x"} {
			if part == "" || part == ".." || strings.Contains(part, "/") || loc.namespace == ".." {
				t.Fatalf("%q gives %+v", name, loc)
			}
		}
		if again, ok := locate(entryName(loc.ref(), "")); !ok || again.ref() != loc.ref() {
			t.Errorf("%q gives %+v, which is filed as %+v", name, loc, again)
		}
	})
}

func FuzzRead(f *testing.F) {
	entries, _ := sample()
	f.Add(pack(f, entries[:4]...))
	f.Add(zip(pack(f, entries...)))
	f.Fuzz(func(t *testing.T, data []byte) {
		b, err := Read(bytes.NewReader(data), Options{})
		if err != nil {
			return
		}
		defer func() { _ = b.Close() }()
		for _, r := range b.Resources() {
			for _, o := range r.Objects {
				if found := b.Find(o.Ref()); found == nil {
					t.Errorf("%s is listed and not found", o.Ref())
				} else if _, err := found.Bytes("", nil); err != nil {
					t.Error(err)
				}
			}
		}
	})
}
