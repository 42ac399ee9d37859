package gate

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"errand/internal/texts"
	"errand/protocol"
)

// Describe returns what a person must see to approve a proposal: its control,
// picture and details. The picture can be taken only while the gate is deciding.
func Describe(ctx context.Context, p protocol.Proposal, v protocol.Verdict) protocol.Pause {
	pause := protocol.Pause{Need: protocol.NeedApproval, Verdict: &v, Details: details(p)}
	if subject := cmp.Or(p.Trigger, p.Subject); subject != nil {
		pause.Control = &subject.Control
	}
	if p.Picture != nil {
		// The question can be asked without its picture.
		if picture, err := p.Picture(ctx); err == nil {
			pause.Picture = &picture
		}
	}
	return pause
}

// details lists what an approval would cover beyond the control itself.
func details(p protocol.Proposal) []string {
	const most = 12
	var lines []string
	if w := p.Write; w != nil {
		lines = append(lines, "The page tried to send: "+strings.Join(append([]string{w.Method, texts.Clip(w.URL, 160)}, w.Operations...), " "))
	}
	if p.Dialog != nil {
		lines = append(lines, "The page asks: "+texts.Quoted(p.Dialog.Message))
	}
	if s := cmp.Or(p.Trigger, p.Subject); s != nil {
		if s.Question != "" {
			lines = append(lines, "The page asks: "+texts.Quoted(s.Question))
		}
		for _, amount := range s.Amounts {
			lines = append(lines, "Amount: "+amount)
		}
	}
	if p.Form != nil {
		for _, f := range p.Form.Fields {
			if f.Value != "" && f.Type != "hidden" {
				lines = append(lines, cmp.Or(f.Label, f.Name, f.Type)+": "+texts.Quoted(f.Value))
			}
		}
	}
	if len(lines) > most {
		lines = append(lines[:most], fmt.Sprintf("and %d more", len(lines)-most))
	}
	return lines
}
