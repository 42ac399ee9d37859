package agent_test

import (
	"context"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"errand/agent"
	"errand/protocol"
)

// A busy browser lets each call time out so many times before it answers.
type busy struct {
	*fake
	timeouts, missed int
	// meanwhile runs after an action has passed the gate and timed out.
	meanwhile func()
	// sends makes an action reach the page before it times out.
	sends bool
}

func (b *busy) timesOut(ctx context.Context) error {
	if b.missed++; b.missed > b.timeouts {
		b.missed = 0
		return nil
	}
	select {
	case <-time.After(8 * time.Second):
	case <-ctx.Done():
	}
	return protocol.ReasonTimeout.Errorf("the page did not answer")
}

func (b *busy) Observe(ctx context.Context, q protocol.Query) (protocol.Observation, error) {
	if err := b.timesOut(ctx); err != nil {
		return protocol.Observation{}, err
	}
	return b.fake.Observe(ctx, q)
}

func (b *busy) Read(ctx context.Context, tab protocol.TabID) (protocol.Reading, error) {
	if err := b.timesOut(ctx); err != nil {
		return protocol.Reading{}, err
	}
	return b.fake.Read(ctx, tab)
}

func (b *busy) Act(ctx context.Context, a protocol.Action, gate protocol.Gate) protocol.Receipt {
	var late error
	receipt := b.fake.Act(ctx, a, func(ctx context.Context, p protocol.Proposal) (protocol.Verdict, bool) {
		verdict, ok := gate(ctx, p)
		if ok {
			late = b.timesOut(ctx)
		}
		return verdict, ok && (late == nil || b.sends)
	})
	if late != nil {
		receipt.Reason, receipt.Detail = protocol.ReasonTimeout, late.Error()
		if b.sends {
			receipt.Outcome = protocol.Unconfirmed
		}
		if b.meanwhile != nil {
			b.meanwhile()
		}
	}
	return receipt
}

func (b *busy) run(t *testing.T, c agent.Config) protocol.Run {
	c.Sites = b.fake
	return agent.Run(t.Context(), b, c)
}

func TestARunWaitsOutASlowPageAndAsksOnce(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		b, p := &busy{fake: account(""), timeouts: 5}, who(yes)
		run := b.run(t, agent.Config{Task: cancelTask, Start: home, Ask: p.ask})
		if run.Status != protocol.StatusComplete || len(p.pauses) != 1 || b.count("click Cancel subscription") != 1 {
			t.Errorf("%s (%s) after %d pauses; the site received %q", run.Status, run.Reason, len(p.pauses), b.sent)
		}
	})
}

func TestAnActionThatTimedOutAfterItWasSentIsNotRepeated(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		b := &busy{fake: account(""), timeouts: 5, sends: true}
		b.run(t, agent.Config{Task: cancelTask, Authorize: true})
		if b.count("click Cancel subscription") != 1 {
			t.Errorf("the site received %q", b.sent)
		}
	})
}

func TestAnApprovalDoesNotOutlastAChangeOrALongWait(t *testing.T) {
	for name, meanwhile := range map[string]func(amount *string){
		"the amount changes": func(amount *string) { *amount = "$900" },
		"minutes pass":       func(*string) { time.Sleep(3 * time.Minute) },
	} {
		synctest.Test(t, func(t *testing.T) {
			amount := "$9"
			b := &busy{fake: checkout(&amount, 200), timeouts: 1, meanwhile: func() { meanwhile(&amount) }}
			p := who(yes, func(protocol.Run) agent.Answer { return agent.Answer{} })
			run := b.run(t, agent.Config{Task: "pay now", Ask: p.ask})
			if b.received(t); run.Status != protocol.StatusCancelled || len(p.pauses) != 2 {
				t.Errorf("%s: %s (%s) after %d pauses", name, run.Status, run.Reason, len(p.pauses))
			}
		})
	}
}

func TestAPageThatNeverAnswersEndsTheRunAtItsBudget(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		b, start := &busy{fake: account(""), timeouts: 1000}, time.Now()
		run := b.run(t, agent.Config{Task: cancelTask, Budget: agent.Budget{Time: 3 * time.Minute}})
		if run.Status != protocol.StatusBudgetExceeded || !strings.Contains(run.Reason, "busy or stuck") || time.Since(start) != 3*time.Minute {
			t.Errorf("%s (%s) after %v", run.Status, run.Reason, time.Since(start))
		}
	})
}
