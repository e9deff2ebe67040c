package lab

import (
	"context"
	"errors"
	"fmt"
	"hash/crc32"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/watch"
	"k8s.io/utils/ptr"
)

// PhaseLabel on a pod names the phase that it is put in once it has started.
// Without it a pod runs, or succeeds if it is never to be restarted after that.
const PhaseLabel = "lab-phase"

// syncPods stands in for the kubelets: it starts scheduled pods and removes deleted
// ones. No container runs, so it knows nothing of images, probes or volume plugins.
// It returns when its watch ends.
func (c *Cluster) syncPods(ctx context.Context) error {
	// A watch without a resourceVersion begins with the pods that there are.
	events, err := c.Client.CoreV1().Pods("").Watch(ctx, metav1.ListOptions{FieldSelector: "spec.nodeName!="})
	if err != nil {
		return err
	}
	defer events.Stop()
	const pause = 200 * time.Millisecond
	retry := time.NewTicker(pause)
	defer retry.Stop()
	unfinished := map[types.UID]*corev1.Pod{}
	for {
		select {
		case event := <-events.ResultChan():
			pod, ok := event.Object.(*corev1.Pod)
			if !ok {
				return errors.New("the watch of pods has ended")
			}
			delete(unfinished, pod.UID)
			if event.Type != watch.Deleted && (pod.DeletionTimestamp != nil || pod.Status.Phase == corev1.PodPending) {
				unfinished[pod.UID] = pod
			}
		case <-retry.C:
			// A write that works comes back as an event, and one that fails is tried again.
			for _, pod := range unfinished {
				_ = c.syncPod(ctx, pod.DeepCopy())
			}
			retry.Reset(pause)
		}
	}
}

func (c *Cluster) syncPod(ctx context.Context, pod *corev1.Pod) error {
	if pod.DeletionTimestamp == nil {
		return c.startPod(ctx, pod)
	}
	return c.Client.CoreV1().Pods(pod.Namespace).Delete(ctx, pod.Name, metav1.DeleteOptions{
		GracePeriodSeconds: new(int64(0)), Preconditions: metav1.NewUIDPreconditions(string(pod.UID)),
	})
}

// startPod leaves a pod pending, with the reason, while it lacks a Secret or a ConfigMap.
func (c *Cluster) startPod(ctx context.Context, pod *corev1.Pod) error {
	if err := c.findRequired(ctx, pod); err == nil {
		markStarted(pod)
	} else if pod.Status.Message == err.Error() {
		return nil
	} else {
		pod.Status.Message = err.Error()
	}
	_, err := c.Client.CoreV1().Pods(pod.Namespace).UpdateStatus(ctx, pod, metav1.UpdateOptions{})
	return err
}

func markStarted(pod *corev1.Pod) {
	status := &pod.Status
	switch {
	case pod.Labels[PhaseLabel] != "":
		status.Phase = corev1.PodPhase(pod.Labels[PhaseLabel])
	case pod.Spec.RestartPolicy == corev1.RestartPolicyAlways:
		status.Phase = corev1.PodRunning
	default:
		status.Phase = corev1.PodSucceeded
	}
	// Endpoints refuse loopback addresses. These are reserved for documentation, and nothing dials them.
	status.PodIP = fmt.Sprint("192.0.2.", 1+crc32.ChecksumIEEE([]byte(pod.UID))%254)
	status.Message, status.StartTime = "", new(metav1.Now())
	if status.Phase == corev1.PodRunning {
		status.Conditions = append(status.Conditions, corev1.PodCondition{Type: corev1.PodReady, Status: corev1.ConditionTrue, LastTransitionTime: metav1.Now()})
	}
}

// findRequired reads the Secrets and ConfigMaps without which a pod cannot start.
func (c *Cluster) findRequired(ctx context.Context, pod *corev1.Pod) error {
	var failures []error
	need := func(resource, name string, optional *bool) {
		if !ptr.Deref(optional, false) {
			_, err := c.Dynamic.Resource(corev1.SchemeGroupVersion.WithResource(resource)).Namespace(pod.Namespace).Get(ctx, name, metav1.GetOptions{})
			failures = append(failures, err)
		}
	}
	for _, volume := range pod.Spec.Volumes {
		if s := volume.Secret; s != nil {
			need("secrets", s.SecretName, s.Optional)
		}
		if m := volume.ConfigMap; m != nil {
			need("configmaps", m.Name, m.Optional)
		}
		for _, source := range ptr.Deref(volume.Projected, corev1.ProjectedVolumeSource{}).Sources {
			if s := source.Secret; s != nil {
				need("secrets", s.Name, s.Optional)
			}
			if m := source.ConfigMap; m != nil {
				need("configmaps", m.Name, m.Optional)
			}
		}
	}
	for _, container := range slices.Concat(pod.Spec.InitContainers, pod.Spec.Containers) {
		for _, source := range container.EnvFrom {
			if s := source.SecretRef; s != nil {
				need("secrets", s.Name, s.Optional)
			}
			if m := source.ConfigMapRef; m != nil {
				need("configmaps", m.Name, m.Optional)
			}
		}
		for _, variable := range container.Env {
			source := ptr.Deref(variable.ValueFrom, corev1.EnvVarSource{})
			if s := source.SecretKeyRef; s != nil {
				need("secrets", s.Name, s.Optional)
			}
			if m := source.ConfigMapKeyRef; m != nil {
				need("configmaps", m.Name, m.Optional)
			}
		}
	}
	return errors.Join(failures...)
}
