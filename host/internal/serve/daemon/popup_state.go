package daemon

import (
	"cmp"
	"errors"
	"slices"
	"time"

	"errand/agent/record"
	"errand/agent/routine"
	"errand/host/internal/scope/consent"
	"errand/host/internal/state/version"
	"errand/protocol"
)

// popupRecent is how many ended runs the page lists, beside any not yet looked at.
const popupRecent = 8

// popupState is all that the page draws. Its side is extension/popup/types.js.
type popupState struct {
	Version  string         `json:"version"`
	Runs     []popupRun     `json:"runs"`
	Requests []popupRequest `json:"requests"`
	popupStored
}

// popupStored is the part of the state that is read from files.
type popupStored struct {
	Routines []popupRoutine  `json:"routines"`
	Consents []consent.Grant `json:"consents"`
	Settings popupSettings   `json:"settings"`
	// Problem says what could not be read.
	Problem string `json:"problem,omitempty"`

	recorded []protocol.Run
}

type popupRoutine struct {
	Name   string            `json:"name"`
	Task   string            `json:"task"`
	Values map[string]string `json:"values"`
}

// A popupRun is a run without its receipts and choices, which would be sent again at every step.
type popupRun struct {
	ID       string              `json:"id"`
	Task     string              `json:"task"`
	Start    string              `json:"start,omitempty"`
	Status   protocol.Status     `json:"status"`
	Reason   string              `json:"reason,omitempty"`
	Chooser  string              `json:"chooser"`
	Answer   string              `json:"answer,omitempty"`
	Evidence []protocol.Evidence `json:"evidence"`
	Proof    protocol.Proof      `json:"proof"`
	Steps    []popupStep         `json:"steps"`
	Pause    *popupPause         `json:"pause,omitempty"`
	Started  time.Time           `json:"started"`
	Ended    time.Time           `json:"ended,omitzero"`
	Unseen   bool                `json:"unseen,omitempty"`
}

type popupStep struct {
	Summary string           `json:"summary"`
	Outcome protocol.Outcome `json:"outcome"`
	Reason  string           `json:"reason,omitempty"`
	// Approved says that the person approved it.
	Approved bool `json:"approved,omitempty"`
}

// A popupPause has the picture that a pause keeps out of its JSON.
type popupPause struct {
	protocol.Pause
	Picture *protocol.Picture `json:"picture,omitempty"`
}

type popupRequest struct {
	consent.Request
	Pause *popupPause `json:"pause,omitempty"`
}

// refresh reads what other processes may have changed, and publishes.
func (p *popup) refresh() {
	p.mu.Lock()
	p.stored = p.readStored()
	p.mu.Unlock()
	p.publish()
}

func (p *popup) readStored() *popupStored {
	recorded, recordsErr := record.Dir(p.home.Runs()).List(popupRecent)
	consents, consentsErr := p.desk.Store.List()
	routines, routinesErr := routine.Dir(p.home.Routines()).List()
	stored := &popupStored{
		Routines: popupRoutines(routines), Consents: append([]consent.Grant{}, consents...), Settings: p.settings(), recorded: recorded,
	}
	if err := errors.Join(recordsErr, consentsErr, routinesErr); err != nil {
		stored.Problem = err.Error()
	}
	return stored
}

// popupRoutines lists the routines that the person saved. The merely remembered ones are what "run again" replays.
func popupRoutines(all []routine.Routine) []popupRoutine {
	named := []popupRoutine{}
	for _, r := range all {
		if !r.Named {
			continue
		}
		values := map[string]string{}
		for _, key := range r.Keys() {
			values[key] = r.Values[key]
		}
		named = append(named, popupRoutine{Name: r.Name, Task: r.Task, Values: values})
	}
	return named
}

// publish sends the state. It holds the lock until it has, so that states arrive in order.
func (p *popup) publish() {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.stored == nil {
		return
	}
	state := popupState{
		Version:     version.String(),
		Runs:        popupRuns(p.runs.List(), p.stored.recorded, p.unseen),
		Requests:    []popupRequest{},
		popupStored: *p.stored,
	}
	for _, r := range p.desk.Pending() {
		state.Requests = append(state.Requests, popupRequest{Request: r, Pause: popupPauseOf(r.Pause)})
	}
	p.warn(p.link.Notify("popup.state", state), "sending the popup its state")
}

// popupRuns merges the runs that this host holds with the recorded ones, newest first.
func popupRuns(held, recorded []protocol.Run, unseen func(protocol.Run) bool) []popupRun {
	all := []popupRun{}
	for _, run := range held {
		all = append(all, popupRunOf(run, unseen(run)))
	}
	for _, run := range recorded {
		// A recorded run that has not ended lives in another browser, and cannot be answered here.
		if !run.Ended.IsZero() && !slices.ContainsFunc(held, func(h protocol.Run) bool { return h.ID == run.ID }) {
			all = append(all, popupRunOf(run, false))
		}
	}
	slices.SortStableFunc(all, func(a, b popupRun) int { return b.Started.Compare(a.Started) })

	shown, ended := all[:0], 0
	for _, run := range all {
		if !run.Ended.IsZero() {
			ended++
		}
		// Of the runs that ended late though they began early, one may be on show.
		if run.Ended.IsZero() || run.Unseen || ended <= popupRecent || time.Since(run.Ended) < time.Hour {
			shown = append(shown, run)
		}
	}
	return shown
}

func popupRunOf(run protocol.Run, unseen bool) popupRun {
	view := popupRun{
		ID: run.ID, Task: run.Task, Start: run.Start, Status: run.Status, Reason: run.Reason, Chooser: run.Chooser,
		Answer: run.Answer, Evidence: append([]protocol.Evidence{}, run.Evidence...), Proof: run.Proof,
		Steps: popupSteps(run), Pause: popupPauseOf(run.Pause), Started: run.Started, Ended: run.Ended, Unseen: unseen,
	}
	for _, step := range run.Steps {
		view.Start = cmp.Or(view.Start, step.URL) // a run in a borrowed tab began wherever the tab was
	}
	if !run.Ended.IsZero() {
		view.Pause = nil
	}
	return view
}

// popupSteps tells each thing once. A step that stopped for the person is left
// out while its card is on show, and when it went on to be approved.
func popupSteps(run protocol.Run) []popupStep {
	steps := []popupStep{}
	for i, step := range run.Steps {
		held := step.Receipt != nil && step.Receipt.Reason == protocol.ReasonNotJudgedSafe
		last := i == len(run.Steps)-1
		if last && run.Pause != nil && (held || step.Op == protocol.OpAsk) || !last && held && approved(run.Steps[i+1]) {
			continue
		}
		steps = append(steps, popupStep{Summary: step.Summary, Outcome: step.Outcome, Reason: step.Reason, Approved: approved(step)})
	}
	return steps
}

func approved(step protocol.Step) bool { return step.Allowed == "approval" }

func popupPauseOf(pause *protocol.Pause) *popupPause {
	if pause == nil {
		return nil
	}
	return &popupPause{Pause: *pause, Picture: pause.Picture}
}
