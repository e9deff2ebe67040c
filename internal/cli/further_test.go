package cli

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/velero-skew/velero-skew/internal/finding"
	"github.com/velero-skew/velero-skew/internal/judge"
	"github.com/velero-skew/velero-skew/internal/plan"
)

const ownerPack = `
apiVersion: velero-skew/v1
kind: RulePack
name: owners
fixes:
- kinds: CronJob
  groups: batch
  do:
  - create: "{'apiVersion': 'v1', 'kind': 'ConfigMap', 'metadata': {'name': object.metadata.name + '-owner'}, 'data': {'owner': values.get('owner')}}"
`

func TestAPlanListsADerivedObjectAfterItsOrigin(t *testing.T) {
	p := planWith(t, "", shopTarball, "--rules", saved(t, "owners.yaml", ownerPack), "--value", "owner=a")
	i := slices.IndexFunc(p.Items, func(item *plan.Item) bool { return item.Name == "invoices-owner" })
	want := finding.Related{Resource: "cronjobs.batch", Namespace: "shop", Name: "invoices"}
	if i < 1 || p.Items[i-1].Name != "invoices" || *p.Items[i].MadeFrom != want || p.Items[i].Kind != "ConfigMap" || p.Items[i].Outcome != judge.Convert {
		t.Errorf("it is item %d of %d", i, len(p.Items))
	}
}

func TestConvertWritesDerivedObjectsWithTheUsersValues(t *testing.T) {
	args := []string{"convert", shopTarball, "--target-version", "1.34", "--rules", saved(t, "owners.yaml", ownerPack), "--namespace-mappings", "shop:store"}
	for _, name := range []string{"copy.tar.gz", "copy.yaml"} {
		out := filepath.Join(t.TempDir(), name)
		// The flag wins over the key, and takes its text as it is.
		runWith(t, "", append(args, "--out", out, "--set", "values=owner=other", "--value", "owner=a=b;c #d")...).want(t, exitFindings, "Wrote")
		written := runWith(t, "", "convert", out, "--target-version", "1.34", "--out", "-").stdout
		if !strings.Contains(written, "owner: 'a=b;c #d'\nkind: ConfigMap\nmetadata:\n") || !strings.Contains(written, "name: invoices-owner\n  namespace: store\n") {
			t.Errorf("%s holds:\n%s", name, written)
		}
	}
	runWith(t, "", append(args, "--out", "-")...).want(t, exitFindings, "--value owner=TEXT")
	runWith(t, "", append(args, "--out", "-", "--value", "owner")...).want(t, exitError, "NAME=TEXT")
}
