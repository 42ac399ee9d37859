package popup

import (
	"os"
	"path/filepath"
	"testing"
	"time"
)

func TestAnAttachmentStaysInItsFolderAndForADay(t *testing.T) {
	root := t.TempDir()
	a := attachments(filepath.Join(root, "attachments"))
	id, err := a.add("cv.pdf", []byte("text"))
	if err != nil {
		t.Fatal(err)
	}
	for _, name := range []string{"", ".", "..", "../x", "a/b", root} {
		_, addErr := a.add(name, nil)
		if _, pathsErr := a.paths([]string{name}); addErr == nil || pathsErr == nil || a.remove(name) == nil {
			t.Errorf("%q is taken for a name or an id", name)
		}
	}
	for _, age := range []time.Duration{time.Hour, 25 * time.Hour} {
		if err := os.Chtimes(filepath.Join(string(a), id), time.Time{}, time.Now().Add(-age)); err != nil {
			t.Fatal(err)
		}
		pruneErr := a.prune()
		if _, err := a.paths([]string{id}); pruneErr != nil || (err == nil) != (age < attachmentLife) {
			t.Errorf("after %v: %v, %v", age, err, pruneErr)
		}
	}
}
