package cli_test

import (
	"context"
	"fmt"
	"path/filepath"
	"strings"
	"testing"
	"time"

	velerov1 "github.com/vmware-tanzu/velero/pkg/apis/velero/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/velero-skew/velero-skew/internal/finding"
	"github.com/velero-skew/velero-skew/internal/judge"
	"github.com/velero-skew/velero-skew/internal/object"
	"github.com/velero-skew/velero-skew/test/e2e/lab"
)

func predictHang(t *testing.T, v *lab.Velero) {
	c, group := v.Cluster, "hang.example.com"
	put := func(conversion string) {
		crd, err := lab.ParseManifests([]byte(widgetCRD(group, "v1alpha1", conversion)))
		must(t, err)
		must(t, c.PutCRDs(t.Context(), crd...))
	}
	put("{strategy: None}")
	must(t, c.Apply(t.Context(), "---\n{apiVersion: "+group+"/v1alpha1, kind: Widget, metadata: {name: w}}"))
	must(t, v.Restart(t.Context()))
	must(t, v.Backup(t.Context(), "widgets", velerov1.BackupSpec{IncludedResources: []string{"widgets." + group}}))
	if p := planOf(t, c.Kubeconfig, "widgets"); notices(p, "hang") != "" || find(t, p, "Widget", "w").Outcome != judge.Exists {
		t.Errorf("without a webhook: got %v, %v", p.Notices, p.Summary)
	}
	put("{strategy: Webhook, webhook: {conversionReviewVersions: [v1], clientConfig: {service: {namespace: default, name: absent}}}}")
	if p := planOf(t, c.Kubeconfig, "widgets"); judge.Green(finding.Error, p.Findings) || !strings.Contains(notices(p, "hang"), "--disable-informer-cache") {
		t.Errorf("with the webhook down: got %v", p.Notices)
	}

	name, err := v.StartRestore(t.Context(), velerov1.RestoreSpec{BackupName: "widgets"}, nil)
	must(t, err)
	must(t, lab.Await(t.Context(), 2*time.Minute, func(context.Context) error {
		log, err := v.ServerLog()
		if n := strings.Count(log, "conversion webhook for "+group); err == nil && n < 3 {
			return fmt.Errorf("the server has failed to fill its cache %d times", n)
		}
		return err
	}))

	dir := filepath.Join(t.TempDir(), "widgets")
	must(t, v.SaveBackup("widgets", dir))
	uncached := lab.NewVelero(t, c, lab.VeleroOptions{Namespace: "uncached", Plugin: plugin(t), Flags: []string{"--disable-informer-cache"}})
	if _, err := uncached.RestoreDir(t.Context(), dir); err != nil {
		t.Errorf("without the cache: %v", err)
	}

	restore, err := v.Client("restores").Get(t.Context(), name, metav1.GetOptions{})
	must(t, err)
	if phase := object.String(restore.Object, "status", "phase"); phase != string(velerov1.RestorePhaseInProgress) {
		t.Errorf("the restore that was to hang is %q", phase)
	}
	put("{strategy: None}")
	if ended, err := v.AwaitRestore(t.Context(), name); err != nil || ended.Status.Phase != velerov1.RestorePhaseCompleted {
		t.Errorf("once the objects can be listed: %q, %v", ended.Status.Phase, err)
	}
}
