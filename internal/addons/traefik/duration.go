// Package traefik does what rules cannot say of Traefik.
package traefik

import (
	"strconv"
	"time"
)

// WholeDuration writes 1.5s as 1500ms, since Traefik's CRDs take no fraction. It
// returns text that is no duration as it is.
func WholeDuration(text string) string {
	d, err := time.ParseDuration(text)
	if err != nil {
		return text
	}
	units, n := []string{"ns", "us", "ms", "s"}, int64(d)
	for len(units) > 1 && n%1000 == 0 {
		units, n = units[1:], n/1000
	}
	return strconv.FormatInt(n, 10) + units[0]
}
