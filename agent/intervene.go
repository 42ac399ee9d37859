package agent

import (
	"context"
	"net/http"
	"slices"
	"strings"

	"errand/agent/internal/choice"
	"errand/agent/internal/ledger"
	"errand/agent/internal/replay"
	"errand/protocol"
)

// maxDrawingWaits is how many waits in a row a page gets to draw itself, before it is taken as it is.
const maxDrawingWaits = 4

// intervene takes the steps that need no chooser.
func (r *run) intervene(ctx context.Context, t *turn) error {
	routineSignsIn := r.memory.replay != nil && r.memory.replay.SignsIn(ctx, t.Situation)
	r.meetSignIn(t.Page, r.signInAsked(t.Page))
	if need := r.wall(t, routineSignsIn); need != "" {
		t.decision = r.logDecision(&ledger.Decided{Offer: t.Offer, Decision: choice.Decision{Op: protocol.OpAsk, Need: need, By: ledger.ByErrand}})
		return nil
	}
	if len(r.ledger.Steps()) == 0 && t.Page.HTTPStatus >= http.StatusInternalServerError {
		return end(protocol.StatusUnavailable, "%s answered with the HTTP status %d; try again later", t.Page.URL, t.Page.HTTPStatus)
	}
	t.decision = r.endDetour(t)
	// These spare a model a call. The built-in chooser sees to them itself.
	for _, spare := range []func(*turn) *ledger.Decided{r.claimAgain, r.awaitDrawing, r.answerBanner} {
		if t.decision == nil && r.config.Model != nil {
			t.decision = spare(t)
		}
	}
	return nil
}

// claimAgain makes a claim again that had to wait for the server's answer.
func (r *run) claimAgain(t *turn) *ledger.Decided {
	if r.postponed == nil || r.postponed.By == replay.By {
		return nil
	}
	again := r.postponed.Decision
	again.Notes, again.Ahead, r.postponed = ledger.Notes{}, true, nil
	return r.logDecision(&ledger.Decided{Decision: again, Offer: t.Offer})
}

// awaitDrawing waits for a page that is blank, or behind a cover that offers nothing. It also waits for
// one that says that it is at work, if it is covered or says little else, and then until the page comes to rest.
func (r *run) awaitDrawing(t *turn) *ledger.Decided {
	const fewLines = 6
	p, covered := t.Page, t.Page.Omitted.Covered > 0
	bare := t.View != nil && len(t.View.Spans) <= fewLines && len(p.Controls) <= fewLines
	undrawn := len(p.Controls) == 0 && (p.Text == "" || covered) || (covered || bare) && slices.ContainsFunc(t.View.Spans, r.pages.SaysBusy)
	seconds := r.config.waits.Model
	if last := r.ledger.LastStep(); !undrawn && last.Why == notDrawn && last.Outcome == protocol.Confirmed {
		undrawn, seconds = true, r.config.waits.BuiltIn // an application draws its frame first, and then what is in it
	}
	if !undrawn || p.Dialog != nil || !strings.HasPrefix(p.URL, "http") || waitsInARow(r.ledger.Steps()) >= maxDrawingWaits || r.hasWaitedOut(t) {
		return nil
	}
	return r.own(t.Offer, protocol.Action{Op: protocol.OpWait, Seconds: seconds}, notDrawn)
}

const notDrawn = "The page is not drawn yet."

// hasWaitedOut reports whether a cover stayed as it was through a whole wait, and so is no sign of drawing.
func (r *run) hasWaitedOut(t *turn) bool {
	return t.Page.Text != "" && slices.ContainsFunc(r.ledger.Steps(), func(s ledger.Step) bool {
		return s.By == ledger.ByErrand && s.Op == protocol.OpWait && s.Outcome != protocol.Confirmed && s.URL == t.Page.URL && s.Of.Page.Text == t.Page.Text
	})
}

// answerBanner puts away a cookie banner that covers the page. It is tried once on a page.
func (r *run) answerBanner(t *turn) *ledger.Decided {
	answer, found := r.pages.BannerAnswer(t.Page)
	tried := slices.ContainsFunc(r.ledger.Steps(), func(s ledger.Step) bool {
		return s.By == ledger.ByErrand && s.Op == protocol.OpClick && s.URL == t.Page.URL
	})
	if !found || tried || r.task.HandlesCookies || t.Page.Omitted.Covered == 0 {
		return nil
	}
	return r.own(t.Offer, choice.On(protocol.OpClick, answer), "A cookie banner covers the page.")
}
