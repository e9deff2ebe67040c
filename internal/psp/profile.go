package psp

import (
	"strings"

	"github.com/velero-skew/velero-skew/internal/object"
)

// ProfileField returns the field that a seccomp or AppArmor annotation stands for, or
// nil if it names no profile.
func ProfileField(text string) object.Map {
	switch file, local := strings.CutPrefix(text, "localhost/"); {
	case text == "runtime/default" || text == "docker/default":
		return object.Map{"type": "RuntimeDefault"}
	case text == Unconfined:
		return object.Map{"type": "Unconfined"}
	case local && file != "":
		return object.Map{"type": "Localhost", "localhostProfile": file}
	default:
		return nil
	}
}

// ProfileText is the reverse of ProfileField, and returns "" for no profile.
func ProfileText(field object.Map) string {
	switch object.String(field, "type") {
	case "RuntimeDefault":
		return "runtime/default"
	case "Unconfined":
		return Unconfined
	case "Localhost":
		return "localhost/" + object.String(field, "localhostProfile")
	default:
		return ""
	}
}
