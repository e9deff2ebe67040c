package lab

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"os/exec"
	"testing"
)

// A network is a node's quarter of two ranges that are reserved for documentation. So up to
// four nodes run at once.
type network struct {
	bridge string
	// pods and services are ranges. The node's address and the API server's are the first of each.
	pods, services, nodeIP, serviceIP string
}

// newNetwork makes the first bridge that does not exist yet, until the test ends.
func newNetwork(t testing.TB, tools unpacked) network {
	t.Helper()
	ip := func(args ...string) error {
		_, err := output(exec.CommandContext(context.WithoutCancel(t.Context()), tools.path("busybox"), append([]string{"ip"}, args...)...))
		return err
	}
	var err error
	for i := range 4 {
		n := network{
			bridge: fmt.Sprint("lab", i),
			pods:   fmt.Sprintf("192.0.2.%d/26", 64*i), nodeIP: fmt.Sprint("192.0.2.", 64*i+1),
			services: fmt.Sprintf("198.51.100.%d/26", 64*i), serviceIP: fmt.Sprint("198.51.100.", 64*i+1),
		}
		if err = ip("link", "add", n.bridge, "type", "bridge"); err != nil {
			continue
		}
		t.Cleanup(func() {
			check(t, errors.Join(ip("addr", "del", n.serviceIP+"/32", "dev", "lo"), ip("link", "delete", n.bridge)))
		})
		check(t, errors.Join(
			// Otherwise the bridge takes a pod's address, and connections stall when that pod goes.
			ip("link", "set", n.bridge, "address", fmt.Sprint("02:00:00:00:00:1", i)),
			ip("link", "set", n.bridge, "up"),
			ip("addr", "add", n.nodeIP+"/26", "dev", n.bridge),
			ip("addr", "add", n.serviceIP+"/32", "dev", "lo")))
		return n
	}
	t.Fatalf("no bridge is free, and at most four nodes run at once: %v", err)
	return network{}
}

// relay stands in for kube-proxy: until the test ends, pods reach a server on loopback at the
// address that it returns. Port 0 is any that is free.
func (n network) relay(t testing.TB, port int, server string) string {
	t.Helper()
	listener, err := net.Listen("tcp", fmt.Sprint(n.serviceIP, ":", port))
	check(t, err)
	t.Cleanup(func() { _ = listener.Close() })
	go func() {
		for {
			client, err := listener.Accept()
			if err != nil {
				return
			}
			go forward(client, server)
		}
	}()
	return listener.Addr().String()
}

func forward(client net.Conn, address string) {
	defer func() { _ = client.Close() }()
	server, err := net.Dial("tcp", address)
	if err != nil {
		return // The client sees its connection closed.
	}
	go func() {
		_, _ = io.Copy(server, client)
		_ = server.Close()
	}()
	_, _ = io.Copy(client, server)
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
