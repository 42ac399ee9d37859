// Package agent carries out a task in a browser: it observes, lets a chooser
// pick one of the offered steps, passes it through the gate, and ends complete
// only on evidence that code can vouch for.
package agent

import (
	"cmp"
	"context"
	"time"

	"errand/agent/internal/choice"
	"errand/agent/internal/extract"
	"errand/agent/internal/ledger"
	"errand/agent/internal/permit"
	"errand/agent/internal/prompt"
	"errand/agent/internal/replay"
	"errand/agent/internal/verifier"
	"errand/agent/internal/verify"
	"errand/agent/internal/wording"
	"errand/agent/judge"
	"errand/agent/record"
	"errand/internal/hosted"
	"errand/protocol"
)

// A run is a task being carried out. Its past is in the ledger, and each of its other parts has one job.
type run struct {
	config  Config
	browser Browser
	clock   *clock
	meter   meter
	ledger  *ledger.Ledger

	task     wording.Task
	pages    wording.Pages
	chooser  choice.Chooser
	verifier verify.Verifier
	policy   *permit.Policy
	// schema is nil if the run collects no data, and the sheet then stays empty.
	schema *extract.Schema
	sheet  *extract.Sheet

	observer observer
	reader   wholeReading
	files    fileReading
	camera   camera
	recovery recovery
	recorder recorder
	memory   memory

	// latest is the last action that went to the gate, whose requests may yet come.
	latest *delivery
	// postponed is a model's claim that waits for the server's answer.
	postponed *ledger.Decided
	// refusal holds the words in which the site has turned the task down, if nothing was done since.
	refusal string

	detour  detour
	absence absence
}

// Run carries out a task and returns how it went. It always returns a final
// status: cancelling the context ends it as cancelled, with the context's cause
// as the reason.
func Run(ctx context.Context, browser Browser, c Config) protocol.Run {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	if b, ok := browser.(hosted.Browser); ok {
		c.host = b.Hosted()
	}
	c, err := c.WithRoutine()
	c.Budget, c.waits = c.Budget.withDefaults(), cmp.Or(c.waits, defaultWaits)
	r := newRun(c, browser, startClock(c.Budget.Time, cancel))
	defer r.clock.stop()

	if err = cmp.Or(err, c.Check()); err == nil {
		err = r.begin(ctx)
	}
	for err == nil {
		err = r.step(ctx)
	}
	e := r.asReadOnly(endingOf(ctx, err))
	r.policy.SettleIntents(e.status == protocol.StatusComplete)
	return r.recorder.close(e)
}

func newRun(c Config, browser Browser, clock *clock) *run {
	r := &run{config: c, browser: patientBrowser{browser, clock}, clock: clock}
	today, usage := time.Now(), &r.meter.usage
	r.policy = &permit.Policy{Task: c.Task, Start: c.Start, Authorize: c.Authorize, ReadOnly: c.ReadOnly, Standing: c.host.Standing, Today: today, SiteOf: c.siteOf}
	r.policy.Row = c.host.Row
	r.readTask()
	if c.Model != nil {
		r.chooser = &prompt.Chooser{Model: metered{Model: c.Model, meter: &r.meter, tokens: &usage.ChooserTokens}}
	}
	if m := cmp.Or(c.Verifier, c.Model); m != nil {
		r.verifier = &verifier.Verifier{Model: metered{Model: m, meter: &r.meter, tokens: &usage.VerifierTokens, calls: &usage.VerifierCalls}, Task: c.Task, Today: today, Ledger: r.ledger}
	}
	if m := cmp.Or(c.Judge, c.Model); m != nil {
		r.policy.JudgeModel = metered{Model: m, meter: &r.meter, tokens: &usage.JudgeTokens, calls: &usage.JudgeCalls}
	}
	r.policy.Judge = judge.New(r.policy.JudgeModel)
	r.recorder = recorder{config: c, clock: clock, meter: &r.meter, ledger: r.ledger, verifier: r.verifier, chooser: r.chooser.Name(), run: protocol.Run{
		ID: cmp.Or(c.ID, record.NewID()), Task: c.Task, Start: c.Start, Files: c.Files, Status: protocol.StatusRunning,
		Chooser: r.chooser.Name(), Evidence: []protocol.Evidence{}, Started: today,
		Routine: c.Routine, Values: c.allValues(), Scheduled: c.host.Scheduled,
	}}
	for _, earlier := range c.host.Earlier {
		r.ledger.Append(ledger.Recalled{Run: earlier})
		r.recorder.run.After = earlier.ID
	}
	whole, _ := browser.(WholeReader)
	r.reader = wholeReading{browser: whole, clock: clock, ledger: r.ledger, unseen: map[string]map[int]bool{}}
	files, _ := browser.(FileReader)
	r.files = fileReading{browser: files, ledger: r.ledger, given: c.Files}
	r.observer = observer{config: c, browser: r.browser, ledger: r.ledger, policy: r.policy}
	r.camera = camera{config: c, browser: r.browser, pages: r.pages}
	r.memory = memory{config: c, browser: r.browser}
	return r
}

// begin opens the record, puts a routine in front of the chooser if the task has one, and goes to the start page.
func (r *run) begin(ctx context.Context) (err error) {
	if r.config.Schema != nil {
		if r.schema, err = extract.Parse(r.config.Schema); err != nil {
			return err
		}
	}
	r.sheet = extract.NewSheet(r.schema, r.pages)
	if r.policy.Journal, err = r.recorder.open(); err != nil {
		return err
	}
	if old := r.memory.recall(ctx, r.chooser.Name()); old != nil {
		r.memory.replay, r.verifier = replay.New(*old, replay.Aids{
			Locate: r.browser.Locate, Behind: r.chooser, Verifier: r.verifier, Pages: r.pages, Guess: guessData, IsSignIn: r.beginsSignIn,
		})
		r.chooser = r.memory.replay
		r.recorder.run.Chooser, r.recorder.run.Routine = r.chooser.Name(), old.Name
	}
	r.recorder.progress()
	return r.openStart(ctx)
}
