package lab

import (
	"io"
	"os/exec"
	"testing"

	"github.com/hashicorp/go-hclog"
	"github.com/hashicorp/go-plugin"
	"github.com/sirupsen/logrus"
	"github.com/vmware-tanzu/velero/pkg/plugin/framework"
	"github.com/vmware-tanzu/velero/pkg/plugin/framework/common"
	riav1 "github.com/vmware-tanzu/velero/pkg/plugin/velero/restoreitemaction/v1"
)

// NewVeleroAction starts one of Velero's own restore actions, as its server does,
// until the test ends. The action must be one that needs no cluster.
func NewVeleroAction(t testing.TB, name string) riav1.RestoreItemAction {
	t.Helper()
	binary, err := VeleroCLI(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	log := logrus.New()
	log.SetOutput(io.Discard)
	cmd := exec.Command(binary, "run-plugins")
	cmd.Env = []string{"HOME=" + t.TempDir()}
	kind := string(common.PluginKindRestoreItemAction)
	client := plugin.NewClient(&plugin.ClientConfig{
		HandshakeConfig: framework.Handshake(), AllowedProtocols: []plugin.Protocol{plugin.ProtocolGRPC},
		Plugins: plugin.PluginSet{kind: framework.NewRestoreItemActionPlugin(common.ClientLogger(log))},
		Cmd:     cmd, SkipHostEnv: true, Logger: hclog.NewNullLogger(),
	})
	t.Cleanup(client.Kill)

	connection, err := client.Client()
	if err != nil {
		t.Fatalf("starting Velero's plugins: %v", err)
	}
	actions, err := connection.Dispense(kind)
	if err != nil {
		t.Fatalf("asking for Velero's restore actions: %v", err)
	}
	return actions.(common.ClientDispenser).ClientFor(name).(riav1.RestoreItemAction)
}
