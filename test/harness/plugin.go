package harness

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"sync"

	"github.com/sirupsen/logrus"
	"github.com/vmware-tanzu/velero/pkg/plugin/framework/common"
	riaframework "github.com/vmware-tanzu/velero/pkg/plugin/framework/restoreitemaction/v2"
	riav2 "github.com/vmware-tanzu/velero/pkg/plugin/velero/restoreitemaction/v2"
	"k8s.io/client-go/tools/clientcmd"
	clientcmdapi "k8s.io/client-go/tools/clientcmd/api"

	"github.com/velero-skew/velero-skew/internal/config"
	"github.com/velero-skew/velero-skew/test/pluginclient"
)

// Build compiles one of the project's commands into a folder, with flags for go build.
func Build(dir, command string, flags ...string) (string, error) {
	binary := filepath.Join(dir, command)
	args := slices.Concat([]string{"build", "-o", binary}, flags, []string{"github.com/velero-skew/velero-skew/cmd/" + command})
	if out, err := exec.Command("go", args...).CombinedOutput(); err != nil {
		return "", fmt.Errorf("building %s: %w\n%s", command, err, out)
	}
	return binary, nil
}

// process is a running plugin.
type process struct {
	riav2.RestoreItemAction
	kill func()
	cmd  *exec.Cmd
	log  *logBuffer
}

type logBuffer struct {
	mu  sync.Mutex
	buf bytes.Buffer
}

func (l *logBuffer) Write(p []byte) (int, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.buf.Write(p)
}

// start runs the plugin as a server does, with a temporary folder of its own in dir.
func start(binary, dir, apiServer string, flags ...string) (*process, error) {
	kubeconfig := filepath.Join(dir, "kubeconfig")
	err := clientcmd.WriteToFile(clientcmdapi.Config{
		Clusters:       map[string]*clientcmdapi.Cluster{"fake": {Server: apiServer}},
		Contexts:       map[string]*clientcmdapi.Context{"fake": {Cluster: "fake"}},
		CurrentContext: "fake",
	}, kubeconfig)
	if err = errors.Join(err, os.Mkdir(filepath.Join(dir, "tmp"), 0o700)); err != nil {
		return nil, err
	}
	p := &process{log: &logBuffer{}}
	p.cmd = exec.Command(binary, append([]string{"server", "--uploader-type", "kopia", "--kubeconfig", kubeconfig}, flags...)...)
	p.cmd.Env = []string{"TMPDIR=" + filepath.Join(dir, "tmp")}
	protocol := riaframework.NewRestoreItemActionPlugin(common.ClientLogger(logrus.New()))
	p.RestoreItemAction, p.kill, err = pluginclient.Start[riav2.RestoreItemAction](p.cmd, protocol, common.PluginKindRestoreItemActionV2, config.Action, p.log)
	if err != nil {
		return nil, err
	}
	return p, nil
}

// stop returns the log, which is whole only once the process has ended.
func (p *process) stop() string {
	p.kill()
	p.log.mu.Lock()
	defer p.log.mu.Unlock()
	return p.log.buf.String()
}
