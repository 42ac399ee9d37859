package agent

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"errand/agent/internal/choice"
	"errand/agent/internal/nomodel/obstacle"
	"errand/agent/internal/nomodel/proof"
	"errand/agent/internal/nomodel/words"
	"errand/agent/internal/replay"
	"errand/agent/routine"
	"errand/protocol"
)

// memory is the routine that a run is making, out of the steps that worked.
type memory struct {
	// draft is nil for a run that will not be remembered.
	draft *routine.Routine
	// template is the named routine that is being replayed, with its blanks.
	template *routine.Routine
	// chooser names the chooser behind a replay.
	chooser string
	// waited says that the page kept the run waiting since the last step.
	waited bool
}

// WithRoutine returns c with the Task of the routine that it names, and its Start if c has none.
// It changes nothing in a config that has its Task.
func (c Config) WithRoutine() (Config, error) {
	if c.Routine == "" || c.Task != "" {
		return c, nil
	}
	template, err := c.Routines.Load(c.Routine)
	if err != nil {
		return c, err
	}
	filled, err := template.Fill(c.Values)
	c.Task, c.Start = filled.Task, cmp.Or(c.Start, filled.Start)
	return c, err
}

// recall puts a routine in front of the chooser if there is one for the task, and starts the next.
func (r *run) recall(ctx context.Context) {
	c := r.config
	if c.Routines == "" || c.Schema != nil {
		return
	}
	start := c.Start
	if start == "" {
		tabs, _ := r.browser.Tabs(ctx) // without a start page the run is only not remembered
		i := slices.IndexFunc(tabs, func(t protocol.Tab) bool { return t.Current })
		if i < 0 {
			return
		}
		start = tabs[i].URL
	}
	name := cmp.Or(c.Routine, routine.NameFor(c.Task, start))
	r.memory.draft = &routine.Routine{Name: name, Task: c.Task, Start: start, Chooser: r.chooser.Name()}

	// A file that cannot be read is no reason not to do the task; Save leaves it alone.
	template, err := c.Routines.Load(name)
	if err != nil {
		return
	}
	old, err := template.Fill(c.Values)
	if err != nil || c.Routine != "" && old.Task != c.Task {
		r.memory.draft = nil // it is another task's routine
		return
	}
	if c.Routine != "" {
		r.memory.template = &template
	}
	if !c.Fresh {
		r.memory.chooser, r.memory.draft.Chooser = r.chooser.Name(), old.Chooser
		r.chooser = replay.New(old, r.browser.Locate, r.chooser)
		r.state.Chooser, r.state.Routine = r.chooser.Name(), name
	}
}

// trace returns an attempt as a routine would hold it. It must be called before the page can change.
func (r *run) trace(ctx context.Context, a *attempt) *routine.Step {
	t, action := a.turn, a.action
	if r.memory.draft == nil || t.decision.By == byErrand && action.Op != protocol.OpWait {
		return nil
	}
	step := &routine.Step{Action: action, Summary: a.summary}
	// Tabs, points and what the person answered mean nothing on another day.
	answered := action.Text != "" && !r.task.Mentions(action.Text) && r.given(action.Text)
	// Nor does a new version of a text that the run had read: tomorrow's text may have more in it.
	rewritten := t.overwrites && !r.task.Mentions(action.Text)
	step.Decide = rewritten || action.Tab != 0 || action.At != nil || answered || r.private.Has(action.Text)
	for _, target := range []*protocol.Target{&step.Target, &step.To} {
		if target.Ref != "" {
			locator, err := r.browser.Locator(ctx, target.Ref)
			*target, step.Decide = protocol.Target{Locator: &locator}, step.Decide || err != nil
		}
	}
	if step.Decide {
		return &routine.Step{Action: protocol.Action{Op: action.Op}, Decide: true}
	}
	c, _ := t.Control(action.Target.Ref)
	step.Optional = obstacle.AnswersBanner(t.Page, c) || t.Page.Omitted.Covered > 0 && !a.request.Risky && words.Closers.Is(words.Split(c.Name))
	// A pick such as "the newest", or text taken from a page, holds only while the page says the same.
	// So does a number that stands for "on Friday".
	asked, picked := words.Split(r.config.Task), words.Split(c.Name+" "+strings.Join(action.Options, " "))
	dated := words.Days.In(asked) && slices.ContainsFunc(picked.Without(asked), words.Numeric)
	if t.View != nil && !step.Optional && (dated || words.Relative.In(asked) || action.Text != "" && !r.task.Mentions(action.Text)) {
		step.Page = replay.Hash(t.Situation)
	}
	return step
}

// took adds a step to the draft if it was sent.
func (m *memory) took(step *routine.Step, past choice.Past) {
	switch {
	case step == nil:
	case past.Op == protocol.OpWait:
		m.waited = true
	case past.Outcome != protocol.Refused:
		step.Reached, step.Slow, m.waited = past.Reached, m.waited, false
		m.draft.Steps = append(m.draft.Steps, *step)
	}
}

func (m *memory) noted(t *turn) {
	if m.draft != nil {
		m.took(m.quoting(protocol.OpNote, t, t.decision.Quotes), choice.Past{Reached: t.decision.Reached})
	}
}

func (m *memory) finished(t *turn, f proof.Finding) {
	if m.draft != nil {
		here := slices.DeleteFunc(slices.Clone(f.Quotes), func(q proof.Quote) bool { return !slices.Contains(t.View.Spans, q.Text) })
		m.took(m.quoting(protocol.OpDone, t, here), choice.Past{})
		m.draft.Answer = t.decision.Text
	}
}

func (m *memory) quoting(op protocol.Op, t *turn, quotes []proof.Quote) *routine.Step {
	step := &routine.Step{Action: protocol.Action{Op: op}, Page: replay.Hash(t.Situation)}
	for _, q := range quotes {
		step.Quotes = append(step.Quotes, q.Text)
	}
	return step
}

// remember saves a complete run as a routine, unless its task holds a password.
func (r *run) remember() {
	draft := r.memory.draft
	if draft == nil || r.mask(draft.Task) != draft.Task {
		return
	}
	draft.Saved = time.Now()
	if old := r.memory.template; old != nil {
		*draft = old.Mended(*draft, r.config.Values)
	}
	// The task is done whether or not it can be remembered.
	if r.config.Routines.Save(*draft) == nil {
		r.state.Routine = draft.Name
	}
}
