package agent

import (
	"context"
	"sync"
	"sync/atomic"
	"time"

	"errand/agent/model"
	"errand/protocol"
)

// A clock measures a run's time without its pauses, and cancels the run when that is spent.
type clock struct {
	budget, spent time.Duration
	since         time.Time // zero while stopped
	timer         *time.Timer
	// asked is when the run asked the page for what it is waiting for, if it is.
	asked atomic.Pointer[time.Time]
}

func startClock(budget time.Duration, cancel context.CancelCauseFunc) *clock {
	c := &clock{budget: budget, since: time.Now()}
	c.timer = time.AfterFunc(budget, func() { cancel(c.expired()) })
	return c
}

// expired returns the ending of a run that is out of time. It names the page if that took a good part of it.
func (c *clock) expired() error {
	if asked := c.asked.Load(); asked != nil && time.Since(*asked) > c.budget/4 {
		return end(protocol.StatusBudgetExceeded, "the run used its %v, the last %v of it waiting for a page that is busy or stuck; allow more with --max-time",
			c.budget, time.Since(*asked).Round(100*time.Millisecond))
	}
	return end(protocol.StatusBudgetExceeded, "the run used its %v; allow more with --max-time", c.budget)
}

// waitingForPage notes that the run waits for the page until done is called.
func (c *clock) waitingForPage() (done func()) {
	c.asked.Store(new(time.Now()))
	return func() { c.asked.Store(nil) }
}

func (c *clock) elapsed() time.Duration {
	if c.since.IsZero() {
		return c.spent
	}
	return c.spent + time.Since(c.since)
}

func (c *clock) stop() {
	c.timer.Stop()
	c.spent, c.since = c.elapsed(), time.Time{}
}

func (c *clock) resume() {
	c.since = time.Now()
	c.timer.Reset(c.budget - c.spent)
}

// afford returns the ending of a run that may not take another step.
func (r *run) afford(ctx context.Context, _ *turn) error {
	switch b, u := r.config.Budget, r.meter.read(); {
	case len(r.ledger.Steps()) >= b.Steps:
		return end(protocol.StatusBudgetExceeded, "the run used its %d steps; allow more with --max-steps", b.Steps)
	case u.InputTokens+u.OutputTokens >= b.Tokens:
		return end(protocol.StatusBudgetExceeded, "the run used its %d tokens; allow more with --max-tokens", b.Tokens)
	}
	return ctx.Err()
}

// A meter counts what a run has asked of its models. The judge may be asked about a late request at any time.
type meter struct {
	mu    sync.Mutex
	usage protocol.Usage
}

func (m *meter) read() protocol.Usage {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.usage
}

func (m *meter) update(change func(*protocol.Usage)) {
	m.mu.Lock()
	defer m.mu.Unlock()
	change(&m.usage)
}

// A metered model adds what it is asked to a meter.
type metered struct {
	model.Model
	meter *meter
	// tokens and calls are its role's own counts in the meter.
	tokens *protocol.Tokens
	calls  *int
}

func (m metered) Generate(ctx context.Context, request model.Request) (model.Reply, error) {
	reply, err := m.Model.Generate(ctx, request)
	if err == nil && reply.InputTokens == 0 {
		// Some servers count nothing, and the budget must still bind.
		const bytesPerToken = 4
		reply.InputTokens, reply.OutputTokens = (len(request.System)+len(request.Prompt))/bytesPerToken, len(reply.JSON)/bytesPerToken
	}
	m.meter.update(func(u *protocol.Usage) {
		u.InputTokens += reply.InputTokens
		u.OutputTokens += reply.OutputTokens
		u.CachedTokens += reply.CachedTokens
		m.tokens.Input += reply.InputTokens
		m.tokens.Cached += reply.CachedTokens
		m.tokens.Output += reply.OutputTokens
		if m.calls != nil {
			*m.calls++
		}
	})
	return reply, err
}
