package cli

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"strings"

	"github.com/spf13/cobra"
	"go.yaml.in/yaml/v3"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/velero-skew/velero-skew/internal/addons"
	"github.com/velero-skew/velero-skew/internal/catalog"
	"github.com/velero-skew/velero-skew/internal/config"
	"github.com/velero-skew/velero-skew/internal/finding"
	"github.com/velero-skew/velero-skew/internal/object"
	"github.com/velero-skew/velero-skew/internal/source/manifest"
	"github.com/velero-skew/velero-skew/internal/textfile"
)

// settings are the flags that stand for the plugin's configuration.
type settings struct {
	// annotations are those of a Restore, which the flags override.
	annotations              map[string]string
	file                     string
	overrides, rules, values []string
}

func (s *settings) bind(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringVar(&s.file, "config", "", "file with the plugin's ConfigMap (default: the one in a live target)")
	flags.StringArrayVar(&s.overrides, "set", nil, "override a key of the configuration, as key=value")
	flags.StringArrayVar(&s.rules, "rules", nil, "file or folder of your own rule packs")
	flags.StringArrayVar(&s.values, "value", nil, "a value that a rule pack asks for, as NAME=TEXT")
}

// load reads the file if there is one, else the ConfigMaps of a live target, which may be nil.
func (s *settings) load(ctx context.Context, live *session, namespace string) (c config.Config, notices finding.List, err error) {
	annotations := map[string]string{}
	maps.Copy(annotations, s.annotations)
	for _, override := range s.overrides {
		key, value, found := strings.Cut(override, "=")
		if _, err := config.Parse(map[string]string{key: value}); !found || err != nil {
			return c, nil, errors.Join(fmt.Errorf("--set takes key=value, as in onLoss=refuse, and got %q", override), err)
		}
		annotations[config.AnnotationPrefix+key] = value
	}
	var configMaps []corev1.ConfigMap
	switch {
	case s.file != "":
		if configMaps, err = readConfigMaps(s.file); err != nil {
			return c, nil, fmt.Errorf("--config: %w", err)
		}
	case live != nil:
		configMaps, err = config.Fetch(ctx, live.Client, namespace, metav1.ListOptions{LabelSelector: config.PluginLabel})
		if apierrors.IsForbidden(err) {
			notices = append(notices, finding.Notice(finding.ConfigUnread, finding.Warning,
				"this plan assumes the plugin's defaults; allow list on ConfigMaps, or pass --config: %v", err))
		} else if err != nil {
			return c, nil, err
		}
	}
	c, err = config.Resolve(configMaps, annotations)
	if c.Values == nil {
		c.Values = config.Values{}
	}
	for _, entry := range s.values {
		if err := c.Values.Set(entry); err != nil {
			return c, nil, fmt.Errorf("--value: %w", err)
		}
	}
	return c, notices, err
}

// readConfigMaps reads ConfigMaps as they are applied, or the keys of ours alone.
func readConfigMaps(path string) ([]corev1.ConfigMap, error) {
	var docs []manifest.Document
	info, err := os.Stat(path)
	if err == nil && info.IsDir() {
		docs, err = manifest.ReadPath(path)
	} else if err == nil {
		var text []byte
		// The file may be a pipe, which can be read only once.
		if text, err = os.ReadFile(path); err == nil {
			docs, err = manifest.Read(path, bytes.NewReader(text))
		}
		if errors.Is(err, manifest.ErrNoObjects) {
			return bareKeys(path, text)
		}
	}
	if err != nil {
		return nil, err
	}
	var found []corev1.ConfigMap
	for _, doc := range docs {
		if doc.Err != nil {
			return nil, doc.Err
		}
		if doc.Object["kind"] != "ConfigMap" {
			continue
		}
		configMap, err := configMapOf(doc)
		if err != nil {
			return nil, err
		}
		if config.Reads(configMap) {
			found = append(found, configMap)
		}
	}
	if len(found) == 0 {
		return nil, fmt.Errorf("%s has no ConfigMap with the label %s or %s, so the plugin would not read it", path, config.Action, config.RulesLabel)
	}
	return found, nil
}

// bareKeys reads the data of our ConfigMap. Every value is text, so mode: off needs no quotes.
func bareKeys(path string, file []byte) ([]corev1.ConfigMap, error) {
	ours := corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Name: path, Labels: map[string]string{config.Action: ""}}}
	text, err := textfile.Read(bytes.NewReader(file), manifest.MaxFileSize)
	for decoder := yaml.NewDecoder(bytes.NewReader(text)); err == nil; {
		var data map[string]string
		err = decoder.Decode(&data)
		if len(data) > 0 {
			if ours.Data != nil {
				return nil, fmt.Errorf("%s has keys in more than one document; remove the --- between them", path)
			}
			ours.Data = data
		}
	}
	if !errors.Is(err, io.EOF) || len(bytes.TrimSpace(text)) == 0 {
		return nil, fmt.Errorf("%s holds neither a ConfigMap nor keys with text as their values, each once", path)
	}
	return []corev1.ConfigMap{ours}, nil
}

func configMapOf(doc manifest.Document) (corev1.ConfigMap, error) {
	configMap := corev1.ConfigMap{Data: map[string]string{}}
	configMap.Name, configMap.Labels = object.Name(doc.Object), object.Labels(doc.Object)
	for key, value := range object.Child(doc.Object, "data") {
		text, ok := value.(string)
		if !ok && value != nil {
			return configMap, fmt.Errorf("%s: the value of %q is not text, so a cluster would refuse this ConfigMap; quote it, or start it with |", doc.Origin, key)
		}
		configMap.Data[key] = text
	}
	return configMap, nil
}

func catalogOf(c config.Config, paths []string) (*catalog.Catalog, error) {
	packs, err := addons.Format().Load(paths...)
	if err != nil {
		return nil, err
	}
	return addons.Catalog(c, packs...)
}
