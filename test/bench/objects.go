package main

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"sigs.k8s.io/yaml"

	"github.com/velero-skew/velero-skew/internal/object"
)

// obj writes an object in YAML, as obj("v1 Secret shop/a", "labels: {a: b}", "type: Opaque").
func obj(head, metadata, body string) string {
	words := strings.Fields(head)
	namespace, name, namespaced := strings.Cut(words[2], "/")
	place := "name: " + namespace
	if namespaced {
		place = "name: " + name + ", namespace: " + namespace
	}
	return fmt.Sprintf("- {apiVersion: %s, kind: %s, metadata: {%s, uid: u-%s, %s}, %s}\n",
		words[0], words[1], place, words[2], metadata, body)
}

// each returns some objects once and others n times, in which # stands for the count, > for
// the next count, and % for a tenth of the count.
func each(once, repeated string) func(int) []object.Map {
	return func(n int) []object.Map {
		// YAML is slow to read, so it is read once, with numbers that stand nowhere else.
		const count, next, tenth = "98765001", "98765002", "98765003"
		text := toJSON(strings.NewReplacer("#", count, ">", next, "%", tenth).Replace(repeated))
		pattern := strings.NewReplacer(count, "#", next, ">", tenth, "%").Replace(text)
		all := parse(toJSON(once))
		for i := range n {
			all = append(all, parse(numbered(pattern, i))...)
		}
		return all
	}
}

// wide returns one object, in which … stands for n items of a list, numbered as by each.
func wide(whole, item string) func(int) []object.Map {
	return func(n int) []object.Map {
		items := make([]string, n)
		for i := range items {
			items[i] = numbered(item, i)
		}
		return parse(toJSON(strings.Replace(whole, "…", strings.Join(items, ", "), 1)))
	}
}

// oneIn makes a part of a shape smaller than the rest.
func oneIn(share int, part func(int) []object.Map) func(int) []object.Map {
	return func(n int) []object.Map { return part(n / share) }
}

func both(a, b func(int) []object.Map) func(int) []object.Map {
	return func(n int) []object.Map { return slices.Concat(a(n), b(n)) }
}

func numbered(text string, i int) string {
	return strings.NewReplacer("#", strconv.Itoa(i), ">", strconv.Itoa(i+1), "%", strconv.Itoa(i/10)).Replace(text)
}

func toJSON(text string) string {
	data, err := yaml.YAMLToJSON([]byte(text))
	if err != nil {
		panic(fmt.Errorf("a shape is not YAML: %w: %.500s", err, text))
	}
	return string(data)
}

func parse(list string) (objects []object.Map) {
	whole, err := object.Decode([]byte(`{"items":` + list + "}"))
	if err != nil {
		panic(fmt.Errorf("a shape is not JSON: %w: %.500s", err, list))
	}
	for _, item := range object.Maps(whole["items"]) {
		objects = append(objects, item)
	}
	return objects
}

const container = "containers: [{name: app, image: example.com/app}]"

func podTemplate(app, spec string) string {
	return "template: {metadata: {labels: {app: " + app + "}}, spec: {" + container + ", " + spec + "}}"
}

func workload(head, metadata, app, podSpec string) string {
	return obj(head, metadata, "spec: {replicas: 2, selector: {matchLabels: {app: "+app+"}}, "+podTemplate(app, podSpec)+"}")
}

func deployment(podSpec string) string {
	return workload("apps/v1 Deployment shop/a#", "", "a#", podSpec)
}

// ownedBy takes the same head as obj.
func ownedBy(head string) string {
	words := strings.Fields(head)
	_, name, _ := strings.Cut(words[2], "/")
	return fmt.Sprintf("ownerReferences: [{apiVersion: %s, kind: %s, name: %s, uid: u-%s, controller: true}]",
		words[0], words[1], name, words[2])
}

// pod has what a PodSecurityPolicy fills in, if it is given a user.
func pod(key, app, owner, user string) string {
	metadata, spec := ownedBy(owner)+", labels: {app: "+app+", pod-template-hash: abc}", container
	if user != "" {
		metadata += ", annotations: {kubernetes.io/psp: restricted}"
		spec = `securityContext: {fsGroup: 1000, supplementalGroups: [1000]}, containers: [{name: app, image: example.com/app,
  securityContext: {runAsUser: ` + user + `, allowPrivilegeEscalation: false, capabilities: {drop: [ALL]}}}]`
	}
	return obj("v1 Pod "+key, metadata, "spec: {"+spec+"}, status: {phase: Running}")
}

// app is a Deployment with its ReplicaSet and one Pod.
func app(namespace, name, user string) string {
	key := namespace + "/" + name
	head, revision := "apps/v1 Deployment "+key, "apps/v1 ReplicaSet "+key+"-abc"
	return workload(head, "", name, "") +
		workload(revision, ownedBy(head)+`, annotations: {deployment.kubernetes.io/revision: "1"}`, name, "") +
		pod(key+"-abc-a", name, revision, user)
}

func claim(name, class string) string {
	return obj("v1 PersistentVolumeClaim shop/"+name, "", claimSpec(class))
}

func claimSpec(class string) string {
	return "spec: {accessModes: [ReadWriteOnce], storageClassName: " + class + ", resources: {requests: {storage: 1Gi}}}"
}

func localVolume(class, node string) string {
	return obj("v1 PersistentVolume v#", "", `spec: {capacity: {storage: 1Gi}, accessModes: [ReadWriteOnce],
  persistentVolumeReclaimPolicy: Retain, storageClassName: `+class+`, local: {path: /d}, nodeAffinity: {required: {
  nodeSelectorTerms: [{matchExpressions: [{key: kubernetes.io/hostname, operator: In, values: [`+node+`]}]}]}}}`)
}

// deadWebhook has no Service.
func deadWebhook(resource string) string {
	return obj("admissionregistration.k8s.io/v1 ValidatingWebhookConfiguration w#", "", `webhooks: [{name: w#.example.com,
  admissionReviewVersions: [v1], sideEffects: None, failurePolicy: Fail, clientConfig: {service: {name: w#, namespace: hooks}},
  namespaceSelector: {matchExpressions: [{key: skip, operator: DoesNotExist}]},
  rules: [{apiGroups: ["*"], apiVersions: ["*"], operations: [CREATE], resources: ["`+resource+`"]}]}]`)
}
