package record

import (
	"errors"
	"os"
	"path/filepath"
	"time"
)

// A record is kept for KeepFor, unless KeepRuns newer ones push it out.
const (
	KeepFor  = 30 * 24 * time.Hour
	KeepRuns = 200
)

// Prune deletes the records and intents that are past keeping. It leaves alone
// live runs, records of a newer version and folders that hold no record.
func (d Dir) Prune(now time.Time) error {
	ids, err := d.ids()
	for i, id := range ids {
		folder := filepath.Join(string(d), id)
		info, statErr := os.Stat(filepath.Join(folder, logName))
		if statErr != nil || i < KeepRuns && now.Sub(info.ModTime()) < KeepFor {
			continue
		}
		if r, readErr := d.Read(id); errors.Is(readErr, errDamaged) || readErr == nil && !r.Run.Ended.IsZero() {
			err = errors.Join(err, os.RemoveAll(folder))
		}
	}
	intents, _ := os.ReadDir(filepath.Join(string(d), intentFolder)) // there may be none yet
	for _, e := range intents {
		if info, statErr := e.Info(); statErr == nil && now.Sub(info.ModTime()) > intentLife {
			err = errors.Join(err, os.Remove(d.intentPath(e.Name())))
		}
	}
	return err
}
