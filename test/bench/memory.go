package main

import (
	"encoding/base64"
	"errors"
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"strings"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/velero-skew/velero-skew/internal/judge"
	"github.com/velero-skew/velero-skew/internal/object"
	"github.com/velero-skew/velero-skew/test/harness"
)

// manyKinds writes a backup of kinds with a 48 KiB CRD and one object each.
func manyKinds(path string, kinds int) error {
	fields := object.Map{}
	for size := 0; size < 48<<10; {
		field := object.Map{"type": "object", "properties": object.Map{
			"name": object.Map{"type": "string", "maxLength": 63}, "port": object.Map{"type": "integer", "minimum": 1}, "mode": object.Map{"type": "string", "enum": []any{"a", "b"}},
		}}
		text, _ := object.Encode(field)
		fields[fmt.Sprint("field", len(fields))], size = field, size+len(text)+len(`"field000":,`)
	}
	spec := object.Map{"type": "object", "properties": fields, "x-kubernetes-validations": []any{object.Map{"rule": "has(self.field0)"}}}
	var objects []object.Map
	for i := range kinds {
		group := fmt.Sprintf("g%d.example.com", i/10)
		kind := fmt.Sprintf("Kind%dx", i)
		plural := object.GuessResource(schema.GroupKind{Kind: kind}).Resource
		objects = append(objects, object.Map{
			"apiVersion": "apiextensions.k8s.io/v1", "kind": "CustomResourceDefinition", "metadata": object.Map{"name": plural + "." + group},
			"spec": object.Map{"group": group, "scope": "Namespaced", "names": object.Map{"kind": kind, "plural": plural}, "versions": []any{object.Map{
				"name": "v1", "served": true, "storage": true,
				"schema": object.Map{"openAPIV3Schema": object.Map{"type": "object", "properties": object.Map{"spec": spec}}},
			}}},
		}, object.Map{
			"apiVersion": group + "/v1", "kind": kind, "metadata": object.Map{"namespace": "shop", "name": "one"},
			// The second field is pruned, which takes the source's schema too.
			"spec": object.Map{"field0": object.Map{"name": "a", "port": 80}, "gone": true},
		})
	}
	return harness.WriteTarball(path, objects)
}

// kinds shows that memory does not grow with the kinds that are done.
func (b *bench) kinds() error {
	const kinds = 1000
	tarball := filepath.Join(b.dir, "kinds.tar.gz")
	if err := manyKinds(tarball, kinds); err != nil {
		return err
	}
	if summary, err := outcomes(b.planCommand(tarball)); err != nil || summary[judge.Keep] != 2*kinds {
		return errors.Join(err, fmt.Errorf("not all arrive: %v", summary))
	}
	f, err := measure(b.rounds, b.planCommand(tarball))
	if err != nil {
		return err
	}
	var mib float64
	result, err := harness.Run{
		Case:   &harness.Case{Source: "1.33", Target: harness.Target{Kubernetes: "1.34"}},
		Plugin: b.plugin, Tarball: tarball, Discard: true, BeforeStop: func(pid int) { mib = peakMiB(pid) },
	}.Restore()
	if err != nil || !strings.Contains(result.Summary.Description, fmt.Sprint(kinds, " with losses")) {
		return errors.Join(err, errors.New("the plugin did not validate every object"))
	}
	fmt.Printf("1,000 kinds with a 48 KiB CRD and one object each; the plan: %s\n", f[0])
	b.atMost("MiB resident, the plan", f[0].mib, 256)
	b.atMost("MiB resident, the plugin", mib, 128)
	return nil
}

// secrets shows that convert streams large objects.
func (b *bench) secrets() error {
	random, payload := rand.NewChaCha8([32]byte{}), make([]byte, 200<<10)
	var objects []object.Map
	for i := range 1000 {
		_, _ = random.Read(payload) // It never fails.
		release := fmt.Sprintf(`{"chart": %q, "manifest": "apiVersion: batch/v1beta1\nkind: CronJob\nmetadata: {name: a}\n"}`, base64.StdEncoding.EncodeToString(payload))
		objects = append(objects, object.Map{
			"apiVersion": "v1", "kind": "Secret", "type": "helm.sh/release.v1",
			"metadata": object.Map{"namespace": "shop", "name": fmt.Sprint("sh.helm.release.v1.shop.v", i)},
			"data":     object.Map{"release": base64.StdEncoding.EncodeToString(base64.StdEncoding.AppendEncode(nil, []byte(release)))},
		})
	}
	tarball := filepath.Join(b.dir, "secrets.tar.gz")
	if err := harness.WriteTarball(tarball, objects); err != nil {
		return err
	}
	f, err := measure(1, command{args: []string{b.skew, "convert", tarball, "--target-version", "1.34", "--out", "-", "--format", "backup"}})
	if err == nil {
		fmt.Printf("convert of 1,000 Helm revisions of 475 KiB: %s\n", f[0])
		b.atMost("MiB resident", f[0].mib, 200)
	}
	return err
}
