package agent

import (
	"context"
	"time"

	"errand/agent/model"
	"errand/protocol"
)

// A clock measures a run's time without its pauses, and cancels the run when that is spent.
type clock struct {
	budget, spent time.Duration
	since         time.Time // zero while stopped
	timer         *time.Timer
}

func startClock(budget time.Duration, cancel context.CancelCauseFunc) *clock {
	return &clock{budget: budget, since: time.Now(), timer: time.AfterFunc(budget, func() {
		cancel(end(protocol.StatusBudgetExceeded, "the run used its %v; allow more with --max-time", budget))
	})}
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

// affordable returns the ending of a run that may not take another step.
func (r *run) affordable(ctx context.Context) error {
	switch b, u := r.config.Budget, r.state.Usage; {
	case len(r.history) >= b.Steps:
		return end(protocol.StatusBudgetExceeded, "the run used its %d steps; allow more with --max-steps", b.Steps)
	case u.InputTokens+u.OutputTokens >= b.Tokens:
		return end(protocol.StatusBudgetExceeded, "the run used its %d tokens; allow more with --max-tokens", b.Tokens)
	}
	return ctx.Err()
}

// A metered model adds what it is asked to a run's usage.
type metered struct {
	model.Model
	usage *protocol.Usage
	calls *int
}

func (m metered) Generate(ctx context.Context, request model.Request) (model.Reply, error) {
	reply, err := m.Model.Generate(ctx, request)
	if err == nil && reply.InputTokens == 0 {
		// Some servers count nothing, and the budget must still bind.
		const bytesPerToken = 4
		reply.InputTokens, reply.OutputTokens = (len(request.System)+len(request.Prompt))/bytesPerToken, len(reply.JSON)/bytesPerToken
	}
	m.usage.InputTokens += reply.InputTokens
	m.usage.OutputTokens += reply.OutputTokens
	if m.calls != nil {
		*m.calls++
	}
	return reply, err
}
