package daemon

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"errand/agent"
	"errand/host/internal/state/site"
	"errand/protocol"
)

// approvalPause describes another agent's action to the person, who has seen
// none of its steps, with its arguments in full. It must be called within the gate.
func approvalPause(ctx context.Context, p protocol.Proposal, v protocol.Verdict) protocol.Pause {
	a := p.Action
	what := strings.TrimSpace(strings.ReplaceAll(string(a.Op), "_", " ") + " " + a.Key)
	if p.Subject != nil {
		what += fmt.Sprintf(" %q", p.Subject.Name)
	}
	pause := agent.PauseFor(ctx, p, v)
	pause.Site = site.Of(cmp.Or(a.URL, p.Origin, p.URL))
	pause.Question = fmt.Sprintf("Let the agent %s on %s?", what, pause.Site)

	list := func(label string, values ...string) {
		for _, value := range values {
			if value != "" {
				pause.Details = append(pause.Details, label+": "+value)
			}
		}
	}
	list("Address", p.Destination)
	list("Text", a.Text)
	list("Option", a.Options...)
	list("File", a.Files...)
	return pause
}
