package lab

import (
	"bytes"
	"compress/gzip"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"path"

	velerov1 "github.com/vmware-tanzu/velero/pkg/apis/velero/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// RecordFiles gives a loaded backup the records of a file-system backup of one volume of each
// Pod, in the bucket and in the cluster, as Velero's sync leaves them. There are no files: a
// restore creates the Pod with its waiting container, and has an error for the missing node agent.
func (v *Velero) RecordFiles(ctx context.Context, name, volume string, pods []corev1.Pod) error {
	var backup velerov1.Backup
	if err := v.get(ctx, "backups", name, &backup); err != nil {
		return err
	}
	records := make([]velerov1.PodVolumeBackup, len(pods))
	for i, pod := range pods {
		records[i] = velerov1.PodVolumeBackup{
			ObjectMeta: metav1.ObjectMeta{
				GenerateName:    name + "-",
				Labels:          map[string]string{velerov1.BackupNameLabel: name, velerov1.BackupUIDLabel: string(backup.UID)},
				OwnerReferences: []metav1.OwnerReference{*metav1.NewControllerRef(&backup, backup.GroupVersionKind())},
			},
			Spec: velerov1.PodVolumeBackupSpec{
				Pod:  corev1.ObjectReference{Kind: "Pod", Namespace: pod.Namespace, Name: pod.Name, UID: pod.UID},
				Node: pod.Spec.NodeName, Volume: volume, BackupStorageLocation: locationName, UploaderType: "kopia",
			},
			Status: velerov1.PodVolumeBackupStatus{Phase: velerov1.PodVolumeBackupPhaseCompleted, SnapshotID: string(pod.UID)},
		}
		if err := v.create(ctx, "podvolumebackups", "PodVolumeBackup", &records[i]); err != nil {
			return err
		}
	}
	var file bytes.Buffer
	zipped := gzip.NewWriter(&file)
	if err := errors.Join(json.NewEncoder(zipped).Encode(records), zipped.Close()); err != nil {
		return fmt.Errorf("encoding the PodVolumeBackups: %w", err)
	}
	return v.Store.put(path.Join("backups", name, name+"-podvolumebackups.json.gz"), file.Bytes())
}
