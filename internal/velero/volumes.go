package velero

import (
	"slices"
	"strings"

	velerov1 "github.com/vmware-tanzu/velero/pkg/apis/velero/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/utils/ptr"

	"github.com/velero-skew/velero-skew/internal/finding"
	"github.com/velero-skew/velero-skew/internal/object"
	"github.com/velero-skew/velero-skew/internal/source"
)

func (f *Restore) restoresVolumes() bool { return ptr.Deref(f.spec.RestorePVs, true) }

// volumeData is what a backup has of a PersistentVolume's data.
type volumeData struct {
	source.Volume
	// provisioned is set if Velero skips the volume, so that its claim gets a new one.
	provisioned bool
}

// dataOf takes the backup's word where that is at hand, and else what its objects show.
func (s *Selection) dataOf(volume object.Map) volumeData {
	saved, listed := s.backup.Volumes.Saved[object.Name(volume)]
	if claim := object.RefTo(claims, object.String(volume, "spec", "claimRef", "namespace"), object.String(volume, "spec", "claimRef", "name")); !listed && claim.Name != "" {
		if hasCSISnapshot(s.backup.Object(claim)) {
			saved.Method = source.CSISnapshot
		} else if !s.backup.Volumes.Complete && s.mountsIn(claim.Namespace)[claim.Name].asksForBackup {
			saved.Method = source.PodVolumeBackup
		}
	}
	deleted := object.String(volume, "spec", "persistentVolumeReclaimPolicy") == "Delete"
	return volumeData{saved, (saved.Method != source.NativeSnapshot || s.backup.Copied) && (saved.Method != "" || deleted)}
}

// FromSnapshot reports whether Velero makes a volume from a native snapshot, which gives
// it another disk, and under a namespace mapping perhaps another name.
func (b Backup) FromSnapshot(volume string) bool {
	return b.Volumes.Saved[volume].Method == source.NativeSnapshot
}

func hasCSISnapshot(claim object.Map) bool {
	return annotation(claim, velerov1.VolumeSnapshotLabel) != "" || annotation(claim, velerov1.DataUploadNameAnnotation) != ""
}

const notCopied = "a converted backup has none of the original's volume data"

func (d volumeData) volumeDropped(copied bool) finding.Finding {
	if d.Method != "" && copied {
		return finding.Skip(finding.VolumeDropped, notCopied)
	} else if d.Method != "" {
		return finding.Skip(finding.VolumeDropped, "its claim gets a new volume, which Velero fills from the backup")
	}
	return finding.Skip(finding.VolumeDropped, "Velero skips a volume whose reclaim policy is Delete and that has no snapshot")
}

// claimsData reports whether a claim gets a new volume, and warns if that stays empty.
func (s *Selection) claimsData(claim object.Map) (anew bool, _ finding.List) {
	ref := object.RefTo(volumes, "", object.String(claim, "spec", "volumeName"))
	var data volumeData
	if volume := s.backup.Object(ref); volume != nil && s.Omits(ref, volume) == "" {
		data = s.dataOf(volume)
	} else if hasCSISnapshot(claim) {
		data.Method, data.provisioned = source.CSISnapshot, true
	}
	why, fix := "", "Back it up with a snapshot or with --default-volumes-to-fs-backup, or copy the data in afterwards"
	switch record := s.backup.Record; {
	case !data.provisioned:
	case s.backup.Copied:
		why, fix = notCopied, "Restore the original with the plugin, or copy the data in afterwards"
	case data.Result == "failed":
		why = "the backup of its data failed"
	case data.Method == source.CSISnapshot && !s.restore.restoresVolumes():
		why, fix = "the restore leaves out volume snapshots", "Restore without --restore-volumes=false"
	case data.Method == source.PodVolumeBackup && !s.mountsIn(object.Namespace(claim))[object.Name(claim)].restored:
		why, fix = "its files are restored through a pod, and the restore has none that mounts it", "Let the restore's filters take its pod"
	case data.Method != "":
	case !s.backup.Volumes.Complete && (record == nil || record.Status.VolumeSnapshotsCompleted > 0 || record.Spec.ResourcePolicy != nil):
		why, fix = "the tarball shows no snapshot or file-system backup of it", "If it has one, plan the backup by its name or from its whole folder, which know of those"
	default:
		why = "the backup has no snapshot or file-system backup of it"
	}
	if why == "" {
		return data.provisioned, nil
	}
	return true, finding.List{finding.Finding{Code: finding.EmptyVolume, Severity: finding.Warning, Message: "it gets a new, empty volume: " + why, Fix: fix}.About(ref)}
}

func annotation(obj object.Map, key string) string {
	return object.String(obj, "metadata", "annotations", key)
}

// lists reports whether an annotation of a pod names one of its volumes.
func lists(pod object.Map, key string, volume object.Map) bool {
	return slices.Contains(strings.Split(annotation(pod, key), ","), object.String(volume, "name"))
}

// mount is what the running pods of a backup say of a claim.
type mount struct{ asksForBackup, restored bool }

// mountsIn reads a namespace's pods once, and only if it has a claim that depends on them.
func (s *Selection) mountsIn(namespace string) map[string]mount {
	read, _ := s.mounts.Get(namespace, func() (map[string]mount, error) {
		all := s.backup.Record != nil && ptr.Deref(s.backup.Record.Spec.DefaultVolumesToFsBackup, false)
		mounts, decoder := map[string]mount{}, source.Borrow()
		defer decoder.Return()
		for stored := range s.backup.Objects.List(schema.GroupResource{Resource: pods}, namespace) {
			pod, _ := stored.Decode("", decoder)
			for _, volume := range object.Maps(object.Get(pod, "spec", "volumes")) {
				claim := object.String(volume, "persistentVolumeClaim", "claimName")
				asks := all && !lists(pod, velerov1.VolumesToExcludeAnnotation, volume) || !all && lists(pod, velerov1.VolumesToBackupAnnotation, volume)
				mounts[claim] = mount{
					asksForBackup: mounts[claim].asksForBackup || asks && object.String(pod, "status", "phase") == "Running",
					restored:      mounts[claim].restored || s.Omits(stored.Ref(), pod) == "",
				}
			}
		}
		return mounts, nil
	})
	return read
}
