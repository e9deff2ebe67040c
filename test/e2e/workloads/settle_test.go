package workloads

import (
	"context"
	"fmt"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/velero-skew/velero-skew/internal/object"
	"github.com/velero-skew/velero-skew/test/e2e/lab"
)

// A state is what a draw's namespace holds once the controllers have done their work.
type state struct {
	// template is the workload's, and is empty if that is missing.
	template corev1.PodTemplateSpec
	// running has all pods that run, and own those of them that the workload controls.
	running, own []corev1.Pod
	// done is set if the workload has all of its pods, and no rollout is under way.
	done bool
}

// settle waits until every workload is done, or nothing has moved for so long that the rest never will be.
func (s *site) settle(ctx context.Context) (states []state, err error) {
	const short, long = time.Second, 20 * time.Second
	var last string
	var since time.Time
	var stuck []int
	err = lab.Await(ctx, 10*time.Minute, func(ctx context.Context) error {
		time.Sleep(short / 2) // To look costs more than the controllers' work does.
		if err := s.operate(ctx); err != nil {
			return err
		}
		seen, versions, err := s.look(ctx)
		if err != nil {
			return err
		}
		if versions != last {
			last, since = versions, time.Now()
		}
		states, stuck = seen, nil
		for i, st := range states {
			if !st.done {
				stuck = append(stuck, s.draws[i].Number)
			}
		}
		if quiet := time.Since(since); quiet < short || stuck != nil && quiet < long {
			return fmt.Errorf("%s has not settled, and these draws are not done: %v", s.role, stuck)
		}
		return nil
	})
	s.progress(fmt.Sprintf("%d of %d draws have settled", len(s.draws)-len(stuck), len(s.draws)))
	if stuck != nil {
		s.progress(fmt.Sprint("these are stuck: ", stuck))
	}
	return states, err
}

// look returns each draw's state, and a text that changes whenever a workload or a pod does.
func (s *site) look(ctx context.Context) (states []state, versions string, err error) {
	var all []string
	workloads := map[string]*unstructured.Unstructured{}
	for kind := range resources {
		list, err := s.Cluster.Dynamic.Resource(resourceOf(kind)).List(ctx, metav1.ListOptions{FieldSelector: "metadata.name=" + name})
		if err != nil {
			return nil, "", err
		}
		for _, w := range list.Items {
			workloads[w.GetNamespace()], all = &w, append(all, w.GetResourceVersion())
		}
	}
	list, err := s.Cluster.Client.CoreV1().Pods("").List(ctx, metav1.ListOptions{})
	if err != nil {
		return nil, "", err
	}
	pods := map[string][]corev1.Pod{}
	for _, pod := range list.Items {
		pods[pod.Namespace], all = append(pods[pod.Namespace], pod), append(all, pod.ResourceVersion)
	}
	states = make([]state, len(s.draws))
	for i, d := range s.draws {
		if states[i], err = s.stateOf(d, workloads[s.namespace(d)], pods[s.namespace(d)]); err != nil {
			return nil, "", err
		}
	}
	slices.Sort(all)
	return states, fmt.Sprint(all), nil
}

func (s *site) stateOf(d draw, workload *unstructured.Unstructured, pods []corev1.Pod) (st state, err error) {
	for _, pod := range pods {
		if pod.Status.Phase != corev1.PodRunning || pod.DeletionTimestamp != nil {
			continue
		}
		st.running = append(st.running, pod)
		if owner := metav1.GetControllerOf(&pod); owner != nil && (d.Kind != "CronJob" || owner.Name == s.lastRun()) {
			st.own = append(st.own, pod)
		}
	}
	if workload == nil {
		return st, nil
	}
	status := func(field string) int64 {
		n, _ := object.Get(workload.Object, "status", field).(int64)
		return n
	}
	have, seen := int64(len(st.own)), status("observedGeneration") == workload.GetGeneration()
	switch d.Kind {
	case "Deployment", "StatefulSet":
		st.done = seen && have == replicas && status("updatedReplicas") == have && status("replicas") == have && status("readyReplicas") == have
	case "DaemonSet":
		st.done = seen && have == status("desiredNumberScheduled") && status("updatedNumberScheduled") == have && status("numberReady") == have
	case "Job", "CronJob":
		st.done = have == 1 || d.Kind == "CronJob" && s.runs == 0
	default:
		st.done = seen && have == replicas
	}
	return st, runtime.DefaultUnstructuredConverter.FromUnstructured(object.Child(workload.Object, d.templatePath()...), &st.template)
}

func (d draw) templatePath() []string {
	if d.Kind == "CronJob" {
		return []string{"spec", "jobTemplate", "spec", "template"}
	}
	return []string{"spec", "template"}
}

// replace gives some draws new pods, as draining each node would. A Job's pod is new already.
func (s *site) replace(ctx context.Context, which func(draw) bool) ([]state, error) {
	err := s.each(func(_ int, d draw) error {
		if !which(d) || d.Kind == "Job" || d.Kind == "CronJob" {
			return nil
		}
		return s.Cluster.Client.CoreV1().Pods(s.namespace(d)).DeleteCollection(ctx, metav1.DeleteOptions{}, metav1.ListOptions{})
	})
	if err != nil {
		return nil, err
	}
	if err := s.runCronJobs(ctx); err != nil {
		return nil, err
	}
	return s.settle(ctx)
}
