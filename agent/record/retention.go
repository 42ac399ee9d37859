package record

import (
	"cmp"
	"errors"
	"os"
	"path/filepath"
	"time"

	"errand/agent/internal/journal"
)

// A Retention keeps a record for Age, unless Runs newer ones push it out. A zero field takes its default.
type Retention struct {
	Age  time.Duration // 30 days
	Runs int           // 200
}

// Prune deletes the records and intents that are past keeping. It leaves alone
// live runs, records of a newer version and folders that hold no record.
func (d Dir) Prune(keep Retention) error {
	now, age, most := time.Now(), cmp.Or(keep.Age, 30*24*time.Hour), cmp.Or(keep.Runs, 200)
	ids, err := d.ids()
	for i, id := range ids {
		folder := filepath.Join(string(d), id)
		info, statErr := os.Stat(filepath.Join(folder, journal.LogName))
		if statErr != nil || i < most && now.Sub(info.ModTime()) < age {
			continue
		}
		if r, readErr := d.Read(id); errors.Is(readErr, errDamaged) || readErr == nil && !r.Run.Ended.IsZero() {
			err = errors.Join(err, os.RemoveAll(folder))
		}
	}
	return errors.Join(err, journal.PruneIntents(string(d)))
}
