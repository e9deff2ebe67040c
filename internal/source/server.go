package source

import (
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
)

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
