package render

import (
	"fmt"
	"strings"
	"time"

	"errand/protocol"
)

// maxChoices bounds the controls listed under one step.
const maxChoices = 200

// Step renders one step of a run, with the controls it was offered if it recorded them.
func (s Style) Step(number int, step protocol.Step) string {
	line := fmt.Sprintf("%2d. %s", number, Line(step.Summary, maxURL))
	if step.Outcome != protocol.Confirmed {
		line += " (" + s.outcome(step.Outcome) + ": " + Line(step.Reason, maxDetail) + ")"
	}
	lines := []string{line}
	for _, c := range step.Choices[:min(len(step.Choices), maxChoices)] {
		name := control(protocol.Control{Ref: c.Ref, Role: c.Role, Name: c.Name, Context: c.Context})
		if c.Picked {
			lines = append(lines, "    > "+name)
		} else {
			lines = append(lines, s.Faint("      "+name))
		}
	}
	return strings.Join(lines, "\n")
}

// Run renders where a run stands: its answer and evidence, or what it waits for.
func (s Style) Run(run protocol.Run) string {
	head := s.status(run.Status)
	switch {
	case run.Pause != nil:
		head += ": " + s.Pause(*run.Pause)
	case run.Reason != "":
		head += ": " + Line(run.Reason, maxDetail)
	}
	if run.List != nil {
		return s.list(head, run)
	}
	lines := []string{head}
	if answer := strings.TrimSpace(Text(run.Answer)); answer != "" {
		lines = append(lines, "  answer: "+strings.ReplaceAll(answer, "\n", "\n        "+textMark))
	}
	if len(run.Data) > 0 {
		lines = append(lines, "  data: "+strings.ReplaceAll(Text(string(run.Data)), "\n", " "))
	}
	if run.Coverage != nil {
		lines = append(lines, "  covered: "+Line(run.Coverage.Note, maxDetail))
	}
	lines = append(lines, s.grounds(run)...)
	if p := run.Proof; p.Found || p.Sent {
		lines = append(lines, fmt.Sprintf("  found the control: %s; sent the input: %s; effect committed: %s",
			yesNo(p.Found), yesNo(p.Sent), yesNo(p.Committed)))
	}
	if caution := Caution(run); caution != "" {
		lines = append(lines, "  "+caution)
	}
	if run.ID != "" {
		for _, role := range TokensByRole(run.Usage) {
			lines = append(lines, s.Faint("  "+role))
		}
		lines = append(lines, s.Faint("  "+summary(run)))
	}
	return strings.Join(lines, "\n")
}

// Pause renders a question to the person, with all that their answer would cover.
func (s Style) Pause(p protocol.Pause) string {
	lines := []string{Line(p.Question, maxDetail)}
	if p.Site != "" {
		lines = append(lines, "site: "+Line(p.Site, maxURL))
	}
	if p.Control != nil {
		lines = append(lines, "control: "+control(*p.Control))
	}
	if p.Verdict != nil {
		lines = append(lines, string(p.Verdict.Risk)+": "+Line(p.Verdict.Reason, maxDetail))
	}
	for _, detail := range p.Details {
		lines = append(lines, "with: "+Line(detail, maxDetail))
	}
	if p.Standing != "" {
		lines = append(lines, "`errand approve --always` would not ask again for "+Quote(p.Standing, maxURL)+" on this site")
	}
	return strings.Join(lines, "\n  ")
}

func (s Style) status(status protocol.Status) string {
	switch status {
	case protocol.StatusComplete:
		return s.Good(string(status))
	case protocol.StatusNeedsConfirmation, protocol.StatusNeedsLogin, protocol.StatusNeedsInput, protocol.StatusUnverified:
		return s.Warn(string(status))
	default:
		return s.Bad(string(status))
	}
}

func summary(run protocol.Run) string {
	parts := []string{"run " + run.ID, Count(len(run.Steps), "step")}
	if run.Chooser != "" {
		parts = append(parts, "chooser "+Line(run.Chooser, maxName))
	}
	if tokens := run.Usage.InputTokens + run.Usage.OutputTokens; tokens > 0 {
		parts = append(parts, Count(tokens, "token"))
	}
	took := time.Duration(run.Usage.Millis) * time.Millisecond
	return strings.Join(append(parts, fmt.Sprintf("%.1f s", took.Seconds())), ", ")
}

// TokensByRole returns a line for each role that has used tokens.
func TokensByRole(u protocol.Usage) (lines []string) {
	add := func(role string, calls int, t protocol.Tokens) {
		if t != (protocol.Tokens{}) {
			lines = append(lines, fmt.Sprintf("%s: %s, %s in (%d cached), %d out", role, Count(calls, "call"), Count(t.Input, "token"), t.Cached, t.Output))
		}
	}
	add("chooser", u.ChooserCalls, u.ChooserTokens)
	add("judge", u.JudgeCalls, u.JudgeTokens)
	add("verifier", u.VerifierCalls, u.VerifierTokens)
	return lines
}

// Count returns a number with its noun: "1 step", "2 steps".
func Count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

func yesNo(b bool) string {
	if b {
		return "yes"
	}
	return "no"
}
