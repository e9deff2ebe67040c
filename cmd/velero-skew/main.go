// Command velero-skew is the Velero plugin. Started by Velero it serves the action;
// started as an init container it copies itself to where Velero finds it.
package main

import (
	"fmt"
	"os"

	"github.com/vmware-tanzu/velero/pkg/plugin/framework"

	"github.com/velero-skew/velero-skew/internal/build"
)

// version is stamped by a release's build.
var version string

func main() {
	version = build.Version(version)
	if handshake := framework.Handshake(); os.Getenv(handshake.MagicCookieKey) == handshake.MagicCookieValue {
		serve(os.Args[1:])
		return
	}
	if err := install(os.Args[1:], os.Stdout); err != nil {
		fmt.Fprintln(os.Stderr, "velero-skew:", err)
		os.Exit(2)
	}
}
