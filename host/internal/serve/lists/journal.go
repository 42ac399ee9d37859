package lists

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"time"

	"errand/host/internal/state/home"
	"errand/internal/filelock"
	"errand/internal/versioned"
	"errand/protocol"
)

var journalFormat = versioned.Format{Version: 1, Remedy: "check on the site which rows were sent, take them out of the list, and delete this file"}

const (
	// lockPatience is how long a list waits for an earlier start of itself, which may be stopping because its command was killed.
	lockPatience = 10 * time.Second
	// staleAfter is when a list that completed may as well be the next month's, in a file of the same name.
	staleAfter = 24 * time.Hour
)

// A journal keeps the results of a list's rows from one start to the next. A row is entered before it sends anything.
type journal struct {
	Version int    `json:"version"`
	Routine string `json:"routine"`
	List    string `json:"list"`
	// Again says that the last start was told to repeat rows. Ended is when it came to the last row, and Complete says that all were.
	Again    bool      `json:"again,omitempty"`
	Ended    time.Time `json:"ended,omitzero"`
	Complete bool      `json:"complete,omitempty"`
	// Rows are under their entries' ids.
	Rows map[string]result `json:"rows"`

	path   string
	unlock func()
}

// openJournal takes the journal of a list for one start of it.
func openJournal(dir, routine, list string) (_ *journal, err error) {
	j := &journal{Version: journalFormat.Version, Routine: routine, List: list, Rows: map[string]result{}}
	j.path = filepath.Join(dir, digest(routine, list)+".json")
	if err := home.MakeDir(dir); err != nil {
		return nil, err
	}
	for deadline := time.Now().Add(lockPatience); ; time.Sleep(50 * time.Millisecond) {
		if j.unlock, err = filelock.TryLock(j.path + ".lock"); !errors.Is(err, filelock.ErrLocked) {
			break
		} else if time.Now().After(deadline) {
			return nil, protocol.ReasonUnsuitable.Errorf("%s is already running with %s; wait for it, or stop it", routine, list)
		}
	}
	if err != nil {
		return nil, err
	}
	if err := journalFormat.Read(j.path, j); err != nil {
		j.unlock()
		return nil, err
	}
	return j, nil
}

// begin forgets the rows that are to run again. Those that were sent stay, and so does all that a list had done when it was cut short.
func (j *journal) begin(entries []entry, again bool) error {
	cutShort := j.Ended.IsZero()
	stale := !cutShort && time.Since(j.Ended) > staleAfter
	wasSent := func(e entry) bool { return j.Rows[e.id].Sent }
	switch {
	case again && j.Again && !j.Complete && !stale:
		// The same command goes on where it was killed, or where its rows failed for want of a browser.
	case again:
		clear(j.Rows)
	case j.Complete && stale && slices.ContainsFunc(entries, wasSent):
		first := entries[slices.IndexFunc(entries, wasSent)]
		return protocol.ReasonInvalid.Errorf("%s completed on %s, and row %d was sent then; add --again to send such rows again, or take them out",
			j.List, j.Ended.Local().Format("2 January 2006"), first.Number)
	}
	maps.DeleteFunc(j.Rows, func(_ string, r result) bool { return !r.Sent && (!cutShort || r.Status != protocol.StatusComplete) })
	j.Again, j.Ended, j.Complete = again, time.Time{}, false
	return j.save()
}

// end notes that the list came to its last row. One that sent nothing leaves nothing to keep.
func (j *journal) end(complete bool) error {
	if !slices.ContainsFunc(slices.Collect(maps.Values(j.Rows)), func(r result) bool { return r.Sent }) {
		return os.Remove(j.path)
	}
	j.Ended, j.Complete = time.Now(), complete
	return j.save()
}

func (j *journal) save() error {
	if err := versioned.Write(j.path, j); err != nil {
		return fmt.Errorf("cannot note which rows were sent (%w); free some disk space or check the folder", err)
	}
	return nil
}
