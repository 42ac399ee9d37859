package agent

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"errand/agent/internal/ledger"
	"errand/agent/internal/replay"
	"errand/agent/internal/verify"
	"errand/internal/seq"
	"errand/internal/texts"
	"errand/protocol"
)

const (
	// maxDoubts is how many of a model's claims are turned down, by code or by the verifier, before the run ends unverified.
	maxDoubts = 4
	// maxServerWaits is how many waits in a row a server gets to answer a change.
	maxServerWaits = 12
)

// finish weighs a chooser's claim that the task is done. The run ends complete
// only on evidence; a claim that may yet come true goes to recovery.
func (r *run) finish(ctx context.Context, d *ledger.Decided) error {
	if r.verifier.Pending() && waitsInARow(r.ledger.Steps()) < maxServerWaits {
		r.postponed = d
		return r.act(ctx, r.own(d.Offer, protocol.Action{Op: protocol.OpWait, Seconds: r.config.waits.Server}, "The server has not answered yet."))
	}
	if d.Unproven {
		return r.endUnproven(d)
	}
	r.recorder.doing(checkSummary)
	picture := r.camera.illustrate(ctx, d, protocol.Action{})
	dataEvidence, doubt := r.checkData(d)
	var finding verify.Finding
	if doubt == nil {
		var err error
		claim := r.claim(ctx, d)
		claim.Reload = func() (now *ledger.View) {
			now, err = r.reload(ctx, d)
			return now
		}
		if finding, doubt = r.verifier.Verify(ctx, claim); err != nil {
			return err
		}
	}

	step := conclusion(d, checkSummary, protocol.Confirmed, "")
	if r.recorder.run.Findings = finding.Items; doubt != nil {
		step.Outcome, step.Reason = protocol.Unconfirmed, doubt.Reason
	}
	if err := r.recorder.step(step, picture); err != nil {
		return err
	}
	if r.latest != nil && r.latest.request.AskAboutLate(ctx) {
		return r.redoLate(ctx)
	}
	if doubt == nil && finding.Changed && r.config.ReadOnly && r.firstStopped() != nil {
		return end(protocol.StatusUnverified, "the page shows a change that was never sent")
	}
	if doubt == nil {
		return r.complete(d, finding, dataEvidence)
	}
	r.refusal = doubt.Refusal
	if !d.Final && !doubt.Settled && seq.Count(r.ledger.Steps(), turnedDown) < maxDoubts {
		r.recovery.problem = "the task is not shown to be done: " + doubt.Reason
		return nil
	}
	if r.refusal != "" {
		return r.refused()
	}
	r.recorder.run.Answer = d.Text
	return end(protocol.StatusUnverified, "%s", doubt.Reason)
}

const checkSummary = "Check the evidence"

func turnedDown(s ledger.Step) bool {
	return s.Op == protocol.OpDone && s.Outcome == protocol.Unconfirmed
}

// claim returns what a chooser's last decision says of the task.
func (r *run) claim(ctx context.Context, d *ledger.Decided) verify.Claim {
	claim := verify.Claim{
		Answer: d.Text, Quotes: d.Quotes, Numbers: d.Numbers, Backed: r.schema != nil, Ahead: d.Ahead,
		Picture: r.camera.forVerifier(ctx, d, r.ledger.Steps()),
	}
	if result := r.recorder.run; claim.Backed {
		claim.Data = "Code found each value of the collected data on its page"
		if c := result.Coverage; c != nil {
			claim.Data += fmt.Sprintf(", in %d items (%s)", c.Items, c.Note)
		}
		claim.Data += ": " + texts.Cut(string(result.Data), 300)
	}
	return claim
}

// complete gives a proven run its answer and evidence, and remembers it as a routine.
func (r *run) complete(d *ledger.Decided, f verify.Finding, dataEvidence []protocol.Evidence) error {
	result := &r.recorder.run
	var said []string
	for _, fact := range f.Facts {
		if !f.Changed {
			fact.Move = nil // the link that led to it did not act
		}
		if result.Evidence = append(result.Evidence, r.ledger.Evidence(fact)); fact.Kind != protocol.EvidenceFile {
			said = append(said, strings.ReplaceAll(fact.Text, "\t", " | "))
		}
	}
	result.Evidence, result.Proof.Committed, result.Proof.Reloaded = append(result.Evidence, dataEvidence...), f.Changed, f.Reloaded
	result.Answer = cmp.Or(d.Text, strings.Join(said, "\n"), string(result.Data))
	for _, sent := range ledger.All[ledger.Sent](r.ledger) {
		for _, file := range sent.Receipt.Changes.Downloads {
			if file.Path != "" && file.Error == "" && !sent.Unlisted {
				result.Answer = strings.TrimSpace(result.Answer + "\nSaved to " + file.Path)
			}
		}
	}
	draft := replay.Draft{Ledger: r.ledger, Task: r.task, Pages: r.pages, Today: result.Started, Finding: f, Schema: r.schema, Guess: guessData}
	result.Routine = cmp.Or(r.memory.remember(draft, d.Text), result.Routine)
	return end(protocol.StatusComplete, "")
}

func waitsInARow(steps []ledger.Step) (n int) {
	for n < len(steps) && steps[len(steps)-1-n].Op == protocol.OpWait {
		n++
	}
	return n
}

// checkData puts the data for the run's schema in its result, and returns the evidence for it.
func (r *run) checkData(d *ledger.Decided) ([]protocol.Evidence, *verify.Doubt) {
	if r.schema == nil {
		return nil, nil
	}
	data, evidence, err := r.sheet.Result()
	if err != nil {
		return nil, &verify.Doubt{Reason: err.Error()}
	}
	paneOpen := slices.ContainsFunc(d.Page.Controls, func(c protocol.Control) bool {
		finished := func(s ledger.Step) bool { return s.Action.Target.Ref == c.Ref && s.ScrolledToEnd() }
		return c.Kind == protocol.KindPane && !slices.ContainsFunc(r.ledger.Steps(), finished)
	})
	c := r.sheet.Coverage(paneOpen && !d.View.Scrolled)
	r.recorder.run.Data, r.recorder.run.Coverage = data, c
	if last, _ := seq.Last(r.ledger.Steps(), func(s ledger.Step) bool { return s.Op == protocol.OpCollect }); c != nil && last.Of.FromFile() {
		return evidence, r.files.cover(c, last.Of.File, r.config.Model != nil && last.Of.By != replay.By)
	}
	if unread := r.reader.unread(d); unread != "" && c != nil && (c.Total == 0 || c.Items < c.Total) {
		c.Complete, c.Note = false, unread
		// A chooser that has seen how long the list is may know that the task wants only some of it.
		if r.reader.browser != nil && (!d.View.Scrolled || !r.reader.reminded) {
			r.reader.reminded = d.View.Scrolled
			return nil, &verify.Doubt{Reason: unread + "; read all of the page, and collect from each part"}
		}
	}
	return evidence, nil
}
