package rig

import (
	"encoding/json"
	"os"
	"path/filepath"
	"time"

	"errand/internal/atomicfile"
	"errand/protocol"
)

// A Schedule is a line of `errand schedule list`.
type Schedule struct {
	Name, Cron, Browser, Running string
	Values                       map[string]string
	WhenChanged                  bool `json:"when_changed"`
	Last                         struct {
		Run    string
		Status protocol.Status
	}
}

// Schedule returns a routine's schedule, or the zero one.
func (e *Errand) Schedule(name string) Schedule {
	e.t.Helper()
	var list struct{ Schedules []Schedule }
	e.JSON(&list, "schedule", "list")
	for _, s := range list.Schedules {
		if s.Name == name {
			return s
		}
	}
	return Schedule{}
}

// Oversleep leaves a schedule as it would be had the computer slept for a year. No run of it may be going on.
func (e *Errand) Oversleep(name string) {
	e.t.Helper()
	path := filepath.Join(e.Home, "schedules", name+".json")
	var stored map[string]any
	text, err := os.ReadFile(path)
	if err != nil || json.Unmarshal(text, &stored) != nil {
		e.t.Fatalf("%s: %v\n%s", path, err, text)
	}
	stored["since"] = time.Now().AddDate(-1, 0, -1)
	text, _ = json.Marshal(stored)
	if err := atomicfile.Write(path, text, 0o600); err != nil {
		e.t.Fatal(err)
	}
}

// RunSchedule has a schedule come due, and returns its run at its first pause or its end.
func (e *Errand) RunSchedule(name string) protocol.Run {
	e.t.Helper()
	Eventually(e.t, "the end of the last run of "+name, func() bool { return e.Schedule(name).Running == "" })
	before := e.Schedule(name).Last.Run
	e.Oversleep(name)
	return e.AwaitScheduled(name, before)
}

// AwaitScheduled waits for a run of a schedule other than one, and returns it at its first pause or its end.
func (e *Errand) AwaitScheduled(name, other string) (run protocol.Run) {
	e.t.Helper()
	Eventually(e.t, "a scheduled run of "+name, func() bool {
		_ = e.Call("schedules.changed", nil, nil) // spares the wait for the next minute
		s := e.Schedule(name)
		id := s.Running
		if id == "" {
			id = s.Last.Run
		}
		return id != "" && id != other && e.Call("run.follow", map[string]any{"run": id, "detached": true}, &run) == nil
	})
	return run
}
