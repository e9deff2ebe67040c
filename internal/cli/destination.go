package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/signal"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"github.com/spf13/cobra"
	velerov1 "github.com/vmware-tanzu/velero/pkg/apis/velero/v1"
	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/velero-skew/velero-skew/internal/export"
	"github.com/velero-skew/velero-skew/internal/plan"
	"github.com/velero-skew/velero-skew/internal/source"
)

// destination contains the flags that say what convert writes, and where.
type destination struct {
	path, name             string
	format                 choice
	failed, includeSecrets bool
}

func (d *destination) bind(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringVar(&d.path, "out", "", "file or new folder to write, or - for standard output")
	d.format.bind(cmd, "format", "", "what to write, where --out does not say it", "backup", "manifests")
	flags.StringVar(&d.name, "name", "", "name of a backup that is written to a folder (default: the folder's)")
	flags.BoolVar(&d.failed, "failed", false, "write only the objects that cannot arrive, as YAML, each with its reason")
	flags.BoolVar(&d.includeSecrets, "include-secrets", false, "write Secrets into manifests too")
}

func (d *destination) endsIn(suffixes ...string) bool {
	return slices.ContainsFunc(suffixes, func(suffix string) bool { return strings.HasSuffix(strings.ToLower(d.path), suffix) })
}

// shape says whether to write a backup or manifests, and whether as a folder.
func (d *destination) shape(in *source.Input) (backup, folder bool, err error) {
	tarball, text := d.endsIn(".tar.gz", ".tgz"), d.endsIn(".yaml", ".yml")
	folder = !tarball && !text && d.path != "-"
	backup = tarball || d.format.value == "backup" || d.format.value == "" && folder && in.Backup != nil && !d.failed
	switch {
	case d.endsIn(".json", ".tar", ".zip", ".gz") && !tarball:
		err = errors.New("--out takes a name that ends in .tar.gz or .yaml, a folder, or -")
	case backup && d.failed:
		err = errors.New("--failed writes YAML: give --out a name that ends in .yaml, a folder, or -")
	case backup && text, tarball && d.format.value == "manifests":
		err = fmt.Errorf("--format %s does not go with the name %s", d.format.value, d.path)
	case backup && in.Backup == nil:
		err = errors.New("only a backup converts to a backup: give --out a name that ends in .yaml, or a folder")
	}
	return backup, folder, err
}

// exporter is an export.Backup or an export.Manifests.
type exporter interface {
	Add(plan.Result) func(plan.Item) error
	Finish(*plan.Plan) (export.Tally, error)
}

// writing is an export under way.
type writing struct {
	exporter
	manifests export.Manifests
	// output is nil for standard output.
	output *export.Output
	pipe   chan os.Signal
	// backupName is set for a backup's folder, which also gets a record.
	backupName string
	original   *velerov1.Backup
}

func (d *destination) open(cmd *cobra.Command, in *source.Input, inputs []fs.FileInfo, mappings map[string]string) (*writing, error) {
	backup, folder, err := d.shape(in)
	if err != nil {
		return nil, usageError(cmd, err)
	}
	w, stream := &writing{original: in.Record, pipe: make(chan os.Signal, 1)}, cmd.OutOrStdout()
	if backup && folder {
		if w.backupName, err = d.backupName(); err != nil {
			return nil, err
		}
	}
	if d.path != "-" {
		if w.output, err = export.NewOutput(d.path, folder, inputs); err != nil {
			return nil, err
		}
		// A closed pipe is to fail a write, and not end the process before it has cleaned up.
		signal.Notify(w.pipe, syscall.SIGPIPE)
		// An interrupted command may be stuck in a request.
		context.AfterFunc(cmd.Context(), w.output.Close)
	} else if backup && terminalWidth(stream) > 0 {
		return nil, errors.New("a backup is binary, and standard output is a terminal; redirect it, or name a file")
	}
	if err := d.start(w, stream, backup, folder, mappings); err != nil {
		w.close()
		return nil, err
	}
	return w, nil
}

func (d *destination) start(w *writing, stream io.Writer, backup, folder bool, mappings map[string]string) (err error) {
	w.manifests = export.Manifests{Failed: d.failed, IncludeSecrets: d.includeSecrets, NamespaceMappings: mappings}
	if folder && !backup {
		w.manifests.Folder = w.output
	} else if w.output != nil {
		if stream, err = w.output.Create(w.backupName + ".tar.gz"); err != nil {
			return err
		}
	}
	if backup {
		w.exporter, err = export.NewBackup(stream, mappings)
		return err
	}
	w.manifests.Stream, w.exporter = stream, &w.manifests
	return nil
}

func (d *destination) backupName() (string, error) {
	name := cmp.Or(d.name, strings.Trim(strings.Map(func(r rune) rune {
		if r >= 'a' && r <= 'z' || r >= '0' && r <= '9' || r == '.' {
			return r
		}
		return '-'
	}, strings.ToLower(filepath.Base(d.path))), "-."))
	if len(validation.IsDNS1123Subdomain(name)) > 0 {
		return "", fmt.Errorf("%q cannot be a backup's name; give --name one of lower-case letters, digits and dashes", name)
	}
	return name, nil
}

func (w *writing) commit(made *plan.Plan) (export.Tally, error) {
	tally, err := w.Finish(made)
	if err != nil || w.output == nil {
		return tally, err
	}
	if w.backupName != "" {
		record, err := export.Record(w.backupName, w.original, tally.Written)
		if err == nil {
			err = w.output.WriteFile("velero-backup.json", record)
		}
		if err != nil {
			return tally, err
		}
	}
	return tally, w.output.Commit()
}

func (w *writing) close() {
	if w.output != nil {
		w.output.Close()
	}
	w.manifests.Close()
	signal.Stop(w.pipe)
}

// existing returns the files among paths, some of which may be "" or name none.
func existing(paths ...string) []fs.FileInfo {
	var files []fs.FileInfo
	for _, path := range paths {
		if info, err := os.Stat(path); err == nil {
			files = append(files, info)
		}
	}
	return files
}
