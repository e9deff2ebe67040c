package restore

import (
	"cmp"
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/sirupsen/logrus"
	velerov1 "github.com/vmware-tanzu/velero/pkg/apis/velero/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/rest"

	"github.com/velero-skew/velero-skew/internal/addons"
	"github.com/velero-skew/velero-skew/internal/cluster"
	"github.com/velero-skew/velero-skew/internal/config"
	"github.com/velero-skew/velero-skew/internal/engine"
	"github.com/velero-skew/velero-skew/internal/object"
	"github.com/velero-skew/velero-skew/internal/source"
	"github.com/velero-skew/velero-skew/internal/velero"
)

// requestTimeout limits each of the session's own requests.
const requestTimeout = 10 * time.Second

// session is the state of one restore.
type session struct {
	log     logrus.FieldLogger
	restore *velerov1.Restore
	config  config.Config
	client  dynamic.Interface
	live    *cluster.Live
	backup  backup
	// engine is nil where objects pass untouched.
	engine   *engine.Engine
	pipeline *engine.Pipeline
	summary  *summary
	event    *lossEvent

	// changing is the resource whose objects are changing what the target serves.
	changing string
	// assumed holds, in the mode report, the CRDs that would have been restored.
	assumed []*cluster.CRD
	// handedOn holds the objects that may be there twice, and have gone on to Velero.
	handedOn map[object.Ref]bool
	// logged holds the messages that are worth only one line.
	logged map[string]bool
}

// newSession cannot fail. Whatever is wrong, objects pass untouched and the summary
// says why.
func newSession(log logrus.FieldLogger, server Server, restore *velerov1.Restore) *session {
	s := &session{log: log, restore: restore, handedOn: map[object.Ref]bool{}, logged: map[string]bool{}}
	err := s.start(server)
	if err != nil {
		err = fmt.Errorf("velero-skew left every object untouched: %w", err)
		log.Warn(err.Error())
	}
	s.summary = newSummary(s.config, err)
	return s
}

func (s *session) start(server Server) error {
	// This must work whatever else is broken.
	if mode := config.Overrides(s.restore.Annotations)["mode"]; strings.TrimSpace(mode) == string(config.ModeOff) {
		return nil
	}
	connection, err := server.Connect()
	if err == nil {
		connection.QPS, connection.WarningHandler = -1, rest.NoWarnings{}
		s.client, err = dynamic.NewForConfig(connection)
	}
	if err == nil {
		s.live, err = cluster.NewLive(connection)
	}
	if err != nil {
		return fmt.Errorf("cannot connect to the cluster: %w", err)
	}
	if err := s.configure(); err != nil || s.config.Mode == config.ModeOff {
		return err
	}
	known, err := addons.Catalog(s.config)
	if err != nil {
		return fmt.Errorf("its configuration or a rule pack is broken; mend it and restore again: %w", err)
	}
	s.live.AllowDryRun()
	before := s.live.Frozen()
	restore, err := velero.New(s.restore.Spec, before.Resources())
	if err != nil {
		return err
	}
	restore.Server = velero.Server{ChoosesVersions: server.ChoosesVersions, TypesMinor: velero.TypesMinorOf(server.PID)}
	s.readReferred("resource policy", s.restore.Spec.ResourcePolicy, restore.UsePolicy)
	s.readReferred("resource modifiers", s.restore.Spec.ResourceModifier, restore.UseModifiers)
	s.backup = backup{tarball: s.newTarball(server), passed: map[object.Ref]source.Object{}, resources: map[schema.GroupKind]schema.GroupResource{}}
	restore.UseBackup(s.backup.tarball.record, s.backup.tarball.podFiles)
	s.pipeline = engine.Restore().Recording()
	s.engine = engine.New(engine.Options{Config: s.config, Catalog: known, Target: s.live, Before: before, Source: &s.backup, Restore: restore})
	return nil
}

// readReferred reads a ConfigMap that the Restore names. Velero has accepted it, so a
// failure here is ours, and must not cost the restore anything.
func (s *session) readReferred(what string, ref *corev1.TypedLocalObjectReference, use func(text string) error) {
	if ref == nil {
		return
	}
	text, err := source.Velero{Client: s.client, Namespace: s.restore.Namespace, Timeout: requestTimeout}.ConfigMapText(context.Background(), ref.Name)
	// Given no text, the model knows that there is something which it cannot follow.
	if err = cmp.Or(err, use(text)); err != nil {
		s.log.Warnf("velero-skew: cannot read the Restore's %s: %v", what, err)
	}
}

// fetchConfigMaps tries again after a passing fault, within the one time limit.
func (s *session) fetchConfigMaps() ([]corev1.ConfigMap, error) {
	ctx, cancel := context.WithTimeout(context.Background(), requestTimeout)
	defer cancel()
	for pause := 200 * time.Millisecond; ; pause *= 3 {
		configMaps, err := config.Fetch(ctx, s.client, s.restore.Namespace)
		if err == nil || apierrors.IsForbidden(err) || ctx.Err() != nil || pause > time.Second {
			return configMaps, err
		}
		time.Sleep(pause)
	}
}

func (s *session) configure() error {
	configMaps, err := s.fetchConfigMaps()
	if err != nil {
		return fmt.Errorf("its configuration cannot be read; let Velero list ConfigMaps in its namespace, or annotate the Restore with velero-skew/mode=off: %w", err)
	}
	if s.config, err = config.Resolve(configMaps, s.restore.Annotations); err != nil {
		return fmt.Errorf("its configuration is broken; mend it and restore again: %w", err)
	}
	for _, warning := range s.config.Warnings {
		s.log.Warn("velero-skew: " + warning)
	}
	return nil
}
