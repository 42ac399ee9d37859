// Package agent carries out a task in a browser: it observes, lets a chooser
// pick one of the offered steps, passes it through the gate, and ends complete
// only on evidence quoted from the page.
package agent

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"errand/agent/internal/choice"
	"errand/agent/internal/extract"
	"errand/agent/internal/journal"
	"errand/agent/internal/nomodel/builtin"
	"errand/agent/internal/nomodel/obstacle"
	"errand/agent/internal/nomodel/proof"
	"errand/agent/internal/nomodel/task"
	"errand/agent/internal/permit"
	"errand/agent/internal/prompt"
	"errand/agent/internal/replay"
	"errand/agent/judge"
	"errand/agent/model"
	"errand/agent/record"
	"errand/internal/mask"
	"errand/protocol"
)

// A run is a task being carried out.
type run struct {
	config  Config
	browser Browser
	task    task.Task
	state   protocol.Run

	chooser choice.Chooser
	policy  *permit.Policy
	ledger  *proof.Ledger
	sheet   *extract.Sheet
	log     *journal.Writer
	clock   *clock

	history  []choice.Past
	sight    sight
	readings readings
	recovery recovery
	memory   memory
	// manyTabs says that the run may have more than one tab.
	manyTabs bool
	// shownWalls are the sign-ins and checks that the person was already asked to pass.
	shownWalls map[string]bool
	// private are values that stay out of the run's steps and record.
	private *mask.Masker
	// mark is what the run had spent when its last step was recorded.
	mark protocol.Usage
}

// Run carries out a task and returns how it went. It always returns a final
// status: cancelling the context ends it as cancelled, with the context's cause
// as the reason.
func Run(ctx context.Context, browser Browser, c Config) protocol.Run {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	c.Budget = c.Budget.withDefaults()
	clock := startClock(c.Budget.Time, cancel)
	r := &run{config: c, browser: patientBrowser{browser, clock}, clock: clock, shownWalls: map[string]bool{}, recovery: newRecovery()}
	r.readings = newReadings(browser)
	defer r.clock.stop()

	err := r.begin(ctx)
	for err == nil {
		err = r.step(ctx)
	}
	return r.end(endingOf(ctx, err))
}

func (r *run) begin(ctx context.Context) error {
	c, err := r.config.WithRoutine()
	r.config, r.task = c, task.Parse(c.Task)
	r.state = protocol.Run{
		ID: cmp.Or(c.ID, record.NewID()), Task: c.Task, Start: c.Start, Status: protocol.StatusRunning,
		Evidence: []protocol.Evidence{}, Started: time.Now(),
	}
	r.ledger = proof.NewLedger(r.task, judge.Effects(c.Task), r.siteOf)
	r.private = mask.New(masked, r.task.Private()...)
	r.chooser = builtin.Chooser{}
	j := judge.New(nil)
	if c.Model != nil {
		r.chooser = prompt.Chooser{Model: metered{Model: c.Model, usage: &r.state.Usage}}
		j = judge.New(metered{Model: c.Model, usage: &r.state.Usage, calls: &r.state.Usage.JudgeCalls})
	}
	r.state.Chooser = r.chooser.Name()
	if err := cmp.Or(err, c.Check()); err != nil {
		return err
	}
	if r.sheet, err = extract.NewSheet(c.Schema); err != nil {
		return err
	}
	if c.Records != "" {
		if r.log, err = journal.Create(string(c.Records), r.stored()); err != nil {
			return err
		}
	}
	r.policy = r.newPolicy(j)
	r.recall(ctx)
	r.progress()
	return r.openStart(ctx)
}

// step observes, decides and does one thing. It returns an error when the run is over.
func (r *run) step(ctx context.Context) error {
	if err := r.affordable(ctx); err != nil {
		return err
	}
	t, err := r.observe(ctx)
	if err != nil || t == nil {
		return err
	}
	if need := r.wall(t.Page); need != "" {
		t.decision = choice.Decision{Op: protocol.OpAsk, Need: need, By: byErrand}
		return r.askPerson(ctx, t)
	}
	if r.sight.diverted && obstacle.Wall(t.Page) == "" {
		if r.sight.diverted = false; !samePage(t.Page.URL, r.config.Start) {
			return r.carry(ctx, r.own(t, protocol.Action{Op: protocol.OpOpen, URL: r.config.Start}, "Signing in led away from the start page."))
		}
	}
	if err := r.down(t.Page); err != nil {
		return err
	}
	if err := r.decide(ctx, t); err != nil {
		return r.reject(t, err)
	}
	if doubted := r.recovery.takeDoubted(); doubted != nil && (t.decision.Insist || t.decision.Op == protocol.OpGiveUp || t.decision.Op == protocol.OpAsk) {
		return r.insist(ctx, doubted)
	}
	switch t.decision.Op {
	case protocol.OpDone:
		return r.finish(ctx, t)
	case protocol.OpGiveUp:
		return r.giveUp(t)
	case protocol.OpAsk:
		return r.askPerson(ctx, t)
	case protocol.OpRead:
		return r.read(ctx, t)
	case protocol.OpFind, protocol.OpLook, protocol.OpNote, protocol.OpCollect:
		return r.think(t)
	default:
		return r.act(ctx, t)
	}
}

// decide asks the chooser, again with a picture if words were not enough for its pick, and checks the answer.
func (r *run) decide(ctx context.Context, t *turn) error {
	for {
		d, err := r.chooser.Choose(ctx, t.Situation)
		if t.decision = d; d.By != replay.By {
			r.state.Usage.ChooserCalls++
		}
		if errors.Is(err, model.ErrNoVision) {
			return r.blind(t)
		}
		if err != nil {
			return err
		}
		t.Page.Controls = slices.Concat(t.Page.Controls, d.Located)
		if err := r.check(ctx, t); err != nil {
			return err
		}
		if !r.secondLook(ctx, t) {
			return nil
		}
	}
}

// end closes the run's record and returns the run.
func (r *run) end(e *ending) protocol.Run {
	r.state.Status, r.state.Reason, r.state.Ended = e.status, e.reason, time.Now()
	facts := r.ledger.Facts()
	r.state.Proof.Found, r.state.Proof.Sent = facts.Found, facts.Sent
	if e.status == protocol.StatusComplete {
		r.remember()
	}
	if r.policy != nil {
		r.policy.SettleIntents(e.status == protocol.StatusComplete)
	}
	// The run is over whether or not its last line can be written; without it, it reads as interrupted.
	_ = r.log.State(r.stored())
	_ = r.log.Close()
	return r.snapshot()
}
