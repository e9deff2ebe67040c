package main

import (
	"context"
	_ "embed"
	"fmt"

	"github.com/velero-skew/velero-skew/test/e2e/lab"
)

// The first document is the CRD, and the others are the objects to repeat.
//
//go:embed objects.yaml
var manifests []byte

// startCluster starts a cluster that has the CRD, and none of the objects.
func (b *bench) startCluster(ctx context.Context) (*lab.Cluster, error) {
	cluster, err := lab.StartCluster(ctx, "1.34")
	if err != nil {
		return nil, err
	}
	if err := cluster.PutCRDs(ctx, b.crd); err != nil {
		cluster.Stop()
		return nil, err
	}
	return cluster, nil
}

// populate fills the source namespace with equal numbers of each kind.
func (b *bench) populate(ctx context.Context, cluster *lab.Cluster) error {
	if err := cluster.Apply(ctx, "apiVersion: v1\nkind: Namespace\nmetadata: {name: "+source+"}"); err != nil {
		return err
	}
	for i := range b.objects {
		obj := b.models[i%len(b.models)].DeepCopy()
		obj.SetNamespace(source)
		obj.SetName(fmt.Sprintf("app-%d", i))
		if err := cluster.Put(ctx, obj); err != nil {
			return err
		}
	}
	return nil
}
