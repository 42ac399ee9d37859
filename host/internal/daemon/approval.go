package daemon

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"errand/host/internal/site"
	"errand/protocol"
)

// approvalPause describes another agent's action to the person, with all that
// their yes would cover. It must be called from within the gate.
func approvalPause(ctx context.Context, p protocol.Proposal, v protocol.Verdict) protocol.Pause {
	a := p.Action
	what := strings.TrimSpace(strings.ReplaceAll(string(a.Op), "_", " ") + " " + a.Key)
	pause := protocol.Pause{Need: protocol.NeedApproval, Site: site.Of(cmp.Or(a.URL, p.URL)), Verdict: &v}
	if p.Subject != nil {
		pause.Control, pause.Details = &p.Subject.Control, append(pause.Details, p.Subject.Amounts...)
		what += fmt.Sprintf(" on %q", p.Subject.Name)
	}
	pause.Question = "Let the agent do this: " + what + "?"

	detail := func(label string, values ...string) {
		if value := strings.Join(values, ", "); value != "" {
			pause.Details = append(pause.Details, label+": "+value)
		}
	}
	detail("Address", p.Destination)
	detail("Text", a.Text)
	detail("Options", a.Options...)
	for _, file := range a.Files {
		detail("File", file)
	}
	if p.Trigger != nil {
		detail("Sets off", p.Trigger.Name)
	}
	if p.Dialog != nil {
		detail("Dialog", p.Dialog.Message)
	}
	if p.Form != nil {
		for _, field := range p.Form.Fields {
			if field.Type != "hidden" {
				detail(cmp.Or(field.Label, field.Name), field.Value)
			}
		}
	}
	if p.Picture != nil {
		if picture, err := p.Picture(ctx); err == nil {
			pause.Picture = &picture
		}
	}
	return pause
}
