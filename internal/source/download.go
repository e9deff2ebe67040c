package source

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"

	velerov1 "github.com/vmware-tanzu/velero/pkg/apis/velero/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/util/uuid"
	"k8s.io/apimachinery/pkg/util/wait"

	"github.com/velero-skew/velero-skew/internal/object"
)

// Download opens a backup's tarball as `velero backup download` does. It returns
// the size too, or -1. No error shows the signed URL, which is a credential.
func (v Velero) Download(ctx context.Context, name, location string) (io.ReadCloser, int64, error) {
	return v.download(ctx, velerov1.DownloadTargetKindBackupContents, name, location)
}

func (v Velero) download(ctx context.Context, kind velerov1.DownloadTargetKind, name, location string) (io.ReadCloser, int64, error) {
	address, err := v.signedURL(ctx, kind, name)
	if err != nil {
		return nil, 0, err
	}
	// Most locations need no TLS settings, so failing to read them only matters if
	// the download then fails.
	tlsConfig, tlsErr := v.tlsConfig(ctx, location)
	body, size, err := v.fetch(ctx, address, tlsConfig)
	if err != nil && tlsErr != nil {
		// Not wrapped: that the settings may not be read does not make this a lack of rights.
		err = fmt.Errorf("%w; %s", err, tlsErr.Error())
	}
	if err != nil {
		return nil, 0, fmt.Errorf("downloading the backup %s: %w", name, err)
	}
	return body, size, nil
}

func (v Velero) signedURL(ctx context.Context, kind velerov1.DownloadTargetKind, backup string) (string, error) {
	ctx, cancel := context.WithTimeout(ctx, v.timeout())
	defer cancel()
	name := "velero-skew-" + string(uuid.NewUUID())
	requests := v.Client.Resource(veleroResource("downloadrequests")).Namespace(v.Namespace)
	// Velero deletes the request once its URL has expired.
	_, err := requests.Create(ctx, &unstructured.Unstructured{Object: object.Map{
		"apiVersion": velerov1.SchemeGroupVersion.String(),
		"kind":       "DownloadRequest",
		"metadata":   object.Map{"name": name},
		"spec":       object.Map{"target": object.Map{"kind": string(kind), "name": backup}},
	}}, metav1.CreateOptions{})
	var status object.Map
	// It exists already if the answer to a first try was lost.
	if err == nil || apierrors.IsAlreadyExists(err) {
		err = wait.PollUntilContextCancel(ctx, 100*time.Millisecond, false, func(ctx context.Context) (bool, error) {
			request, err := requests.Get(ctx, name, metav1.GetOptions{})
			if err == nil {
				status = object.Child(request.Object, "status")
			}
			return object.String(status, "downloadURL") != "" || status["phase"] == "Failed", err
		})
	}
	if answer, ok := errors.AsType[*apierrors.StatusError](err); ok {
		// The same failure is to read the same in the next run.
		answer.ErrStatus.Message = strings.ReplaceAll(answer.ErrStatus.Message, name, "velero-skew-*")
	}
	switch {
	case err != nil && ctx.Err() != nil:
		return "", fmt.Errorf("no answer to a DownloadRequest for the backup %s within %s; check that Velero runs and that the storage location is available", backup, v.timeout())
	case err != nil:
		return "", fmt.Errorf("making a DownloadRequest for the backup %s: %w", backup, Plain(err))
	case status["phase"] == "Failed":
		return "", fmt.Errorf("the DownloadRequest for the backup %s failed: %s", backup, object.String(status, "message"))
	}
	return object.String(status, "downloadURL"), nil
}

// tlsConfig returns a usable configuration even with an error.
func (v Velero) tlsConfig(ctx context.Context, location string) (*tls.Config, error) {
	caCert, insecure, err := v.locationTLS(ctx, location)
	config := &tls.Config{MinVersion: tls.VersionTLS12, InsecureSkipVerify: insecure || v.InsecureSkipTLSVerify}
	if pem := slices.Concat(caCert, []byte("\n"), v.CACert); len(pem) > 1 {
		config.RootCAs, _ = x509.SystemCertPool()
		if config.RootCAs == nil {
			config.RootCAs = x509.NewCertPool()
		}
		if !config.RootCAs.AppendCertsFromPEM(pem) {
			err = errors.Join(err, errors.New("the CA certificate is not in PEM format"))
		}
	}
	return config, err
}

func (v Velero) locationTLS(ctx context.Context, name string) (caCert []byte, insecure bool, err error) {
	if name == "" {
		return nil, false, nil
	}
	location, err := get[velerov1.BackupStorageLocation](ctx, v, veleroResource("backupstoragelocations"), name)
	if err != nil {
		return nil, false, err
	}
	insecure, _ = strconv.ParseBool(location.Spec.Config["insecureSkipTLSVerify"])
	storage := location.Spec.ObjectStorage
	if storage == nil {
		return nil, insecure, nil
	}
	if storage.CACertRef == nil {
		return storage.CACert, insecure, nil
	}
	secret, err := get[corev1.Secret](ctx, v, corev1.SchemeGroupVersion.WithResource("secrets"), storage.CACertRef.Name)
	if err != nil {
		return nil, insecure, err
	}
	return secret.Data[storage.CACertRef.Key], insecure, nil
}

func (v Velero) fetch(ctx context.Context, address string, tlsConfig *tls.Config) (io.ReadCloser, int64, error) {
	ctx, cancel := context.WithCancelCause(ctx)
	body := &download{ctx: ctx, cancel: cancel, pause: v.timeout()}
	body.timer = time.AfterFunc(body.pause, func() { cancel(fmt.Errorf("the download stalled for %s", body.pause)) })
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return nil, 0, errors.Join(errors.New("the DownloadRequest's URL is malformed"), body.Close())
	}
	client := http.Client{Transport: &retrying{files: true, next: &http.Transport{
		Proxy: http.ProxyFromEnvironment, TLSClientConfig: tlsConfig, DisableKeepAlives: true, DisableCompression: true,
	}}}
	response, err := client.Do(request) //nolint:bodyclose // download.Close closes it.
	if err != nil {
		return nil, 0, errors.Join(fmt.Errorf("cannot reach %s: %w", request.URL.Host, body.cause(Plain(err))), body.Close())
	}
	body.body = response.Body
	if response.StatusCode != http.StatusOK {
		status := metav1.Status{Code: int32(response.StatusCode), Message: request.URL.Host + " answered " + response.Status}
		return nil, 0, errors.Join(&apierrors.StatusError{ErrStatus: status}, body.Close())
	}
	return body, response.ContentLength, nil
}

// download is a response that ends in an error if it pauses for too long.
type download struct {
	ctx    context.Context
	cancel context.CancelCauseFunc
	body   io.ReadCloser
	timer  *time.Timer
	pause  time.Duration
}

func (d *download) Read(p []byte) (int, error) {
	d.timer.Reset(d.pause)
	n, err := d.body.Read(p)
	d.timer.Stop()
	return n, d.cause(err)
}

func (d *download) cause(err error) error {
	if err != nil && d.ctx.Err() != nil {
		return context.Cause(d.ctx)
	}
	return err
}

func (d *download) Close() error {
	d.timer.Stop()
	defer d.cancel(nil)
	if d.body == nil {
		return nil
	}
	return d.body.Close()
}
