// Package verifier has a model decide whether a task is done. Code first checks
// the facts, and can turn a claim down by itself. The model then gets the task and
// the ledger's facts in a request of its own, with none of the chooser's reasons or notes.
package verifier

import (
	"context"
	_ "embed"
	"errors"
	"fmt"
	"slices"
	"time"

	"errand/agent/internal/ledger"
	"errand/agent/internal/verify"
	"errand/agent/model"
	"errand/internal/seq"
	"errand/protocol"
)

//go:embed verifier.txt
var instructions string

// A Verifier implements verify.Verifier with a model.
type Verifier struct {
	Model  model.Model
	Task   string
	Today  time.Time
	Ledger *ledger.Ledger

	// heard counts the claims that the model turned down after the chooser had seen the page.
	heard int
	// last is the latest claim that it turned down.
	last struct {
		key     string
		finding verify.Finding
		doubt   verify.Doubt
	}
}

// Verify implements verify.Verifier. A chooser hears once why its claim was turned down, and the next such doubt is settled.
func (v *Verifier) Verify(ctx context.Context, claim verify.Claim) (verify.Finding, *verify.Doubt) {
	if d := v.checkFacts(claim); d != nil || claim.Reload == nil {
		return verify.Finding{}, d
	}
	key := v.key(claim)
	if key == v.last.key {
		v.last.doubt.Settled = true
		return v.last.finding, &v.last.doubt
	}
	var reloaded *ledger.View
	if v.wantsReload() {
		reloaded = claim.Reload()
	}
	r := v.record(claim, reloaded)
	reply, err := v.ask(ctx, r, claim.Picture)
	if errors.Is(err, model.ErrNoVision) && claim.Picture != nil {
		claim.Picture = nil
		r = v.record(claim, reloaded)
		reply, err = v.ask(ctx, r, nil)
	}
	if err != nil {
		return verify.Finding{}, &verify.Doubt{Reason: "the verifier could not check the result: " + err.Error(), Settled: true}
	}
	finding, doubt := reply.weigh(r)
	if doubt != nil {
		if !claim.Ahead {
			v.heard++
		}
		doubt.Settled = v.heard > 1
		v.last.key, v.last.finding, v.last.doubt = key, finding, *doubt
	}
	return finding, doubt
}

// key is the same for a claim that is made again with nothing done in between, which would only give the model a second throw.
func (v *Verifier) key(claim verify.Claim) string {
	steps := seq.Count(v.Ledger.Steps(), func(s ledger.Step) bool { return s.Op != protocol.OpDone && s.By != ledger.ByErrand })
	return ledger.Digest(steps, claim.Answer, seq.Map(claim.Quotes, func(q ledger.Quote) string { return q.Text }))
}

func (v *Verifier) ask(ctx context.Context, r *record, picture []byte) (reply, error) {
	prompt := fmt.Sprintf("Today is %s.\nTask: %s\n", v.Today.Format("Monday, 2 January 2006"), v.Task)
	for _, s := range v.Ledger.Steps() {
		if s.Answer != "" {
			prompt += fmt.Sprintf("The person added: %s\n", s.Answer)
		}
	}
	answer, err := v.Model.Generate(ctx, model.Request{System: instructions, Prompt: v.Ledger.Mask(prompt + r.fenced()), JPEG: picture, Schema: replySchema()})
	if err != nil {
		return reply{}, err
	}
	return parse(answer.JSON)
}

// wantsReload reports whether the last move was a change that only script has shown. A page with typed text that was not sent is left alone.
func (v *Verifier) wantsReload() bool {
	moves := v.Ledger.Moves()
	if len(moves) == 0 {
		return false
	}
	m := moves[len(moves)-1]
	saved := m.Risky || v.Ledger.Outcome(m).Accepted && v.changes()
	presses := m.Action.Op == protocol.OpClick || m.Action.Op == protocol.OpPress || m.Action.Op == protocol.OpAccept
	typedHere := slices.ContainsFunc(moves, func(earlier *ledger.Move) bool {
		return earlier.Action.Text != "" && earlier.Before.URL == m.Before.URL
	})
	stayed := m.Receipt.Changes.URL == "" && m.Before.URL == v.Ledger.LastView().URL
	return saved && stayed && !m.Navigates() && m.Action.At == nil && (presses || !typedHere)
}

// Pending implements verify.Verifier.
func (v *Verifier) Pending() bool {
	return slices.ContainsFunc(v.decisive(), func(m *ledger.Move) bool { return v.Ledger.Outcome(m).Waiting })
}

// Unset implements verify.Verifier.
func (v *Verifier) Unset() *verify.Doubt {
	if m := v.Ledger.Unset(); m != nil {
		return doubt("%s may not have left the right value", m)
	}
	return nil
}

// changes reports whether the task may change something, which it may unless a model has said otherwise.
func (v *Verifier) changes() bool {
	notes := v.Ledger.Notes()
	return notes.Changes || len(notes.Checklist) == 0
}

// Facts implements verify.Verifier. Input counts as sent if it was risky or made a request, or if it may have changed what the task is about.
func (v *Verifier) Facts() protocol.Proof {
	changes := v.changes()
	sent := slices.ContainsFunc(v.Ledger.Moves(), func(m *ledger.Move) bool {
		followsLink := m.Receipt.Control != nil && m.Receipt.Control.Href != ""
		return m.Risky || gaveInput(m) && (len(v.Ledger.Requests(m)) > 0 || changes && !followsLink)
	})
	found := slices.ContainsFunc(v.Ledger.Steps(), func(s ledger.Step) bool { return s.Judged.Risky && s.Receipt.Control != nil })
	return protocol.Proof{Found: found || sent, Sent: sent}
}

// gaveInput reports whether a move gave input on the chooser's behalf, as against moving about or clearing the way.
func gaveInput(m *ledger.Move) bool {
	return !m.Navigates() && (m.Of.By != ledger.ByErrand || m.Risky)
}

func doubt(format string, args ...any) *verify.Doubt {
	return &verify.Doubt{Reason: fmt.Sprintf(format, args...)}
}
