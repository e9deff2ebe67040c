package verify

import (
	"fmt"
	"slices"
	"strings"

	velerov1 "github.com/vmware-tanzu/velero/pkg/apis/velero/v1"
	"github.com/vmware-tanzu/velero/pkg/label"
	"k8s.io/apimachinery/pkg/api/resource"

	"github.com/velero-skew/velero-skew/internal/diff"
	"github.com/velero-skew/velero-skew/internal/finding"
	"github.com/velero-skew/velero-skew/internal/object"
	"github.com/velero-skew/velero-skew/internal/validation"
)

const mostDifferences = 20

// records lists the beginnings of the labels and annotations in which servers, controllers
// and tools keep their own records.
const records = `velero.io/ velero-skew/ ` + object.LastApplied + ` kubernetes.io/metadata.name kubernetes.io/psp
	kubernetes.io/legacy-token- kubernetes.io/service-account.uid controller-uid batch.kubernetes.io/ deployment.kubernetes.io/
	deprecated.daemonset. autoscaling.alpha.kubernetes.io/c pv.kubernetes.io/ volume.kubernetes.io/ endpoints.kubernetes.io/
	control-plane.alpha.kubernetes.io/leader cni.projectcalico.org/ k8s.v1.cni.cncf.io/network-status k8s.v1.cni.cncf.io/networks-status
	ingress.kubernetes.io/backends cloud.google.com/neg-status openshift.io/sa.scc. openshift.io/scc`

func isRecord(key string) bool {
	for prefix := range strings.FieldsSeq(records) {
		if strings.HasPrefix(key, prefix) {
			return true
		}
	}
	return false
}

// assigned lists, by kind, the fields that a cluster fills in again once Velero has emptied them.
func assigned() map[string][]string {
	return map[string][]string{
		"Service":               {"spec.clusterIP", "spec.clusterIPs", "spec.ports[].nodePort", "spec.healthCheckNodePort"},
		"PersistentVolumeClaim": {"spec.volumeName"},
		"PersistentVolume":      {"spec.claimRef"},
	}
}

// unsteady lists, by kind, the fields that say nothing, whatever becomes of them.
func unsteady() map[string][]string {
	return map[string][]string{
		"PersistentVolumeClaim":    {"spec.dataSource", "spec.dataSourceRef"},
		"StatefulSet":              {"spec.volumeClaimTemplates[].status", "spec.volumeClaimTemplates[].apiVersion", "spec.volumeClaimTemplates[].kind"},
		"CustomResourceDefinition": {"spec.preserveUnknownFields"},
	}
}

// content returns what is compared of an object: its body, labels and annotations.
func content(obj object.Map) object.Map {
	out, metadata := object.Body(obj), object.Map{}
	for _, field := range []string{"labels", "annotations"} {
		values := object.Map{}
		for key, value := range object.Child(obj, "metadata", field) {
			if isRecord(key) {
				continue
			}
			values[key] = value
			// An old autoscaler has its newer fields here, as JSON that each release spells in its own way.
			if strings.HasPrefix(key, "autoscaling.alpha.kubernetes.io/") {
				if decoded, err := object.Decode(fmt.Appendf(nil, `{"value":%v}`, value)); err == nil {
					values[key] = decoded["value"]
				}
			}
		}
		metadata[field] = values
	}
	out["apiVersion"], out["kind"], out["metadata"] = obj["apiVersion"], obj["kind"], metadata
	return out
}

// differences leaves out defaults, and what a server or a controller has written.
func (v *verifier) differences(e *expectation, want, live object.Map) []diff.Difference {
	gvk := object.GVK(want)
	builtin := validation.BuiltinGroup(gvk.Group)
	defaults := validation.Source{Minor: v.Plan.Target.Minor(), Schema: func() *validation.Schema {
		own, _ := v.Plan.Target.Schema(gvk) // Without it, who wrote a field tells a default.
		return own
	}}.Defaults(want)
	all := diff.Compare(want, content(live), defaults)
	if len(all) == 0 {
		return nil
	}
	backup := object.String(live, "metadata", "labels", velerov1.BackupNameLabel)
	writers := writersOf(live, backup != "" && v.in.Record != nil && backup != label.GetValidName(v.in.Record.Name))
	unsteady, assigned := unsteady()[gvk.Kind], assigned()[gvk.Kind]
	return slices.DeleteFunc(all, func(d diff.Difference) bool {
		within := func(fields []string) bool {
			return builtin && slices.ContainsFunc(fields, func(field string) bool { return strings.HasPrefix(d.Path.Shape()+".", field+".") })
		}
		switch {
		case d.ValueOrigin < diff.Set, within(unsteady), d.Before == nil && within(assigned), v.regulated(e, live, d.Path):
			return true
		case builtin && renamedImage(d, v.Plan.Config.ImageNames):
			return true
		case d.After == nil:
			// A server leaves out a zero that a conversion or a modifier wrote.
			return builtin && e.rewritten && object.Zero(d.Before)
		case d.Before != nil:
			return builtin && e.rewritten && sameQuantity(d) || writers.of(d.To) == controller
		case writers == nil:
			// With no record of who wrote what, a new field in a built-in spec may be a default.
			return d.To[0].Key == "metadata" || d.To[0].Key == "spec" && builtin && !d.To[len(d.To)-1].IsIndex
		default:
			return writers.of(d.To) != user
		}
	})
}

// regulated reports whether the object, or another of the backup, hands a field to a controller.
func (v *verifier) regulated(e *expectation, live object.Map, path object.Path) bool {
	kind := object.String(live, "kind")
	switch path[0].Key {
	case "spec":
		return path.String() == "spec.replicas" && v.scaled[workload{kind, e.ref.Namespace, e.ref.Name}]
	case "rules":
		return live["aggregationRule"] != nil
	default:
		return false
	}
}

// renamedImage reports whether Velero's action change-image-name explains a difference. Of
// several rules that match it takes one at random, so a plan cannot foresee the name.
func renamedImage(d diff.Difference, rules map[string]string) bool {
	image, _ := d.Before.(string)
	if path := d.Path.Shape(); !strings.HasSuffix(path, "spec.containers[].image") && !strings.HasSuffix(path, "spec.initContainers[].image") {
		return false
	}
	for _, rule := range rules {
		from, to, _ := strings.Cut(rule, ",")
		if to != "" && d.After == strings.ReplaceAll(image, strings.TrimSpace(from), strings.TrimSpace(to)) {
			return true
		}
	}
	return false
}

// sameQuantity knows that a server writes 1024Mi as 1Gi.
func sameQuantity(d diff.Difference) bool {
	if !slices.ContainsFunc(d.Path, func(s object.Segment) bool {
		return slices.Contains([]string{"resources", "hard", "limits", "capacity", "sizeLimit"}, s.Key)
	}) {
		return false
	}
	before, err1 := resource.ParseQuantity(fmt.Sprint(d.Before))
	after, err2 := resource.ParseQuantity(fmt.Sprint(d.After))
	return err1 == nil && err2 == nil && before.Equal(after)
}

// describe quotes numbers, switches and images. Any other text may be a password.
func describe(differences []diff.Difference, want object.Map, restored bool) (findings finding.List) {
	fix := "To put the backup's value back, restore it with --existing-resource-policy=update"
	if !restored && want["kind"] != "Namespace" {
		fix = "Velero did not create it, and leaves an object that exists. " + fix
	}
	for _, d := range differences[:min(len(differences), mostDifferences)] {
		f := finding.Finding{Code: finding.Different, Severity: finding.Error, Effect: finding.Lost, Path: d.Path, Message: "the cluster has another value", Fix: fix}
		plain := func(value any) bool {
			switch value.(type) {
			case bool, int64, float64:
				return true
			default:
				return d.Path[len(d.Path)-1].Key == "image" && d.Path[0].Key == "spec" && validation.BuiltinGroup(object.GVK(want).Group)
			}
		}
		switch {
		case d.Before == nil:
			f.Effect, f.Message = "", "the cluster has a value that the backup has not"
		case d.After == nil:
			f.Message = "the cluster lacks the value"
		case object.Quotable(want) && plain(d.Before) && plain(d.After):
			f.Message = fmt.Sprintf("the cluster has %v in the place of %v", d.After, d.Before)
		}
		findings.Add(f)
	}
	if more := len(differences) - mostDifferences; more > 0 {
		findings.Add(finding.Finding{Code: finding.Different, Severity: finding.Error, Message: fmt.Sprintf("it differs in %d more places", more), Fix: fix})
	}
	return findings
}
