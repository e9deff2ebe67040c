package report

import (
	"bytes"
	"encoding/json"
	"html"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/velero-skew/velero-skew/internal/object"
	"github.com/velero-skew/velero-skew/internal/plan"
)

// pageOf returns the page for one converted object, and the lines of its view.
func pageOf(t *testing.T, before, after string) (string, []string) {
	t.Helper()
	result := plan.Result{Item: *item("Thing", "a", converting())}
	for text, into := range map[string]*object.Map{before: &result.Before, after + " ": &result.After} {
		var err error
		if *into, err = object.Decode([]byte(text)); err != nil {
			t.Fatal(err)
		}
	}
	var diffs Diffs
	var page bytes.Buffer
	if err := plan.Each(diffs.Add).Now(result); err != nil {
		t.Fatal(err)
	}
	if err := HTML(&page, planOf(&result.Item), &diffs); err != nil {
		t.Fatal(err)
	}
	var data pageData
	if err := json.Unmarshal([]byte(between(page.String(), `application/json">`, "</script>")), &data); err != nil {
		t.Fatal(err)
	}
	var lines []string
	for _, i := range data.Items[0].Diff {
		lines = append(lines, data.Lines[i])
	}
	return page.String(), lines
}

func between(text, start, end string) string {
	_, text, _ = strings.Cut(text, start)
	text, _, _ = strings.Cut(text, end)
	return text
}

func TestThePageTellsThatAVariableDiffersAndNotHow(t *testing.T) {
	page, got := pageOf(t, `{"env":[{"name":"a","value":"hunter2"},{"name":"b","value":"hunter3"}]}`,
		`{"env":[{"name":"a","value":"hunter2"},{"name":"b","value":"hunter4"}]}`)
	want := []string{" env:", " - name: a", "   value: (hidden)", " - name: b", "-  value: (hidden)", "+  value: (hidden, changed)"}
	if diff := cmp.Diff(want, got[:min(len(got), len(want))]); diff != "" || strings.Contains(page, "hunter") {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestThePageShowsWhatChangesAndNotWhatTheServerWrites(t *testing.T) {
	_, got := pageOf(t,
		`{"metadata":{"name":"a","uid":"1"},"spec":{"ports":[{"name":"web","port":"80"}],"text":"a\nb"},"status":{"x":1}}`,
		`{"metadata":{"name":"a","annotations":{"velero-skew/from":"v1"}},"spec":{"ports":[{"name":"web","port":80}],"text":"a\nb"}}`)
	want := []string{" metadata:", "   name: a", " spec:", "   ports:", "   - name: web", `-    port: "80"`, "+    port: 80", "   text: |", "     a", "     b"}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestThePageHidesSecretsAndSaysThatTheyChange(t *testing.T) {
	for name, text := range map[string]string{
		"data":         `{"apiVersion":"v1","kind":"Secret","data":{"k":"hunter2"}}`,
		"stringData":   `{"apiVersion":"v1","kind":"Secret","stringData":{"k":"hunter2"}}`,
		"misspelt":     `{"apiVersion":"v1","kind":"Secret","stringdata":"hunter2"}`,
		"annotation":   `{"apiVersion":"v1","kind":"Secret","metadata":{"annotations":{"copy":"hunter2"}}}`,
		"last applied": `{"kind":"Template","metadata":{"annotations":{"` + object.LastApplied + `":"hunter2"}}}`,
		"embedded":     `{"kind":"Template","objects":[{"apiVersion":"v1","kind":"Secret","data":{"k":"hunter2"}}]}`,
		"helm":         `{"kind":"ConfigMap","metadata":{"labels":{"owner":"helm"}},"data":{"release":"hunter2"}}`,
	} {
		page, lines := pageOf(t, text, strings.ReplaceAll(text, "hunter2", "hunter3"))
		if strings.Contains(page, "hunter") || !strings.Contains(strings.Join(lines, "\n"), hiddenChanged) {
			t.Errorf("%s: got %q", name, lines)
		}
	}
}

func TestThePageLoadsNothingAndItsPolicyAllowsItsOwnCode(t *testing.T) {
	page, _ := pageOf(t, "{}", "{}")
	if found := regexp.MustCompile(`(src|href)=|url\(|@import|https?:`).FindString(page); found != "" {
		t.Errorf("the page refers to something else: %s", found)
	}
	policy := html.UnescapeString(between(page, `Content-Security-Policy" content="`, `"`))
	for _, tag := range []string{"style", "script"} {
		if want := tag + "-src '" + digest(between(page, "<"+tag+">", "</"+tag+">")); !strings.Contains(policy, want) {
			t.Errorf("the policy %q lacks %q", policy, want)
		}
	}
}
