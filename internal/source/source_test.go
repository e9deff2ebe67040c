package source

import (
	"encoding/pem"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	velerov1 "github.com/vmware-tanzu/velero/pkg/apis/velero/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	k8sruntime "k8s.io/apimachinery/pkg/runtime"
	"k8s.io/client-go/dynamic/fake"
	k8stesting "k8s.io/client-go/testing"

	"github.com/velero-skew/velero-skew/internal/object"
)

func TestTheServersCopyIsTheOneFileThatItHasOpen(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("needs /proc")
	}
	dir := t.TempDir()
	put := func(name string, open bool) {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(name), 0o600); err != nil {
			t.Fatal(err)
		}
		if open {
			file, _ := os.Open(filepath.Join(dir, name))
			_, _ = file.Seek(0, io.SeekEnd)
			t.Cleanup(func() { _ = file.Close() })
		}
	}
	content := func() string {
		file, err := ServerCopy(os.Getpid(), "nightly")
		if err != nil {
			return err.Error()
		}
		defer func() { _ = file.Close() }()
		data, _ := io.ReadAll(file)
		return string(data)
	}
	for _, step := range []struct {
		name string
		open bool
		want string
	}{
		{"nightly111", false, "has 0 files open"},
		{"nightly-b222", true, "has 0 files open"},
		{"nightly333", true, "nightly333"},
		{"nightly1444", true, "has 2 files open"},
	} {
		if put(step.name, step.open); !strings.Contains(content(), step.want) {
			t.Errorf("after %s: got %q, want %q", step.name, content(), step.want)
		}
	}
}

// answering returns a Velero that answers each DownloadRequest with the address.
func answering(t *testing.T, address string, location velerov1.BackupStorageLocationSpec, secret []byte) Velero {
	t.Helper()
	scheme := k8sruntime.NewScheme()
	_ = velerov1.AddToScheme(scheme)
	_ = corev1.AddToScheme(scheme)
	meta := metav1.ObjectMeta{Namespace: "velero", Name: "default"}
	client := fake.NewSimpleDynamicClient(scheme,
		&velerov1.BackupStorageLocation{ObjectMeta: meta, Spec: location}, &corev1.Secret{ObjectMeta: meta, Data: map[string][]byte{"ca": secret}})
	client.PrependReactor("get", "downloadrequests", func(k8stesting.Action) (bool, k8sruntime.Object, error) {
		status := map[string]object.Map{"": {"phase": "New"}, "fail": {"phase": "Failed", "message": "it never ran"}}[address]
		if status == nil {
			status = object.Map{"phase": "Processed", "downloadURL": address}
		}
		return true, &unstructured.Unstructured{Object: object.Map{"status": status}}, nil
	})
	return Velero{Client: client, Namespace: "velero"}
}

func fetchAll(t *testing.T, v Velero) string {
	t.Helper()
	body, _, err := v.Download(t.Context(), velerov1.DownloadTargetKindBackupContents, "nightly", "default")
	if err != nil {
		return err.Error()
	}
	defer func() { _ = body.Close() }()
	data, err := io.ReadAll(body)
	if err != nil {
		return err.Error()
	}
	return string(data)
}

func TestADownloadUsesTheLocationsTLSSettings(t *testing.T) {
	bucket := httptest.NewTLSServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, "tarball") }))
	defer bucket.Close()
	ca := pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: bucket.Certificate().Raw})
	storage := func(s velerov1.ObjectStorageLocation) velerov1.BackupStorageLocationSpec {
		return velerov1.BackupStorageLocationSpec{StorageType: velerov1.StorageType{ObjectStorage: &s}}
	}
	ref := &corev1.SecretKeySelector{LocalObjectReference: corev1.LocalObjectReference{Name: "default"}, Key: "ca"}
	for name, c := range map[string]struct {
		location velerov1.BackupStorageLocationSpec
		want     string
	}{
		"none":      {want: "certificate"},
		"caCert":    {storage(velerov1.ObjectStorageLocation{CACert: ca}), "tarball"},
		"not PEM":   {storage(velerov1.ObjectStorageLocation{CACert: []byte("x")}), "not in PEM format"},
		"caCertRef": {storage(velerov1.ObjectStorageLocation{CACertRef: ref}), "tarball"},
		"insecure":  {velerov1.BackupStorageLocationSpec{Config: map[string]string{"insecureSkipTLSVerify": "true"}}, "tarball"},
	} {
		got := fetchAll(t, answering(t, bucket.URL+"/b?X-Amz-Signature=hunter2", c.location, ca))
		if !strings.Contains(got, c.want) || strings.Contains(got, "hunter2") {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestEveryWaitOfADownloadEnds(t *testing.T) {
	bucket := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/body" {
			_, _ = io.WriteString(w, "start")
			_ = http.NewResponseController(w).Flush()
		}
		<-r.Context().Done()
	}))
	defer bucket.Close()
	for address, want := range map[string]string{
		"": "no answer to a DownloadRequest", "fail": "it never ran", bucket.URL + "/head": "stalled", bucket.URL + "/body": "stalled",
	} {
		v := answering(t, address, velerov1.BackupStorageLocationSpec{}, nil)
		if v.Timeout = time.Second; !strings.Contains(fetchAll(t, v), want) {
			t.Errorf("%q: got %q, want %q", address, fetchAll(t, v), want)
		}
	}
}

func TestADamagedRecordIsAnErrorAndAnAbsentOneIsNone(t *testing.T) {
	for _, damaged := range []string{"", "velero-backup.json", "ledger-volumeinfo.json.gz", "ledger-podvolumebackups.json.gz"} {
		dir := t.TempDir()
		if err := os.CopyFS(dir, os.DirFS("../../examples/backups/ledger")); err != nil {
			t.Fatal(err)
		}
		err := os.Remove(filepath.Join(dir, "ledger-volumeinfo.json.gz"))
		if damaged != "" {
			err = os.WriteFile(filepath.Join(dir, damaged), []byte("[{"), 0o600)
		}
		if err != nil {
			t.Fatal(err)
		}
		for _, path := range []string{dir, filepath.Join(dir, "ledger.tar.gz")} {
			in, err := Open(path, nil)
			if (err == nil) != (damaged == "") || !strings.Contains(fmt.Sprint(err), damaged) {
				t.Errorf("with %q damaged: got %v", damaged, err)
			}
			if err == nil {
				_ = in.Close()
			}
		}
	}
}

func TestARecordTellsItsReleaseInEitherAnnotation(t *testing.T) {
	for want, annotations := range map[int]map[string]string{
		18: {velerov1.SourceClusterK8sMinorVersionAnnotation: "18+"},
		21: {velerov1.SourceClusterK8sGitVersionAnnotation: "v1.21.14-eks-abc"},
		0:  nil,
	} {
		if got := Minor(&velerov1.Backup{ObjectMeta: metav1.ObjectMeta{Annotations: annotations}}); got != want {
			t.Errorf("%v: got %d, want %d", annotations, got, want)
		}
	}
}
