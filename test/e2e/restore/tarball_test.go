package restore

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"strings"
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/velero-skew/velero-skew/test/e2e/lab"
)

// needsTarball asks for a version that no conversion would choose, so the object's
// version shows whether the plugin got at the backup's other copies.
func needsTarball() request {
	r := only("horizontalpodautoscalers", "networkpolicies")
	r.keys = map[string]string{"versionPriority": "horizontalpodautoscalers.autoscaling=v2beta1"}
	return r
}

const autoscaler = "HorizontalPodAutoscaler wiki"

func (o outcome) wantSwitched(t *testing.T) {
	t.Helper()
	o.wantErrors(t)
	o.wantObjects(t, autoscaler, policy)
	o.wantLogged(t, "demo/wiki", "switch", "autoscaling/v2beta1", "priority=0")
	o.wantField(t, autoscaler, ".spec.maxReplicas", "4")
}

// wantVelerosCopy requires what Velero alone would have done, and the reason in the log.
func (o outcome) wantVelerosCopy(t *testing.T, reason ...string) {
	t.Helper()
	// Only a lack of rights is no error.
	if strings.Contains(strings.ToLower(fmt.Sprint(reason)), "forbidden") {
		o.wantErrors(t)
	} else {
		o.wantErrors(t, words{"Could not read the backup's tarball"})
	}
	o.wantObjects(t, autoscaler, policy)
	o.wantField(t, autoscaler, from, "")
	o.wantField(t, autoscaler, ".spec.maxReplicas", "4")
	o.wantLogged(t, reason...)
	if strings.Contains(o.Log+o.Summary(), "X-Amz-Signature") {
		t.Error("a signed URL is in the log or the summary")
	}
}

func TestWithTheServersCopyOutOfReachTheBackupIsDownloadedOnce(t *testing.T) {
	t.Parallel()
	// The store's certificate is in the storage location and nowhere else.
	s := withOptions(t, shared(t, "1.18"), lab.VeleroOptions{TLS: true})
	must(t, s.BeforePlugin(outOfReach))
	s.restore(t, example("office"), needsTarball()).wantSwitched(t)

	o := s.restore(t, example("office"), three(nil))
	o.wantErrors(t)
	o.wantSummary(t, "2 switched")
	if n := s.Store.Downloads(); n != 2 {
		t.Errorf("two restores made %d downloads, want one each", n)
	}
}

func TestWithoutTheTarballARestoreDoesWhatVeleroAloneDoes(t *testing.T) {
	t.Parallel()
	// half sends the first half of the file, under headers that promise it all.
	half := func(w http.ResponseWriter, r *http.Request, next http.Handler) {
		whole := httptest.NewRecorder()
		next.ServeHTTP(whole, r)
		w.Header().Set("Content-Length", fmt.Sprint(whole.Body.Len()))
		_, _ = w.Write(whole.Body.Next(whole.Body.Len() / 2))
		_ = http.NewResponseController(w).Flush()
	}
	for _, tt := range []struct {
		name   string
		fault  lab.Interceptor
		reason string
	}{
		{"stalled", func(w http.ResponseWriter, r *http.Request, next http.Handler) {
			half(w, r, next)
			<-r.Context().Done()
		}, "stalled"},
		{"refused", refuse(http.StatusForbidden), "403 Forbidden"},
		{"cut off", half, "the connection broke"},
		{"an error page", func(w http.ResponseWriter, _ *http.Request, _ http.Handler) {
			_, _ = fmt.Fprint(w, `<?xml version="1.0"?><Error><Code>NoSuchKey</Code></Error>`)
		}, "NoSuchKey"},
	} {
		t.Run(tt.name, func(t *testing.T) {
			t.Parallel()
			s := withPlugin(t, shared(t, "1.18"))
			must(t, s.BeforePlugin(outOfReach))
			s.Store.InterceptDownloads(tt.fault)
			s.restore(t, example("office"), needsTarball()).wantVelerosCopy(t, tt.reason)
			if n := s.Store.Downloads(); n != map[bool]int{false: 1, true: 5}[tt.name == "cut off"] {
				t.Errorf("%d downloads, want one, or five tries of one that is cut off", n)
			}
		})
	}
}

func refuse(status int) lab.Interceptor {
	return func(w http.ResponseWriter, _ *http.Request, _ http.Handler) {
		http.Error(w, http.StatusText(status), status)
	}
}

func TestAFullTemporaryFolderCostsOnlyTheOtherCopiesOfALargeBackup(t *testing.T) {
	t.Parallel()
	c, group := shared(t, "1.24"), unique("large")+".example.com"
	namespace := newNamespace(t, c)
	put(t, c, "", widgetCRD(t, group, "v1", "v1beta1"))
	// Together these are more than the plugin holds in memory.
	for i := range 30 {
		obj := parse(t, widget(group+"/v1", fmt.Sprint("n", i)))[0]
		obj.SetLabels(map[string]string{"name": obj.GetName()})
		obj.SetAnnotations(map[string]string{"padding": strings.Repeat("x", 200<<10)})
		put(t, c, namespace, obj)
	}
	large, s := backUp(t, c, namespace), withPlugin(t, c)
	r := request{keys: map[string]string{"versionPriority": "widgets." + group + "=v1beta1"}}
	r.spec.LabelSelector = &metav1.LabelSelector{MatchLabels: map[string]string{"name": "n7"}}

	o := s.restore(t, large, r)
	o.wantErrors(t)
	o.wantField(t, "Widget n7", from, group+"/v1")

	// Every write to a file fails, as on a full disk, which only root could arrange.
	must(t, s.BeforePlugin("ulimit -f 0"))
	o = s.restore(t, large, r)
	o.wantErrors(t, words{"Could not read the backup's tarball", "temporary folder"})
	o.wantField(t, "Widget n7", from, "")
	o.wantField(t, "Widget n7", ".spec.size", "3")
	o.wantLogged(t, "cannot write to the temporary folder")

	s.restore(t, example("office"), needsTarball()).wantSwitched(t)
}

func TestAnotherBackupsLeftoverFileIsNotTakenForTheTarball(t *testing.T) {
	t.Parallel()
	s := withPlugin(t, shared(t, "1.18"))
	other := filepath.Join(example("shop").dir, "shop.tar.gz")
	for _, name := range []string{"office0", "office9999999999"} {
		must(t, s.Give(other, filepath.Join(s.TempDir(), name), leftover))
	}
	s.restore(t, example("office"), needsTarball()).wantSwitched(t)
	if n := s.Store.Downloads(); n != 0 {
		t.Errorf("%d downloads, though the server's own copy was there", n)
	}
}
