package validation_test

import (
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"sigs.k8s.io/yaml"

	"github.com/velero-skew/velero-skew/internal/archive"
	"github.com/velero-skew/velero-skew/internal/cluster"
	"github.com/velero-skew/velero-skew/internal/object"
	"github.com/velero-skew/velero-skew/internal/validation"
)

// must is for set-up that cannot fail unless the test itself is wrong.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func parse(text string) object.Map {
	return must(object.Decode(must(yaml.YAMLToJSON([]byte(strings.ReplaceAll(text, "\t", " "))))))
}

// summary prints a result as "lost", "default", "gated" or "rejected", each with its path.
func summary(r validation.Result) []string {
	var lines []string
	for _, d := range r.Dropped {
		switch {
		case d.Default:
			lines = append(lines, "default "+d.Path.String())
		case d.Gated:
			lines = append(lines, "gated "+d.Path.String())
		default:
			lines = append(lines, "lost "+d.Path.String())
		}
	}
	for _, r := range r.Rejected {
		lines = append(lines, "rejected "+r.Path.String())
	}
	return lines
}

// wantResult also holds that checking leaves the object as it was.
func wantResult(t *testing.T, check func(*validation.Schema, object.Map, validation.Source) validation.Result, obj object.Map, s *validation.Schema, source validation.Source, want ...string) {
	t.Helper()
	before := object.Copy(obj)
	result := check(s, obj, source)
	if diff := cmp.Diff(want, summary(result), cmpopts.EquateEmpty()); diff != "" {
		t.Errorf("-want +got:\n%s%+v", diff, result.Rejected)
	}
	if diff := cmp.Diff(before, obj); diff != "" {
		t.Errorf("the object changed:\n%s", diff)
	}
}

func builtinSchema(release string, obj object.Map) *validation.Schema {
	return must(must(cluster.Embedded(release)).Schema(object.GVK(obj)))
}

func pod(spec string) string {
	return `{apiVersion: v1, kind: Pod, spec: {containers: [{name: a}], ` + spec + `}}`
}

func TestBuiltinKinds(t *testing.T) {
	const job = `{apiVersion: batch/v1, kind: Job, spec: {template: {}, `
	const service = `{apiVersion: v1, kind: Service, spec: {`
	const statefulSet = `{apiVersion: apps/v1, kind: StatefulSet, spec: {selector: {}, template: {spec: {dnsPolicy: Other}}, `
	for name, tc := range map[string]struct {
		target string
		source int
		obj    string
		want   []string
	}{
		"the highest path, once, in order": {"1.24", 34, pod(`z: {a: 1, b: [2]}, b: false`), []string{"lost spec.b", "lost spec.z"}},
		"empty values are no loss":         {"1.24", 34, pod(`a: null, b: "", c: [], resources: {}`), nil},
		"an empty selector is a switch": {"1.20", 34, pod(`affinity: {podAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: a, namespaceSelector: {}}]}}`),
			[]string{"lost spec.affinity.podAffinity.requiredDuringSchedulingIgnoredDuringExecution[0].namespaceSelector"}},
		"status and managed metadata are ignored": {"1.24", 0, `{apiVersion: v1, kind: Namespace, status: {x: 1}, metadata: {uid: 1, managedFields: [{x: 1}], lables: {a: b}}}`, []string{"lost metadata.lables"}},
		"a gate holds in every kind with a pod": {"1.30", 34, `{apiVersion: batch/v1, kind: CronJob, spec: {schedule: a, jobTemplate: {spec: {template: {spec: {containers: [], hostUsers: false}}}}}}`,
			[]string{"gated spec.jobTemplate.spec.template.spec.hostUsers"}},
		"a gate that is on":                     {"1.34", 34, pod(`hostUsers: false`), nil},
		"a gate that leaves the value":          {"1.30", 34, pod(`initContainers: [{name: b, securityContext: {procMount: Default}}, {name: c, securityContext: {procMount: Unmasked}}]`), []string{"gated spec.initContainers[1].securityContext.procMount"}},
		"a gate that spares one value":          {"1.34", 35, pod(`initContainers: [{name: b, restartPolicy: Always}, {name: c, restartPolicy: Never}]`), []string{"gated spec.initContainers[1].restartPolicy"}},
		"required, but one version fills it in": {"1.18", 0, `{apiVersion: apiextensions.k8s.io/v1beta1, kind: CustomResourceDefinition, spec: {group: a, version: v1, names: {kind: A, plural: a}}}`, nil},
		"nothing in an empty struct":            {"1.18", 0, `{apiVersion: apiextensions.k8s.io/v1beta1, kind: CustomResourceDefinition, spec: {group: a, version: v1, names: {kind: A, plural: a}, subresources: {status: {a: 1}}}}`, []string{"lost spec.subresources.status.a"}},
		"a Job's defaults":                      {"1.20", 34, job + `completionMode: NonIndexed, suspend: false, podReplacementPolicy: TerminatingOrFailed}}`, []string{"default spec.completionMode", "default spec.podReplacementPolicy", "default spec.suspend"}},
		"a Job's own values":                    {"1.20", 34, job + `completionMode: Indexed, suspend: true, podReplacementPolicy: Failed}}`, []string{"lost spec.completionMode", "lost spec.podReplacementPolicy", "lost spec.suspend"}},
		"a default that follows":                {"1.25", 34, job + `podFailurePolicy: {rules: [{action: Ignore}]}, podReplacementPolicy: Failed}}`, []string{"gated spec.podFailurePolicy", "default spec.podReplacementPolicy"}},
		"not yet a default":                     {"1.20", 21, job + `suspend: false}}`, []string{"lost spec.suspend"}},
		"any release's default":                 {"1.20", 0, job + `suspend: false}}`, []string{"default spec.suspend"}},
		"an object made of defaults":            {"1.22", 34, statefulSet + `persistentVolumeClaimRetentionPolicy: {whenDeleted: Retain, whenScaled: Retain}}}`, []string{"default spec.persistentVolumeClaimRetentionPolicy"}},
		"an object with one own value":          {"1.22", 34, statefulSet + `persistentVolumeClaimRetentionPolicy: {whenDeleted: Delete, whenScaled: Retain}}}`, []string{"lost spec.persistentVolumeClaimRetentionPolicy"}},
		"a Service as backed up":                {"1.18", 34, service + `clusterIPs: [10.0.0.1], ipFamilies: [IPv4], ipFamilyPolicy: SingleStack, internalTrafficPolicy: Cluster}}`, []string{"default spec.internalTrafficPolicy", "default spec.ipFamilies", "default spec.ipFamilyPolicy"}},
		"a headless Service":                    {"1.18", 34, service + `clusterIP: None, ipFamilyPolicy: RequireDualStack}}`, []string{"default spec.ipFamilyPolicy"}},
		"a dual-stack Service":                  {"1.18", 34, service + `ipFamilyPolicy: RequireDualStack}}`, []string{"lost spec.ipFamilyPolicy"}},
		"a mirrored data source":                {"1.22", 34, `{apiVersion: v1, kind: PersistentVolumeClaim, spec: {dataSource: &a {apiGroup: g, kind: K, name: a}, dataSourceRef: *a}}`, nil},
		"wrong types": {"1.34", 0, pod(`hostname: 1, hostPID: "true", priority: 3000000000, activeDeadlineSeconds: 1.5, volumes: {}, overhead: {cpu: much}`),
			[]string{"rejected spec.activeDeadlineSeconds", "rejected spec.hostPID", "rejected spec.hostname", "rejected spec.overhead.cpu", "rejected spec.priority", "rejected spec.volumes"}},
		"a label that is a number":    {"1.34", 0, `{apiVersion: v1, kind: ConfigMap, metadata: {labels: {a: 1}}}`, []string{"rejected metadata.labels.a"}},
		"either spelling of a number": {"1.18", 0, pod(`overhead: {cpu: 0.5, memory: 1Gi}, initContainers: [{name: b, livenessProbe: {tcpSocket: {port: 80}}, readinessProbe: {tcpSocket: {port: http}}}]`), nil},
		"anything in a RawExtension":  {"1.34", 0, `{apiVersion: apps/v1, kind: ControllerRevision, data: {a: [{b: 1}]}}`, nil},
		"enums and required fields":   {"1.34", 0, pod(`dnsPolicy: Other, restartPolicy: "", volumes: [{emptyDir: {}}]`), []string{"rejected spec.dnsPolicy", "rejected spec.volumes[0].name"}},
		"what is only published":      {"1.30", 0, statefulSet + `}}`, nil},
		"deep inside a CRD's schema": {"1.24", 34, `{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, spec: {group: a, scope: Cluster, names: {kind: A, plural: a}, versions: [{name: v1, storage: true,
			schema: {openAPIV3Schema: {default: {a: 1}, additionalProperties: true, properties: {a: {items: {additionalProperties: {x-kubernetes-validations: [{rule: a}]}}}}}}}]}}`,
			[]string{"gated spec.versions[0].schema.openAPIV3Schema.properties.a.items.additionalProperties.x-kubernetes-validations"}},
	} {
		t.Run(name, func(t *testing.T) {
			obj := parse(tc.obj)
			wantResult(t, (*validation.Schema).Validate, obj, builtinSchema(tc.target, obj), validation.Source{Minor: tc.source}, tc.want...)
		})
	}
}

func TestCheckStatusLooksAtTheStatusAlone(t *testing.T) {
	obj := parse(`{apiVersion: apps/v1, kind: Deployment, spec: {x: 1}, status: {replicas: 1, terminatingReplicas: 2}}`)
	wantResult(t, (*validation.Schema).ValidateStatus, obj, builtinSchema("1.24", obj), validation.Source{}, "lost status.terminatingReplicas")
}

func TestReasonsNeverQuoteASecret(t *testing.T) {
	const hidden = "hunter2"
	secret := parse(`{apiVersion: v1, kind: Secret, immutable: hunter2, data: {a: [hunter2]}, other: hunter2}`)
	custom := parse(`{apiVersion: a.example/v1, kind: Secret, spec: {a: hunter2, b: hunter2}}`)
	for _, result := range []validation.Result{
		builtinSchema("1.34", secret).Validate(secret, validation.Source{}),
		specSchema(`a: {type: string, format: date}, b: {type: string, enum: [x]}`).Validate(custom, validation.Source{}),
	} {
		if text := string(must(object.Encode(result))); len(result.Rejected) != 2 || strings.Contains(text, hidden) {
			t.Errorf("got %s", text)
		}
	}
}

// backedUp returns every copy of every object in one of the example backups.
func backedUp(t testing.TB, name string) []object.Map {
	file := must(os.Open("../../examples/backups/" + name + "/" + name + ".tar.gz"))
	defer func() { _ = file.Close() }()
	backup := must(archive.Read(file, archive.Options{}))
	t.Cleanup(func() { _ = backup.Close() })
	var all []object.Map
	for _, resource := range backup.Resources() {
		for i := range resource.Objects {
			for _, version := range resource.Objects[i].Versions() {
				all = append(all, must(resource.Objects[i].Decode(version)))
			}
		}
	}
	return all
}

func TestExampleBackupsLoseWhatTheServersDrop(t *testing.T) {
	for _, tc := range []struct {
		backup, target string
		source         int
		want           []string
	}{
		{"shop", "1.18", 18, nil}, {"office", "1.21", 21, nil}, {"studio", "1.34", 34, nil},
		{"shop", "1.34", 18, nil}, {"office", "1.34", 21, nil},
		{"studio", "1.24", 34, []string{
			"CronJob gated spec.timeZone",
			"Deployment lost spec.template.spec.initContainers[0].restartPolicy",
			"Deployment lost spec.template.spec.securityContext.appArmorProfile",
			"PodDisruptionBudget lost spec.unhealthyPodEvictionPolicy",
			"Service lost spec.trafficDistribution",
		}},
	} {
		target := must(cluster.Embedded(tc.target))
		var got []string
		checked := 0
		for _, obj := range backedUp(t, tc.backup) {
			s, err := target.Schema(object.GVK(obj))
			if err != nil {
				continue // That version needs a conversion first.
			}
			checked++
			for _, line := range summary(s.Validate(obj, validation.Source{Minor: tc.source})) {
				got = append(got, object.String(obj, "kind")+" "+line)
			}
		}
		if diff := cmp.Diff(tc.want, got, cmpopts.SortSlices(strings.Compare)); diff != "" || checked < 4 {
			t.Errorf("%s onto %s, %d objects (-want +got):\n%s", tc.backup, tc.target, checked, diff)
		}
	}
}

func BenchmarkBuiltin(b *testing.B) {
	for _, obj := range backedUp(b, "studio") {
		if kind := object.String(obj, "kind"); kind == "Deployment" || kind == "Service" {
			for _, release := range []string{"1.34", "1.24"} {
				b.Run(kind+"/"+release, func(b *testing.B) {
					s := builtinSchema(release, obj)
					b.ReportAllocs()
					for b.Loop() {
						s.Validate(obj, validation.Source{Minor: 34})
					}
				})
			}
		}
	}
}
