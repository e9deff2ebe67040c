// Package helm rewrites the manifest that Helm 3 and 4 keep in a release's Secret.
// Whatever it is not asked to change stays byte for byte. Its errors quote nothing
// of the release, which holds the chart's values.
package helm

import (
	"bytes"
	"encoding/base64"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/go-faster/jx"
	"github.com/klauspost/compress/gzip"
	corev1 "k8s.io/api/core/v1"

	"github.com/velero-skew/velero-skew/internal/object"
)

const (
	// Key is the entry of the Secret's data that holds the release.
	Key = "release"
	// MaxSize limits a release once unpacked. A Secret holds 1 MiB packed, and the
	// largest public charts unpack to less than 10 MiB.
	MaxSize = 32 << 20
)

var errMalformed = errors.New("it is not in Helm's format")

// IsDeployed reports whether an object is the Secret of a release's deployed
// revision, which is the one that `helm upgrade` reads.
func IsDeployed(obj object.Map) bool {
	return obj["type"] == "helm.sh/release.v1" && obj["kind"] == "Secret" && obj["apiVersion"] == "v1" &&
		object.String(obj, "metadata", "labels", "status") == "deployed"
}

// Rewrite returns the new value of the Secret's Key, or "" if nothing changes.
func Rewrite(secret object.Map, editor Editor) (string, error) {
	release, err := unpack(object.String(secret, "data", Key))
	if err != nil {
		return "", err
	}
	start, end, manifest, err := findManifest(release)
	if err != nil {
		return "", err
	}
	edited, err := editor.apply(manifest)
	if err != nil || edited == manifest {
		return "", err
	}
	quoted, err := object.Encode(edited)
	if err != nil {
		return "", err
	}
	return pack(slices.Concat(release[:start], quoted, release[end:]))
}

// unpack takes off the API's base64, Helm's own, and gzip where Helm used it.
func unpack(payload string) ([]byte, error) {
	inner, err := base64.StdEncoding.DecodeString(payload)
	if err != nil {
		return nil, errMalformed
	}
	data, err := base64.StdEncoding.AppendDecode(nil, inner)
	if err != nil {
		return nil, errMalformed
	}
	if !bytes.HasPrefix(data, []byte{0x1f, 0x8b}) {
		return data, nil
	}
	r, err := gzip.NewReader(bytes.NewReader(data))
	if err == nil {
		data, err = io.ReadAll(io.LimitReader(r, MaxSize+1))
	}
	switch {
	case err != nil:
		return nil, errMalformed
	case len(data) > MaxSize:
		return nil, fmt.Errorf("it unpacks to more than the limit of %d MiB", MaxSize>>20)
	default:
		return data, nil
	}
}

func pack(release []byte) (string, error) {
	var packed bytes.Buffer
	w, err := gzip.NewWriterLevel(&packed, gzip.BestCompression)
	if err != nil {
		return "", err
	}
	_, err = w.Write(release)
	if err = errors.Join(err, w.Close()); err != nil {
		return "", err
	}
	inner := base64.StdEncoding.AppendEncode(nil, packed.Bytes())
	if len(inner) > corev1.MaxSecretSize {
		return "", errors.New("once converted it would not fit in a Secret")
	}
	return base64.StdEncoding.EncodeToString(inner), nil
}

// findManifest returns the manifest, and where its JSON string lies in the release.
func findManifest(release []byte) (start, end int, manifest string, err error) {
	var raw jx.Raw
	err = jx.DecodeBytes(release).ObjBytes(func(d *jx.Decoder, key []byte) (err error) {
		if string(key) != "manifest" {
			return d.Skip()
		}
		raw, err = d.Raw()
		return err
	})
	if err == nil && raw != nil {
		manifest, err = jx.DecodeBytes(raw).Str()
	}
	if err != nil {
		return 0, 0, "", errMalformed
	}
	if raw == nil {
		return 0, 0, "", nil
	}
	// The decoder returns a slice of its input, so the capacities give its place.
	start = cap(release) - cap(raw)
	return start, start + len(raw), manifest, nil
}
