package workloads

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"

	velerov1 "github.com/vmware-tanzu/velero/pkg/apis/velero/v1"
	corev1 "k8s.io/api/core/v1"

	"github.com/velero-skew/velero-skew/test/e2e/lab"
)

// A backup is a folder for lab.LoadBackup, and the Pods whose files it is said to hold.
type backup struct {
	dir       string
	withFiles []corev1.Pod
}

const namespaceWithPolicy = `
{apiVersion: v1, kind: Namespace, metadata: {name: %[1]s}}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata: {name: policy, namespace: %[1]s}
rules: [{apiGroups: [policy], resources: [podsecuritypolicies], resourceNames: [%[2]s], verbs: [use]}]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {name: policy, namespace: %[1]s}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: policy}
subjects: [{kind: ServiceAccount, name: default, namespace: %[1]s}]
`

func (d draw) backupName() string {
	if d.PolicyInBackup {
		return "with-policies"
	}
	return "namespaces"
}

// backUp starts the source, lives through the draws' histories there, and returns the backups by name.
func (s *site) backUp(ctx context.Context) (map[string]*backup, error) {
	if err := s.startSource(ctx); err != nil {
		return nil, err
	}
	defer s.Cluster.Stop()
	defer s.Stop()
	states, err := s.makeHistories(ctx)
	if err != nil {
		return nil, err
	}
	backups, specs := map[string]*backup{}, map[string]velerov1.BackupSpec{}
	for i, d := range s.draws {
		if !states[i].done {
			return nil, fmt.Errorf("draw %d does not run on the source", d.Number)
		}
		key := d.backupName()
		if backups[key] == nil {
			backups[key] = &backup{dir: filepath.Join(s.dir, key)}
		}
		if d.Awaits == files {
			backups[key].withFiles = append(backups[key].withFiles, states[i].own...)
		}
		spec := specs[key]
		spec.IncludedNamespaces = append(spec.IncludedNamespaces, d.sourceNamespace())
		spec.ExcludedNamespaceScopedResources = []string{"events", "events.events.k8s.io", "configmaps"}
		if d.PolicyInBackup && before125(sourceMinor()) {
			spec.IncludedClusterScopedResources = []string{"podsecuritypolicies.policy"}
		}
		specs[key] = spec
	}
	for key, spec := range specs {
		if err := s.Backup(ctx, key, spec); err != nil {
			return nil, err
		}
		if err := s.SaveBackup(key, backups[key].dir); err != nil {
			return nil, err
		}
	}
	return backups, nil
}

func (s *site) startSource(ctx context.Context) error {
	if !before125(sourceMinor()) {
		return s.start(ctx, sourceMinor(), "")
	}
	if err := s.start(ctx, sourceMinor(), "", "--enable-admission-plugins=PodSecurityPolicy"); err != nil {
		return err
	}
	policies, err := lab.ReadManifests("testdata/policies.yaml")
	return errors.Join(err, s.Cluster.Put(ctx, policies...))
}

func (s *site) makeHistories(ctx context.Context) ([]state, error) {
	err := s.each(func(_ int, d draw) error {
		return s.Cluster.Apply(ctx, fmt.Sprintf(namespaceWithPolicy, d.sourceNamespace(), d.Policy))
	})
	if err != nil {
		return nil, err
	}
	longest := 0
	for _, d := range s.draws {
		longest = max(longest, len(d.History))
	}
	for step := range longest + 1 {
		err := s.each(func(_ int, d draw) error {
			if step > len(d.History) {
				return nil
			}
			refusal, err := s.apply(ctx, d, d.templates()[step])
			if refusal != "" {
				return fmt.Errorf("applying revision %d: %s", step+1, refusal)
			}
			return err
		})
		if err != nil {
			return nil, err
		}
		if _, err := s.settle(ctx); err != nil {
			return nil, err
		}
	}
	// A ReplicaSet or a ReplicationController keeps the pods of its first template.
	return s.replace(ctx, func(draw) bool { return false })
}
