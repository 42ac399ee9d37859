package mcp

import (
	"reflect"
	"sync"

	"errand/internal/seq"
	"errand/protocol"
)

// A started is a run that this server began, and what the agent has heard of it.
type started struct {
	id    string
	input runInput
	// told is the last pause that the agent was told of.
	told string
	// unheard says that the run has gone on past the agent's last news of it.
	unheard bool
}

// startedRuns lets a run be found again by an agent whose call timed out before it had the id.
type startedRuns struct {
	mu   sync.Mutex
	runs []*started
}

// start begins a run, unless the same one is under way unheard: an agent that
// tries again after a timeout must not have the task done twice.
func (s *startedRuns) start(in runInput, begin func() (protocol.Run, error)) (id string, again bool, err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if same, ok := seq.Last(s.runs, func(r *started) bool { return r.unheard && reflect.DeepEqual(r.input, in) }); ok {
		return same.id, true, nil
	}
	run, err := begin()
	if err == nil {
		s.runs = append(s.runs, &started{id: run.ID, input: in, unheard: true})
	}
	return run.ID, false, err
}

// find returns the run with an id, or with none the last.
func (s *startedRuns) find(id string) (started, bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if r, ok := seq.Last(s.runs, func(r *started) bool { return id == "" || r.id == id }); ok {
		return *r, true
	}
	return started{id: id}, false
}

// tell notes where the agent last heard that a run stands.
func (s *startedRuns) tell(run protocol.Run) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if r, ok := seq.Last(s.runs, func(r *started) bool { return r.id == run.ID }); ok {
		if r.unheard = run.Status == protocol.StatusRunning; run.Pause != nil {
			r.told = run.Pause.ID
		}
	}
}
