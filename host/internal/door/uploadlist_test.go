package door

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"errand/protocol"
)

func TestTheLimitsOfAnUploadHoldInsideAFolder(t *testing.T) {
	several := func(n int, create func(string) error) func(string) error {
		return func(folder string) (err error) {
			for i := 0; i < n && err == nil; i++ {
				err = create(filepath.Join(folder, fmt.Sprint(i)))
			}
			return err
		}
	}
	file := func(path string) error { return os.WriteFile(path, nil, 0o600) }
	for want, fill := range map[string]func(string) error{
		"holds no files":        func(string) error { return nil },
		"at most 50 files":      several(mostFiles+1, file),
		"more than 200 folders": several(mostFolders+1, func(path string) error { return os.Mkdir(path, 0o700) }),
		"holds a link":          several(1, func(path string) error { return os.Symlink(t.TempDir(), path) }),
		"at most 2 GiB": several(1, func(path string) error {
			if err := file(path); err != nil {
				return err
			}
			return os.Truncate(path, largestFile+1)
		}),
	} {
		folder := t.TempDir()
		inner := filepath.Join(folder, "inner")
		if err := os.Mkdir(inner, 0o700); err != nil {
			t.Fatal(err)
		}
		if err := fill(inner); err != nil {
			t.Fatal(err)
		}
		if _, err := listUpload([]string{folder}); protocol.ReasonOf(err) != protocol.ReasonInvalid || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want a refusal that says %q", err, want)
		}
	}
}
