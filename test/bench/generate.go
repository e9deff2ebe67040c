package main

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"

	"github.com/velero-skew/velero-skew/internal/archive"
	"github.com/velero-skew/velero-skew/internal/object"
	"github.com/velero-skew/velero-skew/internal/source"
	"github.com/velero-skew/velero-skew/test/harness"
)

// template is one object of a real backup, in all its versions.
type template struct {
	ref    object.Ref
	copies []object.Map
}

// recipe says how to grow a real backup: its CRDs once, then its namespaced objects
// in one namespace after another.
type recipe struct {
	backup string
	// repeat names the resources that each namespace has more than once.
	repeat map[string]int
	// builtin leaves out the CRDs and their objects.
	builtin bool
}

func (r recipe) templates() (crds, perNamespace []template, err error) {
	in, err := source.Open(r.backup, nil)
	if err != nil {
		return nil, nil, err
	}
	defer func() { _ = in.Close() }()
	for _, resource := range in.Backup.Resources() {
		custom := resource.GroupResource == object.CRDs() || in.Backup.Find(object.Ref{Resource: object.CRDs(), Name: resource.String()}) != nil
		if custom && r.builtin {
			continue
		}
		for _, stored := range resource.Objects {
			t := template{ref: stored.Ref()}
			for _, version := range stored.Versions() {
				obj, err := stored.Decode(version)
				if err != nil {
					return nil, nil, err
				}
				t.copies = append(t.copies, obj)
			}
			if resource.GroupResource == object.CRDs() {
				crds = append(crds, t)
			}
			for i := 0; t.ref.Namespace != "" && i < max(1, r.repeat[resource.String()]); i++ {
				t.ref.Name = fmt.Sprintf("%s-%s-%d", stored.Ref().Namespace, stored.Ref().Name, i)
				perNamespace = append(perNamespace, t)
			}
		}
	}
	return crds, perNamespace, nil
}

// generate writes a backup of n objects. Each gets a UID and a resourceVersion of
// its own, so that the tarball packs no better than a real one need.
func (r recipe) generate(path string, n int) error {
	crds, perNamespace, err := r.templates()
	if err != nil {
		return err
	}
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	w, err := archive.NewWriter(file)
	random := rand.New(rand.NewPCG(1, 1))
	for i := 0; i < n && err == nil; i++ {
		if i < len(crds) {
			err = crds[i].write(w, random)
			continue
		}
		t := perNamespace[(i-len(crds))%len(perNamespace)]
		t.ref.Namespace = fmt.Sprintf("team-%d", (i-len(crds))/len(perNamespace))
		err = t.write(w, random)
	}
	return errors.Join(err, w.Close(), file.Close())
}

func (t template) write(w *archive.Writer, random *rand.Rand) error {
	uid := fmt.Sprintf("%08x-%04x-4%03x-8%03x-%012x", random.Uint32(), random.IntN(1<<16), random.IntN(1<<12), random.IntN(1<<12), random.Int64N(1<<48))
	resourceVersion := fmt.Sprint(random.IntN(1e9))
	for i, obj := range t.copies {
		metadata := object.Child(obj, "metadata")
		metadata["name"], metadata["uid"], metadata["resourceVersion"] = t.ref.Name, uid, resourceVersion
		if t.ref.Namespace != "" {
			metadata["namespace"] = t.ref.Namespace
		}
		if err := harness.AddCopy(w, t.ref, obj, i == 0); err != nil {
			return err
		}
	}
	return nil
}

// unpack writes one file for each object, in its preferred version, and returns how many.
func unpack(tarball, dir string) (int, error) {
	in, err := source.Open(tarball, nil)
	if err != nil {
		return 0, err
	}
	defer func() { _ = in.Close() }()
	count := 0
	for _, resource := range in.Backup.Resources() {
		folder := filepath.Join(dir, resource.String())
		if err := os.MkdirAll(folder, 0o700); err != nil {
			return 0, err
		}
		for _, stored := range resource.Objects {
			data, err := stored.Bytes("", nil)
			count++
			if err == nil {
				err = os.WriteFile(filepath.Join(folder, fmt.Sprint(count, ".json")), data, 0o600)
			}
			if err != nil {
				return 0, err
			}
		}
	}
	return count, nil
}
