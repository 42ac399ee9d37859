package record

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"errand/agent/internal/journal"
	"errand/internal/filelock"
	"errand/protocol"
)

// Read returns a run's record. A run whose writer died has the status "error".
func (d Dir) Read(id string) (Record, error) {
	folder, err := journal.Folder(string(d), id)
	if err != nil {
		return Record{}, err
	}
	log, err := os.Open(filepath.Join(folder, journal.LogName))
	if errors.Is(err, fs.ErrNotExist) {
		return Record{}, protocol.ReasonNotFound.Errorf("there is no run %s; `errand runs` lists them", id)
	}
	if err != nil {
		return Record{}, err
	}
	defer log.Close()
	// Asked first, so that a run that ends while it is read is not taken for dead.
	live := filelock.IsWriting(log)
	r, err := parse(log)
	if err != nil {
		return Record{}, fmt.Errorf("run %s: %w", id, err)
	}
	if r.Run.Ended.IsZero() && !live {
		r.interrupt()
		if info, err := log.Stat(); err == nil {
			r.Run.Ended = info.ModTime()
		}
	}
	return r, nil
}

// Picture returns the picture that a scene of the run names.
func (d Dir) Picture(id string, scene Scene) ([]byte, error) {
	folder, err := journal.Folder(string(d), id)
	if err != nil {
		return nil, err
	}
	return os.ReadFile(filepath.Join(folder, filepath.Base(scene.Picture)))
}

// List returns the newest runs, newest first and without their steps' choices.
// A limit of zero means all. Records that cannot be read are passed over.
func (d Dir) List(limit int) ([]protocol.Run, error) {
	ids, err := d.ids()
	runs := []protocol.Run{}
	for _, id := range ids {
		// Ids order runs only to the second, so finish the second that the limit falls in.
		if limit > 0 && len(runs) >= limit && second(id) != second(runs[len(runs)-1].ID) {
			break
		}
		if r, err := d.Read(id); err == nil {
			for i := range r.Run.Steps {
				r.Run.Steps[i].Choices = nil
			}
			runs = append(runs, r.Run)
		}
	}
	slices.SortStableFunc(runs, func(a, b protocol.Run) int { return b.Started.Compare(a.Started) })
	if limit > 0 {
		runs = runs[:min(limit, len(runs))]
	}
	return runs, err
}

func second(id string) string { return id[:min(len(id), len("20060102-150405"))] }

// ids returns the names of the runs' folders, newest first.
func (d Dir) ids() ([]string, error) {
	entries, err := os.ReadDir(string(d))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	var ids []string
	for _, e := range slices.Backward(entries) {
		if _, err := journal.Folder(string(d), e.Name()); err == nil && e.IsDir() {
			ids = append(ids, e.Name())
		}
	}
	return ids, err
}

var (
	errNewer   = errors.New("its record was written by a newer errand; update errand to read it")
	errDamaged = errors.New("its record has no readable first line")
)

// parse reads a log. Lines that a kill or a full disk cut short are passed over.
func parse(log io.Reader) (Record, error) {
	lines := bufio.NewReader(log)
	first, _ := lines.ReadBytes('\n') // a failed read shows as a damaged line
	var head struct{ Version int }
	if json.Unmarshal(first, &head) != nil || head.Version < 1 {
		return Record{}, errDamaged
	}
	if head.Version > journal.Version {
		return Record{}, errNewer
	}
	var r Record
	steps := []protocol.Step{}
	for line := first; len(line) > 0; line, _ = lines.ReadBytes('\n') {
		var e journal.Entry
		switch {
		case json.Unmarshal(bytes.TrimSpace(line), &e) != nil:
		case e.State != nil:
			r.setState(*e.State, len(steps))
		case e.Step != nil && e.Scene != nil:
			steps, r.Scenes = append(steps, *e.Step), append(r.Scenes, *e.Scene)
		case e.Intent != nil:
			r.Intents = append(r.Intents, *e.Intent)
		}
	}
	r.Run.Steps = steps
	return r, nil
}

func (r *Record) setState(next protocol.Run, steps int) {
	switch waited := r.Run.Pause != nil; {
	case next.Pause != nil:
		r.Questions = append(r.Questions, Question{Pause: *next.Pause, Steps: steps})
	case waited && next.Status == protocol.StatusRunning:
		r.Questions[len(r.Questions)-1].Yes = true
	}
	r.Run = next
}

func (r *Record) interrupt() {
	r.Run.Status, r.Run.Pause = protocol.StatusError, nil
	r.Run.Reason = "errand stopped before the run ended"
	if n := len(r.Intents); n > 0 {
		r.Run.Reason += fmt.Sprintf("; this may have been sent, so check the site before you run it again: %s", r.Intents[n-1].Summary)
	}
}
