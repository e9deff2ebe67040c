package cluster

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/velero-skew/velero-skew/internal/object"
	"github.com/velero-skew/velero-skew/internal/once"
	"github.com/velero-skew/velero-skew/internal/textfile"
	"github.com/velero-skew/velero-skew/internal/validation"
)

const (
	snapshotVersion = "velero-skew/v1"
	snapshotKind    = "Snapshot"
	maxSnapshot     = 512 << 20
)

// Snapshot is a target saved to a file. Of objects it has only the inventory.
type Snapshot struct {
	*listing
	names   once.Map[schema.GroupResource, map[string]bool]
	objects once.Map[schema.GroupResource, []object.Map]
	file    snapshotFile
	custom  SchemaCache
	crds    once.Map[schema.GroupResource, *CRD]
	schemas once.Map[schema.GroupVersionKind, *validation.Schema]
}

// snapshotFile is format v1. Maps are keyed by names as kubectl takes them.
type snapshotFile struct {
	APIVersion string     `json:"apiVersion"`
	Kind       string     `json:"kind"`
	Minor      int        `json:"minor"`
	Resources  []Resource `json:"resources"`
	// FailedGroups has the cause by group, and Unusable by resource.version.group.
	FailedGroups map[string]string `json:"failedGroups,omitempty"`
	Unusable     map[string]string `json:"unusable,omitempty"`
	// CRDs and UnreadCRDs are by resource.group.
	CRDs       map[string]json.RawMessage `json:"crds,omitempty"`
	UnreadCRDs map[string]string          `json:"unreadCRDs,omitempty"`
	// OpenAPI describes the kinds that no readable CRD does.
	OpenAPI []*validation.Document `json:"openAPI,omitempty"`
	// NoSchema and UnreadSchemas are by "group/version Kind".
	NoSchema      map[string]string `json:"noSchema,omitempty"`
	UnreadSchemas map[string]string `json:"unreadSchemas,omitempty"`
	// Objects and UnreadObjects are by resource.group. An older file has neither.
	Objects       map[string][]json.RawMessage `json:"objects,omitempty"`
	UnreadObjects map[string]string            `json:"unreadObjects,omitempty"`
}

func newSnapshot(file snapshotFile) *Snapshot {
	failed := map[string]error{}
	for group, cause := range file.FailedGroups {
		failed[group] = errors.New(cause)
	}
	return &Snapshot{listing: newListing(file.Minor, file.Resources, failed), file: file}
}

// Write writes the snapshot as JSON. The same cluster gives the same bytes.
func (s *Snapshot) Write(w io.Writer) error {
	enc := json.NewEncoder(w)
	enc.SetEscapeHTML(false)
	if err := enc.Encode(s.file); err != nil {
		return fmt.Errorf("writing the snapshot: %w", err)
	}
	return nil
}

// ReadSnapshot reads what Write wrote, plain or gzipped, also after a shell or an
// editor has indented it or saved it as UTF-16.
func ReadSnapshot(r io.Reader) (*Snapshot, error) {
	data, err := textfile.Read(r, maxSnapshot)
	if err != nil {
		return nil, fmt.Errorf("reading the snapshot: %w", err)
	}
	const wayOut = "make one with `skew snapshot`"
	var head struct{ APIVersion, Kind string }
	err = json.NewDecoder(bytes.NewReader(data)).Decode(&head)
	switch {
	case errors.Is(err, io.EOF):
		return nil, errors.New("the snapshot is empty: " + wayOut)
	case errors.Is(err, io.ErrUnexpectedEOF):
		return nil, errors.New("the snapshot is cut off: " + wayOut)
	case err != nil:
		return nil, errors.New("this is not a snapshot, which is one JSON object: " + wayOut)
	case head.Kind != snapshotKind:
		return nil, fmt.Errorf("this is not a snapshot, since its kind is %q: %s", head.Kind, wayOut)
	case head.APIVersion != snapshotVersion:
		return nil, fmt.Errorf("the snapshot has format %q, and this skew reads %s: upgrade skew, or %s", head.APIVersion, snapshotVersion, wayOut)
	}
	var file snapshotFile
	if err := json.Unmarshal(data, &file); err != nil {
		return nil, fmt.Errorf("the snapshot is damaged (%w): %s", err, wayOut)
	}
	if len(file.Resources) == 0 {
		return nil, errors.New("the snapshot lists no resources: " + wayOut)
	}
	return newSnapshot(file), nil
}

// CRD implements Target.
func (s *Snapshot) CRD(gr schema.GroupResource) (*CRD, error) {
	return s.crds.Get(gr, func() (*CRD, error) {
		if cause, ok := s.file.UnreadCRDs[gr.String()]; ok {
			return nil, savedError(cause)
		}
		raw, ok := s.file.CRDs[gr.String()]
		if !ok {
			return nil, nil
		}
		obj, err := object.Decode(raw)
		if err != nil {
			return nil, fmt.Errorf("reading CRD %s from the snapshot: %w", gr, err)
		}
		return ParseCRD(obj)
	})
}

// Schema implements Target.
func (s *Snapshot) Schema(gvk schema.GroupVersionKind) (*validation.Schema, error) {
	r, err := serving(s, gvk)
	if err != nil {
		return nil, err
	}
	if crd, _ := s.CRD(r.GroupResource()); crd != nil {
		return s.custom.Of(crd, gvk.Version, s.minor)
	}
	return s.schemas.Get(gvk, func() (*validation.Schema, error) {
		name := validation.KindName(gvk)
		for _, doc := range s.file.OpenAPI {
			if doc != nil && doc.Describes(gvk) {
				return doc.Schema(gvk, s.minor)
			}
		}
		if cause, ok := s.file.UnreadSchemas[name]; ok {
			return nil, errors.New(cause)
		}
		if cause, ok := s.file.NoSchema[name]; ok {
			return nil, savedNoSchema(cause)
		}
		if _, err := s.CRD(r.GroupResource()); err != nil {
			return nil, err
		}
		return nil, fmt.Errorf("%w for %s: the snapshot has none", validation.ErrNoSchema, name)
	})
}

// savedError tells a lack of rights by its text, which is all that a snapshot keeps.
func savedError(cause string) error {
	if strings.Contains(strings.ToLower(cause), "forbidden") {
		return &apierrors.StatusError{ErrStatus: metav1.Status{Reason: metav1.StatusReasonForbidden, Message: cause}}
	}
	return errors.New(cause)
}

// savedNoSchema is an ErrNoSchema in the words that the captured target used.
type savedNoSchema string

func (e savedNoSchema) Error() string { return string(e) }

func (savedNoSchema) Unwrap() error { return validation.ErrNoSchema }

// Usable implements Target.
func (s *Snapshot) Usable(gvr schema.GroupVersionResource) error {
	if cause, ok := s.file.Unusable[versionName(gvr)]; ok {
		return errors.New(cause)
	}
	return nil
}

func versionName(gvr schema.GroupVersionResource) string {
	return gvr.Resource + "." + gvr.Version + "." + gvr.Group
}
