package source

import (
	"cmp"
	"context"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	velerov1 "github.com/vmware-tanzu/velero/pkg/apis/velero/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/velero-skew/velero-skew/internal/object"
)

// Download opens one of a backup's files as `velero backup download` does. It returns
// the size too, or -1. No error shows the signed URL, which is a credential.
func (v Velero) Download(ctx context.Context, kind velerov1.DownloadTargetKind, name, location string) (io.ReadCloser, int64, error) {
	status, err := v.Ask(ctx, "DownloadRequest", object.Map{"target": object.Map{"kind": string(kind), "name": name}})
	switch {
	case errors.Is(err, ErrNoAnswer):
		return nil, 0, fmt.Errorf("no answer to a DownloadRequest for the backup %s within %s; check that Velero runs and that the storage location is available", name, v.Limit())
	case err != nil:
		return nil, 0, fmt.Errorf("making a DownloadRequest for the backup %s: %w", name, err)
	case status["phase"] == "Failed":
		return nil, 0, fmt.Errorf("the DownloadRequest for the backup %s failed: %s", name, object.String(status, "message"))
	}
	// Most locations need no TLS settings, so failing to read them only matters if
	// the download then fails.
	tlsConfig, tlsErr := v.tlsConfig(ctx, location)
	body, size, err := v.fetch(ctx, object.String(status, "downloadURL"), tlsConfig)
	if err != nil && tlsErr != nil && location != "" {
		// Not wrapped: that the settings may not be read does not make this a lack of rights.
		err = fmt.Errorf("%w; %s", err, tlsErr.Error())
	}
	if err != nil {
		return nil, 0, fmt.Errorf("downloading the backup %s: %w", name, err)
	}
	return body, size, nil
}

// tlsConfig returns a usable configuration even with an error.
func (v Velero) tlsConfig(ctx context.Context, name string) (*tls.Config, error) {
	var spec velerov1.BackupStorageLocationSpec
	location, err := get[velerov1.BackupStorageLocation](ctx, v, veleroResource("backupstoragelocations"), name)
	if err == nil {
		spec = location.Spec
	}
	storage := cmp.Or(spec.ObjectStorage, &velerov1.ObjectStorageLocation{})
	if ref := storage.CACertRef; ref != nil {
		var secret *corev1.Secret
		if secret, err = get[corev1.Secret](ctx, v, corev1.SchemeGroupVersion.WithResource("secrets"), ref.Name); err == nil {
			storage.CACert = secret.Data[ref.Key]
		}
	}
	insecure, _ := strconv.ParseBool(spec.Config["insecureSkipTLSVerify"])
	config := &tls.Config{MinVersion: tls.VersionTLS12, InsecureSkipVerify: insecure || v.InsecureSkipTLSVerify}
	if pem := slices.Concat(storage.CACert, []byte("\n"), v.CACert); len(pem) > 1 {
		system, _ := x509.SystemCertPool()
		config.RootCAs = cmp.Or(system, x509.NewCertPool())
		if !config.RootCAs.AppendCertsFromPEM(pem) {
			err = errors.Join(err, errors.New("the CA certificate is not in PEM format"))
		}
	}
	return config, err
}

func (v Velero) fetch(ctx context.Context, address string, tlsConfig *tls.Config) (io.ReadCloser, int64, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return nil, 0, errors.New("the DownloadRequest's URL is malformed")
	}
	client := http.Client{Transport: &retrying{files: true, next: &http.Transport{
		Proxy: http.ProxyFromEnvironment, TLSClientConfig: tlsConfig, DisableKeepAlives: true, DisableCompression: true,
		DialContext: func(ctx context.Context, network, address string) (net.Conn, error) {
			conn, err := (&net.Dialer{Timeout: v.Limit()}).DialContext(ctx, network, address)
			return impatient{conn, v.Limit()}, err
		},
	}}}
	response, err := client.Do(request)
	if err != nil {
		return nil, 0, fmt.Errorf("cannot reach %s: %w", request.URL.Host, Plain(err))
	}
	if response.StatusCode != http.StatusOK {
		status := metav1.Status{Code: int32(response.StatusCode), Message: request.URL.Host + " answered " + response.Status}
		return nil, 0, errors.Join(&apierrors.StatusError{ErrStatus: status}, response.Body.Close())
	}
	return response.Body, response.ContentLength, nil
}

// impatient is a connection that ends in an error if it pauses for too long.
type impatient struct {
	net.Conn
	pause time.Duration
}

func (c impatient) Read(p []byte) (int, error) {
	_ = c.SetReadDeadline(time.Now().Add(c.pause)) // It fails only where Read does.
	n, err := c.Conn.Read(p)
	if errors.Is(err, os.ErrDeadlineExceeded) {
		err = fmt.Errorf("the download stalled for %s", c.pause)
	}
	return n, err
}

// ServerCopy opens the tarball that a Velero server, the process pid, keeps open
// while it restores from a backup. The file is called <backup><digits>, which is no
// proof: the backups a and a1 share that pattern, and a crash leaves such files
// behind. But the right one is certainly open, so if only one is, that is it.
func ServerCopy(pid int, backup string) (*os.File, error) {
	dir := filepath.Join("/proc", strconv.Itoa(pid), "fd")
	descriptors, err := os.ReadDir(dir)
	if err != nil {
		return nil, fmt.Errorf("cannot see which files the server has open: %w", err)
	}
	open := map[string]string{} // from file to descriptor
	for _, descriptor := range descriptors {
		link := filepath.Join(dir, descriptor.Name())
		target, err := os.Readlink(link)
		digits, named := strings.CutPrefix(filepath.Base(strings.TrimSuffix(target, " (deleted)")), backup)
		if err == nil && named && digits != "" && strings.Trim(digits, "0123456789") == "" {
			if info, err := os.Stat(link); err == nil && info.Mode().IsRegular() {
				open[target] = link
			}
		}
	}
	if len(open) == 1 {
		for _, link := range open {
			return os.Open(link)
		}
	}
	return nil, fmt.Errorf("the server has %d files open that could be the backup %s", len(open), backup)
}
