package protocol

import (
	"encoding/json"
	"time"
)

// A Run is one task being carried out, or the record of one.
type Run struct {
	ID     string `json:"id"`
	Task   string `json:"task"`
	Start  string `json:"start,omitempty"`
	Status Status `json:"status"`
	// Reason says why the run has any status but running and complete.
	Reason string `json:"reason,omitempty"`
	// Chooser names what picked the steps: a model, "built-in" or a routine.
	Chooser  string          `json:"chooser"`
	Answer   string          `json:"answer"`
	Data     json.RawMessage `json:"data,omitempty"`
	Evidence []Evidence      `json:"evidence"`
	Proof    Proof           `json:"proof"`
	Steps    []Step          `json:"steps"`
	// Pause is set while the run waits for the person.
	Pause   *Pause    `json:"pause,omitempty"`
	Usage   Usage     `json:"usage"`
	Started time.Time `json:"started"`
	Ended   time.Time `json:"ended,omitzero"`
}

// Evidence is a quote that code copied from the visible text of an observation.
type Evidence struct {
	Quote       string `json:"quote"`
	URL         string `json:"url"`
	Observation string `json:"observation"`
	// Link opens the page at the quote, by a text fragment.
	Link string `json:"link"`
}

// Proof keeps apart the three facts about a task that changes something.
type Proof struct {
	Found     bool `json:"found_control"`
	Sent      bool `json:"sent_input"`
	Committed bool `json:"effect_committed"`
}

// A Step is one decision of a run and what came of it.
type Step struct {
	Op Op `json:"op"`
	// Summary says in plain words what the step set out to do.
	Summary string   `json:"summary"`
	Outcome Outcome  `json:"outcome"`
	Reason  string   `json:"reason"`
	Choices []Choice `json:"choices,omitempty"`
	Receipt *Receipt `json:"receipt,omitempty"`
}

// A Choice is a control that a step was offered.
type Choice struct {
	Ref     Ref    `json:"ref"`
	Role    string `json:"role"`
	Name    string `json:"name"`
	Context string `json:"context,omitempty"`
	Picked  bool   `json:"picked"`
}

// A Pause is what a run needs from the person.
type Pause struct {
	// ID differs for each pause, so that an answer cannot land on a later one.
	ID string `json:"id"`
	// Question says in plain words what is asked.
	Question string `json:"question"`
	// Site is the site that the question is about.
	Site    string   `json:"site,omitempty"`
	Control *Control `json:"control,omitempty"`
	Verdict *Verdict `json:"verdict,omitempty"`
	// Picture shows the control. It is kept out of printed results.
	Picture *Picture  `json:"-"`
	Expires time.Time `json:"expires"`
}

// Usage is what a run has spent.
type Usage struct {
	ChooserCalls int   `json:"chooser_calls"`
	JudgeCalls   int   `json:"judge_calls"`
	InputTokens  int   `json:"input_tokens"`
	OutputTokens int   `json:"output_tokens"`
	Millis       int64 `json:"ms"`
}
