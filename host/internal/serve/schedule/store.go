package schedule

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"errand/agent/record"
	"errand/agent/routine"
	"errand/host/internal/state/home"
	"errand/internal/filelock"
	"errand/internal/versioned"
	"errand/protocol"
)

var format = versioned.Format{Version: 1, Remedy: "delete that schedule and add it again"}

// A file is schedules/NAME.json.
type file struct {
	Version int `json:"version"`
	Schedule
}

// A Store is the folder of schedules, which all hosts and commands share.
type Store struct {
	dir      string
	routines routine.Dir
	records  record.Dir
}

// Open returns the store in a home.
func Open(dir home.Dir) Store {
	return Store{dir: dir.Schedules(), routines: routine.Dir(dir.Routines()), records: record.Dir(dir.Runs())}
}

func (s Store) path(name string) string { return filepath.Join(s.dir, name+".json") }

func missing(name string) error {
	return protocol.ReasonNotFound.Errorf("there is no schedule for %.80q; `errand schedule list` shows them", name)
}

// Load reads a routine's schedule.
func (s Store) Load(name string) (Schedule, error) {
	var f file
	if err := format.Read(s.path(name), &f); err != nil {
		return Schedule{}, err
	}
	if f.Version == 0 {
		return Schedule{}, missing(name)
	}
	if f.Routine = name; f.Cron.Check() != nil || f.Since.IsZero() {
		return Schedule{}, protocol.ReasonInvalid.Errorf("%s is damaged: %s", s.path(name), format.Remedy)
	}
	return f.Schedule, nil
}

// List returns the schedules by name, and the errors of any files that it could not read.
func (s Store) List() ([]Schedule, error) {
	all := []Schedule{}
	files, err := os.ReadDir(s.dir)
	if errors.Is(err, fs.ErrNotExist) {
		return all, nil
	}
	for _, f := range files {
		if name, ok := strings.CutSuffix(f.Name(), ".json"); ok {
			one, loadErr := s.Load(name)
			if err = errors.Join(err, loadErr); loadErr == nil {
				all = append(all, one)
			}
		}
	}
	return all, err
}

// Add stores a schedule, whose first run is at its line's next time. It takes the place of the routine's old one only with replace.
func (s Store) Add(next Schedule, replace bool) (Schedule, error) {
	r, err := s.routines.Load(next.Routine)
	if err == nil {
		_, err = r.Fill(next.Values)
	}
	if err != nil {
		return next, err
	}
	next.Cron, next.Since = Cron(strings.Join(strings.Fields(string(next.Cron)), " ")), time.Now()
	if err := next.Cron.Check(); err != nil {
		return next, err
	}
	if next.WhenChanged && r.Proof.Changed {
		return next, protocol.ReasonInvalid.Errorf("routine %s changes something, so you are told of every run; only a look-up can keep quiet", r.Name)
	}
	unlock, err := home.Lock(s.dir)
	if err != nil {
		return next, err
	}
	defer unlock()
	switch old, err := s.Load(next.Routine); {
	case err == nil && !replace:
		return next, protocol.ReasonInvalid.Errorf("%s already runs at %q; add --replace to change that", old.Routine, old.Cron)
	case err == nil:
		next.Running, next.Last, next.Found = old.Running, old.Last, old.Found
	case protocol.ReasonOf(err) != protocol.ReasonNotFound:
		return next, err
	}
	return next, s.write(next)
}

func (s Store) write(one Schedule) error {
	return versioned.Write(s.path(one.Routine), file{format.Version, one})
}

// change rewrites a schedule, with no other process in between.
func (s Store) change(name string, edit func(*Schedule)) (Schedule, error) {
	unlock, err := home.Lock(s.dir)
	if err != nil {
		return Schedule{}, err
	}
	defer unlock()
	one, err := s.Load(name)
	if err != nil {
		return one, err
	}
	edit(&one)
	return one, s.write(one)
}

// Delete removes a schedule. A run that it has begun goes on.
func (s Store) Delete(name string) error {
	if name != filepath.Base(name) {
		return missing(name)
	}
	unlock, err := home.Lock(s.dir)
	if err != nil {
		return err
	}
	defer unlock()
	if err = os.Remove(s.path(name)); errors.Is(err, fs.ErrNotExist) {
		return missing(name)
	}
	return err
}

// Forget removes the schedule of a routine that is gone, if it had one, so that no other of that name inherits it.
func (s Store) Forget(name string) error {
	if err := s.Delete(name); protocol.ReasonOf(err) != protocol.ReasonNotFound {
		return err
	}
	return nil
}

// occupy keeps every other host from running a schedule, until release is called or this one dies.
// The lock's file is never deleted, since two hosts could then each lock a file of their own.
func (s Store) occupy(name string) (release func(), err error) {
	return filelock.TryLock(filepath.Join(s.dir, "."+name+".running"))
}
