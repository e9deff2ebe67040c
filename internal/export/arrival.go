package export

import (
	"cmp"
	"maps"

	"github.com/velero-skew/velero-skew/internal/judge"
	"github.com/velero-skew/velero-skew/internal/object"
	"github.com/velero-skew/velero-skew/internal/plan"
	"github.com/velero-skew/velero-skew/internal/velero"
)

// arrival returns the object as it arrives, and its name there, or nil if
// none does. What Velero takes off before a restore is put back, as the source had it.
// It shares values with the result.
func arrival(result plan.Result, mappings map[string]string) (object.Map, object.Ref) {
	after := result.After
	switch result.Outcome {
	case judge.Fail, judge.Skip, judge.Exists:
		if !result.Dropped || result.Kind != "Secret" {
			return nil, object.Ref{}
		}
		// Whether Velero drops a token depends on the cluster that it restores to.
		after = result.Before
	case judge.Unknown:
		if after == nil {
			after = result.Before
		}
	}
	if after == nil {
		return nil, object.Ref{}
	}
	obj := maps.Clone(after)
	if len(mappings) > 0 {
		obj = object.Copy(after)
	}
	if status, ok := result.Before["status"]; ok {
		obj["status"] = status
	}
	metadata := object.Map{}
	maps.Copy(metadata, object.Child(obj, "metadata"))
	obj["metadata"] = metadata
	for key, value := range object.Child(result.Before, "metadata") {
		if object.ServerAssigned(key) {
			metadata[key] = value
		}
	}
	velero.MapNamespaces(obj, result.Ref, mappings)
	return obj, object.Ref{Resource: result.ToRef.Resource, Namespace: object.Namespace(obj), Name: cmp.Or(object.Name(obj), result.Name)}
}
