package document

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestWhatIsNoDocumentIsRefusedUnread(t *testing.T) {
	folder := t.TempDir()
	large := filepath.Join(folder, "large.pdf")
	if os.WriteFile(large, nil, 0o600) != nil || os.Truncate(large, MaxBytes+1) != nil {
		t.Fatal("no file could be made")
	}
	for path, want := range map[string]string{folder: "it is a folder", large: "larger than the limit of 40 MiB", large + "x": "no such file"} {
		if _, err := ReadFile(t.Context(), path, 0); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v, want %q", path, err, want)
		}
	}
}
