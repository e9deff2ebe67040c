package lab

import (
	"fmt"
	"net"
	"path/filepath"
	"strings"
	"testing"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes"
)

func TestAServiceAccountMayDoOnlyWhatItIsGranted(t *testing.T) {
	ctx := t.Context()
	c := NewCluster(t, "1.18")
	if err := c.Apply(ctx, "apiVersion: v1\nkind: ServiceAccount\nmetadata: {name: nobody}"); err != nil {
		t.Fatal(err)
	}
	config, err := c.ServiceAccount(ctx, "default", "nobody")
	if err != nil {
		t.Fatal(err)
	}
	_, err = kubernetes.NewForConfigOrDie(config).CoreV1().Secrets("default").List(ctx, metav1.ListOptions{})
	if !apierrors.IsForbidden(err) {
		t.Errorf("listing Secrets: got %v, want Forbidden", err)
	}
}

func TestATakenPortIsTriedAgainAndThenNamed(t *testing.T) {
	taken, err := net.ListenTCP("tcp", &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1)})
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = taken.Close() }()
	_, err = StartCluster(t.Context(), "1.18", fmt.Sprintf("--secure-port=%d", taken.Addr().(*net.TCPAddr).Port))
	for _, want := range []string{"attempt 3", "address already in use"} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want it to say %q", err, want)
		}
	}
}

func TestAMissingProgramNamesTheWaysToGetIt(t *testing.T) {
	empty := t.TempDir()
	for _, name := range []string{"PATH", "HOME", AssetsEnv} {
		t.Setenv(name, empty)
	}
	t.Setenv("XDG_CACHE_HOME", filepath.Join(empty, "cache"))
	_, err := StartCluster(t.Context(), "1.34")
	for _, want := range []string{"install micromamba", "setup-envtest", AssetsEnv + "/etcd/etcd"} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want it to say %q", err, want)
		}
	}
}
