package agent

import (
	"context"
	"fmt"
	"net/url"
	"slices"

	"errand/agent/internal/choice"
	"errand/agent/internal/nomodel/obstacle"
	"errand/protocol"
)

func invalid(format string, args ...any) error { return choice.Invalid(fmt.Sprintf(format, args...)) }

// check holds a decision to what the step offered, whoever made it. A step
// that is the person's to take becomes a question to them.
func (r *run) check(ctx context.Context, t *turn) error {
	d := t.decision
	switch {
	case d.Insist && !t.Doubted:
		return invalid("no step was held back, so there is none to insist on")
	case d.Op == protocol.OpCollect && r.sheet == nil:
		return invalid("the run has no schema to collect data for")
	case d.Op == protocol.OpNote && len(d.Quotes) == 0:
		return invalid("a note needs at least one line")
	case d.Op == protocol.OpFind && d.Text == "", d.Op == protocol.OpAsk && d.Need == protocol.NeedValue && d.Text == "":
		return invalid("%s needs some words", d.Op)
	case d.Op == protocol.OpRead && d.Reads != "":
		if _, offered := t.Control(d.Reads); !offered {
			return invalid("%.20q is not one of the controls on offer", d.Reads)
		}
	case d.Op == protocol.OpLook && d.Surface != "":
		if c, _ := t.Control(d.Surface); c.Kind != protocol.KindSurface {
			return invalid("%.20q is not a canvas on offer", d.Surface)
		}
	}
	for _, a := range d.Actions {
		if err := r.checkAction(t, a); err != nil {
			return err
		}
		if err := r.requireRead(ctx, t, a); err != nil {
			return err
		}
		c, _ := t.Control(a.Target.Ref)
		if obstacle.Guards(c) {
			t.decision, t.overruled = choice.Decision{Op: protocol.OpAsk, Need: protocol.NeedBotCheck, By: byErrand}, a.Target
		} else if c.Is(protocol.StatePassword) && a.Text != "" && !r.given(a.Text) {
			t.decision, t.overruled = choice.Decision{Op: protocol.OpAsk, Need: protocol.NeedLogin, By: byErrand}, a.Target
		}
	}
	return r.recovery.looping(t)
}

// aimless are the operations that need no target.
var aimless = [...]protocol.Op{
	protocol.OpOpen, protocol.OpPress, protocol.OpScroll, protocol.OpAccept, protocol.OpDismiss, protocol.OpBack,
	protocol.OpForward, protocol.OpReload, protocol.OpSwitch, protocol.OpCloseTab, protocol.OpWait,
}

func (r *run) checkAction(t *turn, a protocol.Action) error {
	if a.Target.CSS+a.To.CSS != "" || a.Target.Ref == "" && !slices.Contains(aimless[:], a.Op) {
		return invalid("%s needs the ref of a control on offer", a.Op)
	}
	for _, ref := range []protocol.Ref{a.Target.Ref, a.To.Ref} {
		if _, offered := t.Control(ref); ref != "" && !offered {
			return invalid("%.20q is not one of the controls on offer", ref)
		}
	}
	for _, spot := range []*protocol.Spot{a.At, a.ToAt} {
		if spot != nil && (a.Target.Ref != t.Surface || min(spot.X, spot.Y) < 0 || max(spot.X, spot.Y) > 1) {
			return invalid("a point must lie inside the pictured canvas")
		}
	}
	for _, file := range a.Files {
		if !slices.Contains(r.config.Files, file) {
			return invalid("%.200q is not a file that the person named", file)
		}
	}
	if a.Secret != "" && !slices.Contains(t.Secrets, a.Secret) {
		return invalid("no secret named %.60q is stored for this site", a.Secret)
	}
	if u, err := url.Parse(a.URL); a.Op == protocol.OpOpen && (err != nil || u.Host == "" || u.Scheme != "http" && u.Scheme != "https") {
		return invalid("only http and https addresses can be opened")
	}
	return nil
}
