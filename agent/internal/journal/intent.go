package journal

import (
	"errors"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"time"

	"errand/internal/atomicfile"
)

// An open intent is a file named by its key, so that any later run finds it
// without reading the logs. The folder's name cannot be a run's id.
const (
	intentFolder = ".intents"
	intentLife   = 24 * time.Hour
)

func (w *Writer) intentPath(key string) string {
	return filepath.Join(w.dir, intentFolder, filepath.Base(key))
}

func (w *Writer) open(key string) error {
	path := w.intentPath(key)
	if err := atomicfile.Write(path, []byte(w.id), 0o600); err != nil {
		return err
	}
	if folder, err := os.Open(filepath.Dir(path)); err == nil {
		_ = folder.Sync() // Windows cannot sync a folder, and needs not
		_ = folder.Close()
	}
	return nil
}

// Settle closes an intent, once it is known what became of the action.
func (w *Writer) Settle(key string) {
	if w == nil {
		return
	}
	_ = os.Remove(w.intentPath(key)) // one left open only costs a question
	effect, open := w.effects[key]
	if delete(w.effects, key); open && !slices.Contains(slices.Collect(maps.Values(w.effects)), effect) {
		_ = os.Remove(w.intentPath(effect))
	}
}

// Unsettled reports whether another run, in the last day, may have sent the
// action without learning what became of it, and which.
func (w *Writer) Unsettled(key string) (id string, open bool) {
	if w == nil {
		return "", false
	}
	path := w.intentPath(key)
	info, err := os.Stat(path)
	if err != nil || time.Since(info.ModTime()) > intentLife {
		return "", false
	}
	owner, _ := os.ReadFile(path) // one that cannot be read still counts
	return string(owner), string(owner) != w.id
}

// PruneIntents deletes the open intents that are too old to count.
func PruneIntents(dir string) (err error) {
	folder := filepath.Join(dir, intentFolder)
	intents, _ := os.ReadDir(folder) // there may be none yet
	for _, e := range intents {
		if info, statErr := e.Info(); statErr == nil && time.Since(info.ModTime()) > intentLife {
			err = errors.Join(err, os.Remove(filepath.Join(folder, e.Name())))
		}
	}
	return err
}
