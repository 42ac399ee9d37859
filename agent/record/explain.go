package record

import (
	"fmt"
	"slices"
	"strings"

	"errand/agent/internal/nomodel/words"
	"errand/internal/seq"
	"errand/protocol"
)

// What became of a control in a run.
const (
	Picked       = "picked"
	NotPicked    = "offered_not_picked"
	NeverOffered = "never_offered"
)

// An Explanation says what became of the controls that some words describe.
type Explanation struct {
	// Finding is Picked, NotPicked or NeverOffered.
	Finding string `json:"finding"`
	// Offers are the steps that offered such a control.
	Offers []Offer `json:"offers"`
	// Reasons say what happened, and Advice what to try.
	Reasons []string `json:"reasons"`
	Advice  string   `json:"advice,omitempty"`
}

// An Offer is a control that a step, counted from 1, was offered.
type Offer struct {
	Step int `json:"step"`
	protocol.Choice
}

// Explain says whether a control with the words in its name or context was picked, passed over or never offered.
func (r Record) Explain(text string) Explanation {
	keys := words.Keys(text)
	has := func(s string) bool { return len(keys) > 0 && seq.Count(keys, words.Keys(s).Has) == len(keys) }
	fits := func(c protocol.Choice) bool {
		return has(c.Name+" "+c.Context+" "+c.Role) && words.Keys(c.Name).Meets(keys) || c.Name == text
	}
	e := Explanation{Finding: NeverOffered, Offers: []Offer{}}
	var picked, passed []string
	for i, step := range r.Run.Steps {
		offers := seq.Filter(step.Choices, fits)
		for _, c := range offers {
			e.Offers = append(e.Offers, Offer{Step: i + 1, Choice: c})
		}
		switch {
		case slices.ContainsFunc(offers, func(c protocol.Choice) bool { return c.Picked }):
			picked = append(picked, strings.TrimSuffix(fmt.Sprintf("Step %d picked it, and was %s: %s", i+1, step.Outcome, step.Reason), ": "))
		case len(offers) > 0:
			passed = append(passed, fmt.Sprintf("Step %d was offered “%s” and chose: %s", i+1, offers[0].Name, step.Summary))
		}
	}
	switch {
	case picked != nil:
		e.Finding, e.Reasons = Picked, picked
	case passed != nil:
		e.Finding, e.Reasons, e.Advice = NotPicked, passed, "Reword the task so that it names this control."
	default:
		e.Reasons, e.Advice = r.absence(has), "Try another start page, one where the control is in view."
	}
	for _, f := range r.Run.Findings {
		if has(f.Text + " " + f.Reason) {
			said := fmt.Sprintf("The verifier found “%s” %s: %s", f.Text, strings.ReplaceAll(f.Result, "_", " "), f.Reason)
			e.Reasons = append(e.Reasons, strings.TrimSuffix(said, ": "))
		}
	}
	return e
}

// absence lists why a control may not have been offered, page by page.
func (r Record) absence(has func(string) bool) []string {
	var reasons, pages []string
	add := func(when bool, format string, args ...any) {
		if reason := fmt.Sprintf(format, args...); when && !slices.Contains(reasons, reason) {
			reasons = append(reasons, reason)
		}
	}
	for i, scene := range r.Scenes {
		url, o := r.Run.Steps[i].URL, scene.Omitted
		if url != "" && !slices.Contains(pages, url) {
			pages = append(pages, url)
		}
		add(slices.ContainsFunc(strings.Split(scene.Text, "\n"), has), "%s has those words as text, but not on a control that could be used.", url)
		add(o.Covered > 0, "On %s, %d controls were covered, as by a dialog or banner.", url, o.Covered)
		add(o.Above+o.Below > 0, "On %s, %d controls were out of view.", url, o.Above+o.Below)
		add(o.Crowded > 0, "On %s, %d controls did not fit the limit; raise it with --max-controls.", url, o.Crowded)
		for _, note := range scene.Notes {
			add(true, "On %s: %s", url, note)
		}
	}
	add(len(pages) == 0, "The run read no page.")
	add(len(reasons) == 0, "Every control was offered, and none has those words, on: %s", strings.Join(pages, ", "))
	return reasons
}
