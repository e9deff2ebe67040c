package archive

import (
	"encoding/json"
	"fmt"
	"io"
)

// A backup that skew has converted says so in MarkerFile, a JSON object whose
// apiVersion is MarkerVersion.
const (
	MarkerFile    = "metadata/velero-skew.json"
	MarkerVersion = "velero-skew/v1"
)

func checkMarker(content io.Reader) error {
	var marker struct {
		APIVersion string `json:"apiVersion"`
	}
	if err := json.NewDecoder(io.LimitReader(content, 1<<20)).Decode(&marker); err != nil {
		return fmt.Errorf("its %s is unreadable: %w", MarkerFile, err)
	}
	if marker.APIVersion != MarkerVersion {
		return fmt.Errorf("a newer skew converted it, to the format %q, and this one reads %s; upgrade velero-skew", marker.APIVersion, MarkerVersion)
	}
	return nil
}
