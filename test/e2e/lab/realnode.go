package lab

import (
	"bytes"
	"context"
	"embed"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"testing"
	"text/template"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

//go:embed realnode
var nodeFiles embed.FS

const (
	// NodeLimit bounds each wait on a real node. It leaves room for a loaded machine.
	NodeLimit = 10 * time.Minute
	nodeDisks = 12
)

// A Node is a cluster with controllers and one real node: a kubelet, containerd and runc.
// It has the images of this package, and can pull no other.
type Node struct {
	*Cluster
	Name string

	network network
	process *process
}

// NewNode starts a cluster with a real node, until the test ends. The flags are the API server's.
// The package's TestMain must be RunIsolated. Without root or Linux the test is skipped.
func NewNode(t testing.TB, minor string, flags ...string) *Node {
	t.Helper()
	NeedIsolation(t)
	ctx := t.Context()
	tools, err := nodeTools(ctx)
	check(t, err)
	n := &Node{Name: "node-" + strings.ReplaceAll(minor, ".", "-"), network: newNetwork(t, tools)}
	n.Cluster, err = startControlPlane(ctx, minor, append([]string{
		"--service-cluster-ip-range=" + n.network.services, "--kubelet-preferred-address-types=InternalIP",
	}, flags...))
	check(t, err)
	t.Cleanup(func() {
		if t.Failed() {
			t.Log(n.describe(context.WithoutCancel(ctx)))
		}
		n.Stop()
	})
	n.network.relay(t, 443, strings.TrimPrefix(n.Config.Host, "https://"))
	check(t, n.startKubelet(ctx, tools))
	check(t, n.startControllers(ctx))
	check(t, n.process.await(ctx, NodeLimit, n.ready))
	return n
}

// Stop ends the node with its containers, and then the cluster.
func (n *Node) Stop() {
	n.process.stop()
	n.Cluster.Stop()
}

func (n *Node) startKubelet(ctx context.Context, tools unpacked) error {
	path, err := kubelet(n.Minor).find(ctx)
	if err != nil {
		return err
	}
	files, err := template.ParseFS(nodeFiles, "realnode/*")
	if err != nil {
		return err
	}
	for _, file := range files.Templates() {
		var text bytes.Buffer
		err := file.Execute(&text, map[string]string{
			"Name": n.Name, "Dir": n.dir, "Tools": string(tools), "Sandbox": BusyboxImage, "Disks": fmt.Sprint(nodeDisks),
			"IP": n.network.nodeIP, "Bridge": n.network.bridge, "Pods": n.network.pods,
		})
		if err := errors.Join(err, os.WriteFile(n.path(file.Name()), text.Bytes(), 0o600)); err != nil {
			return err
		}
	}
	cmd := isolate(context.WithoutCancel(ctx), nil, tools.use()+". ./start.sh")
	cmd.Dir, cmd.Env = n.dir, append(os.Environ(), "KUBELET="+path, "KUBECONFIG="+n.Kubeconfig, "IMAGES="+imageDir())
	n.process, err = startProcess(cmd, n.path("node.log"))
	return err
}

func (n *Node) ready(ctx context.Context) error {
	node, err := n.Client.CoreV1().Nodes().Get(ctx, n.Name, metav1.GetOptions{})
	if err != nil {
		return err
	}
	for _, condition := range node.Status.Conditions {
		if condition.Type == corev1.NodeReady && condition.Status == corev1.ConditionTrue {
			return n.nodesReady(ctx)
		}
	}
	return fmt.Errorf("%s is not ready: %v", n.Name, node.Status.Conditions)
}

const (
	diskClass = `{apiVersion: storage.k8s.io/v1, kind: StorageClass, metadata: {name: %s},
  provisioner: kubernetes.io/no-provisioner, volumeBindingMode: WaitForFirstConsumer}`
	disk = `
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: %[1]s-%[2]d}
spec:
  storageClassName: %[3]s
  capacity: {storage: 1Gi}
  accessModes: [ReadWriteOnce]
  local: {path: /var/lib/disks/%[2]d}
  nodeAffinity:
    required:
      nodeSelectorTerms: [{matchExpressions: [{key: kubernetes.io/hostname, operator: In, values: [%[1]s]}]}]`
)

// OfferDisks makes a StorageClass of the node's twelve empty disks, each of 1Gi. Call it once.
// They are local volumes, since Velero does not back up a hostPath.
func (n *Node) OfferDisks(ctx context.Context, class string) error {
	manifests := "---\n" + fmt.Sprintf(diskClass, class)
	for i := range nodeDisks {
		manifests += fmt.Sprintf(disk, n.Name, i+1, class)
	}
	return n.Apply(ctx, manifests)
}

// Kubectl runs the kubectl of the cluster's release, and returns its standard output.
func (n *Node) Kubectl(ctx context.Context, args ...string) (string, error) {
	path, err := Kubectl(ctx, n.Minor)
	if err != nil {
		return "", err
	}
	ctx, cancel := context.WithTimeout(ctx, NodeLimit)
	defer cancel()
	cmd := exec.CommandContext(ctx, path, args...)
	cmd.Env = []string{"KUBECONFIG=" + n.Kubeconfig, "HOME=" + n.dir}
	return output(cmd)
}

// Shell runs a script in the first container of a pod of BusyboxImage, and returns its standard output.
func (n *Node) Shell(ctx context.Context, pod *corev1.Pod, script string) (string, error) {
	return n.Kubectl(ctx, "exec", "--namespace", pod.Namespace, pod.Name, "--", "/bin/sh", "-euc", script)
}

// describe tells what the cluster was doing when a test failed.
func (n *Node) describe(ctx context.Context) string {
	if !exists(n.dir) {
		return n.Name + " had been stopped"
	}
	pods, err1 := n.Kubectl(ctx, "get", "pods", "--all-namespaces")
	// The node has no DNS, and says so for each pod.
	events, err2 := n.Kubectl(ctx, "get", "events", "--all-namespaces", "--field-selector=type=Warning,reason!=MissingClusterDNS")
	if err := errors.Join(err1, err2); err != nil {
		return err.Error()
	}
	return fmt.Sprintf("on %s:\n%s%s", n.Name, pods, events)
}
