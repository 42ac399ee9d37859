package popup

import (
	"errors"
	"path/filepath"
	"slices"
	"time"

	"errand/agent/record"
	"errand/host/internal/front/render"
	"errand/host/internal/scope/consent"
	"errand/host/internal/serve/recording"
	"errand/host/internal/state/vault"
	"errand/host/internal/state/version"
	"errand/internal/seq"
	"errand/protocol"
)

// maxRecent is how many ended runs the page lists, beside any not yet looked at.
const maxRecent = 8

// state is all that the page draws. extension/popup/types.js declares the same fields.
type state struct {
	Version  string        `json:"version"`
	Runs     []runView     `json:"runs"`
	Requests []requestView `json:"requests"`
	// Recording is the one that is under way, or not saved yet.
	Recording *recording.State `json:"recording,omitempty"`
	storedState
}

// storedState is the part of the state that is read from files.
type storedState struct {
	Routines []routineView   `json:"routines"`
	Consents []consent.Grant `json:"consents"`
	Settings settingsView    `json:"settings"`
	Secrets  []vault.Listing `json:"secrets"`
	// Problem says what could not be read.
	Problem string `json:"problem,omitempty"`

	recorded []protocol.Run
}

// A runView is a run without its receipts and choices, which would be sent again at every step.
type runView struct {
	ID        string                 `json:"id"`
	Task      string                 `json:"task"`
	Start     string                 `json:"start,omitempty"`
	Status    protocol.Status        `json:"status"`
	Reason    string                 `json:"reason,omitempty"`
	Chooser   string                 `json:"chooser"`
	Answer    string                 `json:"answer,omitempty"`
	Evidence  []protocol.Evidence    `json:"evidence"`
	Proof     protocol.Proof         `json:"proof"`
	Checklist []protocol.Requirement `json:"checklist,omitempty"`
	Findings  []protocol.Finding     `json:"findings,omitempty"`
	Steps     []stepView             `json:"steps"`
	Doing     string                 `json:"doing,omitempty"`
	Caution   string                 `json:"caution,omitempty"`
	After     string                 `json:"after,omitempty"`
	Files     []string               `json:"files,omitempty"`
	Pause     *pauseView             `json:"pause,omitempty"`
	Started   time.Time              `json:"started"`
	Ended     time.Time              `json:"ended,omitzero"`
	Unseen    bool                   `json:"unseen,omitempty"`
	choreView
}

type stepView struct {
	Summary string           `json:"summary"`
	Outcome protocol.Outcome `json:"outcome"`
	Reason  string           `json:"reason,omitempty"`
	// Approved says that the person approved it.
	Approved bool `json:"approved,omitempty"`
}

// A pauseView has the picture that a pause keeps out of its JSON.
type pauseView struct {
	protocol.Pause
	Picture *protocol.Picture `json:"picture,omitempty"`
	// Again says that the run went on from the same question, and at once had to ask it again.
	Again bool `json:"again,omitempty"`
}

type requestView struct {
	consent.Request
	Pause *pauseView `json:"pause,omitempty"`
}

// refresh reads what other processes may have changed, and publishes.
func (p *presenter) refresh() {
	p.mu.Lock()
	p.stored = p.readStored()
	p.mu.Unlock()
	p.publish()
}

func (p *presenter) readStored() *storedState {
	recorded, recordsErr := record.Dir(p.Home.Runs()).List(maxRecent)
	consents, consentsErr := p.Consent.Store.List()
	routines, routinesErr := p.readRoutines()
	stored := &storedState{
		Routines: routines, Consents: append([]consent.Grant{}, consents...), Settings: p.settings(), recorded: recorded,
	}
	stored.Secrets, _ = p.Vault.List() // the settings say what is wrong with the vault
	if err := errors.Join(recordsErr, consentsErr, routinesErr); err != nil {
		stored.Problem = err.Error()
	}
	return stored
}

// publish sends the state. It holds the lock until it has, so that states arrive in order.
func (p *presenter) publish() {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.stored == nil {
		return
	}
	next := state{
		Version:     version.String(),
		Runs:        viewRuns(p.Runs.List(), p.stored.recorded, p.unseen),
		Requests:    []requestView{},
		Recording:   p.Recorder.State(),
		storedState: *p.stored,
	}
	for _, r := range p.Consent.Pending() {
		next.Requests = append(next.Requests, requestView{Request: r, Pause: viewPause(r.Pause)})
	}
	p.Warn(p.Link.Notify("popup.state", next), "sending the popup its state")
}

// viewRuns merges the runs that this host holds with the recorded ones, newest first.
func viewRuns(held, recorded []protocol.Run, unseen func(protocol.Run) bool) []runView {
	all := []runView{}
	for _, run := range held {
		all = append(all, viewRun(run, unseen(run)))
	}
	for _, run := range recorded {
		// A recorded run that has not ended lives in another browser, and cannot be answered here.
		if !run.Ended.IsZero() && !slices.ContainsFunc(held, func(h protocol.Run) bool { return h.ID == run.ID }) {
			all = append(all, viewRun(run, false))
		}
	}
	slices.SortStableFunc(all, func(a, b runView) int { return b.Started.Compare(a.Started) })

	shown, ended := all[:0], 0
	for _, run := range all {
		if !run.Ended.IsZero() {
			ended++
		}
		// A run that began long ago but has just ended may be open in the page, so it stays.
		if run.Ended.IsZero() || run.Unseen || ended <= maxRecent || time.Since(run.Ended) < time.Hour {
			shown = append(shown, run)
		}
	}
	return shown
}

func viewRun(run protocol.Run, unseen bool) runView {
	view := runView{
		ID: run.ID, Task: run.Task, Start: startOf(run), Status: run.Status, Reason: plain(run.Reason), Chooser: run.Chooser,
		Answer: run.Answer, Evidence: append([]protocol.Evidence{}, run.Evidence...), Proof: run.Proof,
		Checklist: run.Checklist, Findings: run.Findings,
		Steps: viewSteps(run), Doing: run.Doing, After: run.After, Files: seq.Map(run.Files, filepath.Base), Caution: render.Caution(run),
		Pause: viewPause(run.Pause), Started: run.Started, Ended: run.Ended, Unseen: unseen,
	}
	view.addChore(run)
	if !run.Ended.IsZero() {
		view.Pause = nil
	}
	if told := render.Tell(run); view.Pause != nil && len(told) > 0 {
		last := told[len(told)-1]
		view.Pause.Again = last.Outcome == render.Asked && len(last.Tries) > 1
	}
	return view
}

// viewSteps returns the steps that are over. One that stopped for the person is not: the page shows its card, and then what the run is doing.
func viewSteps(run protocol.Run) []stepView {
	told := render.Tell(run)
	if n := len(told); n > 0 && run.Ended.IsZero() {
		if last := told[n-1].Outcome; last == render.Withheld || last == render.Asked && run.Pause != nil {
			told = told[:n-1]
		}
	}
	steps := []stepView{}
	for _, t := range told {
		steps = append(steps, stepView{Summary: t.Summary, Outcome: t.Outcome, Reason: plain(t.Reason), Approved: t.Approved()})
	}
	return steps
}

func viewPause(pause *protocol.Pause) *pauseView {
	if pause == nil {
		return nil
	}
	return &pauseView{Pause: *pause, Picture: pause.Picture}
}
