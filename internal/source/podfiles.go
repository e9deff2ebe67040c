package source

import (
	"context"
	"path/filepath"

	velerov1 "github.com/vmware-tanzu/velero/pkg/apis/velero/v1"
	"github.com/vmware-tanzu/velero/pkg/label"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/types"
)

// PodFiles has the Pods whose files Velero restores. It is nil where that is not known.
type PodFiles map[types.NamespacedName]bool

// podVolumeBackup is the little that matters of one, as a backup may have thousands.
type podVolumeBackup struct {
	Spec struct {
		Pod struct {
			Namespace string `json:"namespace"`
			Name      string `json:"name"`
		} `json:"pod"`
	} `json:"spec"`
	Status struct {
		SnapshotID string `json:"snapshotID"`
	} `json:"status"`
}

func podFiles(records []podVolumeBackup) PodFiles {
	files := PodFiles{}
	for _, record := range records {
		// One that failed, or was of an empty volume, has nothing to restore.
		if record.Status.SnapshotID != "" {
			files[types.NamespacedName(record.Spec.Pod)] = true
		}
	}
	return files
}

// PodFiles lists a backup's PodVolumeBackups, as a restore does. A user who may not read them gets nil.
func (v Velero) PodFiles(ctx context.Context, backup string) (PodFiles, error) {
	records, err := list[podVolumeBackup](ctx, v, "podvolumebackups", velerov1.BackupNameLabel+"="+label.GetValidName(backup))
	switch {
	case apierrors.IsForbidden(err), apierrors.IsNotFound(err):
		return nil, nil
	case err != nil:
		return nil, err
	}
	return podFiles(records), nil
}

// podFilesIn reads them from a backup's folder, which need not have the file.
func podFilesIn(dir, backup string) (PodFiles, error) {
	var records []podVolumeBackup
	if found, err := readRecordsAt(filepath.Join(dir, backup+"-podvolumebackups.json.gz"), &records); !found {
		return nil, err
	}
	return podFiles(records), nil
}
