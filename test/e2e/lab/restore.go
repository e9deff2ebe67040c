package lab

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	velerov1 "github.com/vmware-tanzu/velero/pkg/apis/velero/v1"
	"github.com/vmware-tanzu/velero/pkg/itemoperation"
	"github.com/vmware-tanzu/velero/pkg/util/results"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

const (
	operationLimit = 5 * time.Minute
	operationsFile = "itemoperations.json.gz"
)

// Result is what Velero recorded of a restore that has ended.
type Result struct {
	// Restore has the name, and the phase in its status.
	Restore *velerov1.Restore
	// Errors and Warnings are Velero's own lists, sorted.
	Errors, Warnings []string
	// Log is what `velero restore logs` prints.
	Log string
	// Operations holds the plugin's summary, if it made one.
	Operations []itemoperation.RestoreOperation
	// Resources maps "apps/v1/Deployment" to entries such as "shop/web(created)".
	Resources map[string][]string
}

// Summary returns what `velero restore describe --details` shows of the operations.
func (r *Result) Summary() string {
	var descriptions []string
	for _, operation := range r.Operations {
		descriptions = append(descriptions, operation.Status.Description)
	}
	return strings.Join(descriptions, "\n")
}

// Restore runs a restore to its end. The annotations go on the Restore. A restore
// with errors is a result, not an error; one that Velero did not run is an error.
func (v *Velero) Restore(ctx context.Context, spec velerov1.RestoreSpec, annotations map[string]string) (*Result, error) {
	for attempt := 1; ; attempt++ {
		name, err := v.StartRestore(ctx, spec, annotations)
		if err != nil {
			return nil, err
		}
		restore, err := v.AwaitRestore(ctx, name)
		if err != nil {
			return nil, err
		}
		// The server may hear of the Restore before it hears of a Backup just loaded.
		if attempt < 3 && strings.Contains(strings.Join(restore.Status.ValidationErrors, " "), "not found") {
			continue
		}
		return v.Result(restore)
	}
}

// RestoreDir loads the backup in a folder and restores all of it.
func (v *Velero) RestoreDir(ctx context.Context, dir string) (*Result, error) {
	name, err := v.LoadBackup(ctx, dir)
	if err != nil {
		return nil, err
	}
	return v.Restore(ctx, velerov1.RestoreSpec{BackupName: name}, nil)
}

// StartRestore creates a Restore and returns its name.
func (v *Velero) StartRestore(ctx context.Context, spec velerov1.RestoreSpec, annotations map[string]string) (string, error) {
	restore := &velerov1.Restore{
		ObjectMeta: metav1.ObjectMeta{GenerateName: spec.BackupName + "-", Annotations: annotations},
		Spec:       spec,
	}
	err := v.create(ctx, "restores", "Restore", restore)
	return restore.Name, err
}

// AwaitRestore waits until a restore has ended, in whichever phase.
func (v *Velero) AwaitRestore(ctx context.Context, name string) (*velerov1.Restore, error) {
	var restore velerov1.Restore
	err := v.server.await(ctx, operationLimit, func(ctx context.Context) error {
		if err := v.get(ctx, "restores", name, &restore); err != nil {
			return err
		}
		return Ended(string(restore.Status.Phase))
	})
	return &restore, err
}

// Result reads the files that a restore left in the bucket.
func (v *Velero) Result(restore *velerov1.Restore) (*Result, error) {
	status := restore.Status
	if status.Phase != velerov1.RestorePhaseCompleted && status.Phase != velerov1.RestorePhasePartiallyFailed {
		return nil, fmt.Errorf("restore %s ended as %s: %s %v", restore.Name, status.Phase, status.FailureReason, status.ValidationErrors)
	}
	log, err := v.Store.getGzipped(restoreFile(restore.Name, "logs.gz"))
	if err != nil {
		return nil, err
	}
	result := &Result{Restore: restore, Log: string(log)}
	var messages struct{ Errors, Warnings results.Result }
	for file, into := range map[string]any{
		"results.gz":            &messages,
		operationsFile:          &result.Operations,
		"resource-list.json.gz": &result.Resources,
	} {
		data, err := v.Store.getGzipped(restoreFile(restore.Name, file))
		if err != nil {
			return nil, err
		}
		if err := json.Unmarshal(data, into); err != nil {
			return nil, fmt.Errorf("reading %s: %w", restoreFile(restore.Name, file), err)
		}
	}
	result.Errors, result.Warnings = flatten(messages.Errors), flatten(messages.Warnings)
	return result, nil
}

func restoreFile(restore, file string) string {
	return fmt.Sprintf("restores/%[1]s/restore-%[1]s-%[2]s", restore, file)
}

func flatten(r results.Result) []string {
	messages := slices.Concat(append(slices.Collect(maps.Values(r.Namespaces)), r.Velero, r.Cluster)...)
	slices.Sort(messages)
	return messages
}

// Ended returns nil for the last phases of a backup or a restore.
func Ended(phase string) error {
	switch phase {
	case "Completed", "PartiallyFailed", "Failed", "FailedValidation":
		return nil
	}
	return fmt.Errorf("the phase is %q", phase)
}
