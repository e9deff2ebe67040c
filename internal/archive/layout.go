package archive

import (
	"encoding/json"
	"fmt"
	"io"
	"path"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/velero-skew/velero-skew/internal/object"
)

const preferredSuffix = "-preferredversion"

// rank orders the copies of one object. Velero restores the lowest.
type rank uint8

const (
	rankTop       rank = iota // outside any version folder
	rankPreferred             // under <version>-preferredversion
	rankOther                 // under <version>
)

// location is what an entry's name says about it.
type location struct {
	// root is what precedes resources/ in a backup that was packed again.
	root      string
	resource  string
	version   string
	rank      rank
	namespace string
	name      string
}

// locate reads [root/]resources/<resource>/[<version>/]{cluster|namespaces/<ns>}/<name>.json.
func locate(entry string) (location, bool) {
	rest, ok := strings.CutSuffix(entry, ".json")
	parts := strings.Split(rest, "/")
	if !ok || slices.Contains(parts, "..") {
		return location{}, false
	}
	for i, part := range parts {
		if part != "resources" {
			continue
		}
		if loc, ok := locateBelow(parts[i+1:]); ok {
			loc.root = strings.TrimLeft(path.Join(parts[:i]...), "./")
			return loc, true
		}
	}
	return location{}, false
}

func locateBelow(parts []string) (location, bool) {
	if len(parts) < 3 || slices.Contains(parts, "") || slices.Contains(parts, ".") {
		return location{}, false
	}
	// A folder on top may itself be called "resources". No resource or version is.
	if parts[0] == "resources" || parts[1] == "resources" {
		return location{}, false
	}
	loc, scope := location{resource: parts[0], name: parts[len(parts)-1]}, parts[1:len(parts)-1]
	if scope[0] != "cluster" && scope[0] != "namespaces" {
		version, preferred := strings.CutSuffix(scope[0], preferredSuffix)
		loc.version, loc.rank, scope = version, rankOther, scope[1:]
		if preferred {
			loc.rank = rankPreferred
		}
	}
	switch {
	case len(scope) == 1 && scope[0] == "cluster":
		return loc, true
	case len(scope) == 2 && scope[0] == "namespaces":
		loc.namespace = scope[1]
		return loc, true
	default:
		return location{}, false
	}
}

// isDesktopFile reports whether an entry is what a desktop leaves in a folder.
func isDesktopFile(entry string) bool {
	base := path.Base(entry)
	return strings.HasPrefix(base, "._") || base == ".DS_Store" || base == "Thumbs.db" || base == "desktop.ini" ||
		strings.Contains(entry, "__MACOSX/")
}

func isFormatFile(entry string) bool { return strings.HasSuffix("/"+entry, "/metadata/version") }

// entryName is the inverse of locate. The version folder may be "".
func entryName(ref object.Ref, versionFolder string) string {
	parts := []string{"resources", ref.Resource.String()}
	if versionFolder != "" {
		parts = append(parts, versionFolder)
	}
	if ref.Namespace == "" {
		parts = append(parts, "cluster")
	} else {
		parts = append(parts, "namespaces", ref.Namespace)
	}
	return strings.Join(append(parts, ref.Name+".json"), "/")
}

func (l location) ref() object.Ref {
	return object.Ref{Resource: schema.ParseGroupResource(l.resource), Namespace: l.namespace, Name: l.name}
}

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
