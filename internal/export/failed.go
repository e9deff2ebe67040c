package export

import (
	"cmp"
	"strings"

	"github.com/velero-skew/velero-skew/internal/archive"
	"github.com/velero-skew/velero-skew/internal/object"
	"github.com/velero-skew/velero-skew/internal/plan"
)

// failures keeps every object, since the checks across objects may fail any of them at the end.
type failures struct {
	spool archive.Spool
	// kept has an entry for each item, by its number. One without a size is unreadable, or secret.
	kept []original
}

type original struct {
	offset int64
	size   int
	secret bool
}

func (f *failures) keep(result plan.Result, secrets bool) func(plan.Item) error {
	var data []byte
	var err error
	secret := object.Confidential(result.Before) && !secrets
	if result.Before != nil && !secret {
		data, err = object.Encode(result.Before)
	}
	return func(plan.Item) error {
		offset, spoolErr := f.spool.Append(data)
		f.kept = append(f.kept, original{offset, len(data), secret})
		return cmp.Or(err, spoolErr)
	}
}

func (m *Manifests) writeFailed(item *plan.Item) error {
	ref, original := item.Ref(), m.failures.kept[item.Number]
	comments := append([]string{strings.TrimSpace(ref.String()) + " cannot arrive: " + item.Findings.Reason()}, lossComments(item)...)
	switch {
	case original.secret:
		return m.document(ref, append(comments, "It has secret values, which only --include-secrets writes."), nil, &m.tally.Secrets)(*item)
	case original.size == 0:
		return m.document(ref, comments, nil, new(0))(*item)
	}
	data := make([]byte, original.size)
	readErr := m.failures.spool.ReadAt(data, original.offset)
	obj, err := object.Decode(data)
	if err := cmp.Or(readErr, err); err != nil {
		return err
	}
	return m.document(ref, comments, obj, &m.tally.Written)(*item)
}
