package prompt

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"errand/agent/internal/choice"
	"errand/agent/internal/ledger"
	"errand/internal/texts"
	"errand/protocol"
)

// What keeps the history the same size at any step.
const (
	recentSteps = 6    // told in full
	olderSteps  = 8    // told in a few words
	keptBudget  = 2400 // bytes of kept lines
)

func history(b *strings.Builder, s choice.Situation) {
	b.WriteString("Steps so far:\n")
	steps := s.Ledger.Steps()
	recent := max(len(steps)-recentSteps, 0)
	older := max(recent-olderSteps, 0)
	if older > 0 {
		fmt.Fprintf(b, "(%d earlier steps)\n", older)
	}
	for i, past := range steps {
		// What cannot be undone is never forgotten.
		switch failed := past.Outcome == protocol.Refused; {
		case failed && i+1 < len(steps) && steps[i+1].Allowed != "" && steps[i+1].Summary == past.Summary:
			// It was only held until the person approved it.
		case past.Op == protocol.OpNote:
		case i >= recent:
			fmt.Fprintf(b, "%d. %s: %s\n", i+1, texts.Clip(past.Summary, 120), texts.Clip(result(past), resultRoom(past)))
			// The picture is gone by now, and this is all that is left of what it showed.
			if past.Climb != nil && past.Why != "" {
				fmt.Fprintf(b, "   You saw a picture, and said: %s\n", texts.Clip(past.Why, 160))
			}
		case !failed && (i >= older || past.Allowed != ""):
			fmt.Fprintf(b, "%d. %s\n", i+1, texts.Clip(past.Summary, 60))
		}
	}
	if len(steps) == 0 {
		b.WriteString("none\n")
	}
	if s.Collected > 0 {
		fmt.Fprintf(b, "Collected: %d items\n", s.Collected)
	}
}

// notes shows the model what it wrote down. If the kept lines do not all fit, it shows the newest.
func notes(b *strings.Builder, s choice.Situation) {
	for i, item := range s.Ledger.Checklist() {
		fmt.Fprintf(b, "Checklist %d: %s%s\n", i+1, item.Text, map[bool]string{true: " (ticked)"}[item.Done])
	}
	if memory := s.Ledger.Notes().Memory; memory != "" {
		fmt.Fprintf(b, "Memory: %s\n", memory)
	}
	kept, room := s.Ledger.Noted(), keptBudget
	var lines []string
	for i, q := range slices.Backward(kept) {
		line := "Kept: " + texts.Clip(cells(q.Text), 200) + "\n"
		if room -= len(line); room < 0 {
			lines = append(lines, fmt.Sprintf("(%d earlier kept lines)\n", i+1))
			break
		}
		lines = append(lines, line)
	}
	slices.Reverse(lines)
	b.WriteString(strings.Join(lines, ""))
}

// resultRoom is how many characters of a step's result are told. A link that was copied is of no use cut short.
func resultRoom(past ledger.Step) int {
	if past.Receipt != nil && past.Receipt.Changes.Copied != "" {
		return 600
	}
	return 160
}

func result(past ledger.Step) string {
	r := past.Receipt
	switch {
	case past.Outcome == protocol.Refused:
		return "not done, " + past.Reason
	case past.InDoubt:
		return "it met a sign-in, so it may not have been done: check, and do it again only if it was not"
	case past.Undone:
		return "ok, but the page has been loaded anew since"
	case past.Op == protocol.OpRead && past.Reason != "":
		return past.Reason
	case past.Op == protocol.OpDone:
		return "not accepted"
	case r != nil && ledger.LeavesValueInDoubt(*r):
		return "check its value, and set it again if it is wrong, " + past.Reason
	case past.Outcome == protocol.Unconfirmed:
		return "sent, do not repeat, " + past.Reason
	case r == nil:
		return "ok"
	}
	notes := []string{"ok"}
	for _, request := range r.Changes.Requests {
		if request.Status >= 400 {
			notes = append(notes, fmt.Sprintf("the server answered %d", request.Status))
		}
	}
	if r.Replaced > choice.ShownValue {
		notes = append(notes, fmt.Sprintf("it replaced %d characters", r.Replaced))
	}
	if r.Changes.Copied != "" {
		notes = append(notes, fmt.Sprintf("the page copied %q", r.Changes.Copied))
	}
	notes = append(notes, r.Changes.Control...)
	for _, d := range r.Changes.Dialogs {
		notes = append(notes, fmt.Sprintf("%s %q", d.Type, texts.Clip(d.Message, 80)))
	}
	switch {
	case len(r.Changes.Downloads) > 0:
		notes = append(notes, fmt.Sprintf("%q was downloaded", filepath.Base(r.Changes.Downloads[0].Path)))
	case len(r.Changes.Tabs) > 0:
		notes = append(notes, "a new tab opened")
	case r.Changes.URL != "":
		notes = append(notes, "a page loaded")
	case past.ScrolledToEnd():
		notes = append(notes, "reached the end")
	case len(r.Changes.Appeared) > 0:
		notes = append(notes, fmt.Sprintf("%q appeared", texts.Clip(r.Changes.Appeared[0], 80)))
	}
	return strings.Join(notes, ", ")
}
