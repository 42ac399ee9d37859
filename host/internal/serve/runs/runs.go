// Package runs keeps the runs that live in a host. The agent pauses by blocking
// in a callback; here a pause becomes a state that any client can see and
// answer, and a run outlives the popup or the command that started it.
package runs

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"sync"
	"time"

	"errand/agent"
	"errand/internal/hosted"
	"errand/internal/seq"
	"errand/protocol"
)

// keepEnded is how many ended runs stay in memory. Older ones have only their records.
const keepEnded = 20

// A Config is the agent's, with what only the host gives a run.
type Config struct {
	agent.Config
	hosted.Options
}

// Work carries out a run and gives back whatever it held.
type Work func(context.Context, Config) protocol.Run

// A Manager holds the live runs of one host, and those that ended last.
type Manager struct {
	// OnChange, if not nil, gets a run whenever it changes, in order. It must
	// neither block nor call the Manager. Set it before the first run.
	OnChange func(protocol.Run)

	working sync.WaitGroup

	mu     sync.Mutex // also guards the state of every entry
	runs   []*Entry   // oldest first
	closed bool
}

// An Entry is one run in a Manager.
type Entry struct {
	// Owner is what the run was started with.
	Owner string

	manager *Manager
	stop    context.CancelCauseFunc

	state   protocol.Run
	changed chan struct{}     // closed and replaced at each change of state
	answer  chan agent.Answer // set while the run is paused
	shown   string            // the last pause that Follow returned
	done    chan struct{}     // closed once it has ended
}

func (e *Entry) ended() bool {
	select {
	case <-e.done:
		return true
	default:
		return false
	}
}

// Start begins a run and returns at once. It sets the config's Ask and
// Progress. Unless it fails, work is called.
func (m *Manager) Start(owner string, config Config, work Work) error {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.closed {
		return protocol.ReasonUnavailable.Errorf("the browser is closing")
	}
	ctx, stop := context.WithCancelCause(context.Background())
	e := &Entry{Owner: owner, manager: m, stop: stop, changed: make(chan struct{}), done: make(chan struct{})}
	m.runs = append(m.runs, e)
	e.publish(Blank(config))

	config.Ask, config.Progress = e.ask, e.progress
	m.working.Go(func() {
		defer stop(nil)
		m.end(e, work(ctx, config))
	})
	return nil
}

// Blank returns a run that has not taken a step.
func Blank(config Config) protocol.Run {
	var values map[string]string
	if config.MaskedTask() == config.Task {
		values = config.Values // otherwise one of them may be a password
	}
	return protocol.Run{
		ID: config.ID, Task: cmp.Or(config.MaskedTask(), config.Routine), Start: config.Start, Status: protocol.StatusRunning,
		Evidence: []protocol.Evidence{}, Steps: []protocol.Step{}, Started: time.Now(),
		Routine: config.Routine, Values: values, Scheduled: config.Scheduled,
	}
}

// Failed returns the run, ended by an error from outside the agent.
func Failed(run protocol.Run, err error) protocol.Run {
	run.Pause, run.Reason, run.Ended = nil, err.Error(), time.Now()
	switch protocol.ReasonOf(err) {
	case protocol.ReasonCancelled:
		run.Status = protocol.StatusCancelled
	case protocol.ReasonUnavailable:
		run.Status = protocol.StatusUnavailable
	case protocol.ReasonOutOfScope:
		run.Status = protocol.StatusBlocked
	default:
		run.Status = protocol.StatusError
	}
	return run
}

// progress passes over any status but running: a pause is published once it can
// be answered, and an ending once the run's tabs are given back.
func (e *Entry) progress(run protocol.Run) {
	e.manager.mu.Lock()
	defer e.manager.mu.Unlock()
	if run.Status == protocol.StatusRunning {
		e.publish(run)
	}
}

func (m *Manager) end(e *Entry, run protocol.Run) {
	m.mu.Lock()
	defer m.mu.Unlock()
	close(e.done)
	e.publish(run)
	ended := seq.Filter(m.runs, (*Entry).ended)
	if len(ended) > keepEnded {
		// A schedule that finds nothing new, time after time, must not push out the run that did.
		if quiet := seq.Filter(ended, func(old *Entry) bool { return old.state.Quiet && old != e }); len(quiet) > 0 {
			ended = quiet
		}
		oldest := slices.MinFunc(ended, func(a, b *Entry) int { return a.state.Ended.Compare(b.state.Ended) })
		m.runs = slices.DeleteFunc(m.runs, func(e *Entry) bool { return e == oldest })
	}
}

func (e *Entry) publish(run protocol.Run) {
	e.state = run
	close(e.changed)
	e.changed = make(chan struct{})
	if e.manager.OnChange != nil {
		e.manager.OnChange(run)
	}
}

// Find returns the run with an id, or the list whose row it is.
func (m *Manager) Find(id string) (*Entry, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	for _, e := range m.runs {
		if list := e.state.List; e.state.ID == id || list != nil && list.Current == id && id != "" {
			return e, nil
		}
	}
	return nil, NotFound(id)
}

// NotFound is the error for a run that the caller cannot reach.
func NotFound(id string) error {
	return protocol.ReasonNotFound.Errorf("there is no live run %q; `errand runs` lists the runs and how they ended", id)
}

// List returns the live runs and those that ended last, newest first.
func (m *Manager) List() []protocol.Run {
	m.mu.Lock()
	defer m.mu.Unlock()
	var list []protocol.Run
	for _, e := range slices.Backward(m.runs) {
		list = append(list, e.state)
	}
	return list
}

// State returns the run as it stands.
func (e *Entry) State() protocol.Run {
	e.manager.mu.Lock()
	defer e.manager.mu.Unlock()
	return e.state
}

// Done is closed when the run has ended.
func (e *Entry) Done() <-chan struct{} { return e.done }

// Stop cancels the run, for the reason given, and returns it once it has ended.
func (e *Entry) Stop(reason string) protocol.Run {
	e.stop(errors.New(reason))
	<-e.done
	return e.State()
}

// Close stops every run, waits for them to end, and refuses new ones.
func (m *Manager) Close() {
	m.mu.Lock()
	m.closed = true
	for _, e := range m.runs {
		e.stop(errors.New("the browser went away"))
	}
	m.mu.Unlock()
	m.working.Wait()
}
