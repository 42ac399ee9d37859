package render

import (
	"fmt"
	"slices"
	"strings"

	"errand/internal/seq"
	"errand/protocol"
)

// A Finding is one of a run's findings with the evidence that it cites.
type Finding struct {
	protocol.Finding
	Cited []protocol.Evidence
}

// Findings sorts a run's evidence under the findings that cite it, and returns the rest apart.
func Findings(run protocol.Run) (findings []Finding, rest []protocol.Evidence) {
	cited := map[int]bool{}
	for _, f := range run.Findings {
		finding := Finding{Finding: f}
		for i, e := range run.Evidence {
			if slices.Contains(f.Evidence, i) {
				finding.Cited, cited[i] = append(finding.Cited, e), true
			}
		}
		findings = append(findings, finding)
	}
	for i, e := range run.Evidence {
		if !cited[i] {
			rest = append(rest, e)
		}
	}
	return findings, rest
}

// Standing returns the popup's words for how a run stands. A status by itself misleads: "cancelled" reads as the result of a task to cancel.
func Standing(run protocol.Run) string {
	switch {
	case run.Pause != nil:
		return "Waiting for you"
	case run.Status == protocol.StatusRunning:
		return "Working"
	case run.Status == protocol.StatusComplete:
		return "Done"
	case run.Status == protocol.StatusUnverified:
		return "Not proven"
	case run.Status == protocol.StatusCancelled:
		return "Stopped"
	}
	return "Not done"
}

// Caution says what to make of a run that ended unproven, or returns "". Only a run that sent something may have worked.
func Caution(run protocol.Run) string {
	switch {
	case run.Status == protocol.StatusComplete, run.Pause != nil, run.Status == protocol.StatusRunning:
	case run.Status != protocol.StatusUnverified:
		sent, found := seq.Last(run.Steps, func(s protocol.Step) bool { return s.Allowed != "" && s.Outcome != protocol.Refused })
		if found && !strings.HasPrefix(run.Reason, "the site refused") {
			return "This was already sent: " + Line(sent.Summary, maxDetail) + ". Look at the site before you run this again."
		}
	case run.Proof.Sent:
		return "It may have worked. Look at the site before you run this again."
	case run.Answer != "" || len(run.Data) > 0:
		return "The answer is not confirmed."
	}
	return ""
}

// grounds renders what a run's status rests on: its findings or else its checklist, and its evidence.
func (s Style) grounds(run protocol.Run) (lines []string) {
	findings, rest := Findings(run)
	for _, f := range findings {
		mark := s.Warn
		if f.Result == "met" {
			mark = s.Good
		}
		line := "  " + mark(strings.ReplaceAll(Line(f.Result, maxWord), "_", " ")) + ": " + Line(f.Text, maxDetail)
		if f.Reason != "" {
			line += " (" + Line(f.Reason, maxDetail) + ")"
		}
		lines = list(append(lines, line), f.Cited, func(e protocol.Evidence) string { return "    " + s.evidence(e) })
	}
	if len(findings) == 0 && len(run.Checklist) > 0 {
		lines = append(lines, "  "+Checklist(run.Checklist))
	}
	return list(lines, rest, func(e protocol.Evidence) string { return "  " + s.evidence(e) })
}

// Checklist renders a checklist on one line.
func Checklist(all []protocol.Requirement) string {
	items := make([]string, len(all))
	for i, r := range all {
		tick := " "
		if r.Done {
			tick = "x"
		}
		items[i] = fmt.Sprintf("[%s] %s", tick, Quote(r.Text, maxName))
	}
	return "the model's checklist: " + strings.Join(items, ", ")
}

func (s Style) evidence(e protocol.Evidence) string {
	source := " " + s.Faint(Source(e))
	switch e.Kind {
	case "":
		return "evidence: " + Quote(e.Quote, maxDetail) + source
	case protocol.EvidencePicture:
		return "evidence (picture, the weakest kind): " + Line(e.Fact, maxDetail) + source
	}
	return "evidence (" + Line(string(e.Kind), maxWord) + "): " + Line(e.Fact, maxDetail) + source
}
