package agent

import (
	"cmp"
	"context"
	"fmt"
	"strconv"
	"time"

	"errand/agent/internal/choice"
	"errand/agent/internal/nomodel/obstacle"
	"errand/agent/internal/nomodel/words"
	"errand/internal/mask"
	"errand/protocol"
)

// pause stops the clock and waits for the person. Anything but their yes ends the run.
func (r *run) pause(ctx context.Context, p protocol.Pause) (Answer, error) {
	r.clock.stop()
	defer r.clock.resume()
	p.ID = r.state.ID + "." + strconv.Itoa(len(r.history)) + "." + strconv.FormatInt(time.Now().UnixNano(), 36)
	p.Expires, p.Question = time.Now().Add(r.config.Budget.Pause), r.mask(p.Question)
	p.Details = mask.All(r.private, p.Details)
	if p.Control != nil {
		p.Control.Value = r.mask(p.Control.Value)
	}
	r.state.Status, r.state.Reason, r.state.Pause = p.Need.Status(), p.Question, &p
	if r.config.Ask == nil {
		return Answer{}, end(p.Need.Status(), "%s", p.Question)
	}
	if err := r.log.State(r.stored()); err != nil {
		r.state.Pause = nil
		return Answer{}, err
	}

	waiting, cancel := context.WithDeadline(ctx, p.Expires)
	defer cancel()
	answer, err := r.config.Ask(waiting, r.snapshot())
	r.state.Status, r.state.Reason, r.state.Pause = protocol.StatusRunning, "", nil
	switch {
	case ctx.Err() != nil:
		return answer, ctx.Err()
	// The wall clock also runs while the computer sleeps.
	case waiting.Err() != nil || time.Now().Round(0).After(p.Expires):
		return answer, end(protocol.StatusCancelled, "nobody answered within %v: %s", r.config.Budget.Pause, p.Question)
	case err != nil:
		return answer, err
	case !answer.Yes:
		return answer, end(protocol.StatusCancelled, "you said no to: %s", p.Question)
	}
	r.recovery.moved()
	r.recovery.problem = ""
	r.progress()
	return answer, r.log.State(r.stored())
}

// wall returns what the person must do before a page is of use. It lets the
// chooser try a wall that the task or a stored secret is for, and one that the
// person has already been shown.
func (r *run) wall(page protocol.Observation) protocol.Need {
	// No secret can be typed into the browser's own prompt, and the page takes no input behind it.
	if page.SignIn != "" {
		return protocol.NeedLogin
	}
	need := obstacle.Wall(page)
	if need == "" || r.shownWalls[string(need)+page.URL] {
		return ""
	}
	said := words.Split(r.config.Task)
	switch need {
	case protocol.NeedLogin:
		for _, s := range r.config.Secrets {
			if shows(page, s.Origin) && (r.config.Model != nil || said.Has("secret")) {
				return ""
			}
		}
		if said.Has("password") || r.task.Mentions("sign out") || r.task.Mentions("log out") {
			return ""
		}
	case protocol.NeedCode:
		if said.Has("code") {
			return ""
		}
	}
	return need
}

// askPerson hands a step to the person.
func (r *run) askPerson(ctx context.Context, t *turn) error {
	d, site := t.decision, r.siteOf(cmp.Or(t.Page.SignIn, t.Page.URL))
	p := protocol.Pause{Need: d.Need, Tab: t.Page.Tab, Site: site, Question: d.Text}
	if d.Need == protocol.NeedLogin && obstacle.Suspect(t.Page) == protocol.NeedCode {
		p.Need = protocol.NeedCode
	}
	summary := "Ask: " + d.Text
	switch p.Need {
	case protocol.NeedLogin:
		summary, p.Question = "Wait for you to sign in", fmt.Sprintf("Sign in to %s in errand's tab, then resume.", site)
	case protocol.NeedCode:
		summary, p.Question = "Wait for a code", fmt.Sprintf("%s asks for a code. Type it in errand's tab and resume, or resume with the code.", site)
	case protocol.NeedBotCheck:
		summary, p.Question = "Wait for you to pass a bot check", fmt.Sprintf("%s wants to know that you are a person. Pass its check in errand's tab, then resume.", site)
	}
	if p.Need == protocol.NeedLogin && len(r.history) == 0 && r.config.Start != "" {
		r.sight.diverted = !samePage(t.Page.URL, r.config.Start)
	}
	r.shownWalls[string(p.Need)+t.Page.URL] = true
	step := protocol.Step{Op: protocol.OpAsk, Summary: summary, Outcome: protocol.Confirmed}
	picked := protocol.Action{Target: t.overruled}
	if err := r.record(t, choice.Past{Step: step, Action: picked}, r.illustrate(ctx, t, picked)); err != nil {
		return err
	}
	answer, err := r.pause(ctx, p)
	switch {
	case err != nil || answer.Value == "":
		return err
	case p.Need == protocol.NeedCode:
		return r.enterCode(ctx, answer.Value)
	case p.Need == protocol.NeedValue:
		r.history[len(r.history)-1].Answer = answer.Value
	}
	return nil
}

// enterCode types a code that the person gave, so that no model sees it.
func (r *run) enterCode(ctx context.Context, code string) error {
	r.private.Add(code)
	for _, op := range []protocol.Op{protocol.OpFill, protocol.OpPress} {
		t, err := r.observe(ctx)
		if t == nil {
			return err
		}
		field := obstacle.CodeField(t.Page)
		if field == nil || obstacle.Suspect(t.Page) != protocol.NeedCode {
			return nil // the page took it without Enter
		}
		action := choice.On(op, *field)
		if op == protocol.OpFill {
			action.Text = code
		} else {
			action.Key = "Enter"
		}
		a := r.own(t, action, "You gave the code.")
		if err := r.carry(ctx, a); err != nil || a.receipt.Outcome == protocol.Refused {
			return err
		}
	}
	return nil
}

// giveUp ends a run whose chooser sees no way on.
func (r *run) giveUp(t *turn) error {
	reason := cmp.Or(t.decision.Text, "the chooser sees no way to do the task")
	step := protocol.Step{Op: protocol.OpGiveUp, Summary: "Give up", Outcome: protocol.Refused, Reason: reason}
	status := protocol.StatusStuck
	if r.policy.AllowedRisk() && r.ledger.Facts().Sent {
		status, reason = protocol.StatusUnverified, "something irreversible was sent, and then: "+reason
	}
	ending := end(status, "%s", reason)
	if n := len(r.history); status == protocol.StatusStuck && t.Blind && r.history[n-1].Op == protocol.OpLook {
		ending = r.sight.blind
	}
	return cmp.Or(r.record(t, choice.Past{Step: step}, nil), ending)
}
