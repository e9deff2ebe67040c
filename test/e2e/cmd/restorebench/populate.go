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

// populate fills the source namespace with equal numbers of each kind.
func populate(ctx context.Context, cluster *lab.Cluster, count int) error {
	documents, err := lab.ParseManifests(manifests)
	if err != nil {
		return fmt.Errorf("reading objects.yaml: %w", err)
	}
	crd, models := documents[0], documents[1:]
	if err := cluster.PutCRDs(ctx, crd); err != nil {
		return err
	}
	if err := cluster.Apply(ctx, "apiVersion: v1\nkind: Namespace\nmetadata: {name: "+source+"}"); err != nil {
		return err
	}
	for i := range count {
		obj := models[i%len(models)].DeepCopy()
		obj.SetNamespace(source)
		obj.SetName(fmt.Sprintf("app-%d", i))
		if err := cluster.Put(ctx, obj); err != nil {
			return err
		}
	}
	return nil
}
