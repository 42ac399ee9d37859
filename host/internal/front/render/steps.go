package render

import (
	"slices"

	"errand/protocol"
)

// The outcomes that a Told step has beside those of an action.
const (
	// Asked is a step that handed something to the person. It does not say that they did it.
	Asked protocol.Outcome = "asked"
	// Withheld is an action that waited for a yes, and never got one.
	Withheld protocol.Outcome = "withheld"
)

// A Told step is one as a person counts it: an action is one step, however often it stopped for them.
type Told struct {
	protocol.Step
	// Tries are the indexes of the run's steps that it stands for. Step is the last of them, with the cost of all.
	Tries []int
}

// Approved reports whether the person approved the step.
func (t Told) Approved() bool { return t.Allowed == "approval" }

// Tell returns a run's steps as the popup and the report show them.
func Tell(run protocol.Run) []Told {
	var told []Told
	for i, step := range run.Steps {
		t := Told{Step: step}
		if held := slices.IndexFunc(told, func(earlier Told) bool { return isTryOf(earlier, step, i) }); held >= 0 {
			t.Tries, t.Millis, t.Tokens = told[held].Tries, t.Millis+told[held].Millis, t.Tokens+told[held].Tokens
			told = slices.Delete(told, held, held+1)
		}
		switch t.Tries = append(t.Tries, i); {
		case step.Op == protocol.OpAsk && step.Outcome == protocol.Confirmed:
			t.Outcome = Asked
		case step.Receipt != nil && step.Receipt.Reason == protocol.ReasonNotJudgedSafe:
			t.Outcome = Withheld
		}
		told = append(told, t)
	}
	return told
}

// isTryOf reports whether an earlier step stopped for the person, and a later one, which has the index i, is the same again.
// A request that came late was stopped in a step of its own, which has no receipt.
func isTryOf(earlier Told, later protocol.Step, i int) bool {
	late := earlier.Outcome == protocol.Refused && earlier.Receipt == nil && later.Allowed != ""
	askedAgain := earlier.Outcome == Asked && slices.Contains(earlier.Tries, i-1)
	return earlier.Summary == later.Summary && (earlier.Outcome == Withheld || late || askedAgain)
}
