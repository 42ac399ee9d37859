package permit

import (
	"cmp"
	"slices"
	"strings"

	"errand/internal/gate"
	"errand/internal/texts"
	"errand/protocol"
)

// lastingEffects are those that the person can approve once and for all. "submit" is not among them, since it stands for an effect that is unknown.
var lastingEffects = []string{"send", "publish", "delete", "cancel", "agree", "operate"}

// standingName returns the name under which the person can approve an action for good on its site, or "" if they cannot.
func (p *Policy) standingName(d *gate.Decision) string {
	proposal := d.Proposal
	effects := p.Admits(p.Task, proposal, d.Verdict, false)
	if p.Standing == nil || !slices.Contains(lastingEffects, d.Verdict.Effect) || len(effects) == 0 || slices.Contains(effects, "pay") {
		return ""
	}
	// A dialog's "OK" means nothing without the control that raised it.
	controls := []*protocol.Subject{cmp.Or(proposal.Trigger, proposal.Subject)}
	switch {
	case proposal.Dialog != nil:
		controls = []*protocol.Subject{proposal.Previous}
	case answersDialog(proposal):
		controls = slices.Insert(controls, 0, proposal.Previous)
	}
	var names []string
	for _, c := range controls {
		if c == nil || c.Name == "" || len(c.Amounts) > 0 {
			return ""
		}
		names = append(names, texts.Clip(c.Name, 120))
	}
	return strings.Join(names, " › ")
}
