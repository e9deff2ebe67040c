package velero

import (
	"context"

	jsonpatch "github.com/evanphx/json-patch/v5"
	velerov1 "github.com/vmware-tanzu/velero/pkg/apis/velero/v1"
	"github.com/vmware-tanzu/velero/pkg/label"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/dynamic"

	"github.com/velero-skew/velero-skew/internal/object"
)

// Label gives an object the labels that Velero puts on all that it restores.
func Label(obj object.Map, backup, restore string) {
	labels := object.Ensure(obj, "metadata", "labels")
	labels[velerov1.BackupNameLabel], labels[velerov1.RestoreNameLabel] = label.GetValidName(backup), label.GetValidName(restore)
}

// DryUpdate sends, as a dry run, the patch with which Velero makes the target's object into the one
// that it would have created. It changes that one's namespace.
func DryUpdate(ctx context.Context, client dynamic.Interface, ref object.Ref, sent object.Map) error {
	if ref.Namespace != "" {
		object.Ensure(sent, "metadata")["namespace"] = ref.Namespace
	}
	objects := client.Resource(ref.Resource.WithVersion(object.GVK(sent).Version)).Namespace(ref.Namespace)
	existing, err := objects.Get(ctx, ref.Name, metav1.GetOptions{})
	if err != nil {
		return err
	}
	// Both were decoded from JSON.
	before, _ := object.Encode(Strip(existing.Object))
	after, _ := object.Encode(sent)
	patch, _ := jsonpatch.CreateMergePatch(before, after)
	_, err = objects.Patch(ctx, ref.Name, types.MergePatchType, patch, metav1.PatchOptions{DryRun: []string{metav1.DryRunAll}})
	return err
}
