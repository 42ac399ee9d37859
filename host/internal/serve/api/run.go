package api

import (
	"context"
	"encoding/json"
	"sync"
	"time"

	"errand/agent"
	"errand/host/internal/serve/lists"
	"errand/host/internal/serve/runs"
	"errand/host/internal/state/config"
	"errand/protocol"
)

// The methods of runs. RunStart and RunFollow stream RunProgress, return when
// the run pauses or ends, and stop it if their caller goes away first. A remote
// caller reaches only the runs that it started.
var (
	RunStart  = Method[RunParams, protocol.Run]{Name: "run.start", For: Anyone}
	RunFollow = Method[FollowParams, protocol.Run]{Name: "run.follow", For: Anyone}
	// RunAnswer returns at once, with the run as it stood at the pause.
	RunAnswer = Method[runs.Reply, protocol.Run]{Name: "run.answer", For: Anyone}
	RunGet    = Method[RunID, protocol.Run]{Name: "run.get", For: Anyone}
	RunStop   = Method[RunID, protocol.Run]{Name: "run.stop", For: Anyone}
)

// RunParams ask for a task, or for a routine with its values. A zero limit
// takes the configured one.
type RunParams struct {
	Task    string            `json:"task,omitempty"`
	Routine string            `json:"routine,omitempty"`
	Values  map[string]string `json:"values,omitempty"`
	Start   string            `json:"start,omitempty"`
	// Tab is one of the person's tabs, to borrow and start on.
	Tab protocol.TabID `json:"tab,omitempty"`

	// A remote caller can neither authorize, name files nor take the focus.
	Show      bool     `json:"show,omitempty"`
	Authorize bool     `json:"authorize,omitempty"`
	Files     []string `json:"files,omitempty"`

	ReadOnly    bool            `json:"read_only,omitempty"`
	StepChoices bool            `json:"step_choices,omitempty"`
	Fresh       bool            `json:"fresh,omitempty"`
	Schema      json.RawMessage `json:"schema,omitempty"`
	MaxControls int             `json:"max_controls,omitempty"`
	MaxSteps    int             `json:"max_steps,omitempty"`
	MaxTokens   int             `json:"max_tokens,omitempty"`
	MaxTime     time.Duration   `json:"max_time,omitempty"`
	// List gives rows to run the routine for. Output is the absolute path to write a single run's data to. Neither is for a remote caller.
	List   *lists.Params `json:"list,omitempty"`
	Output string        `json:"output,omitempty"`
	// Detached makes the call return at once, with the run's id.
	Detached bool `json:"detached,omitempty"`

	// Only the popup, which lives in the host, sets these. KeepTab leaves the run's own tab open for a while. Earlier are
	// the runs that it follows up, and GoOn takes the tab that the last of them left open in place of Start, if it is still there.
	KeepTab bool           `json:"-"`
	Earlier []protocol.Run `json:"-"`
	GoOn    bool           `json:"-"`

	// Env is the caller's own settings of the models.
	config.Env
}

// Config returns the part of a run's configuration that the caller gives.
func (p RunParams) Config() agent.Config {
	return agent.Config{
		Task: p.Task, Routine: p.Routine, Values: p.Values, Start: p.Start, Authorize: p.Authorize, ReadOnly: p.ReadOnly, Files: p.Files,
		StepChoices: p.StepChoices, Fresh: p.Fresh, Schema: p.Schema, Controls: p.MaxControls,
		Budget: agent.Budget{Steps: p.MaxSteps, Tokens: p.MaxTokens, Time: p.MaxTime},
	}
}

// FollowParams ask to follow a run from where the caller last saw it.
type FollowParams struct {
	Run string `json:"run"`
	// Past is the id of a pause that the caller has seen, and that should not end the call.
	// Steps is how many steps the caller has seen.
	Past  string `json:"past,omitempty"`
	Steps int    `json:"steps,omitempty"`
	// Watching takes for Past the last pause that any caller was shown, and
	// does not stop the run when this caller goes away.
	Watching bool `json:"watching,omitempty"`
	// Detached does only the latter.
	Detached bool `json:"detached,omitempty"`
}

// FollowPast follows a paused run until its next pause or its end, and meanwhile calls
// ask, which may answer the pause. The popup shows the question too and the first
// answer counts, so ask's context ends as soon as anyone has answered.
func FollowPast(ctx context.Context, c Client, paused protocol.Run, ask func(context.Context), progress func(RunProgress)) (protocol.Run, error) {
	asking, cancel := context.WithCancel(ctx)
	var asked sync.WaitGroup
	asked.Go(func() { ask(asking) })
	withdraw := func() { cancel(); asked.Wait() }
	defer withdraw()
	return Stream(ctx, c, RunFollow, FollowParams{Run: paused.ID, Past: paused.Pause.ID, Steps: len(paused.Steps)}, func(p RunProgress) {
		withdraw()
		progress(p)
	})
}

// A RunID names a run.
type RunID struct {
	Run string `json:"run"`
}

// RunProgress reports a step. With no step, it says that the run is under way.
type RunProgress struct {
	Run     string `json:"run"`
	Chooser string `json:"chooser"`
	// Number counts steps from 1.
	Number int            `json:"number,omitempty"`
	Step   *protocol.Step `json:"step,omitempty"`
	// Checklist is the run's, as it stands, in a report with no step.
	Checklist []protocol.Requirement `json:"checklist,omitempty"`
	// Rows is how many steps a list will have.
	Rows int `json:"rows,omitempty"`
}
