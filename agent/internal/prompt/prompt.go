// Package prompt is the chooser that asks a model: one request a step, whose
// schema allows only the offered operations and refs. The prompt runs from what
// never changes to what always does, so that servers can cache its prefix.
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

// A Chooser asks a model for each step.
type Chooser struct{ Model model.Model }

// Name implements choice.Chooser.
func (c Chooser) Name() string { return c.Model.Name() }

// Choose implements choice.Chooser.
func (c Chooser) Choose(ctx context.Context, s choice.Situation) (choice.Decision, error) {
	lines, steps := shown(s), offered(s)
	reply, err := c.Model.Generate(ctx, model.Request{System: system, Prompt: render(s, lines), JPEG: s.Picture, Schema: replySchema(steps)})
	if errors.Is(err, model.ErrBadReply) {
		return choice.Decision{}, choice.Invalid(err.Error())
	}
	if err != nil {
		return choice.Decision{}, err
	}
	return decode(reply.JSON, s, steps, lines)
}
