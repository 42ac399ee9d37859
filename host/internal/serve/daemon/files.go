package daemon

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
)

// filesNamedIn returns the files and folders whose full paths stand in a task that asks
// for an upload, and the documents whose paths stand in any task. A path with spaces in it must be quoted.
func filesNamedIn(task string) (files []string) {
	lower := strings.ToLower(task)
	uploads := strings.Contains(lower, "upload") || strings.Contains(lower, "attach")
	for _, word := range regexp.MustCompile(`"[^"]*"|“[^”]*”|\S+`).FindAllString(task, -1) {
		path := strings.Trim(strings.TrimRight(word, ",;.?"), `"“”'`)
		if !filepath.IsAbs(path) || !uploads && !isDocument(path) {
			continue
		}
		if info, err := os.Stat(path); err == nil && (info.Mode().IsRegular() || info.IsDir() && !nearRoot(path)) {
			files = append(files, path)
		}
	}
	return files
}

// nearRoot reports whether a folder is the root or stands right in it. In a task, "/" and "/home" are far more often a site's.
func nearRoot(folder string) bool {
	parent := filepath.Dir(filepath.Clean(folder))
	return parent == filepath.Dir(parent)
}
