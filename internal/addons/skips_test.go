package addons

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	velerov1 "github.com/vmware-tanzu/velero/pkg/apis/velero/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/velero-skew/velero-skew/internal/cluster"
	"github.com/velero-skew/velero-skew/internal/config"
	"github.com/velero-skew/velero-skew/internal/engine"
	"github.com/velero-skew/velero-skew/internal/finding"
	"github.com/velero-skew/velero-skew/internal/object"
	"github.com/velero-skew/velero-skew/internal/source"
	"github.com/velero-skew/velero-skew/internal/source/manifest"
	"github.com/velero-skew/velero-skew/internal/velero"
)

// holding is a target that has the objects of one resource.
type holding struct {
	cluster.Target
	resource string
}

func (h holding) Has(ref object.Ref) (bool, error) { return ref.Resource.Resource == h.resource, nil }

func TestSkipsFollowOwnersAndStatus(t *testing.T) {
	versions := map[string]string{
		"Pod": "v1", "PersistentVolumeClaim": "v1", "Job": "batch/v1", "HorizontalPodAutoscaler": "autoscaling/v2",
		"ScaledObject": "keda.sh/v1alpha1", "PipelineRun": "tekton.dev/v1", "TaskRun": "tekton.dev/v1", "CustomRun": "tekton.dev/v1beta1",
		"StrimziPodSet": "core.strimzi.io/v1", "KafkaRebalance": "kafka.strimzi.io/v1", "Traceflow": "crd.antrea.io/v1beta1",
		"CertificateRequest": "cert-manager.io/v1", "Order": "acme.cert-manager.io/v1",
	}
	// of gives an object that another controls, unless that is "".
	of := func(kind, controller, rest string) string {
		owners := ""
		if controller != "" {
			owners = fmt.Sprintf("{apiVersion: %s, kind: %s, name: a, controller: true}", versions[controller], controller)
		}
		return fmt.Sprintf("---\n{apiVersion: %s, kind: %s, metadata: {name: a, namespace: shop, ownerReferences: [%s]}, %s}\n", versions[kind], kind, owners, rest)
	}
	condition := func(fields string) string { return "status: {conditions: [{" + fields + "}]}" }
	done, running := condition(`type: Succeeded, status: "False"`), condition("type: Succeeded, status: Unknown")
	claim, scratch := "spec: {volumes: [{name: v, persistentVolumeClaim: {claimName: a}}]}", "spec: {volumes: [{name: v, emptyDir: {}}]}"
	autoscaler, scaled := of("HorizontalPodAutoscaler", "ScaledObject", ""), of("ScaledObject", "", "")
	status := velerov1.RestoreSpec{RestoreStatus: &velerov1.RestoreStatusSpec{IncludedResources: []string{"*"}}}
	without := func(resource string) velerov1.RestoreSpec {
		return velerov1.RestoreSpec{ExcludedResources: []string{resource}}
	}

	for name, test := range map[string]struct {
		objects, unserved, held string
		spec                    velerov1.RestoreSpec
		files                   bool
		// want lists the kinds that arrive, with a "!" for the warning that one may run again.
		want string
	}{
		"the owner arrives":                {objects: autoscaler + scaled, want: "ScaledObject"},
		"the owner is filtered out":        {objects: autoscaler + scaled, spec: without("scaledobjects.keda.sh"), want: "HorizontalPodAutoscaler"},
		"the owner is not in the backup":   {objects: autoscaler, want: "HorizontalPodAutoscaler"},
		"the target cannot take the owner": {objects: autoscaler + scaled, unserved: "ScaledObject", want: "HorizontalPodAutoscaler"},
		"the target has the owner":         {objects: autoscaler, held: "scaledobjects"},

		"a run takes its children along": {objects: of("PipelineRun", "", running) + of("TaskRun", "PipelineRun", running) + of("Pod", "TaskRun", "")},
		"a child without its run":        {objects: of("TaskRun", "PipelineRun", running) + of("Pod", "TaskRun", "")},
		"a Pod of a run's Job":           {objects: of("CustomRun", "", "") + of("Job", "CustomRun", "") + of("Pod", "Job", "")},
		"a Pod of another Job":           {objects: of("Job", "", "") + of("Pod", "Job", ""), want: "Job Pod"},
		"a Pod whose run is filtered":    {objects: of("TaskRun", "", "") + of("Pod", "TaskRun", ""), spec: without("taskruns.tekton.dev"), want: "Pod"},
		"a run's claim":                  {objects: of("PipelineRun", "", "") + of("PersistentVolumeClaim", "PipelineRun", ""), want: "PersistentVolumeClaim"},
		"a run's Pod with scratch files": {objects: of("TaskRun", "", "") + of("Pod", "TaskRun", scratch), files: true},
		"a run's Pod with a claim":       {objects: of("TaskRun", "", "") + of("Pod", "TaskRun", claim), files: true, want: "Pod!"},
		"a broker with files":            {objects: of("StrimziPodSet", "", "") + of("Pod", "StrimziPodSet", claim), files: true, want: "Pod"},
		"owners in a circle":             {objects: of("Job", "Job", ""), want: "Job"},

		"pending":                  {objects: of("PipelineRun", "", "spec: {status: PipelineRunPending}"), want: "PipelineRun"},
		"cancelled":                {objects: of("TaskRun", "", "spec: {status: TaskRunCancelled}"), want: "TaskRun"},
		"with finally tasks to do": {objects: of("PipelineRun", "", "spec: {status: CancelledRunFinally}")},
		"finished, without status": {objects: of("PipelineRun", "", done)},
		"running, with status":     {objects: of("PipelineRun", "", running), spec: status},
		"finished, with status":    {objects: of("PipelineRun", "", done) + of("TaskRun", "PipelineRun", done), spec: status, want: "PipelineRun! TaskRun!"},
		"other finished requests": {
			objects: of("Traceflow", "", "status: {phase: Succeeded}") + of("KafkaRebalance", "", condition(`type: Ready, status: "True"`)) +
				of("Order", "", "status: {state: valid}") + of("CertificateRequest", "", condition("type: Ready, reason: Issued")),
			spec: status, want: "Traceflow! KafkaRebalance! Order! CertificateRequest!",
		},
		"other unfinished requests": {
			objects: of("Traceflow", "", "status: {phase: Running}") + of("KafkaRebalance", "", condition(`type: ProposalReady, status: "True"`)) +
				of("Order", "", "status: {state: pending}") + of("CertificateRequest", "", condition("type: Ready, reason: Pending")),
			spec: status,
		},
	} {
		t.Run(name, func(t *testing.T) {
			check := func(err error) {
				t.Helper()
				if err != nil {
					t.Fatal(err)
				}
			}
			var served []cluster.Resource
			for kind, version := range versions {
				if gvk := schema.FromAPIVersionAndKind(version, kind); kind != test.unserved {
					plural := object.GuessResource(gvk.GroupKind()).Resource
					served = append(served, cluster.Resource{Group: gvk.Group, Kind: kind, Plural: plural, Namespaced: true, Versions: []string{gvk.Version}})
				}
			}
			known, err := Catalog(config.Config{})
			check(err)
			restore, err := velero.New(test.spec, served)
			check(err)
			restore.UseBackup(&velerov1.Backup{Spec: velerov1.BackupSpec{DefaultVolumesToFsBackup: &test.files}}, func() source.PodFiles { return nil })
			documents, err := manifest.Read("test", strings.NewReader(test.objects))
			check(err)
			set := stored{source.Manifests(documents, object.GuessResource)}
			e := engine.New(engine.Options{Catalog: known, Target: holding{cluster.NewStatic(34, served...), test.held}, Source: set, Restore: restore})
			var got []string
			for _, doc := range documents {
				kind := object.GVK(doc.Object).GroupKind()
				ref := object.Ref{Resource: object.GuessResource(kind), Namespace: "shop", Name: "a"}
				r := e.Decide(engine.Restore(), engine.Item{Ref: ref, Original: doc.Object})
				if r.Findings.HasCode(finding.RuleFailed) {
					t.Errorf("%s: %v", kind, r.Findings)
				}
				if r.Object != nil && restore.Omits(ref, doc.Object) == "" {
					got = append(got, kind.Kind+map[bool]string{true: "!"}[r.Findings.HasCode(finding.MayRunAgain)])
				}
			}
			if diff := cmp.Diff(test.want, strings.Join(got, " ")); diff != "" {
				t.Errorf("what arrives (-want +got):\n%s", diff)
			}
		})
	}
}

// stored makes documents count as objects that a server has stored.
type stored struct{ source.Set }

func (stored) Info() source.Info { return source.Info{Minor: 34} }
