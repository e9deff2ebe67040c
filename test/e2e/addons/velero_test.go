package addons

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	velerov1 "github.com/vmware-tanzu/velero/pkg/apis/velero/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/velero-skew/velero-skew/internal/archive"
	"github.com/velero-skew/velero-skew/internal/object"
	"github.com/velero-skew/velero-skew/internal/testsupport/sharedtest"
	"github.com/velero-skew/velero-skew/test/e2e/lab"
)

const (
	storedVersion = "crd.projectcalico.org/v1"
	apiVersion    = "projectcalico.org/v3"
	// downAPIService names a Service that does not exist, so nothing is dialled.
	downAPIService = `
apiVersion: apiregistration.k8s.io/v1
kind: APIService
metadata: {name: v3.projectcalico.org}
spec:
  group: projectcalico.org
  version: v3
  groupPriorityMinimum: 1500
  versionPriority: 200
  insecureSkipTLSVerify: true
  service: {namespace: calico-apiserver, name: calico-api}`
)

// writeBackup returns a folder with a backup of the objects.
func writeBackup(t *testing.T, objects []object.Map) string {
	t.Helper()
	var tarball bytes.Buffer
	w, err := archive.NewWriter(&tarball)
	must(t, err)
	for _, obj := range objects {
		data, err := object.Encode(obj)
		must(t, err)
		must(t, w.Add(refOf(obj), object.GVK(obj).Version, data))
	}
	must(t, w.Close())
	record, err := json.Marshal(velerov1.Backup{
		TypeMeta:   metav1.TypeMeta{APIVersion: "velero.io/v1", Kind: "Backup"},
		ObjectMeta: metav1.ObjectMeta{Name: "network"},
		Status:     velerov1.BackupStatus{Phase: velerov1.BackupPhaseCompleted, FormatVersion: "1.1.0"},
	})
	must(t, err)
	dir := t.TempDir()
	must(t, os.WriteFile(filepath.Join(dir, "network.tar.gz"), tarball.Bytes(), 0o600))
	must(t, os.WriteFile(filepath.Join(dir, "velero-backup.json"), record, 0o600))
	return dir
}

func restore(t *testing.T, c *lab.Cluster, objects []object.Map) {
	t.Helper()
	plugin, err := lab.Plugin(t.Context())
	must(t, err)
	result, err := lab.NewVelero(t, c, lab.VeleroOptions{Plugin: plugin}).RestoreDir(t.Context(), writeBackup(t, objects))
	must(t, err)
	if result.Restore.Status.Phase != velerov1.RestorePhaseCompleted || len(result.Warnings) > 0 {
		t.Errorf("the restore is %s, with the errors %q and the warnings %q", result.Restore.Status.Phase, result.Errors, result.Warnings)
	}
}

// created lists what a cluster has of some objects' kinds in one apiVersion, each as
// "Kind name", in the order of their creation.
func created(t *testing.T, c *lab.Cluster, version string, like []object.Map) []string {
	t.Helper()
	gv, err := schema.ParseGroupVersion(version)
	must(t, err)
	var names []string
	revisions := map[string]int{}
	for _, obj := range like {
		list, err := c.Dynamic.Resource(gv.WithResource(refOf(obj).Resource.Resource)).List(t.Context(), metav1.ListOptions{})
		must(t, err)
		for _, item := range list.Items {
			name := item.GetKind() + " " + item.GetName()
			if _, seen := revisions[name]; !seen {
				names = append(names, name)
			}
			revisions[name], err = strconv.Atoi(item.GetResourceVersion())
			must(t, err)
		}
	}
	slices.SortFunc(names, func(a, b string) int { return revisions[a] - revisions[b] })
	return names
}

func wantExactly(t *testing.T, got []string, objects []object.Map) {
	t.Helper()
	var want []string
	for _, obj := range objects {
		want = append(want, object.String(obj, "kind")+" "+object.Name(obj))
	}
	if diff := cmp.Diff(slices.Sorted(slices.Values(want)), slices.Sorted(slices.Values(got))); diff != "" {
		t.Errorf("objects (-want +got):\n%s", diff)
	}
}

func wantBefore(t *testing.T, order []string, first, second string) {
	t.Helper()
	if i := slices.Index(order, first); i < 0 || i > slices.Index(order, second) {
		t.Errorf("%s was to be created before %s, and the order is %q", first, second, order)
	}
}

// bothGroups returns the two copies of each object of an aggregated cluster.
func bothGroups(t *testing.T) (stored, api []object.Map) {
	t.Helper()
	return read(t, sharedtest.Path(t, "ecosystems/calico/examples-v3.29.7-crd-v1.yaml")),
		read(t, sharedtest.Path(t, "ecosystems/calico/examples-v3.29.7-v3-api.yaml"))
}

func TestCalicoIsRestoredThroughItsCRDsWhileItsAPIIsDown(t *testing.T) {
	t.Parallel()
	stored, api := bothGroups(t)
	c := lab.NewCluster(t, "1.34")
	install(t, c, "calico/v3.29.7")
	must(t, c.Apply(t.Context(), downAPIService))

	// A backup by label misses a stored copy, whose labels are hidden.
	held := slices.DeleteFunc(slices.Clone(stored), func(obj object.Map) bool { return strings.HasSuffix(object.Name(obj), "allow-frontend") })
	profile := object.Map{"apiVersion": apiVersion, "kind": "Profile", "metadata": object.Map{"name": "kns.demo"}}
	restore(t, c, slices.Concat(held, api, []object.Map{profile}))

	order := created(t, c, storedVersion, stored)
	wantExactly(t, order, stored)
	wantBefore(t, order, "Tier security", "GlobalNetworkPolicy security.quarantine")
}

// Calico's native CRDs stand in for its API server. Unlike that, they are a store of
// their own, and so show which copy was restored.
func TestCalicoIsRestoredThroughItsAPIWhereThatAnswers(t *testing.T) {
	t.Parallel()
	stored, api := bothGroups(t)
	c := lab.NewCluster(t, "1.34")
	install(t, c, "calico/v3.29.7")
	install(t, c, "calico/v3.32.1-v3")

	// Through v3 this one would be given types, and stop guarding egress.
	untyped := func(version string) object.Map {
		return object.Map{"apiVersion": version, "kind": "GlobalNetworkPolicy", "metadata": object.Map{"name": "untyped"}, "spec": object.Map{"selector": "all()"}}
	}
	restore(t, c, slices.Concat(stored, api, []object.Map{untyped(storedVersion), untyped(apiVersion)}))

	order := created(t, c, apiVersion, api)
	wantExactly(t, order, api)
	wantExactly(t, created(t, c, storedVersion, stored), []object.Map{untyped(storedVersion)})
	wantBefore(t, order, "Tier security", "GlobalNetworkPolicy security.quarantine")
}

func TestAntreaGetsTiersAndPoolsBeforeWhatNeedsThem(t *testing.T) {
	t.Parallel()
	sharedtest.Path(t, "ecosystems")
	objects := read(t, "testdata/antrea.yaml")
	c := lab.NewCluster(t, "1.34")
	install(t, c, "antrea/v2.7.0")
	restore(t, c, objects)

	order := created(t, c, "crd.antrea.io/v1beta1", objects)
	wantExactly(t, order, objects)
	wantBefore(t, order, "Tier mail", "ClusterNetworkPolicy no-smtp")
	wantBefore(t, order, "ExternalIPPool outbound", "Egress mailers")
}
