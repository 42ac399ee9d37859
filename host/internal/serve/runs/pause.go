package runs

import (
	"context"
	"strings"
	"unicode/utf8"

	"errand/agent"
	"errand/protocol"
)

// A Verb is a way to answer a pause.
type Verb string

// The verbs. Approve and Resume each answer their own kinds of pause, so that
// going on after a sign-in can never approve a payment.
const (
	Approve Verb = "approve"
	Resume  Verb = "resume"
	Deny    Verb = "deny"
)

// VerbFor returns the verb that lets a run go on from a pause.
func VerbFor(need protocol.Need) Verb {
	if need.Status() == protocol.StatusNeedsConfirmation {
		return Approve
	}
	return Resume
}

// A Reply answers the pause of a run.
type Reply struct {
	Run string `json:"run"`
	// Pause is the id of the pause that the person saw. Without it the reply is
	// for the last one that Follow returned or, if there was none, the present one.
	Pause string `json:"pause,omitempty"`
	Verb  Verb   `json:"verb"`
	Value string `json:"value,omitempty"`
	// Always goes with Approve, and says not to ask again about this action on this site.
	Always bool `json:"always,omitempty"`
}

// ask publishes the pause, and blocks until Answer is called or the context ends.
func (e *Entry) ask(ctx context.Context, run protocol.Run) (agent.Answer, error) {
	answer := make(chan agent.Answer, 1)
	e.manager.mu.Lock()
	e.answer = answer
	e.publish(run)
	e.manager.mu.Unlock()

	select {
	case a := <-answer:
		return a, nil
	case <-ctx.Done():
		e.manager.mu.Lock()
		defer e.manager.mu.Unlock()
		e.unpause()
		return agent.Answer{}, ctx.Err()
	}
}

func (e *Entry) unpause() {
	run := e.state
	run.Status, run.Reason, run.Pause = protocol.StatusRunning, "", nil
	e.answer = nil
	e.publish(run)
}

// Answer lets a paused run go on, or ends it. It returns the run as it stood.
func (e *Entry) Answer(reply Reply) (protocol.Run, error) {
	e.manager.mu.Lock()
	defer e.manager.mu.Unlock()
	run := e.state
	if err := e.accepts(reply); err != nil {
		return run, err
	}
	e.answer <- agent.Answer{Yes: reply.Verb != Deny, Value: reply.Value}
	e.unpause()
	return run, nil
}

func (e *Entry) accepts(reply Reply) error {
	run, seen := e.state, reply.Pause
	if seen == "" && reply.Verb != Deny {
		seen = e.shown
	}
	switch {
	case e.ended():
		return protocol.ReasonUnsuitable.Errorf("run %s has ended: %s", run.ID, strings.TrimSuffix(string(run.Status)+", "+run.Reason, ", "))
	case e.answer == nil:
		return protocol.ReasonUnsuitable.Errorf("run %s is not waiting for an answer", run.ID)
	case seen != "" && seen != run.Pause.ID:
		return protocol.ReasonStale.Errorf("that question was already answered, and run %s now asks another", run.ID)
	case reply.Always && (reply.Verb != Approve || run.Pause.Standing == ""):
		return protocol.ReasonInvalid.Errorf("this can be approved only once, so nothing was answered. " +
			"errand always asks about money, access, credentials, an unknown effect, a question with a warning and another program's run")
	case reply.Verb == Deny:
		return nil
	case reply.Verb != VerbFor(run.Pause.Need):
		return protocol.ReasonInvalid.Errorf("run %s asks: %s\nThe answer is %s or deny.", run.ID, run.Pause.Question, VerbFor(run.Pause.Need))
	case run.Pause.Need == protocol.NeedValue && reply.Value == "":
		return protocol.ReasonInvalid.Errorf("run %s needs a value: %s", run.ID, run.Pause.Question)
	case utf8.RuneCountInString(reply.Value) > agent.MaxTask:
		return protocol.ReasonInvalid.Errorf("the value is longer than the limit of %d characters", agent.MaxTask)
	default:
		return nil
	}
}

// Follow passes each state of the run to seen, and returns when the run ends, or
// pauses with any pause but the one named past.
func (e *Entry) Follow(ctx context.Context, past string, seen func(protocol.Run)) (protocol.Run, error) {
	for {
		e.manager.mu.Lock()
		run, changed := e.state, e.changed
		paused := e.answer != nil && run.Pause.ID != past
		if paused {
			e.shown = run.Pause.ID
		}
		done := e.ended() || paused
		e.manager.mu.Unlock()

		if seen(run); done {
			return run, nil
		}
		select {
		case <-changed:
		case <-ctx.Done():
			return run, ctx.Err()
		}
	}
}

// Shown returns the last pause of the run that Follow returned, if any.
func (e *Entry) Shown() string {
	e.manager.mu.Lock()
	defer e.manager.mu.Unlock()
	return e.shown
}
