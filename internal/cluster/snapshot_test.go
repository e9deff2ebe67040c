package cluster_test

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"

	"github.com/velero-skew/velero-skew/internal/cluster"
	"github.com/velero-skew/velero-skew/internal/validation"
)

// answers prints all that a plan can ask a target about its resources.
func answers(t cluster.Target) []string {
	lines := []string{fmt.Sprint(t.Minor()), fmt.Sprint(cluster.FailedGroups(t))}
	for _, listed := range t.Resources() {
		r, err := t.Kind(listed.GroupKind())
		crd, crdErr := t.CRD(r.GroupResource())
		lines = append(lines, fmt.Sprint(r, err, crd != nil, crdErr))
		for _, v := range r.Versions {
			_, err := t.Schema(r.GroupKind().WithVersion(v))
			lines = append(lines, fmt.Sprintln(v, err, errors.Is(err, validation.ErrNoSchema), t.Usable(r.GroupResource().WithVersion(v))))
		}
	}
	return lines
}

func written(t *testing.T, target cluster.Target) []byte {
	t.Helper()
	var file bytes.Buffer
	if err := must(cluster.Capture(target)).Write(&file); err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}

func troubledServer() *server {
	return newServer().set("/openapi/v2", openAPIV2).
		set("/apis/metrics.example/v1", http.StatusServiceUnavailable).
		set("/apis/shop.example/v1", `{resources: [{name: coupons, kind: Coupon}, {name: tills, kind: Till}]}`).
		set(crdPath+"tills.shop.example", http.StatusForbidden).
		set(crdPath+"coupons.shop.example", crdText("Coupon", webhook, "v1", "v2"))
}

func TestSnapshotAnswersAsTheLiveClusterDoes(t *testing.T) {
	live := troubledServer().live(t)
	file := written(t, live)
	saved := must(cluster.ReadSnapshot(bytes.NewReader(file)))
	if diff := cmp.Diff(answers(live), answers(saved)); diff != "" {
		t.Errorf("-live +snapshot:\n%s", diff)
	}
	for _, kind := range [][2]string{{"batch/v1", "Job"}, {"v1", "ConfigMap"}, {"shop.example/v2", "Coupon"}} {
		if !must(live.Schema(gvk(kind[0], kind[1]))).Same(must(saved.Schema(gvk(kind[0], kind[1])))) {
			t.Errorf("the schema of %s differs", kind[1])
		}
	}
	if !bytes.Equal(file, written(t, saved)) || !bytes.Equal(file, written(t, troubledServer().live(t))) {
		t.Error("the same cluster gave other bytes")
	}
}

// The fixture stands for the files that users keep. It must never be rewritten.
func TestFormatV1OpensHoweverItWasSaved(t *testing.T) {
	file := must(os.ReadFile("testdata/snapshot-v1.json"))
	var packed, indented bytes.Buffer
	zw := gzip.NewWriter(&packed)
	must(zw.Write(file))
	if err := errors.Join(zw.Close(), json.Indent(&indented, file, "", "\t")); err != nil {
		t.Fatal(err)
	}
	for name, data := range map[string][]byte{
		"plain": file, "gzip": packed.Bytes(), "BOM": append([]byte("\ufeff"), file...),
		"indented with CRLF": bytes.ReplaceAll(indented.Bytes(), []byte("\n"), []byte("\r\n")),
		"UTF-16":             must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().Bytes(file)),
	} {
		t.Run(name, func(t *testing.T) {
			s := must(cluster.ReadSnapshot(bytes.NewReader(data)))
			wantVersions(t, s, map[string]string{"coupons.shop.example": "v2,v1", "gauges.metrics.example": "unknown", "pods": "absent"})
			if s.Minor() != 20 || s.Usable(gr("coupons.shop.example").WithVersion("v2")) == nil {
				t.Error("the minor or the unusable version is lost")
			}
			if has(must(s.Schema(gvk("v1", "ConfigMap"))), "metadata.other") || !has(must(s.Schema(gvk("shop.example/v1", "Coupon"))), "spec.description") {
				t.Error("a schema is wrong")
			}
		})
	}
}

func TestWrongSnapshotFileGetsItsCause(t *testing.T) {
	file := string(must(os.ReadFile("testdata/snapshot-v1.json")))
	for _, tc := range [][2]string{
		{"", "is empty"},
		{file[:len(file)/2], "is cut off"},
		{"apiVersion: v1\nkind: Config\n", "not a snapshot"},
		{`{"apiVersion":"velero-skew/v1","kind":"Plan"}`, `its kind is "Plan"`},
		{strings.Replace(file, "velero-skew/v1", "velero-skew/v2", 1), `format "velero-skew/v2"`},
		{`{"apiVersion":"velero-skew/v1","kind":"Snapshot"}`, "lists no resources"},
		{`{"apiVersion":"velero-skew/v1","kind":"Snapshot","resources":3}`, "is damaged"},
		{file + file, "is damaged"},
		{"\x1f\x8bnot gzip", "damaged"},
	} {
		if _, err := cluster.ReadSnapshot(strings.NewReader(tc[0])); err == nil || !strings.Contains(err.Error(), tc[1]) {
			t.Errorf("got %v, want an error with %q", err, tc[1])
		}
	}
}
