package restore

import (
	"context"
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/sirupsen/logrus"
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
	log       logrus.FieldLogger
	velero    source.Velero
	name      string
	serverPID int
	// record is nil if the Backup object cannot be read.
	record *velerov1.Backup
	// witness is the object at hand, which the right tarball must hold.
	witness object.Map

	tried   bool
	backup  *archive.Backup
	err     error
	plurals map[schema.GroupKind]schema.GroupResource
}

func (s *session) newTarball(server Server) *tarball {
	t := &tarball{
		log: s.log, name: s.restore.Spec.BackupName, serverPID: server.PID,
		velero: source.Velero{Client: s.client, Namespace: s.restore.Namespace},
	}
	ctx, cancel := context.WithTimeout(context.Background(), requestTimeout)
	defer cancel()
	var err error
	if t.record, err = t.velero.Backup(ctx, t.name); err != nil {
		s.log.Warnf("velero-skew: the source's Kubernetes version is unknown: %v", err)
	}
	return t
}

func (t *tarball) open() (*archive.Backup, error) {
	if t.tried {
		return t.backup, t.err
	}
	t.tried = true
	var ownErr error
	if t.backup, ownErr = t.serverCopy(); ownErr == nil {
		t.log.Infof("velero-skew: read the backup %s from the server's own copy", t.name)
		return t.backup, nil
	}
	if t.backup, t.err = t.download(); t.err == nil {
		t.log.Infof("velero-skew: read the backup %s through a DownloadRequest (the server's copy: %v)", t.name, ownErr)
		return t.backup, nil
	}
	t.err = fmt.Errorf("the server's copy: %w; the download: %w", ownErr, t.err)
	t.log.Warnf("velero-skew: cannot read the backup %s, so only the copy of each object that Velero hands over is used: %v", t.name, t.err)
	return nil, t.err
}

func (t *tarball) serverCopy() (*archive.Backup, error) {
	file, err := source.ServerCopy(t.serverPID, t.name)
	if err != nil {
		return nil, err
	}
	return t.read(file)
}

func (t *tarball) download() (*archive.Backup, error) {
	ctx, cancel := context.WithTimeout(context.Background(), downloadTimeout)
	defer cancel()
	location := ""
	if t.record != nil {
		location = t.record.Spec.StorageLocation
	}
	body, _, err := t.velero.Download(ctx, t.name, location)
	if err != nil {
		return nil, err
	}
	return t.read(body)
}

func (t *tarball) read(r io.ReadCloser) (*archive.Backup, error) {
	defer func() { _ = r.Close() }()
	backup, err := archive.Read(r, archive.Options{SkipCore: true})
	if err != nil {
		return nil, err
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
	if !t.holdsWitness(backup) {
		t.plurals = nil
		return nil, errors.Join(errors.New("it is another backup: it does not hold the object being restored"), backup.Close())
	}
	return backup, nil
}

func (t *tarball) holdsWitness(backup *archive.Backup) bool {
	gvk := object.GVK(t.witness)
	if gvk.Group == "" {
		return true
	}
	held := backup.Find(object.Ref{Resource: t.plurals[gvk.GroupKind()], Namespace: object.Namespace(t.witness), Name: object.Name(t.witness)})
	if held == nil {
		return false
	}
	obj, _ := held.Decode(gvk.Version)
	same := func(key string) bool {
		return object.String(obj, "metadata", key) == object.String(t.witness, "metadata", key)
	}
	return obj != nil && same("uid") && same("resourceVersion")
}

// resourceOf returns the resource under which the backup files a kind, if it can tell.
func (t *tarball) resourceOf(kind schema.GroupKind) schema.GroupResource {
	if kind.Group != "" {
		_, _ = t.open() // It logs its own failure.
	}
	return t.plurals[kind]
}

func (t *tarball) close() {
	if t != nil && t.backup != nil {
		_ = t.backup.Close()
		t.tried, t.backup = false, nil
	}
}
