package agent

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"
	"time"

	"errand/agent/internal/ledger"
	"errand/internal/gate"
	"errand/protocol"
)

// PauseFor returns what a person must see to approve a proposal: its control,
// picture and details. Call it within the gate, and add the question.
func PauseFor(ctx context.Context, p protocol.Proposal, v protocol.Verdict) protocol.Pause {
	return gate.Describe(ctx, p, v)
}

// pause stops the clock and waits for the person, who may give a value. Anything but their yes ends the run.
func (r *run) pause(ctx context.Context, asked ledger.Asked) (value string, _ error) {
	r.clock.stop()
	defer r.clock.resume()
	p, result := &asked.Pause, &r.recorder.run
	p.ID = result.ID + "." + strconv.Itoa(len(r.ledger.Steps())) + "." + strconv.FormatInt(time.Now().UnixNano(), 36)
	p.Expires, p.Question, p.Details = time.Now().Add(r.config.Budget.Pause), r.ledger.Mask(p.Question), r.ledger.MaskAll(p.Details)
	if p.Control != nil {
		p.Control.Value = r.ledger.Mask(p.Control.Value)
	}
	r.ledger.Append(asked)
	if result.Pause = p; r.config.Ask == nil {
		return "", end(p.Need.Status(), "%s", p.Question)
	}
	if err := r.recorder.status(p.Need.Status(), p.Question); err != nil {
		result.Pause = nil
		return "", err
	}

	waiting, cancel := context.WithDeadline(ctx, p.Expires)
	defer cancel()
	answer, err := r.config.Ask(waiting, r.recorder.snapshot())
	result.Pause = nil
	switch {
	case ctx.Err() != nil:
		return "", ctx.Err()
	// The wall clock also runs while the computer sleeps.
	case waiting.Err() != nil || time.Now().Round(0).After(p.Expires):
		return "", end(protocol.StatusCancelled, "nobody answered within %v: %s", r.config.Budget.Pause, p.Question)
	case err != nil:
		return "", err
	case !answer.Yes:
		return "", end(protocol.StatusCancelled, "you said no to: %s", p.Question)
	}
	r.ledger.Append(ledger.Answered{To: *p, Value: answer.Value})
	r.recovery.pageChanged()
	r.recovery.problem = ""
	err = r.recorder.status(protocol.StatusRunning, "")
	r.recorder.progress()
	return answer.Value, err
}

// approve puts the gate's question to the person. After a yes, the action can be tried again.
func (r *run) approve(ctx context.Context, v *delivery) error {
	expires := time.Now().Add(r.config.Budget.Pause)
	if _, err := r.pause(ctx, ledger.Asked{Pause: r.question(ctx, v)}); err != nil {
		return err
	}
	v.request.Approve(expires)
	return nil
}

// question returns the gate's question, with its tab and its picture.
func (r *run) question(ctx context.Context, v *delivery) protocol.Pause {
	pause := *v.request.Pause
	pause.Tab = v.step.Of.Page.Tab
	if ref := v.step.Action.Target.Ref; v.request.Proposal.Write != nil && ref != "" {
		// The gate could take no picture while the request waited. The question can do without one.
		if picture, err := r.browser.Picture(ctx, protocol.Shot{Crop: ref, Marks: []protocol.Ref{ref}, Margin: 140}); err == nil {
			pause.Picture = &picture
		}
	}
	return pause
}

// wall returns what the person must do before a page is of use. It lets the
// chooser try a wall that the task, a routine or a stored secret is for, and one that the
// person has already been shown.
func (r *run) wall(t *turn, routineSignsIn bool) protocol.Need {
	// No secret can be typed into the browser's own prompt, and the page takes no input behind it.
	if t.Page.SignIn != "" {
		return protocol.NeedLogin
	}
	need := r.pages.Wall(t.Page)
	shown := slices.ContainsFunc(ledger.All[ledger.Asked](r.ledger), func(a ledger.Asked) bool { return a.Pause.Need == need && a.URL == t.Page.URL })
	canSignIn := routineSignsIn || r.task.HandlesLogin || len(t.Secrets) > 0 && (r.config.Model != nil || r.task.NamesSecret)
	if shown || need == protocol.NeedLogin && canSignIn || need == protocol.NeedCode && r.task.HandlesCode {
		return ""
	}
	return need
}

// askPerson hands a step to the person.
func (r *run) askPerson(ctx context.Context, d *ledger.Decided) error {
	site := r.config.siteOf(cmp.Or(d.Page.SignIn, d.Page.URL))
	p := protocol.Pause{Need: d.Need, Tab: d.Page.Tab, Site: site, Question: d.Text}
	if d.Need == protocol.NeedLogin && r.pages.Suspect(d.Page) == protocol.NeedCode {
		p.Need = protocol.NeedCode
	}
	step := conclusion(d, "Ask: "+d.Text, protocol.Confirmed, "")
	step.Action.Target = d.Overruled
	switch p.Need {
	case protocol.NeedLogin:
		step.Summary, p.Question = "Wait for you to sign in", fmt.Sprintf("Sign in to %s in errand's tab, then resume.", site)
	case protocol.NeedCode:
		step.Summary, p.Question = "Wait for a code", fmt.Sprintf("%s asks for a code. Type it in errand's tab and resume, or resume with the code.", site)
	case protocol.NeedBotCheck:
		step.Summary, p.Question = "Wait for you to pass a bot check", fmt.Sprintf("%s wants to know that you are a person. Pass its check in errand's tab, then resume.", site)
	}
	r.meetSignIn(d.Page, p.Need)
	if err := r.recorder.step(step, r.camera.illustrate(ctx, d, step.Action)); err != nil {
		return err
	}
	if r.latest != nil && p.Need != protocol.NeedValue {
		r.latest.request.LetAllGo() // what the tab sends from here on is the person's doing
	}
	value, err := r.pause(ctx, ledger.Asked{Pause: p, URL: d.Page.URL})
	if err == nil && value != "" && p.Need == protocol.NeedCode {
		return r.enterCode(ctx, value)
	}
	return err
}

// enterCode types a code that the person gave, so that no model sees it.
func (r *run) enterCode(ctx context.Context, code string) error {
	for _, action := range []protocol.Action{{Op: protocol.OpFill, Text: code}, {Op: protocol.OpPress, Key: "Enter"}} {
		t := new(turn)
		if err := r.observe(ctx, t); err != nil {
			return err
		}
		field, found := r.pages.CodeField(t.Page)
		if !found || r.pages.Suspect(t.Page) != protocol.NeedCode {
			return nil // the page took it without Enter
		}
		action.Target.Ref = field.Ref
		v := r.newDelivery(r.own(t.Offer, action, "You gave the code."), 0)
		if err := r.deliver(ctx, v); err != nil || v.step.Outcome == protocol.Refused {
			return err
		}
	}
	return nil
}
