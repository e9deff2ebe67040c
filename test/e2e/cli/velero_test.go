package cli_test

import (
	"bytes"
	"context"
	"net/http"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	velerov1 "github.com/vmware-tanzu/velero/pkg/apis/velero/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/velero-skew/velero-skew/internal/finding"
	"github.com/velero-skew/velero-skew/internal/judge"
	"github.com/velero-skew/velero-skew/internal/object"
	"github.com/velero-skew/velero-skew/test/e2e/lab"
)

func planFiltered(t *testing.T, v *lab.Velero) {
	for _, tc := range []struct {
		flags  string
		spec   velerov1.RestoreSpec
		arrive bool
	}{
		{
			"--include-namespaces demo --namespace-mappings demo:first --exclude-resources cronjobs",
			velerov1.RestoreSpec{IncludedNamespaces: []string{"demo"}, NamespaceMapping: map[string]string{"demo": "first"}, ExcludedResources: []string{"cronjobs"}}, true,
		},
		{
			"--include-resources cj,ingresses --namespace-mappings demo:second",
			velerov1.RestoreSpec{IncludedResources: []string{"cj", "ingresses"}, NamespaceMapping: map[string]string{"demo": "second"}}, true,
		},
		{
			"--include-resources cj,ingresses --namespace-mappings demo:second",
			velerov1.RestoreSpec{IncludedResources: []string{"cj", "ingresses"}, NamespaceMapping: map[string]string{"demo": "second"}}, false,
		},
		{
			"--selector estate=no --namespace-mappings demo:third",
			velerov1.RestoreSpec{LabelSelector: &metav1.LabelSelector{MatchLabels: map[string]string{"estate": "no"}}, NamespaceMapping: map[string]string{"demo": "third"}}, false,
		},
		{
			"--exclude-namespaces demo --include-cluster-resources --include-resources namespaces --namespace-mappings demo:fourth",
			velerov1.RestoreSpec{
				ExcludedNamespaces: []string{"demo"}, IncludeClusterResources: new(true), IncludedResources: []string{"namespaces"},
				NamespaceMapping: map[string]string{"demo": "fourth"},
			}, false,
		},
	} {
		p := planOf(t, v.Cluster.Kubeconfig, append(strings.Fields(tc.flags), "office")...)
		if restored := restoreAsPlanned(t, v, p, example("office"), tc.spec); (len(restored) > 1) != tc.arrive {
			t.Errorf("%s: %d objects arrived", tc.flags, len(restored))
		}
	}
}

func restoreConverted(t *testing.T, plain *lab.Velero) {
	c, dir := plain.Cluster, filepath.Join(t.TempDir(), "shop-converted")
	want := planOf(t, c.Kubeconfig, example("shop"))
	skew(t, c.Kubeconfig, "convert", example("shop"), "--out", dir).want(t, 1, "PodSecurityPolicy", "Wrote 23 objects")
	if again := planOf(t, c.Kubeconfig, dir); !judge.Green(finding.Error, again.Findings) || again.Summary[judge.Convert] > 0 {
		t.Errorf("the converted backup still needs work: %v", again.Summary)
	}
	upload(t, plain, dir)
	// All is as the plugin would have done it, but for the one object that is not there to fail.
	want.Items[0].Outcome = judge.Skip
	estate := 0
	for _, obj := range restoreAsPlanned(t, plain, want, dir, velerov1.RestoreSpec{}) {
		if obj.GetLabels()["estate"] == "yes" {
			estate++
		}
	}
	if estate != 18 {
		t.Errorf("%d objects arrived, want 18", estate)
	}
	restoreConvertedClaims(t, plain)
}

// restoreConvertedClaims converts a backup whose volumes are retained, and whose files were saved.
func restoreConvertedClaims(t *testing.T, plain *lab.Velero) {
	c, dir := plain.Cluster, filepath.Join(t.TempDir(), "ledger-converted")
	skew(t, c.Kubeconfig, "convert", example("ledger"), "--include-resources", "pvc,pv", "--include-namespaces", "ops", "--include-cluster-resources", "--out", dir)
	claims := 0
	for _, obj := range restoreAsPlanned(t, plain, planOf(t, c.Kubeconfig, dir), dir, velerov1.RestoreSpec{}) {
		if obj.GetKind() == "PersistentVolume" || object.Get(obj.Object, "spec", "volumeName") != nil || obj.GetAnnotations()["pv.kubernetes.io/bind-completed"] != "" {
			t.Errorf("the %s %s leads to the source's disk", obj.GetKind(), obj.GetName())
		}
		if obj.GetKind() == "PersistentVolumeClaim" {
			claims++
		}
	}
	if claims == 0 {
		t.Error("no claim arrived")
	}
}

// upload copies a backup's folder into the bucket, as the docs say, and waits until
// Velero has found it there.
func upload(t *testing.T, v *lab.Velero, dir string) {
	t.Helper()
	locations, err := v.Client("backupstoragelocations").List(t.Context(), metav1.ListOptions{})
	must(t, err)
	location, name := locations.Items[0], filepath.Base(dir)
	for _, file := range []string{name + ".tar.gz", "velero-backup.json"} {
		data, err := os.ReadFile(filepath.Join(dir, file))
		must(t, err)
		address, err := url.JoinPath(object.String(location.Object, "spec", "config", "s3Url"),
			object.String(location.Object, "spec", "objectStorage", "bucket"), "backups", name, file)
		must(t, err)
		request, err := http.NewRequestWithContext(t.Context(), http.MethodPut, address, bytes.NewReader(data))
		must(t, err)
		response, err := http.DefaultClient.Do(request)
		must(t, err)
		must(t, response.Body.Close())
	}
	// The lab's Velero does not look into its bucket unless it is told to.
	_, err = v.Client("backupstoragelocations").Patch(t.Context(), location.GetName(), types.MergePatchType, []byte(`{"spec":{"backupSyncPeriod":"1s"}}`), metav1.PatchOptions{})
	must(t, err)
	must(t, lab.Await(t.Context(), 2*time.Minute, func(ctx context.Context) error {
		_, err := v.Client("backups").Get(ctx, name, metav1.GetOptions{})
		return err
	}))
}

func applyConverted(t *testing.T, c *lab.Cluster) {
	dir := filepath.Join(t.TempDir(), "deploy")
	skew(t, "", "convert", example("shop"), "--target-version", "1.34", "--format", "manifests", "--out", dir,
		"--include-namespaces", "shop", "--namespace-mappings", "shop:git").want(t, 1, "Left out 1 Secret")
	kubectl, err := lab.Kubectl(t.Context(), c.Minor)
	must(t, err)
	apply := exec.CommandContext(t.Context(), kubectl, "--kubeconfig", c.Kubeconfig, "--cache-dir", t.TempDir(), "apply", "-R", "-f", dir)
	run(t, apply).want(t, 0, "namespace/git created", "cronjob.batch/invoices created", "service/web created")
}
