// Package prompt is the chooser that asks a model. One reply holds several steps,
// which are handed to the loop one at a time. The system prompt and the reply's
// schema never change within a run, so that servers can cache them.
package prompt

import (
	"context"
	_ "embed"
	"errors"

	"errand/agent/internal/choice"
	"errand/agent/model"
)

//go:embed system.txt
var system string

// A Chooser asks a model for the next steps.
type Chooser struct {
	Model model.Model
	plan  plan
}

// Name implements choice.Chooser.
func (c *Chooser) Name() string { return c.Model.Name() }

// Choose implements choice.Chooser. It asks the model only if nothing of the last reply is left that still fits the page.
func (c *Chooser) Choose(ctx context.Context, s choice.Situation) (choice.Decision, error) {
	d, dropped, goesOn := c.plan.resume(s)
	if goesOn {
		return d, nil
	}
	if s.Excerpt == nil && s.Peek != nil && s.View != nil {
		s.Excerpt = s.Peek(ctx, room(s, s.View.Quotes(pageLines(s, beyondBudget)...), dropped))
	}
	lines := append(shown(s), fileLines(s)...)
	passed := c.plan.passedPages(s, room(s, lines, dropped))
	reply, err := c.Model.Generate(ctx, model.Request{System: system, Prompt: render(s, lines, passed, dropped), JPEG: s.Picture, Schema: replySchema(s.Schema)})
	if errors.Is(err, model.ErrBadReply) {
		return choice.Decision{}, choice.Invalid(err.Error())
	}
	if err != nil {
		return choice.Decision{}, err
	}
	for _, page := range passed {
		lines = append(lines, page.lines...)
	}
	steps, err := decode(reply.JSON, s, lines)
	if err != nil {
		return choice.Decision{}, err
	}
	c.plan = plan{steps: steps, offer: s.Offer, last: s.Offer}
	if d, err = c.plan.take(s); err != nil {
		c.plan = plan{}
	}
	return d, err
}

// promptBudget is the bytes of a request, system prompt included, up to which it gets what the model did not ask for.
const promptBudget = 15000

// room returns how much of that a prompt with some lines leaves.
func room(s choice.Situation, lines numbered, dropped string) int {
	return promptBudget - len(system) - len(render(s, lines, nil, dropped))
}
