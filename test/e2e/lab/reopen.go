package lab

import (
	"bytes"
	"compress/gzip"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	velerov1 "github.com/vmware-tanzu/velero/pkg/apis/velero/v1"
	"github.com/vmware-tanzu/velero/pkg/itemoperation"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
)

// Reopen puts a restore that has ended back to waiting for its operations, and
// restarts the server, which then asks a new plugin process for their progress.
func (v *Velero) Reopen(ctx context.Context, result *Result) error {
	v.server.stop()
	operations := slices.Clone(result.Operations)
	for i := range operations {
		operations[i].Status.Phase, operations[i].Status.Description = itemoperation.OperationPhaseInProgress, ""
	}
	var file bytes.Buffer
	zipped := gzip.NewWriter(&file)
	if err := errors.Join(json.NewEncoder(zipped).Encode(operations), zipped.Close()); err != nil {
		return fmt.Errorf("encoding the operations: %w", err)
	}
	name := result.Restore.Name
	if err := v.Store.put(restoreFile(name, operationsFile), file.Bytes()); err != nil {
		return err
	}
	patch := fmt.Appendf(nil, `{"status": {"phase": %q}}`, velerov1.RestorePhaseWaitingForPluginOperations)
	if _, err := v.Client("restores").Patch(ctx, name, types.MergePatchType, patch, metav1.PatchOptions{}); err != nil {
		return fmt.Errorf("reopening restore %s: %w", name, err)
	}
	return v.Restart(ctx)
}
