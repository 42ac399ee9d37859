package agent

import (
	"context"
	"net/url"
	"slices"

	"errand/agent/internal/choice"
	"errand/agent/internal/ledger"
	"errand/protocol"
)

// check holds a decision to what the turn offered, whoever made it. A step
// that is the person's to take becomes a question to them.
func (r *run) check(ctx context.Context, t *turn) error {
	d := t.decision
	if err := checkOperation(t); err != nil {
		return err
	}
	for _, a := range d.Actions {
		if err := checkAction(t, a); err != nil {
			return err
		}
		if err := r.reader.requireRead(ctx, d, a); err != nil {
			return err
		}
		c, need := d.Control(a.Target.Ref), protocol.Need("")
		if r.pages.IsBotCheck(c) {
			need = protocol.NeedBotCheck
		} else if c.Is(protocol.StatePassword) && a.Text != "" && !r.ledger.Given(a.Text) {
			need = protocol.NeedLogin
		}
		if need != "" {
			d.Decision, d.Overruled = choice.Decision{Op: protocol.OpAsk, Need: need, By: ledger.ByErrand}, a.Target
		}
	}
	return r.recovery.checkRepeats(d, r.ledger.Repeats(d))
}

func checkOperation(t *turn) error {
	d := t.decision
	needsText := d.Op == protocol.OpFind || d.Op == protocol.OpAsk && d.Need == protocol.NeedValue
	answersDialog := d.Op == protocol.OpAccept || d.Op == protocol.OpDismiss
	needsPage := !answersDialog && !d.Insist && d.Op != protocol.OpAsk && d.Op != protocol.OpGiveUp
	switch {
	case t.Page.Dialog != nil && needsPage:
		return choice.Invalidf("the browser's dialog must be answered first")
	case t.Page.Dialog == nil && answersDialog:
		return choice.Invalidf("the browser has no dialog open")
	case d.Op == protocol.OpLook && t.Blind:
		return choice.Invalidf("this model cannot see pictures")
	case d.Insist && !t.Doubted:
		return choice.Invalidf("no step was held back, so there is none to insist on")
	case d.Op == protocol.OpCollect && t.Schema == nil:
		return choice.Invalidf("the run has no schema to collect data for")
	case d.Op == protocol.OpNote && len(d.Quotes) == 0:
		return choice.Invalidf("a note needs at least one line")
	case needsText && d.Text == "":
		return choice.Invalidf("%s needs some words", d.Op)
	case d.Op == protocol.OpRead && d.Control(d.Reads).Ref != d.Reads:
		return choice.Invalidf("%.20q is not one of the controls on offer", d.Reads)
	case d.Op == protocol.OpLook && d.Control(d.Surface).Ref != d.Surface:
		return choice.Invalidf("%.20q is not one of the controls on offer", d.Surface)
	}
	return nil
}

// aimless are the operations that need no target.
var aimless = [...]protocol.Op{
	protocol.OpOpen, protocol.OpPress, protocol.OpScroll, protocol.OpAccept, protocol.OpDismiss, protocol.OpBack,
	protocol.OpForward, protocol.OpReload, protocol.OpSwitch, protocol.OpCloseTab, protocol.OpWait, protocol.OpDownload,
}

func checkAction(t *turn, a protocol.Action) error {
	if a.Target.CSS+a.To.CSS != "" || a.Target.Ref == "" && !slices.Contains(aimless[:], a.Op) {
		return choice.Invalidf("%s needs the ref of a control on offer", a.Op)
	}
	for _, ref := range []protocol.Ref{a.Target.Ref, a.To.Ref} {
		if t.Control(ref).Ref != ref {
			return choice.Invalidf("%.20q is not one of the controls on offer", ref)
		}
	}
	for _, spot := range []*protocol.Spot{a.At, a.ToAt} {
		if spot != nil && (a.Target.Ref != t.Canvas || min(spot.X, spot.Y) < 0 || max(spot.X, spot.Y) > 1) {
			return choice.Invalidf("a point must lie inside the control that the picture shows alone; look at it first")
		}
	}
	for _, file := range a.Files {
		if !slices.Contains(t.Files, file) {
			return choice.Invalidf("%.200q is not a file that the person named or the run downloaded", file)
		}
	}
	if a.Secret != "" && !slices.Contains(t.Secrets, a.Secret) {
		return choice.Invalidf("no secret named %.60q is stored for this site", a.Secret)
	}
	u, err := url.Parse(a.URL)
	if onWeb := err == nil && u.Host != "" && (u.Scheme == "http" || u.Scheme == "https"); a.Op == protocol.OpOpen && !onWeb {
		return choice.Invalidf("only http and https addresses can be opened")
	}
	return nil
}
