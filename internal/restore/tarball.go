package restore

import (
	"context"
	"errors"
	"fmt"
	"io"
	"time"

	velerov1 "github.com/vmware-tanzu/velero/pkg/apis/velero/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/velero-skew/velero-skew/internal/archive"
	"github.com/velero-skew/velero-skew/internal/object"
	"github.com/velero-skew/velero-skew/internal/source"
)

// downloadTimeout ends a download that trickles without ever stalling.
const downloadTimeout = 30 * time.Minute

// tarball reads the backup at most once, when it is first asked for.
type tarball struct {
	*session
	name      string
	serverPID int
	// record is nil if the Backup object cannot be read.
	record *velerov1.Backup

	tried   bool
	backup  *archive.Backup
	set     source.Set
	err     error
	plurals map[schema.GroupKind]schema.GroupResource
}

func (s *session) newTarball(server Server) *tarball {
	t := &tarball{session: s, name: s.restore.Spec.BackupName, serverPID: server.PID}
	var err error
	if t.record, err = t.velero.Backup(context.Background(), t.name); err != nil {
		s.log.Warnf("velero-skew: the source's Kubernetes version is unknown: %v", s.live.Failed("the Backup", err))
	}
	return t
}

// podFiles returns nil if they cannot be listed, and then any volume that may have files counts.
func (t *tarball) podFiles() source.PodFiles {
	files, err := t.velero.PodFiles(context.Background(), t.name)
	if err != nil {
		t.log.Warnf("velero-skew: cannot tell which Pods await their files: %v", t.live.Failed("the PodVolumeBackups", err))
	}
	return files
}

// open proves the tarball by a witness: the object at hand, which the right one has.
func (t *tarball) open(witness object.Map) (source.Set, error) {
	if t.tried {
		return t.set, t.err
	}
	t.tried = true
	file, ownErr := source.ServerCopy(t.serverPID, t.name)
	if ownErr == nil {
		ownErr = t.read(file, witness)
	}
	if ownErr == nil {
		t.log.Infof("velero-skew: read the backup %s from the server's own copy", t.name)
	} else if err := t.live.Failed("the backup's tarball", t.download(witness)); err == nil {
		t.log.Infof("velero-skew: read the backup %s through a DownloadRequest (the server's copy: %v)", t.name, ownErr)
	} else {
		t.err = fmt.Errorf("the server's copy: %w; the download: %w", ownErr, err)
		t.log.Warnf("velero-skew: cannot read the backup %s, so only the copy of each object that Velero hands over is used: %v", t.name, t.err)
	}
	return t.set, t.err
}

func (t *tarball) download(witness object.Map) error {
	ctx, cancel := context.WithTimeout(context.Background(), downloadTimeout)
	defer cancel()
	location := ""
	if t.record != nil {
		location = t.record.Spec.StorageLocation
	}
	body, _, err := t.velero.Download(ctx, velerov1.DownloadTargetKindBackupContents, t.name, location)
	if err != nil {
		return err
	}
	return t.read(body, witness)
}

func (t *tarball) read(r io.ReadCloser, witness object.Map) error {
	defer func() { _ = r.Close() }()
	backup, err := archive.Read(r, archive.Options{HideSecrets: true})
	if err != nil {
		return err
	}
	t.plurals = map[schema.GroupKind]schema.GroupResource{}
	for _, resource := range backup.Resources() {
		// One unreadable object must not hide its resource.
		for i := range resource.Objects {
			if obj, err := resource.Objects[i].Decode(""); err == nil {
				t.plurals[object.GVK(obj).GroupKind()] = resource.GroupResource
				break
			}
		}
	}
	if !t.contains(backup, witness) {
		t.plurals = nil
		return errors.Join(errors.New("it is another backup: it does not have the object being restored"), backup.Close())
	}
	t.backup, t.set = backup, source.Backup(backup, source.Minor(t.record))
	return nil
}

func (t *tarball) contains(backup *archive.Backup, witness object.Map) bool {
	gvk := object.GVK(witness)
	if gvk.GroupKind() == (schema.GroupKind{Kind: "Secret"}) {
		return backup.Find(object.Ref{Resource: schema.GroupResource{Resource: "secrets"}, Namespace: object.Namespace(witness), Name: object.Name(witness)}) != nil
	}
	stored := backup.Find(object.Ref{Resource: t.plurals[gvk.GroupKind()], Namespace: object.Namespace(witness), Name: object.Name(witness)})
	if stored == nil {
		return false
	}
	obj, _ := stored.Decode(gvk.Version)
	same := func(key string) bool {
		return object.String(obj, "metadata", key) == object.String(witness, "metadata", key)
	}
	return obj != nil && same("uid") && same("resourceVersion")
}

// resourceOf returns the resource under which the backup files an object, if it can tell.
func (t *tarball) resourceOf(obj object.Map) schema.GroupResource {
	kind := object.GVK(obj).GroupKind()
	if kind.Group != "" {
		_, _ = t.open(obj) // It logs its own failure.
	}
	return t.plurals[kind]
}

func (t *tarball) close() {
	if t != nil && t.backup != nil {
		_ = t.backup.Close()
		t.tried, t.backup, t.set = false, nil, nil
	}
}
