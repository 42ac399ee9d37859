package prompt

import (
	"cmp"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"errand/agent/internal/choice"
	"errand/agent/internal/ledger"
	"errand/internal/seq"
	"errand/internal/texts"
	"errand/protocol"
)

// What keeps a prompt the same size on any page and at any step.
const (
	textBudget   = 4000 // bytes of the observation's text
	beyondBudget = 800  // bytes of new or task-named lines from elsewhere on the page
	recentSteps  = 6    // told in full
	olderSteps   = 8    // told in a few words
	keptQuotes   = 12
	shownOptions = 12
	shownNotes   = 3
)

// shown returns the lines that the model may quote: the observation's, and
// then those elsewhere on the page that are new or have a number from the task.
func shown(s choice.Situation) []string {
	if p := s.Excerpt; p != nil && p.Of == "" {
		return ledger.Spans(p.Text)
	}
	var lines []string
	have := map[string]bool{}
	take := func(spans []string, budget int, wanted func(string) bool) {
		skipped := true
		for _, span := range spans {
			if len(span) <= budget && wanted(span) {
				if skipped && len(lines) > 0 && lines[len(lines)-1] != ledger.Gap && span != ledger.Gap {
					lines = append(lines, ledger.Gap)
				}
				lines, have[span], budget = append(lines, span), true, budget-len(span)-4
			}
			skipped = !have[span]
		}
	}
	take(ledger.Spans(s.Page.Text), textBudget, func(string) bool { return true })
	numbers := seq.Filter(texts.Split(s.Task.Text), func(w string) bool { return len(w) >= 3 && texts.Numeric(w) })
	take(s.View.Spans, beyondBudget/2, func(span string) bool {
		return !have[span] && slices.ContainsFunc(numbers, func(n string) bool { return strings.Contains(span, n) })
	})
	if !navigated(s) {
		take(s.View.Spans, beyondBudget/2, func(span string) bool { return !have[span] && s.Ledger.IsNew(span) })
	}
	return lines
}

func navigated(s choice.Situation) bool {
	past, acted := seq.Last(s.Ledger.Steps(), func(past ledger.Step) bool { return past.Receipt != nil && past.Op != protocol.OpWait })
	return !acted || past.URL != s.Page.URL
}

func render(s choice.Situation, lines []string) string {
	var b, page strings.Builder
	fmt.Fprintf(&b, "Today is %s.\nTask: %s\n", s.Today.Format("Monday, 2 January 2006"), s.Task.Text)
	if len(s.Secrets) > 0 {
		fmt.Fprintf(&b, "Stored secrets: %s\n", strings.Join(s.Secrets, ", "))
	}
	if len(s.Files) > 0 {
		fmt.Fprintf(&b, "Files to upload: %s\n", strings.Join(s.Files, ", "))
	}
	if s.Schema != nil {
		fmt.Fprintf(&b, "Before you are done, collect data for this schema from every page of the list: %s\n", texts.Clip(s.Schema.Text, len(s.Schema.Text)))
	}
	for _, past := range s.Ledger.Steps() {
		if past.Answer != "" {
			fmt.Fprintf(&b, "The person answered your question with: %s\n", past.Answer)
		}
	}

	history(&page, s)
	view(&page, s, lines)
	if s.Problem != "" {
		fmt.Fprintf(&page, "\nProblem with your last step: %s\n", texts.Clip(s.Problem, 400))
	}
	// Steps and problems quote the page too, so they stand inside the fence, which nothing in it can close.
	fmt.Fprintf(&b, "\n<page>\n%s</page>\n\n", strings.ReplaceAll(page.String(), "<", "‹"))

	switch {
	case s.Canvas != "":
		fmt.Fprintf(&b, "The picture shows %s alone.\n", s.Canvas)
	case s.Picture != nil:
		b.WriteString("The picture shows the page, with refs marked on their controls.\n")
	}
	if s.CookieBanner {
		b.WriteString("A cookie banner covers the page. Answer it first.\n")
	}
	fmt.Fprintf(&b, "Task: %s\n%s", texts.Clip(s.Task.Text, 300), question(s))
	return b.String()
}

// question ends the prompt. Asked only for the next step, a small model
// takes one even when the answer or the result stands before it.
func question(s choice.Situation) string {
	switch {
	case s.Doubted:
		return `Your last step was held back as unclear. Take a clearer one or, if there is none, reply {"op":"insist"} to ask the person.`
	case s.Problem != "" && s.Ledger.LastStep().Op == protocol.OpDone:
		return "The task is not shown to be done. Do what is missing, give better lines, or give up. Never make the same change again."
	case s.Problem != "":
		return "Your last step had a problem. Take a different step."
	case s.Schema != nil || s.Page.Dialog != nil:
	case s.Task.Asks:
		return `Start "why" with what the text says about it. If that is the answer, and the task asks for nothing more, the step is {"op":"done"}. Otherwise give the next step.`
	case len(s.Ledger.Steps()) > 0:
		return "Does a numbered line show its result, with no part left to do? If so, quote it and reply done. If not, take the next step."
	}
	return "What is the next step?"
}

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
	kept := s.Ledger.Noted()
	for _, q := range kept[max(len(kept)-keptQuotes, 0):] {
		fmt.Fprintf(b, "Noted: %s\n", texts.Clip(q.Text, 200))
	}
	if s.Collected > 0 {
		fmt.Fprintf(b, "Collected: %d items\n", s.Collected)
	}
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
		notes = append(notes, "a file was downloaded")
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

func view(b *strings.Builder, s choice.Situation, lines []string) {
	p := s.Page
	fmt.Fprintf(b, "\nPage: %q %s\n", texts.Clip(p.Title, 100), texts.Clip(p.URL, 200))
	for _, tab := range s.Tabs {
		if !tab.Current {
			fmt.Fprintf(b, "Other tab %d: %q\n", tab.ID, texts.Clip(tab.Title, 60))
		}
	}
	if p.Dialog != nil {
		fmt.Fprintf(b, "A %s dialog waits for an answer: %q\n", p.Dialog.Type, texts.Clip(p.Dialog.Message, 400))
		return
	}
	if p.HTTPStatus >= http.StatusBadRequest {
		fmt.Fprintf(b, "The server answered %d.\n", p.HTTPStatus)
	}
	for _, note := range p.Notes[:min(len(p.Notes), shownNotes)] {
		fmt.Fprintf(b, "Not read: %s\n", texts.Clip(note, 120))
	}
	if s.Sought != "" {
		fmt.Fprintf(b, "Only what matches %q is listed. Any step, such as wait, lists the page again.\n", s.Sought)
	}
	gave := slices.ContainsFunc(s.Ledger.Steps(), func(past ledger.Step) bool { return past.Receipt != nil && past.Receipt.Control != nil })
	if s.View.Unscrolled && s.ReadsWhole {
		b.WriteString("The page draws more as it is scrolled. To get all of its text, read the page.\n")
	}
	if p := s.Excerpt; p != nil && p.Of != "" {
		fmt.Fprintf(b, "%s holds this text%s:\n%s\n(end of the text of %[1]s)\n", p.Of, part(*p), indented(p.Text))
	} else if p != nil {
		gave = false
		fmt.Fprintf(b, "This is all of the page's text%s.\n", part(*p))
	}
	b.WriteString("Text:\n")
	for i, line := range lines {
		mark := ""
		if gave && line != ledger.Gap && s.Ledger.IsNew(line) {
			mark = " (new)"
		}
		fmt.Fprintf(b, "[%d]%s %s\n", i+1, mark, strings.ReplaceAll(line, "\t", " | "))
	}
	b.WriteString("Controls:\n")
	for _, c := range p.Controls {
		if !followed(s, c) {
			b.WriteString(control(c, p.URL) + "\n")
		}
	}
	if n := p.Omitted.Above + p.Omitted.Below + p.Omitted.Crowded; n > 0 {
		fmt.Fprintf(b, "%d more controls are not listed: find or scroll.\n", n)
	} else if p.MoreBelow {
		b.WriteString("The page goes on below.\n")
	}
	if p.Omitted.Covered > 0 {
		fmt.Fprintf(b, "%d other controls, not listed, are behind a dialog or banner.\n", p.Omitted.Covered)
	}
}

func part(p choice.Excerpt) (said string) {
	if p.Parts > 1 {
		said = fmt.Sprintf(", part %d of %d", max(p.Part, 1), p.Parts)
	}
	if p.Truncated {
		said += ", as far as it could be read"
	}
	return said
}

// indented marks each line of a field's text, so that none can pass for a line of the prompt's own.
func indented(text string) string { return "| " + strings.ReplaceAll(text, "\n", "\n| ") }

// followed reports whether a control is the link that the last step took to this very page.
// Small models would take it again and again.
func followed(s choice.Situation, c protocol.Control) bool {
	r := s.Ledger.LastStep().Receipt
	taken := r != nil && r.Control != nil && r.Control.Href == c.Href && r.Control.Name == c.Name
	return taken && c.Href == s.Page.URL && r.Changes.URL == c.Href
}

func control(c protocol.Control, page string) string {
	role := cmp.Or(map[protocol.Kind]string{protocol.KindPane: "pane", protocol.KindSurface: "canvas", protocol.KindFile: "file"}[c.Kind], c.Role)
	line := fmt.Sprintf("%s %s %q", c.Ref, texts.Clip(role, 20), texts.Clip(c.Name, 100))
	for _, part := range [][2]string{{" shows ", c.Text}, {" in ", c.Context}, {" value ", c.Value}} {
		if part[1] != "" {
			line += fmt.Sprintf("%s%q", part[0], texts.Clip(part[1], choice.ShownValue))
		}
	}
	if c.Kind == protocol.KindField && c.Value == "" {
		line += " empty"
	} else if c.Kind == protocol.KindToggle && !c.Is(protocol.StateChecked) {
		line += " unchecked"
	}
	for _, state := range c.States {
		if state != protocol.StateOffscreen {
			line += " " + string(state)
		}
	}
	if len(c.Options) > 0 {
		line += fmt.Sprintf(" options %q", texts.Clip(strings.Join(c.Options[:min(len(c.Options), shownOptions)], " | "), 300))
		if more := len(c.Options) - shownOptions; more > 0 {
			line += fmt.Sprintf(" and %d more", more)
		}
	}
	to, errTo := url.Parse(c.Href)
	from, errFrom := url.Parse(page)
	if errTo == nil && errFrom == nil && to.Host != "" && to.Host != from.Host {
		line += " to " + texts.Clip(to.Host, 60)
	}
	return line
}
