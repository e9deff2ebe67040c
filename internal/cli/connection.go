package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"time"

	"github.com/spf13/cobra"
	_ "k8s.io/client-go/plugin/pkg/client/auth" // The same ways to log in as kubectl.
	"k8s.io/client-go/tools/clientcmd"

	"github.com/velero-skew/velero-skew/internal/cluster"
	"github.com/velero-skew/velero-skew/internal/source"
)

var errNoCluster = errors.New("no cluster is configured: pass --kubeconfig, or set KUBECONFIG")

// connection is the way to the cluster, which is opened only if a command needs it.
type connection struct {
	kubeconfig string
	overrides  clientcmd.ConfigOverrides
	timeout    time.Duration
	qps        float32
	// These are for Velero.
	namespace, caCert string
	insecure          bool

	session *session
}

// session is a cluster that has answered.
type session struct {
	*cluster.Live
	name string
}

func (c *connection) bind(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringVar(&c.kubeconfig, "kubeconfig", "", "kubeconfig file (default: as for kubectl)")
	// kubectl's flags, but for those that mean something else here, and the rarely used.
	kubectl := clientcmd.RecommendedConfigOverrideFlags("")
	user := kubectl.AuthOverrideFlags
	clientcmd.BindOverrideFlags(&c.overrides, flags, clientcmd.ConfigOverrideFlags{
		CurrentContext:       kubectl.CurrentContext,
		AuthOverrideFlags:    clientcmd.AuthOverrideFlags{Token: user.Token, Impersonate: user.Impersonate, ImpersonateGroups: user.ImpersonateGroups},
		ClusterOverrideFlags: clientcmd.ClusterOverrideFlags{APIServer: kubectl.ClusterOverrideFlags.APIServer, CertificateAuthority: kubectl.ClusterOverrideFlags.CertificateAuthority},
	})
	flags.DurationVar(&c.timeout, "request-timeout", time.Minute, "time limit for one request")
}

func (c *connection) bindVelero(cmd *cobra.Command) {
	c.bind(cmd)
	flags := cmd.Flags()
	flags.StringVarP(&c.namespace, "namespace", "n", "", "namespace in which Velero runs (default: $VELERO_NAMESPACE, else velero)")
	flags.StringVar(&c.caCert, "cacert", "", "file with an additional CA certificate for the object store")
	flags.BoolVar(&c.insecure, "insecure-skip-tls-verify", false, "do not check the object store's certificate")
}

func (c *connection) open(ctx context.Context) (*session, error) {
	if c.session != nil {
		return c.session, nil
	}
	rules := clientcmd.NewDefaultClientConfigLoadingRules()
	rules.ExplicitPath = c.kubeconfig
	loader := clientcmd.NewNonInteractiveDeferredLoadingClientConfig(rules, &c.overrides)
	config, err := loader.ClientConfig()
	if clientcmd.IsEmptyConfig(err) {
		return nil, errNoCluster
	}
	if err != nil {
		return nil, fmt.Errorf("reading the kubeconfig: %w", err)
	}
	config.Timeout, config.UserAgent = c.timeout, "velero-skew"
	config.QPS, config.Burst = c.qps, max(1, int(c.qps/10))
	s := &session{name: config.Host}
	if raw, err := loader.RawConfig(); err == nil {
		s.name = cmp.Or(c.overrides.ClusterInfo.Server, c.overrides.CurrentContext, raw.CurrentContext, config.Host)
	}
	if s.Live, err = cluster.NewLive(ctx, config); err == nil {
		err = s.Reach()
	}
	if err != nil {
		return nil, fmt.Errorf("cannot reach the cluster %s: %w", s.name, err)
	}
	c.session = s
	return s, nil
}

func (c *connection) veleroNamespace() string {
	return cmp.Or(c.namespace, os.Getenv("VELERO_NAMESPACE"), "velero")
}

func (c *connection) velero(ctx context.Context) (source.Velero, error) {
	s, err := c.open(ctx)
	if err != nil {
		return source.Velero{}, err
	}
	v := source.Velero{Client: s.Client, Namespace: c.veleroNamespace(), Timeout: c.timeout, InsecureSkipTLSVerify: c.insecure}
	if c.caCert != "" {
		if v.CACert, err = os.ReadFile(c.caCert); err != nil {
			return source.Velero{}, fmt.Errorf("--cacert: %w", err)
		}
	}
	return v, nil
}

// describe names a cluster for a reader.
func describe(name string, target cluster.Target) string {
	if minor := target.Minor(); minor > 0 {
		return fmt.Sprintf("%s (Kubernetes 1.%d)", name, minor)
	}
	return name
}
