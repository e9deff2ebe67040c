package lab

import (
	"encoding/pem"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"testing"

	"k8s.io/client-go/rest"
)

// Proxy serves the cluster through an interceptor until the test ends, and
// returns the path of a kubeconfig for it.
func (c *Cluster) Proxy(t testing.TB, intercept Interceptor) (kubeconfig string) {
	t.Helper()
	target, err := url.Parse(c.Config.Host)
	if err != nil {
		t.Fatal(err)
	}
	quiet := log.New(io.Discard, "", 0)
	proxy := httputil.NewSingleHostReverseProxy(target)
	proxy.ErrorLog, proxy.FlushInterval = quiet, -1
	// The transport has no token: the client's own is passed on.
	if proxy.Transport, err = rest.TransportFor(rest.AnonymousClientConfig(c.Config)); err != nil {
		t.Fatal(err)
	}
	server := httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		intercept(w, r, proxy)
	}))
	server.Config.ErrorLog = quiet
	server.StartTLS()
	t.Cleanup(func() {
		server.CloseClientConnections()
		server.Close()
	})

	config := rest.CopyConfig(c.Config)
	config.Host, config.CAData = server.URL, Certificate(server)
	if kubeconfig, err = c.WriteKubeconfig(config); err != nil {
		t.Fatal(err)
	}
	return kubeconfig
}

// Certificate returns a test server's self-signed certificate as PEM, or nil if
// it does not use TLS.
func Certificate(server *httptest.Server) []byte {
	if server.TLS == nil {
		return nil
	}
	return pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: server.Certificate().Raw})
}
