package judge

import (
	"testing"

	"github.com/google/go-cmp/cmp"
	velerov1 "github.com/vmware-tanzu/velero/pkg/apis/velero/v1"
	"github.com/vmware-tanzu/velero/pkg/plugin/velero"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/velero-skew/velero-skew/internal/object"
	"github.com/velero-skew/velero-skew/internal/testsupport/builtintest"
	"github.com/velero-skew/velero-skew/test/e2e/lab"
)

// In a restore Velero's own actions see an object first. In a plan they do not.
func TestFixesGiveTheSameResultAfterVelerosOwnActions(t *testing.T) {
	t.Parallel()
	catalog := newCatalog()
	forWebhooks := lab.NewVeleroAction(t, "velero.io/admission-webhook-configuration")
	forCRDs := lab.NewVeleroAction(t, "velero.io/crd-preserve-fields")
	examples := builtintest.Examples(t, builtintest.Folders(t)...)
	for seed := range uint64(50) {
		old, _ := builtintest.OldCRD(seed, 0)
		example := builtintest.Example{Name: object.Name(old), To: crdV1, Target: "1.34"}
		var err error
		example.Object, err = builtintest.Convert(old, crdV1, example.Context(t, catalog))
		must(t, err)
		examples = append(examples, example)
	}

	var touched int
	for _, example := range examples {
		action := forWebhooks
		switch {
		case example.To != example.Object["apiVersion"] || example.SourceMinor == 34:
			continue
		case example.To == crdV1:
			action = forCRDs
		case example.Object["webhooks"] == nil:
			continue
		}
		item := &unstructured.Unstructured{Object: example.Object}
		output, err := action.Execute(&velero.RestoreItemActionExecuteInput{Item: item, ItemFromBackup: item, Restore: &velerov1.Restore{}})
		must(t, err)
		handed, err := object.Decode(encode(t, output.UpdatedItem.UnstructuredContent()))
		must(t, err)
		delete(handed, "status")
		if !cmp.Equal(handed, example.Object) {
			touched++
		}

		inPlan, inRestore := example.Context(t, catalog), example.Context(t, catalog)
		planned, planErr := builtintest.Fix(example.Object, inPlan)
		restored, restoreErr := builtintest.Fix(handed, inRestore)
		if diff := cmp.Diff([]any{planned, inPlan.List, planErr == nil}, []any{restored, inRestore.List, restoreErr == nil}); diff != "" {
			t.Errorf("%s (-plan +restore):\n%s", example.Name, diff)
		}
	}
	if touched < 52 {
		t.Errorf("Velero's actions changed only %d objects", touched)
	}
}
