package helm

import (
	"encoding/base64"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/velero-skew/velero-skew/internal/object"
)

func releaseOf(t *testing.T, manifest string) string {
	t.Helper()
	quoted, err := object.Encode(manifest)
	if err != nil {
		t.Fatal(err)
	}
	return `{"name":"web","config":{"manifest":"\u003c","n":9007199254740993},"manifest":` + string(quoted) + `, "version":3}`
}

func secretOf(t *testing.T, release string) object.Map {
	t.Helper()
	payload, err := pack([]byte(release))
	if err != nil {
		t.Fatal(err)
	}
	return object.Map{"data": object.Map{Key: payload}}
}

func editor() Editor {
	return Editor{
		Stale: func(gvk schema.GroupVersionKind) bool { return gvk.Group == "old" },
		Edit: func(obj object.Map) Edit {
			obj["apiVersion"] = "new/v1"
			return Edit{Replace: obj, Remove: obj["kind"] == "Gone"}
		},
	}
}

const sound = "---\n# Source: a.yaml\nkind:   Sound # as typed\napiVersion: v1\ndata:\n  script: |\n    ---\n    apiVersion: old/v1\n\n"

func TestOnlyStaleDocumentsChange(t *testing.T) {
	for before, after := range map[string]string{
		"---\n# Source: b.yaml\napiVersion: \"old/v1\"\r\nkind: K\r\nsize: 9007199254740993\r\n":                  "---\n# Source: b.yaml\napiVersion: new/v1\nkind: K\nsize: 9007199254740993\n",
		"---\n{\"kind\": \"K\", \"apiVersion\": \"old/v1\"}\n":                                                    "---\napiVersion: new/v1\nkind: K\n",
		"---\napiVersion: v1\nkind: List\nitems:\n- {apiVersion: old/v1, kind: K}\n- {apiVersion: v1, kind: L}\n": "---\napiVersion: new/v1\nkind: K\n---\napiVersion: v1\nkind: L\n",
		"---\n# Source: c.yaml\napiVersion: old/v1\nkind: Gone\n":                                                 "",
	} {
		const empty = "---\n# Source: empty.yaml\n"
		payload, err := Rewrite(secretOf(t, releaseOf(t, sound+before+empty+sound)), editor())
		if err != nil {
			t.Fatal(err)
		}
		got, err := unpack(payload)
		if diff := cmp.Diff(releaseOf(t, sound+after+empty+sound), string(got)); err != nil || diff != "" {
			t.Errorf("%q: %v\n%s", before, err, diff)
		}
	}
}

func TestAReleaseThatNeedsNothingIsUntouched(t *testing.T) {
	for _, release := range []string{releaseOf(t, sound), releaseOf(t, ""), `{"name":"no-manifest"}`} {
		if payload, err := Rewrite(secretOf(t, release), editor()); payload != "" || err != nil {
			t.Errorf("got %q, %v", payload, err)
		}
	}
}

func TestABadReleaseIsRefusedWithoutQuotingIt(t *testing.T) {
	for want, secret := range map[string][]object.Map{
		"not in Helm's format": {
			{"data": object.Map{Key: "hunter2!"}},
			{"data": object.Map{Key: base64.StdEncoding.EncodeToString([]byte("hunter2!"))}},
			secretOf(t, `{"manifest":hunter2}`),
			secretOf(t, releaseOf(t, "apiVersion: old/v1\nkind: K\nx: [hunter2\n")),
		},
		"limit of 32 MiB": {secretOf(t, strings.Repeat(" ", MaxSize+1))},
	} {
		for i, s := range secret {
			if _, err := Rewrite(s, editor()); err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "hunter") {
				t.Errorf("%s %d: got %v", want, i, err)
			}
		}
	}
}
