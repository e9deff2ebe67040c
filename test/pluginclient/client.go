// Package pluginclient starts a Velero plugin the way Velero's server does.
package pluginclient

import (
	"fmt"
	"io"
	"os/exec"

	"github.com/hashicorp/go-hclog"
	"github.com/hashicorp/go-plugin"
	"github.com/vmware-tanzu/velero/pkg/plugin/framework"
	"github.com/vmware-tanzu/velero/pkg/plugin/framework/common"
)

// Start runs a command, and returns the action that it serves under a name. The
// protocol is the framework's plugin for that kind of action.
func Start[Action any](cmd *exec.Cmd, protocol plugin.Plugin, kind common.PluginKind, name string, log io.Writer) (action Action, stop func(), err error) {
	client := plugin.NewClient(&plugin.ClientConfig{
		HandshakeConfig: framework.Handshake(), AllowedProtocols: []plugin.Protocol{plugin.ProtocolGRPC},
		Plugins: plugin.PluginSet{string(kind): protocol},
		Cmd:     cmd, SkipHostEnv: true, Stderr: log, Logger: hclog.NewNullLogger(),
	})
	if action, err = dispense[Action](client, kind, name); err != nil {
		client.Kill()
		return action, nil, fmt.Errorf("starting the plugin %s: %w", name, err)
	}
	return action, client.Kill, nil
}

func dispense[Action any](client *plugin.Client, kind common.PluginKind, name string) (none Action, err error) {
	connection, err := client.Client()
	if err != nil {
		return none, err
	}
	dispensed, err := connection.Dispense(string(kind))
	if err != nil {
		return none, err
	}
	if dispenser, ok := dispensed.(common.ClientDispenser); ok {
		if action, ok := dispenser.ClientFor(name).(Action); ok {
			return action, nil
		}
	}
	return none, fmt.Errorf("it serves a %T", dispensed)
}
