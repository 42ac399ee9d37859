package gate

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"errand/internal/seq"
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
	return append(about(p), lines...)
}

// about names the thing that an action is on, and what it would overwrite.
func about(p protocol.Proposal) []string {
	const mostTicked, mostShown = 20, 8
	var lines []string
	s := cmp.Or(p.Subject, &protocol.Subject{})
	if opener := p.Previous; opener != nil && question(p) != "" {
		lines = append(lines, "After: "+quotedPath(opener.Topic, opener.Context, opener.Name))
		if p.Dialog != nil {
			s = &protocol.Subject{Ticked: opener.Ticked}
		}
	}
	if s.MenuOf != "" {
		lines = append(lines, "In the menu of: "+texts.Quoted(s.MenuOf))
	}
	if name := quotedPath(cmp.Or(s.Topic, p.Title), s.Heading); name != "" {
		lines = append(lines, "About: "+name)
	}
	shown := seq.Filter(s.Shown, func(line string) bool {
		return line != s.Topic && line != s.Heading && !strings.Contains(s.Question, line) && !strings.Contains(s.Context, line)
	})
	if shown = shown[:min(len(shown), mostShown)]; len(shown) > 0 && len(s.Ticked) == 0 {
		slices.Reverse(shown) // most stand before the control, so this is the page's order
		lines = append(lines, "Beside it: "+strings.Join(seq.Map(shown, func(line string) string { return texts.Clip(line, 60) }), " · "))
	}
	for _, row := range s.Ticked[:min(len(s.Ticked), mostTicked)] {
		lines = append(lines, "Ticked: "+texts.Quoted(row))
	}
	if more := len(s.Ticked) - mostTicked; more > 0 {
		lines = append(lines, fmt.Sprintf("Ticked: %d more", more))
	}
	if lost := cmp.Or(p.Action.Replace, s.Value); p.Action.Op == protocol.OpFill && !p.Action.Append && lost != "" {
		lines = append(lines, "Overwrites: "+texts.Quoted(lost))
	}
	return lines
}

// quotedPath joins names that lead from the whole to the part.
func quotedPath(names ...string) string {
	names = slices.Compact(seq.Filter(names, func(name string) bool { return name != "" }))
	return strings.Join(seq.Map(names, texts.Quoted), " › ")
}
