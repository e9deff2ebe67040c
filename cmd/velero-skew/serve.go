package main

import (
	"os"
	"slices"
	"strings"

	"github.com/sirupsen/logrus"
	"github.com/spf13/pflag"
	velerov1 "github.com/vmware-tanzu/velero/pkg/apis/velero/v1"
	"github.com/vmware-tanzu/velero/pkg/plugin/framework"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"

	"github.com/velero-skew/velero-skew/internal/config"
	"github.com/velero-skew/velero-skew/internal/restore"
)

func serve(args []string) {
	flags := parseServerFlags(args)
	server := restore.Server{
		PID:             os.Getppid(),
		Connect:         flags.connect,
		ChoosesVersions: slices.Contains(flags.features, velerov1.APIGroupVersionsFeatureFlag),
	}
	plugin := framework.NewServer()
	if level, err := logrus.ParseLevel(flags.logLevel); err == nil {
		// The framework's own flag parser stops the plugin at a value that it does not
		// know, such as one from another release of Velero.
		_ = plugin.GetConfig().LogLevel.Set(level.String())
	}
	plugin.RegisterRestoreItemActionV2(config.Action, func(log logrus.FieldLogger) (any, error) {
		return restore.NewAction(log, server), nil
	}).Serve()
}

// serverFlags are those of the Velero server's flags that concern the plugin, which
// is started with all of them.
type serverFlags struct {
	kubeconfig, context, logLevel string
	features                      []string
}

func parseServerFlags(args []string) serverFlags {
	var f serverFlags
	set := pflag.NewFlagSet("velero", pflag.ContinueOnError)
	set.ParseErrorsAllowlist.UnknownFlags = true
	set.StringVar(&f.kubeconfig, "kubeconfig", "", "")
	set.StringVar(&f.context, "kubecontext", "", "")
	set.StringVar(&f.logLevel, "log-level", "", "")
	set.StringSliceVar(&f.features, "features", nil, "")
	_ = set.Parse(args) // The server has accepted them.
	for i := range f.features {
		f.features[i] = strings.TrimSpace(f.features[i])
	}
	return f
}

func (f serverFlags) connect() (*rest.Config, error) {
	rules := clientcmd.NewDefaultClientConfigLoadingRules()
	rules.ExplicitPath = f.kubeconfig
	c, err := clientcmd.NewNonInteractiveDeferredLoadingClientConfig(rules, &clientcmd.ConfigOverrides{CurrentContext: f.context}).ClientConfig()
	if err == nil {
		c.UserAgent = "velero-skew/" + version
	}
	return c, err
}
