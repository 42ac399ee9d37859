package agent

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"errand/agent/internal/choice"
	"errand/agent/internal/nomodel/words"
	"errand/agent/internal/replay"
	"errand/agent/model"
	"errand/protocol"
)

// The rungs above a page's semantics.
const (
	rungMarks = "marks"
	rungPoint = "point"
)

const askedToLook = "the chooser asked to look: "

func asked(d choice.Decision) *protocol.Climb {
	c := &protocol.Climb{Rung: rungMarks, Reason: askedToLook + d.Text}
	if d.Surface != "" {
		c.Rung = rungPoint
	}
	return c
}

// climb adds a picture to a turn if the chooser asked for one or the page has too little to say in words.
func (r *run) climb(ctx context.Context, t *turn) {
	climb, surface := r.sight.climb, r.sight.surface
	r.sight.climb, r.sight.surface = nil, ""
	if _, offered := t.Control(surface); climb == nil || surface != "" && !offered {
		climb, surface = wordless(t.Page)
	}
	r.show(ctx, t, climb, surface)
}

// wordless says why a page cannot be worked from its semantics, or returns nil.
func wordless(page protocol.Observation) (*protocol.Climb, protocol.Ref) {
	const fewWords = 40
	var surface protocol.Ref
	nameless, named := 0, 0
	for _, c := range page.Controls {
		switch {
		case c.Kind == protocol.KindSurface:
			surface = cmp.Or(surface, c.Ref)
		case c.Kind == protocol.KindButton && c.Name+c.Text == "":
			nameless++
		case c.Kind != protocol.KindPane:
			named++
		}
	}
	switch {
	case surface != "" && named+nameless == 0 && len(words.Split(page.Text)) <= fewWords:
		return &protocol.Climb{Rung: rungPoint, Reason: "the page is all canvas"}, surface
	case nameless > named:
		return &protocol.Climb{Rung: rungMarks, Reason: fmt.Sprintf("%d of %d controls have no name", nameless, nameless+named)}, ""
	}
	return nil, ""
}

// secondLook adds a picture if the chooser picked, from words alone, a control
// that words do not identify. It reports whether the chooser should be asked again.
func (r *run) secondLook(ctx context.Context, t *turn) bool {
	if t.climb != nil || t.decision.By == replay.By || len(t.decision.Actions) == 0 {
		return false
	}
	c, _ := t.Control(t.decision.Actions[0].Target.Ref)
	if c.Kind != protocol.KindButton && c.Kind != protocol.KindToggle {
		return false
	}
	twin := func(other protocol.Control) bool {
		return other.Ref != c.Ref && other.Role == c.Role && other.Name == c.Name && other.Context == c.Context &&
			other.Text == c.Text && (c.Href == "" || other.Href != c.Href)
	}
	var reason string
	switch {
	case c.Name+c.Text == "":
		reason = "the picked control has no name"
	case slices.ContainsFunc(t.Page.Controls, twin):
		reason = "nothing in words tells " + quoted(c.Name) + " from its twin"
	case c.Name != "" && len(words.Keys(c.Text).String()) > 2 && !words.Keys(c.Name).Meets(words.Keys(c.Text)):
		reason = quoted(c.Name) + " shows other words than its name"
	default:
		return false
	}
	r.show(ctx, t, &protocol.Climb{Rung: rungMarks, Reason: fmt.Sprintf("%s; from words alone the chooser picked %s", reason, c.Ref)}, "")
	return t.climb != nil
}

// show takes the picture for a climb. The built-in chooser has no eyes, and a dialog blocks pictures.
func (r *run) show(ctx context.Context, t *turn, climb *protocol.Climb, surface protocol.Ref) {
	if climb == nil || r.config.Model == nil || t.Page.Dialog != nil {
		return
	}
	shot := protocol.Shot{Tab: t.Page.Tab, Crop: surface}
	for _, c := range t.Page.Controls {
		if surface == "" && !c.Is(protocol.StateOffscreen) {
			shot.Marks = append(shot.Marks, c.Ref)
		}
	}
	picture, err := r.browser.Picture(ctx, shot)
	if err != nil {
		t.Problem = cmp.Or(t.Problem, "no picture could be taken: "+err.Error())
		return
	}
	t.climb, t.Picture, t.Surface = climb, picture.JPEG, surface
}

// blind deals with a model that turned a picture down. The run ends, unless the
// model only asked to look and the task does not speak of looks: it may then go on from words.
func (r *run) blind(t *turn) error {
	if t.climb == nil {
		return model.ErrNoVision
	}
	r.sight.blind = end(protocol.StatusUnavailable,
		"this step needs a picture (%s), and %s cannot see pictures; choose a model that can", t.climb.Reason, r.config.Model.Name())
	if t.Surface == "" && strings.HasPrefix(t.climb.Reason, askedToLook) && !words.Looks.In(words.Split(r.config.Task)) {
		t.decision.Op = protocol.OpLook
		return choice.Invalid("this model cannot see pictures; go on from the page's words, or give up if they are not enough")
	}
	step := protocol.Step{Op: protocol.OpLook, Summary: "Look at a picture of the page", Outcome: protocol.Refused, Reason: "the model cannot see pictures"}
	return cmp.Or(r.record(t, choice.Past{Step: step}, t.Picture), r.sight.blind)
}
