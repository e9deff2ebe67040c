package export

import (
	"cmp"
	"fmt"
	"regexp"
	"strings"

	"github.com/velero-skew/velero-skew/internal/object"
)

const maxNameLength = 200

var windowsDevice = regexp.MustCompile(`^(con|prn|aux|nul|com[0-9]|lpt[0-9])(\.|$)`)

// fileNames gives each object a file of its own, also where a file system ignores
// case. It counts the uses of each name.
type fileNames map[string]int

// next returns cluster/<resource>/<name>.yaml or namespaces/<ns>/<resource>/<name>.yaml.
// In that order, kubectl apply -R creates namespaces and CRDs before what needs them.
func (f *fileNames) next(ref object.Ref) string {
	folder := "cluster"
	if ref.Namespace != "" {
		folder = "namespaces/" + segment(ref.Namespace)
	}
	name := folder + "/" + segment(ref.Resource.String()) + "/" + segment(ref.Name)
	if *f == nil {
		*f = fileNames{}
	}
	(*f)[name]++
	if (*f)[name] > 1 {
		name = fmt.Sprintf("%s~%d", name, (*f)[name])
	}
	return name + ".yaml"
}

// segment makes one part of a path that every system takes for a plain name.
func segment(text string) string {
	text = strings.Map(func(r rune) rune {
		if r >= 'a' && r <= 'z' || r >= '0' && r <= '9' || r == '-' || r == '.' {
			return r
		}
		return '_'
	}, strings.ToLower(text))
	text = text[:min(len(text), maxNameLength)]
	if strings.HasPrefix(text, ".") || windowsDevice.MatchString(text) {
		text = "_" + text
	}
	if strings.HasSuffix(text, ".") {
		text += "_"
	}
	return cmp.Or(text, "_")
}
