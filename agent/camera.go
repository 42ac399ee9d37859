package agent

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"errand/agent/internal/choice"
	"errand/agent/internal/ledger"
	"errand/agent/internal/replay"
	"errand/agent/internal/wording"
	"errand/agent/model"
	"errand/internal/texts"
	"errand/protocol"
)

// The kinds of picture that a chooser can climb to from a page's words: the page with its refs marked, one canvas to point into, and a document's page.
const (
	rungMarks = "marks"
	rungPoint = "point"
	rungScan  = "scan"
)

const (
	askedToLook = "the chooser asked to look: "
	lookSummary = "Look at a picture of the page"
)

// A camera takes a run's pictures: for a model where words are not enough, and for the record.
type camera struct {
	config  Config
	browser Browser
	pages   wording.Pages
	// blind is the ending of a run that needs a picture, once its model has turned one down.
	blind error
	// scan is the last picture of a document's page that the chooser was shown.
	scan []byte
}

// brief adds a picture to a turn if the last step calls for one, or the page has too little to say in words.
func (cam *camera) brief(ctx context.Context, t *turn) {
	climb, surface := climbAfter(t.Ledger.LastStep())
	if gone := t.Control(surface).Ref != surface; climb == nil || gone {
		climb, surface = wordless(t.Page)
	}
	if t.Blind = cam.blind != nil; !cam.showScan(ctx, t) {
		cam.show(ctx, t, climb, surface)
	}
}

// climbAfter says why a step calls for a picture, and of which canvas, or returns nil.
func climbAfter(s ledger.Step) (*protocol.Climb, protocol.Ref) {
	switch pointed := s.Action.At != nil || s.Op == protocol.OpPress; {
	case s.Outcome != protocol.Confirmed:
	case s.Op == protocol.OpLook && s.Of.Surface != "":
		return &protocol.Climb{Rung: rungPoint, Reason: askedToLook + s.Of.Text}, s.Of.Surface
	case s.Op == protocol.OpLook:
		return &protocol.Climb{Rung: rungMarks, Reason: askedToLook + s.Of.Text}, ""
	case pointed && s.Of.Canvas != "":
		return &protocol.Climb{Rung: rungPoint, Reason: "the last step was inside the canvas"}, s.Of.Canvas
	}
	return nil, ""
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
	case surface != "" && named+nameless == 0 && len(texts.Split(page.Text)) <= fewWords:
		return &protocol.Climb{Rung: rungPoint, Reason: "the page is all canvas"}, surface
	case nameless > named:
		return &protocol.Climb{Rung: rungMarks, Reason: fmt.Sprintf("%d of %d controls have no name", nameless, nameless+named)}, ""
	}
	return nil, ""
}

// secondLook adds a picture if the chooser picked, from words alone, a control
// that words do not identify. It reports whether the chooser should be asked again.
func (cam *camera) secondLook(ctx context.Context, t *turn) bool {
	if t.Climb != nil || t.decision.Pictured || t.decision.By == replay.By || len(t.decision.Actions) == 0 {
		return false
	}
	c := t.decision.Control(t.decision.Actions[0].Target.Ref)
	if c.Kind != protocol.KindButton && c.Kind != protocol.KindToggle {
		return false
	}
	twin := func(other protocol.Control) bool {
		sameWords := other.Role == c.Role && other.Name == c.Name && other.Context == c.Context && other.Text == c.Text
		return other.Ref != c.Ref && sameWords && (c.Href == "" || other.Href != c.Href)
	}
	var reason string
	switch {
	case c.Name+c.Text == "":
		reason = "the picked control has no name"
	case slices.ContainsFunc(t.Page.Controls, twin):
		reason = "nothing in words tells " + texts.Quoted(c.Name) + " from its twin"
	case cam.pages.IsMisnamed(c) && !slices.Contains([]string{"listitem", "treeitem", "row", "gridcell", "option"}, c.Role):
		reason = texts.Quoted(c.Name) + " shows other words than its name"
	default:
		return false
	}
	cam.show(ctx, t, &protocol.Climb{Rung: rungMarks, Reason: fmt.Sprintf("%s; from words alone the chooser picked %s, which was not pressed yet", reason, c.Ref)}, "")
	return t.Climb != nil
}

// show takes the picture for a climb. The built-in chooser has no eyes, and a dialog blocks pictures.
func (cam *camera) show(ctx context.Context, t *turn, climb *protocol.Climb, surface protocol.Ref) {
	if climb == nil || cam.config.Model == nil || t.Page.Dialog != nil {
		return
	}
	shot := protocol.Shot{Tab: t.Page.Tab, Crop: surface}
	for _, c := range t.Page.Controls {
		if surface == "" && !c.Is(protocol.StateOffscreen) {
			shot.Marks = append(shot.Marks, c.Ref)
		}
	}
	picture, err := cam.browser.Picture(ctx, shot)
	if err != nil {
		t.Problem = cmp.Or(t.Problem, "no picture could be taken: "+err.Error())
		return
	}
	t.Climb, t.Picture, t.Canvas, t.Shown = climb, picture.JPEG, surface, picture.Part
}

// turnedDown deals with a model that cannot see the turn's picture. The run ends, unless the
// model only asked to look and the task does not speak of looks: it may then go on from words.
func (cam *camera) turnedDown(t *turn, rec *recorder) error {
	if t.Climb == nil {
		return model.ErrNoVision
	}
	cam.blind = end(protocol.StatusUnavailable,
		"this step needs a picture (%s), and %s cannot see pictures; choose a model that can", t.Climb.Reason, cam.config.Model.Name())
	t.decision.Op = protocol.OpLook
	if onlyAsked := t.Canvas == "" && strings.HasPrefix(t.Climb.Reason, askedToLook); (onlyAsked || t.Scan > 0) && !t.Task.ByLooks {
		return choice.Invalid("this model cannot see pictures; go on from the page's words, or give up if they are not enough")
	}
	return cmp.Or(rec.step(conclusion(t.decision, lookSummary, protocol.Refused, "the model cannot see pictures"), nil), cam.blind)
}

// forVerifier returns a picture of the page, if the run asked to look at one or pointed into one. The last scan that it read comes first.
func (cam *camera) forVerifier(ctx context.Context, d *ledger.Decided, steps []ledger.Step) []byte {
	if cam.scan != nil && cam.blind == nil {
		return cam.scan
	}
	looked := d.Canvas != "" || slices.ContainsFunc(steps, func(s ledger.Step) bool { return s.Op == protocol.OpLook || s.Action.At != nil })
	if !looked || cam.blind != nil {
		return nil
	}
	if d.Picture != nil {
		return d.Picture
	}
	picture, _ := cam.browser.Picture(ctx, protocol.Shot{}) // without it, the verifier has less to go by
	return picture.JPEG
}

// illustrate takes a step's picture for the record, with its target marked. A step can do without one.
func (cam *camera) illustrate(ctx context.Context, d *ledger.Decided, a protocol.Action) []byte {
	unseen := d.View == nil || d.Page.Dialog != nil
	if cam.config.Records == "" || unseen || d.Picture != nil || a.Op == protocol.OpWait {
		return nil
	}
	var shot protocol.Shot
	if c := d.Control(a.Target.Ref); c.Ref != "" {
		shot.Marks = []protocol.Ref{c.Ref}
		if c.Is(protocol.StateOffscreen) {
			shot.Crop, shot.Margin = c.Ref, 400
		}
	}
	picture, _ := cam.browser.Picture(ctx, shot)
	return picture.JPEG
}
