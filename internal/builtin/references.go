package builtin

import (
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/velero-skew/velero-skew/internal/catalog"
	"github.com/velero-skew/velero-skew/internal/object"
	"github.com/velero-skew/velero-skew/internal/object/pattern"
)

// references registers the templates of pods and claims, and what each kind names of other objects.
func (r registry) references() {
	r.Describe(catalog.Pod()).PodTemplates = []pattern.Pattern{{}} // A Pod is its own.
	for place, kinds := range map[string][]string{
		"template":                       {"PodTemplate"},
		"spec.template":                  {"DaemonSet.apps", "Deployment.apps", "Job.batch", "ReplicaSet.apps", "ReplicationController", "StatefulSet.apps"},
		"spec.jobTemplate.spec.template": {"CronJob.batch"},
	} {
		for _, kind := range kinds {
			r.Describe(schema.ParseGroupKind(kind)).PodTemplates = []pattern.Pattern{pattern.MustParse(place)}
		}
	}
	for kind, place := range map[string]pattern.Pattern{
		"PersistentVolumeClaim": {},
		"Pod":                   pattern.MustParse("spec.volumes[].ephemeral.volumeClaimTemplate"),
		"StatefulSet.apps":      pattern.MustParse("spec.volumeClaimTemplates[]"),
	} {
		r.Describe(schema.ParseGroupKind(kind)).ClaimTemplates = []pattern.Pattern{place}
	}
	r.uses()
}

func (r registry) uses() {
	names := func(kind, resource string, use catalog.Use, paths ...string) {
		known := r.Describe(schema.ParseGroupKind(kind))
		for _, path := range paths {
			use.Names, use.Resources = pattern.MustParse(path).Each, []schema.GroupResource{schema.ParseGroupResource(resource)}
			known.Uses = append(known.Uses, use)
		}
	}
	inNamespace, inCluster := catalog.Use{NamespaceOf: object.Namespace}, catalog.Use{}
	names("Pod", "serviceaccounts", inNamespace, "spec.serviceAccountName")
	names("Pod", "persistentvolumeclaims", catalog.Use{NamespaceOf: object.Namespace, Order: catalog.FirstByVelero}, "spec.volumes[].persistentVolumeClaim.claimName")
	names("Pod", "secrets", inNamespace, "spec.volumes[].secret.secretName", "spec.volumes[].projected.sources[].secret.name", "spec.imagePullSecrets[].name")
	names("Pod", "configmaps", inNamespace, "spec.volumes[].configMap.name", "spec.volumes[].projected.sources[].configMap.name")
	for _, containers := range []string{"spec.initContainers[]", "spec.containers[]"} {
		names("Pod", "secrets", inNamespace, containers+".env[].valueFrom.secretKeyRef.name", containers+".envFrom[].secretRef.name")
		names("Pod", "configmaps", inNamespace, containers+".env[].valueFrom.configMapKeyRef.name", containers+".envFrom[].configMapRef.name")
	}
	names("Pod", "priorityclasses.scheduling.k8s.io", catalog.Use{Order: catalog.FirstByVelero}, "spec.priorityClassName")
	names("Pod", "runtimeclasses.node.k8s.io", inCluster, "spec.runtimeClassName")
	names("Pod", "secrets", inNamespace, "spec.volumes[].csi.nodePublishSecretRef.name", "spec.volumes[].azureFile.secretName")
	names("Ingress.networking.k8s.io", "ingressclasses.networking.k8s.io", inCluster, "spec.ingressClassName")
	names("Ingress.networking.k8s.io", "secrets", inNamespace, "spec.tls[].secretName")

	const claim, snapshots = "PersistentVolumeClaim", ".snapshot.storage.k8s.io"
	names(claim, "persistentvolumes", catalog.Use{Order: catalog.FirstByVelero}, "spec.volumeName")
	// Only a claim without a volume needs its class. The old annotation is first, as it wins over the field.
	names(claim, "storageclasses.storage.k8s.io", catalog.Use{Optional: true},
		`metadata.annotations["volume.beta.kubernetes.io/storage-class"]`, "spec.storageClassName")
	// Velero's actions for CSI snapshots follow these.
	followed := func(namespaceOf func(object.Map) string) catalog.Use {
		return catalog.Use{NamespaceOf: namespaceOf, Order: catalog.FirstByVelero, Optional: true}
	}
	names(claim, "volumesnapshots"+snapshots, followed(object.Namespace), `metadata.annotations["velero.io/volume-snapshot-name"]`)
	names("VolumeSnapshot"+snapshots, "volumesnapshotcontents"+snapshots, followed(nil), "status.boundVolumeSnapshotContentName")
	for kind, key := range map[string]string{
		"VolumeSnapshotContent": "csi.storage.k8s.io/snapshotter-secret",
		"VolumeSnapshotClass":   "csi.storage.k8s.io/snapshotter-list-secret",
	} {
		namespaceOf := func(obj object.Map) string { return object.String(obj, "metadata", "annotations", key+"-namespace") }
		names(kind+snapshots, "secrets", followed(namespaceOf), `metadata.annotations["`+key+`-name"]`)
	}
}
