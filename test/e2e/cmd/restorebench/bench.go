package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"
	"time"

	velerov1 "github.com/vmware-tanzu/velero/pkg/apis/velero/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/velero-skew/velero-skew/test/e2e/lab"
)

// source names both the backup and the namespace that it holds.
const source = "bench"

// bench is one cluster and a backup of it, restored each time to a new namespace.
type bench struct {
	cluster *lab.Cluster
	dir     string
	objects int
	serial  int
}

func newBench(ctx context.Context, objects int) (_ *bench, err error) {
	b := &bench{objects: objects}
	if b.cluster, err = lab.StartCluster(ctx, "1.34"); err != nil {
		return nil, err
	}
	if err := b.backUp(ctx); err != nil {
		b.close()
		return nil, fmt.Errorf("making the backup: %w", err)
	}
	return b, nil
}

func (b *bench) close() {
	b.cluster.Stop()
	_ = os.RemoveAll(b.dir)
}

func (b *bench) backUp(ctx context.Context) (err error) {
	if b.dir, err = os.MkdirTemp("", "skew-bench-"); err != nil {
		return err
	}
	if err := populate(ctx, b.cluster, b.objects); err != nil {
		return err
	}
	velero, err := lab.StartVelero(ctx, b.cluster, lab.VeleroOptions{})
	if err != nil {
		return err
	}
	defer velero.Stop()
	if err := velero.Backup(ctx, source, velerov1.BackupSpec{IncludedNamespaces: []string{source}}); err != nil {
		return err
	}
	return velero.SaveBackup(source, b.dir)
}

// velero starts a server with the plugin that a command builds, or with none.
func (b *bench) velero(ctx context.Context, command string, flags []string) (_ *lab.Velero, err error) {
	options := lab.VeleroOptions{Namespace: b.namespace("velero"), Flags: flags}
	if command != "" {
		if options.Plugin, err = lab.Build(ctx, command); err != nil {
			return nil, err
		}
	}
	velero, err := lab.StartVelero(ctx, b.cluster, options)
	if err != nil {
		return nil, err
	}
	if _, err := velero.LoadBackup(ctx, b.dir); err != nil {
		velero.Stop()
		return nil, err
	}
	return velero, nil
}

func (b *bench) namespace(prefix string) string {
	b.serial++
	return fmt.Sprintf("%s-%d", prefix, b.serial)
}

// restore times one restore, from its creation to its last phase, and checks it.
func (b *bench) restore(ctx context.Context, velero *lab.Velero) (time.Duration, error) {
	namespace := b.namespace(source)
	// Polling would be too coarse, and would take the CPU from Velero.
	watch, err := b.cluster.Dynamic.Resource(velerov1.SchemeGroupVersion.WithResource("restores")).
		Namespace(velero.Namespace).Watch(ctx, metav1.ListOptions{ResourceVersion: "0"})
	if err != nil {
		return 0, fmt.Errorf("watching restores: %w", err)
	}
	defer watch.Stop()

	start := time.Now()
	name, err := velero.StartRestore(ctx, velerov1.RestoreSpec{
		BackupName: source, NamespaceMapping: map[string]string{source: namespace},
	}, nil)
	if err != nil {
		return 0, err
	}
	for event := range watch.ResultChan() {
		restore, ok := event.Object.(*unstructured.Unstructured)
		if !ok {
			return 0, fmt.Errorf("watching restores: %w", apierrors.FromObject(event.Object))
		}
		if restore.GetName() != name {
			continue
		}
		if phase, _, _ := unstructured.NestedString(restore.Object, "status", "phase"); lab.Ended(phase) == nil {
			took := time.Since(start)
			return took, b.check(ctx, velero, name, namespace)
		}
	}
	return 0, errors.New("the watch ended before the restore")
}

// check makes sure that the time is that of a whole restore that needed nothing.
func (b *bench) check(ctx context.Context, velero *lab.Velero, name, namespace string) error {
	restore, err := velero.AwaitRestore(ctx, name)
	if err != nil {
		return err
	}
	result, err := velero.Result(restore)
	if err != nil {
		return err
	}
	created := 0
	for _, entries := range result.Resources {
		for _, entry := range entries {
			if strings.HasPrefix(entry, namespace+"/") && strings.HasSuffix(entry, "(created)") {
				created++
			}
		}
	}
	if created != b.objects || len(result.Errors) > 0 || len(result.Operations) > 0 {
		return fmt.Errorf("%s created %d of %d objects, with %d errors and the summary %q",
			name, created, b.objects, len(result.Errors), result.Summary())
	}
	return nil
}
