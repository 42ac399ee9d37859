package agent

import (
	"cmp"
	"maps"
	"time"

	"errand/agent/internal/journal"
	"errand/agent/internal/ledger"
	"errand/agent/internal/verify"
	"errand/agent/record"
	"errand/internal/seq"
	"errand/protocol"
)

// A recorder logs each step, and shows the ledger to the outside: to Config.Progress, in the record and as the result.
type recorder struct {
	config   Config
	clock    *clock
	meter    *meter
	ledger   *ledger.Ledger
	verifier verify.Verifier
	// journal is nil if the run is not recorded.
	journal *journal.Writer
	// chooser names the chooser behind any routine.
	chooser string

	// run is the result so far, without what snapshot takes from the ledger.
	run protocol.Run
	// spent is the usage when the last step was logged.
	spent protocol.Usage
}

// open starts the record, if the run has one.
func (r *recorder) open() (_ *journal.Writer, err error) {
	if r.config.Records != "" {
		r.journal, err = journal.Create(string(r.config.Records), r.masked())
	}
	return r.journal, err
}

// conclusion returns the step of a decision that sends nothing.
func conclusion(d *ledger.Decided, summary string, outcome protocol.Outcome, reason string) ledger.Step {
	return ledger.Step{Of: d, Step: protocol.Step{Op: d.Op, Summary: summary, Outcome: outcome, Reason: reason}}
}

// step masks a step, adds what it cost, and logs it. The picture is for the record.
func (r *recorder) step(s ledger.Step, picture []byte) error {
	d, mask, usage := s.Of, r.ledger.Mask, r.usage()
	s.Summary, s.Reason, s.Why = mask(s.Summary), mask(s.Reason), mask(d.Why)
	s.By, s.URL, s.Climb = cmp.Or(d.By, r.chooser), d.Page.URL, d.Climb
	if d.By == ledger.ByErrand && s.Op == protocol.OpReload {
		// It comes between a claim and its check, which is the step that cost the tokens.
		usage.InputTokens, usage.OutputTokens = r.spent.InputTokens, r.spent.OutputTokens
	}
	s.Tokens = usage.InputTokens + usage.OutputTokens - r.spent.InputTokens - r.spent.OutputTokens
	s.Millis, r.spent = usage.Millis-r.spent.Millis, usage
	if d.By != ledger.ByErrand || s.Action.Target.Ref != "" || s.Op == protocol.OpAsk {
		s.Choices = choices(d.Page.Controls, s.Action)
	}
	if s.Receipt == nil {
		r.ledger.Append(ledger.Concluded{Step: s})
	} else {
		s.Receipt = r.maskReceipt(*s.Receipt)
		r.ledger.Append(ledger.Sent{Step: s})
	}

	if d.Picture != nil {
		picture = d.Picture
	}
	scene := record.Scene{Title: d.Page.Title, Text: mask(d.Page.Text), Omitted: d.Page.Omitted, Withheld: choices(d.Withheld, protocol.Action{}), Notes: d.Page.Notes}
	err := r.journal.Step(s.Step, scene, picture)
	r.progress()
	return err
}

func choices(controls []protocol.Control, a protocol.Action) []protocol.Choice {
	return seq.Map(controls, func(c protocol.Control) protocol.Choice {
		return protocol.Choice{Ref: c.Ref, Role: c.Role, Name: c.Name, Context: c.Context, Picked: c.Ref == a.Target.Ref || c.Ref == a.To.Ref}
	})
}

// maskReceipt masks what repeats typed text. Names and addresses stay, since the choosers go by them.
func (r *recorder) maskReceipt(receipt protocol.Receipt) *protocol.Receipt {
	receipt.Value, receipt.Detail = r.ledger.Mask(receipt.Value), r.ledger.Mask(receipt.Detail)
	if receipt.Control != nil {
		control := *receipt.Control
		control.Value, receipt.Control = r.ledger.Mask(control.Value), &control
	}
	for _, lines := range []*[]string{&receipt.Sent, &receipt.Confirmed, &receipt.Inspect} {
		*lines = r.ledger.MaskAll(*lines)
	}
	return &receipt
}

// status changes the run's status, and writes that to the record.
func (r *recorder) status(status protocol.Status, reason string) error {
	r.run.Status, r.run.Reason = status, reason
	return r.journal.State(r.masked())
}

// close ends the record and returns the run.
func (r *recorder) close(e *ending) protocol.Run {
	r.run.Ended = time.Now()
	// The run is over whether or not its last line can be written; without it, it reads as interrupted.
	_ = r.status(e.status, e.reason)
	_ = r.journal.Close()
	return r.snapshot()
}

func (r *recorder) usage() protocol.Usage {
	usage := r.meter.read()
	usage.Millis = r.clock.elapsed().Milliseconds()
	return usage
}

// snapshot returns the run as it stands. Later steps do not change it.
func (r *recorder) snapshot() protocol.Run {
	run, facts := r.run, r.verifier.Facts()
	run.Usage, run.Proof.Found, run.Proof.Sent = r.usage(), facts.Found, facts.Sent
	run.Task, run.Checklist = r.ledger.Mask(run.Task), r.ledger.Checklist()
	run.Values = maps.Clone(run.Values)
	for key, value := range run.Values {
		run.Values[key] = r.ledger.Mask(value)
	}
	run.Steps = make([]protocol.Step, len(r.ledger.Steps()))
	for i, s := range r.ledger.Steps() {
		if run.Steps[i] = s.Step; !r.config.StepChoices {
			run.Steps[i].Choices = nil
		}
	}
	return run
}

// masked returns the run as its record holds it.
func (r *recorder) masked() protocol.Run {
	run := r.snapshot()
	run.Reason, run.Answer = r.ledger.Mask(run.Reason), r.ledger.Mask(run.Answer)
	run.Findings = seq.Map(run.Findings, func(f protocol.Finding) protocol.Finding {
		f.Text, f.Reason = r.ledger.Mask(f.Text), r.ledger.Mask(f.Reason)
		return f
	})
	return run
}

func (r *recorder) progress() { r.doing("") }

// doing reports the run, with what it now turns to.
func (r *recorder) doing(what string) {
	if r.config.Progress != nil {
		run := r.snapshot()
		run.Doing = r.ledger.Mask(what)
		r.config.Progress(run)
	}
}
