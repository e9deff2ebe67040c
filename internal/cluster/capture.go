package cluster

import (
	"encoding/json"
	"errors"
	"fmt"

	"golang.org/x/sync/errgroup"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/velero-skew/velero-skew/internal/validation"
)

// Capture asks a target all that a plan could, and keeps the answers. Those include
// what the user may not read, and the APIs and webhooks that are down. Any other failure is an error.
func Capture(t Target) (*Snapshot, error) {
	failed, err := FailedGroups(t)
	if err != nil {
		return nil, fmt.Errorf("taking a snapshot: %w", err)
	}
	c := capture{target: t, saved: map[*validation.Document]*validation.Document{}, file: snapshotFile{
		APIVersion: snapshotVersion, Kind: snapshotKind, Minor: t.Minor(),
		FailedGroups: map[string]string{}, Unusable: map[string]string{},
		CRDs: map[string]json.RawMessage{}, UnreadCRDs: map[string]string{},
		NoSchema: map[string]string{}, UnreadSchemas: map[string]string{},
		Objects: map[string][]json.RawMessage{}, UnreadObjects: map[string]string{},
	}}
	for group, cause := range failed {
		c.file.FailedGroups[group] = cause.Error()
	}
	resources := t.Resources()
	warm(t, resources)
	for _, r := range resources {
		if settled, err := t.Resource(r.GroupResource()); err == nil {
			r = settled
		}
		if r.Served() {
			c.add(r)
		}
	}
	c.addObjects()
	if live := LiveBelow(t); live != nil && live.Unread() != nil {
		return nil, errors.New(live.Unread().Text())
	}
	return newSnapshot(c.file), nil
}

// warm asks several questions at a time. The target remembers the answers, which
// are then read in order.
func warm(t Target, resources []Resource) {
	var g errgroup.Group
	g.SetLimit(8)
	for _, r := range resources {
		for _, version := range r.Versions {
			g.Go(func() error {
				_, _ = t.Schema(r.GroupKind().WithVersion(version))
				_ = t.Usable(r.GroupResource().WithVersion(version))
				return nil
			})
		}
	}
	_ = g.Wait()
}

type capture struct {
	target Target
	file   snapshotFile
	// saved leads from a target's document to the part of it that the file has.
	saved map[*validation.Document]*validation.Document
}

func (c *capture) add(r Resource) {
	c.file.Resources = append(c.file.Resources, r)
	gr := r.GroupResource()
	crd, err := c.target.CRD(gr)
	if err != nil {
		c.file.UnreadCRDs[gr.String()] = err.Error()
	}
	if crd != nil {
		c.file.CRDs[gr.String()] = crd.JSON()
	}
	for _, version := range r.Versions {
		if err := c.target.Usable(gr.WithVersion(version)); err != nil {
			c.file.Unusable[versionName(gr.WithVersion(version))] = err.Error()
		}
		c.addSchema(r.GroupKind().WithVersion(version))
	}
}

func (c *capture) addSchema(gvk schema.GroupVersionKind) {
	name := validation.KindName(gvk)
	s, err := c.target.Schema(gvk)
	switch {
	case errors.Is(err, validation.ErrNoSchema):
		c.file.NoSchema[name] = err.Error()
	case err != nil:
		c.file.UnreadSchemas[name] = err.Error()
	case s.Document != nil:
		doc := c.saved[s.Document]
		if doc == nil {
			doc = validation.NewDocument()
			c.saved[s.Document] = doc
			c.file.OpenAPI = append(c.file.OpenAPI, doc)
		}
		doc.Add(s.Document, gvk)
	}
}
