package journal

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"errand/internal/filelock"
	"errand/protocol"
)

// A Writer appends to one run's log. A nil Writer records nothing.
type Writer struct {
	dir    string
	id     string
	folder string
	log    *os.File
	steps  int
	// torn says that the last write may have left half a line.
	torn bool
	// effects holds, for each open intent's key, the wider key of its effect.
	effects map[string]string
}

// Create starts the record of a run, among those in dir.
func Create(dir string, run protocol.Run) (*Writer, error) {
	folder, err := Folder(dir, run.ID)
	if err != nil {
		return nil, err
	}
	if err := os.MkdirAll(folder, 0o700); err != nil {
		return nil, unwritable(err)
	}
	log, err := os.OpenFile(filepath.Join(folder, LogName), os.O_RDWR|os.O_CREATE|os.O_EXCL|os.O_APPEND, 0o600)
	if err != nil {
		return nil, unwritable(err)
	}
	filelock.MarkWriting(log) // a log that is not marked, and has no end, is of an interrupted run
	w := &Writer{dir: dir, id: run.ID, folder: folder, log: log}
	run.Steps = nil
	if err := w.append(Entry{Version: Version, State: &run}); err != nil {
		return nil, errors.Join(err, log.Close(), os.RemoveAll(folder))
	}
	return w, nil
}

// State records where the run stands.
func (w *Writer) State(run protocol.Run) error {
	run.Steps = nil
	return w.append(Entry{State: &run})
}

// Step records a step. A picture that cannot be saved is left out.
func (w *Writer) Step(step protocol.Step, scene Scene, jpeg []byte) error {
	if w == nil {
		return nil
	}
	w.steps++
	if name := fmt.Sprintf("%d.jpg", w.steps); len(jpeg) > 0 {
		if path := filepath.Join(w.folder, name); os.WriteFile(path, jpeg, 0o600) == nil {
			scene.Picture = name
		} else {
			_ = os.Remove(path) // half a picture only takes room from the log
		}
	}
	return w.append(Entry{Step: &step, Scene: &scene})
}

// Intend records that an irreversible action is about to be sent, and returns
// once that is on the disk. The intent stays open until it is settled.
func (w *Writer) Intend(key, effect, summary string) error {
	if w == nil {
		return nil
	}
	if err := w.append(Entry{Intent: &Intent{Key: key, Summary: summary, Step: w.steps, At: time.Now()}}); err != nil {
		return err
	}
	if err := w.log.Sync(); err != nil {
		return unwritable(err)
	}
	if w.effects == nil {
		w.effects = map[string]string{}
	}
	w.effects[key] = effect
	return unwritable(cmp.Or(w.open(key), w.open(effect)))
}

// Close ends the log.
func (w *Writer) Close() error {
	if w == nil {
		return nil
	}
	return w.log.Close()
}

func (w *Writer) append(e Entry) error {
	line, err := json.Marshal(e)
	if w == nil || err != nil {
		return err
	}
	if w.torn {
		line = append([]byte{'\n'}, line...)
	}
	_, err = w.log.Write(append(line, '\n'))
	w.torn = err != nil
	return unwritable(err)
}

func unwritable(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("cannot write the run's record (%w); free some disk space or check the folder", err)
}
