package permit

import (
	"cmp"
	"context"
	_ "embed"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"errand/agent/internal/ledger"
	"errand/agent/model"
	"errand/internal/gate"
	"errand/internal/schema"
	"errand/internal/seq"
	"errand/internal/texts"
	"errand/protocol"
)

//go:embed target.txt
var targetInstructions string

// What the judge is shown of a run, to tell its target by.
const (
	targetSteps  = 20
	targetFields = 20
	targetText   = 3000 // bytes of the page's text
)

// checkTarget asks the judge's model whether an irreversible action is on the thing that the task means.
// It returns a warning unless the answer is yes, and marks the request as misaimed if it is no.
func (r *Request) checkTarget(ctx context.Context, d *gate.Decision) string {
	p := r.policy
	last, _ := seq.Last(p.Ledger.Moves(), func(*ledger.Move) bool { return true })
	confirmsChecked := d.Verdict.Confirms && last != nil && last.Verdict.Risk == protocol.Irreversible
	if p.JudgeModel == nil || r.Replayed || d.Verdict.Risk != protocol.Irreversible || confirmsChecked {
		return ""
	}
	if r.targetOf == d.Proposal.Digest && r.targetOf != "" {
		return r.targetWarning
	}
	if at := slices.IndexFunc(p.fitting, func(c protocol.Control) bool { return gate.IsItem(d.Proposal.Subject, c) }); at >= 0 {
		p.fitting, r.targetOf = slices.Delete(p.fitting, at, at+1), d.Proposal.Digest
		return ""
	}
	shape := schema.Object(schema.Named("reason", schema.String()), schema.Named("fits", schema.String("yes", "no", "unsure")))
	reply, err := p.JudgeModel.Generate(ctx, model.Request{System: targetInstructions, Prompt: r.targetPrompt(d.Proposal), Schema: schema.JSON(shape)})
	var answer struct{ Reason, Fits string }
	if err == nil {
		err = json.Unmarshal(reply.JSON, &answer)
	}
	r.targetOf, r.Misaimed = d.Proposal.Digest, answer.Fits == "no"
	switch reason := strings.TrimSuffix(texts.Clip(answer.Reason, 240), "."); {
	case err == nil && answer.Fits == "yes":
		r.targetWarning, p.fitting = "", slices.Clone(r.Others)
	case err == nil && answer.Fits == "no":
		r.targetWarning = " The judge finds that the task does not mean this: " + reason + "."
	case err == nil && answer.Fits == "unsure":
		r.targetWarning = " The judge cannot tell whether the task means this: " + reason + "."
	default:
		r.targetWarning = fmt.Sprintf(" The judge could not check that the task means this: %v.", cmp.Or(err, model.ErrBadReply))
	}
	return r.targetWarning
}

func (r *Request) targetPrompt(proposal protocol.Proposal) string {
	l := r.policy.Ledger
	var b strings.Builder
	b.WriteString(l.Earlier())
	steps := seq.Filter(l.Steps(), func(s ledger.Step) bool {
		return s.Receipt != nil && s.Outcome != protocol.Refused && !ledger.Passive(s.Op)
	})
	for _, s := range steps[max(len(steps)-targetSteps, 0):] {
		fmt.Fprintf(&b, "Earlier: %s", s.Summary)
		if s.Receipt.Replaced > 0 {
			fmt.Fprintf(&b, ", which took the place of %d characters", s.Receipt.Replaced)
		}
		b.WriteString("\n")
	}
	noted := l.Noted()
	for _, q := range noted[max(len(noted)-targetSteps, 0):] {
		fmt.Fprintf(&b, "Read earlier: %s\n", texts.Clip(q.Text, 160))
	}
	shown := l.LastView().Text
	if views := l.Views(); len(views) > 0 && len(shown) > targetText {
		shown = views[len(views)-1].Page.Text // what is in view stands around the control
	}
	fmt.Fprintf(&b, "Page: %q %s\n%s\n", texts.Clip(proposal.Title, 100), texts.Clip(proposal.URL, 200), texts.Cut(shown, targetText))
	if proposal.Form != nil {
		fields := seq.Filter(proposal.Form.Fields, func(f protocol.Field) bool {
			private := f.Type == "hidden" || f.Type == "password" || strings.HasPrefix(f.Autocomplete, "cc-") || f.Autocomplete == "one-time-code"
			return f.Value != "" && !private
		})
		for _, f := range fields[:min(len(fields), targetFields)] {
			fmt.Fprintf(&b, "In the form: %q holds %q\n", texts.Clip(cmp.Or(f.Label, f.Name), 60), texts.Clip(f.Value, 80))
		}
	}
	fmt.Fprintf(&b, "The action: %s\n", r.summary)
	if s := proposal.Subject; s != nil && s.MenuOf != "" {
		fmt.Fprintf(&b, "In the menu of: %q\n", texts.Clip(s.MenuOf, 160))
	}
	for _, c := range r.Others {
		fmt.Fprintf(&b, "Then the same, which has to fit too, on: %q\n", texts.Clip(c.Context, 160))
	}
	if w := proposal.Write; w != nil {
		address, _, _ := strings.Cut(w.URL, "?")
		fmt.Fprintf(&b, "Its request: %s %s %s\n", w.Method, texts.Clip(address, 160), strings.Join(w.Operations, ", "))
	}

	said := fmt.Sprintf("Today is %s.\nTask: %s\n", r.policy.Today.Format("Monday, 2 January 2006"), r.policy.Task)
	for _, s := range seq.Filter(l.Steps(), func(s ledger.Step) bool { return s.Answer != "" }) {
		said += fmt.Sprintf("The person added: %s\n", s.Answer)
	}
	return l.Mask(said + "\n<page>\n" + strings.ReplaceAll(b.String(), "<", "‹") + "</page>")
}
