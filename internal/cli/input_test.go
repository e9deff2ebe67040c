package cli

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"errors"
	"io"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/velero-skew/velero-skew/internal/judge"
)

// entries maps the names in a tarball to their contents.
type entries map[string]string

func entriesOf(t *testing.T, tarball string) entries {
	t.Helper()
	unzipped, err := gzip.NewReader(strings.NewReader(contentOf(t, tarball)))
	check(t, err)
	found := entries{}
	for r := tar.NewReader(unzipped); ; {
		header, err := r.Next()
		if errors.Is(err, io.EOF) {
			return found
		}
		check(t, err)
		data, err := io.ReadAll(r)
		check(t, err)
		found[header.Name] = string(data)
	}
}

func (e entries) under(prefix string) entries {
	out := entries{}
	for name, content := range e {
		out[prefix+name] = content
	}
	return out
}

func (e entries) fromAMac() entries {
	out := maps.Clone(e)
	for name := range e {
		dir, base := path.Split(name)
		out[dir+"._"+base], out[dir+".DS_Store"] = "\x00\x05\x16\x07Mac OS X", "\x00\x00\x00\x01Bud1"
	}
	return out
}

func (e entries) tar(t *testing.T) string {
	t.Helper()
	var buf bytes.Buffer
	w := tar.NewWriter(&buf)
	for _, name := range slices.Sorted(maps.Keys(e)) {
		check(t, w.WriteHeader(&tar.Header{Name: path.Dir(name) + "/", Typeflag: tar.TypeDir}))
		check(t, w.WriteHeader(&tar.Header{Name: name, Size: int64(len(e[name]))}))
		_, err := io.WriteString(w, e[name])
		check(t, err)
	}
	check(t, w.Close())
	return buf.String()
}

func (e entries) unpack(t *testing.T) string {
	t.Helper()
	dir := t.TempDir()
	for name, content := range e {
		check(t, os.MkdirAll(filepath.Join(dir, path.Dir(name)), 0o700))
		check(t, os.WriteFile(filepath.Join(dir, name), []byte(content), 0o600))
	}
	return dir
}

func packed(t *testing.T, content string) string {
	t.Helper()
	var buf bytes.Buffer
	w := gzip.NewWriter(&buf)
	_, err := io.WriteString(w, content)
	check(t, errors.Join(err, w.Close()))
	return buf.String()
}

func TestABackupPlansTheSameHoweverItWasKept(t *testing.T) {
	for _, tarball := range []string{shopTarball, studioTarball} {
		target, release := "--target-version=1.34", "--source-version=1.18"
		if tarball == studioTarball {
			target, release = "--target-version=1.24", "--source-version=1.34"
		}
		original, want := entriesOf(t, tarball), planWith(t, "", tarball, target)
		for name, arg := range map[string]string{
			"as in a bucket":     filepath.Dir(tarball),
			"without its record": saved(t, "b.tar.gz", contentOf(t, tarball)),
			"standard input":     "-",
			"unpacked":           original.unpack(t),
			"unpacked on a Mac":  original.under("shop/").fromAMac().unpack(t),
			"with ./":            saved(t, "b.tgz", packed(t, original.under("./").tar(t))),
			"a folder on top":    saved(t, "b.tar.gz", packed(t, original.under("my backup/").tar(t))),
			"unzipped":           saved(t, "b.tar.gz", original.tar(t)),
			"without a suffix":   saved(t, "download", original.tar(t)),
			"packed twice":       saved(t, "b.tar.gz", packed(t, contentOf(t, tarball))),
			"packed on a Mac":    saved(t, "b.tar.gz", packed(t, original.fromAMac().tar(t))),
		} {
			got := planWith(t, contentOf(t, tarball), arg, target, release)
			if diff := cmp.Diff(want.Items, got.Items) + cmp.Diff(want.Notices, got.Notices); diff != "" {
				t.Errorf("%s, %s (-want +got):\n%s", filepath.Base(tarball), name, diff)
			}
		}
	}
}

func TestADamagedBackupExitsWith2AndNamesTheCause(t *testing.T) {
	whole, plain := contentOf(t, shopTarball), entriesOf(t, shopTarball).tar(t)
	end := len(whole) - 8
	for name, tc := range map[string]struct{ content, want string }{
		"cut off":           {whole[:len(whole)/2], "cut off"},
		"cut at the end":    {whole[:len(whole)-4], "cut off"},
		"plain and cut off": {plain[:len(plain)/1024*512], "cut off"},
		"bad checksum":      {whole[:end] + "\x00\x00\x00\x00" + whole[end+4:], "checksum"},
		"empty":             {"", "empty"},
		"S3 error":          {`<?xml version="1.0" encoding="UTF-8"?>` + "\n<Error><Code>AccessDenied</Code><Message>Request has expired</Message></Error>", "AccessDenied"},
		"another tarball":   {packed(t, entries{"notes.txt": "x"}.tar(t)), "not a Velero backup"},
		"a newer format":    {entries{"metadata/velero-skew.json": `{"apiVersion":"velero-skew/v9"}`}.tar(t), "upgrade"},
	} {
		t.Run(name, func(t *testing.T) {
			file, out := saved(t, "b.tar.gz", tc.content), filepath.Join(t.TempDir(), "out")
			runWith(t, "", "plan", file, "--target-version", "1.34").want(t, exitError, tc.want)
			runWith(t, tc.content, "plan", "-", "--target-version", "1.34").want(t, exitError, tc.want)
			runWith(t, "", "inspect", file).want(t, exitError, tc.want)
			runWith(t, "", "convert", file, "--target-version", "1.34", "--out", out).want(t, exitError, tc.want)
			if left, _ := os.ReadDir(filepath.Dir(out)); len(left) > 0 {
				t.Errorf("convert left %v", left)
			}
		})
	}
}

func TestOneUnreadableObjectIsOneFailedItem(t *testing.T) {
	backup := entriesOf(t, shopTarball)
	for name := range backup {
		if strings.HasSuffix(name, "/db.json") {
			backup[name] = `{"kind":"Secret","data":{"password":"hunter2`
		}
	}
	for name, tc := range map[string]struct {
		content      string
		items, fails int
	}{
		"backup":    {backup.tar(t), 26, 2},
		"no name":   {contentOf(t, "testdata/chart.yaml") + "---\n{apiVersion: v1, kind: ConfigMap}\n", 4, 1},
		"misspelt":  {contentOf(t, "testdata/chart.yaml") + "---\n{apiVersion: v1, kind: secret, metadata: {name: a}, data: hunter2}\n", 4, 1},
		"manifests": {contentOf(t, "testdata/chart.yaml") + "---\ndata: a: hunter2\n", 4, 1},
	} {
		if p := planWith(t, tc.content, "-"); len(p.Items) != tc.items || p.Summary[judge.Fail] != tc.fails {
			t.Errorf("%s: got %v", name, p.Summary)
		}
		for _, args := range [][]string{{"plan", "-o", "html"}, {"plan"}, {"convert", "--failed", "--out", "-"}} {
			if e := runWith(t, tc.content, append(args, "--target-version", "1.34")...).want(t, exitFindings, "cannot be read"); strings.Contains(e.stdout+e.stderr, "hunter2") {
				t.Errorf("%s: %s quotes the object", name, args)
			}
		}
	}
}

func TestSeveralArgumentsMakeOnePlan(t *testing.T) {
	if p := planWith(t, "", shopTarball, studioTarball); len(p.Items) != 26+13 || p.Items[0].Backup != shopTarball {
		t.Errorf("two backups: got %d items, the first in %q", len(p.Items), p.Items[0].Backup)
	}
	if p := planWith(t, "{apiVersion: v1, kind: ConfigMap, metadata: {name: a}}", "testdata/chart.yaml", "-"); len(p.Items) != 4 {
		t.Errorf("two files of manifests: got %d items", len(p.Items))
	}
}
