package main

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/velero-skew/velero-skew/internal/archive"
	"github.com/velero-skew/velero-skew/internal/cluster"
	"github.com/velero-skew/velero-skew/internal/object"
	"github.com/velero-skew/velero-skew/internal/source"
)

const market = "examples/backups/market-21"

// objectsOf returns a backup's objects, by resource.
func objectsOf(backup string) (refs []object.Ref, all map[schema.GroupResource][]object.Map, _ error) {
	in, err := source.Open(backup, nil)
	if err != nil {
		return nil, nil, err
	}
	defer func() { _ = in.Close() }()
	all = map[schema.GroupResource][]object.Map{}
	for _, resource := range in.Backup.Resources() {
		for _, stored := range resource.Objects {
			obj, err := stored.Decode("")
			if err != nil {
				return nil, nil, err
			}
			refs, all[resource.GroupResource] = append(refs, stored.Ref()), append(all[resource.GroupResource], obj)
		}
	}
	return refs, all, nil
}

// growMarket writes a backup's folder with n objects: market-21, and then its namespaces and
// volumes again and again, with their references intact. Half of the namespaces enforce a
// Pod Security level.
func growMarket(dir string, n int) error {
	refs, all, err := objectsOf(market)
	record, recordErr := os.ReadFile(filepath.Join(market, "velero-backup.json"))
	if err := errors.Join(err, recordErr, os.MkdirAll(dir, 0o700)); err != nil {
		return err
	}
	file, err := os.Create(filepath.Join(dir, "market-21.tar.gz"))
	if err != nil {
		return err
	}
	w, err := archive.NewWriter(file)
	random := rand.New(rand.NewPCG(1, 1))
	for round := 0; n > 0 && err == nil; round++ {
		seen := map[schema.GroupResource]int{}
		for _, ref := range refs {
			obj := object.Copy(all[ref.Resource][seen[ref.Resource]])
			seen[ref.Resource]++
			if n > 0 && err == nil && (round == 0 || again(&ref, obj, round)) {
				n, err = n-1, template{ref, []object.Map{obj}}.write(w, random)
			}
		}
	}
	return errors.Join(err, w.Close(), file.Close(), os.WriteFile(filepath.Join(dir, "velero-backup.json"), record, 0o600))
}

// again makes an object one of a later round, or reports that a cluster has it only once.
func again(ref *object.Ref, obj object.Map, round int) bool {
	suffix := fmt.Sprint("-", round)
	extend := func(fields object.Map, key string) {
		if name := object.String(fields, key); name != "" {
			fields[key] = name + suffix
		}
	}
	extend(object.Child(obj, "spec"), "volumeName")
	extend(object.Child(obj, "spec", "claimRef"), "namespace")
	switch {
	case ref.Namespace != "":
		ref.Namespace += suffix
	case ref.Resource.Resource == "namespaces" && round%2 == 0:
		object.Ensure(obj, "metadata", "labels")["pod-security.kubernetes.io/enforce"] = "baseline"
		fallthrough
	case ref.Resource.Resource == "namespaces", ref.Resource.Resource == "persistentvolumes":
		ref.Name += suffix
	default:
		return false
	}
	return true
}

// furnished is a release with objects.
type furnished struct {
	cluster.Target
	objects map[schema.GroupResource][]object.Map
}

func (f furnished) Objects(resource schema.GroupResource) ([]object.Map, error) {
	return f.objects[resource], nil
}

// marketTarget writes a snapshot of 1.34 that gives every check work: it has the objects of
// market-34, and a webhook without a backend.
func marketTarget(path string) error {
	_, objects, err := objectsOf(strings.Replace(market, "21", "34", 1))
	webhook, webhookErr := object.Decode([]byte(`{"metadata": {"name": "guard"}, "webhooks": [{"name": "guard.example.com", "clientConfig": {"service": {"namespace": "ops", "name": "guard"}},
		"rules": [{"apiGroups": ["*"], "apiVersions": ["*"], "operations": ["CREATE"], "resources": ["networkpolicies"]}]}]}`))
	if err := errors.Join(err, webhookErr); err != nil {
		return err
	}
	objects[schema.ParseGroupResource("validatingwebhookconfigurations.admissionregistration.k8s.io")] = []object.Map{webhook}
	return writeSnapshot(path, objects)
}

// writeSnapshot writes one of 1.34 with some objects.
func writeSnapshot(path string, objects map[schema.GroupResource][]object.Map) error {
	release, err := cluster.Embedded("1.34")
	if err != nil {
		return err
	}
	snapshot, err := cluster.Capture(furnished{release, objects})
	if err != nil {
		return err
	}
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	return errors.Join(snapshot.Write(file), file.Close())
}

// marketPlan returns the arguments of a plan of 100,000 objects with all checks at work.
func marketPlan(dir string) (args []string, tarball string, err error) {
	backup, target := filepath.Join(dir, "market"), filepath.Join(dir, "market-target.json")
	if _, absent := os.Stat(target); absent != nil {
		err = errors.Join(growMarket(backup, 100_000), marketTarget(target))
	}
	return []string{"plan", backup, "--target", target, "-o", "json"}, filepath.Join(backup, "market-21.tar.gz"), err
}

func (b *bench) checks() error {
	args, tarball, err := marketPlan(b.dir)
	if err != nil {
		return err
	}
	plan := command{append([]string{b.skew}, args...), true}
	summary, err := outcomes(plan)
	if err != nil {
		return err
	}
	f, err := measure(b.rounds, plan, gunzip(tarball))
	if err != nil {
		return err
	}
	fmt.Printf("plan of 100,000 objects like market-21's, with all checks %v: %s; gzip -dc: %s\n", summary, f[0], f[1])
	b.atMost("times gzip -dc", f[0].seconds/f[1].seconds, 2)
	b.atMost("MiB resident", f[0].mib, 200)
	return nil
}
