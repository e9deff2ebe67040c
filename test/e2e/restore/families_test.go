package restore

import (
	"os/exec"
	"strings"
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/velero-skew/velero-skew/test/e2e/lab"
)

// 1.29 has no ServiceCIDRs, and none of its Services shows that it has IPv6.
func TestAServiceKeepsAnIPFamilyThatTheTargetHas(t *testing.T) {
	t.Parallel()
	const ranges = "--service-cluster-ip-range=127.77.0.0/16,fd00:77::/112"
	backUpService := func(c *lab.Cluster, spec string) backup {
		namespace := newNamespace(t, c)
		put(t, c, namespace, parse(t, "apiVersion: v1\nkind: Service\nmetadata: {name: six}\nspec: {ports: [{port: 80}], "+spec+"}")...)
		b := backUp(t, c, namespace)
		must(t, c.Client.CoreV1().Services(namespace).Delete(t.Context(), "six", metav1.DeleteOptions{}))
		return b
	}
	old := lab.NewCluster(t, "1.18", ranges, "--feature-gates=IPv6DualStack=true")
	alpha := backUpService(old, "ipFamily: IPv6")
	old.Stop()
	c := lab.NewCluster(t, "1.29", ranges)
	byAddress := backUpService(c, `clusterIP: "fd00:77::53"`)

	program, err := lab.Build(t.Context(), "cmd/skew")
	must(t, err)
	s := withPlugin(t, c)
	skew := func(args ...string) string {
		out, err := exec.CommandContext(t.Context(), program, append(args, "--kubeconfig", c.Kubeconfig, "-o", "json")...).CombinedOutput()
		if err != nil {
			t.Fatalf("skew %s: %v\n%s", args, err, out)
		}
		return string(out)
	}
	const moved = "moved to spec.ipFamilies"
	if plan := skew("plan", alpha.dir, "--server-dry-run", "--include-resources", "services"); !strings.Contains(plan, moved) {
		t.Errorf("the plan does not move the old field:\n%s", plan)
	}

	s.restore(t, byAddress, only("services")).wantField(t, "Service six", ".spec.ipFamilies[*]", "IPv6")
	o := s.restore(t, alpha, only("services"))
	o.wantField(t, "Service six", ".spec.ipFamilies[*]", "IPv6")
	o.wantLogged(t, "six", moved)
	skew("verify", o.Restore.Name, "--namespace", s.Namespace)
}
