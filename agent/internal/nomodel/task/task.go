// Package task reads a task's English wording into clauses, one for each thing
// that it asks. The built-in chooser follows them, and the proof checks that
// none was left out.
package task

import (
	"slices"
	"strings"

	"errand/agent/internal/nomodel/words"
	"errand/internal/mask"
	"errand/internal/seq"
	"errand/internal/texts"
)

// A Kind is what a clause asks for.
type Kind string

// The kinds, with the fields of Clause that each fills. verbs.txt gives their verbs.
const (
	Do       Kind = "do"       // Target is the whole clause, as in "cancel the subscription"
	Open     Kind = "open"     // Target, a control or an address
	Place    Kind = "place"    // Target, as in "on the Billing page,"
	Click    Kind = "click"    // Target
	Hover    Kind = "hover"    // Target
	Fill     Kind = "fill"     // Target, Value; either may be missing
	Select   Kind = "select"   // Value, and Target if the list is named
	Check    Kind = "check"    // Target
	Uncheck  Kind = "uncheck"  // Target
	Press    Kind = "press"    // Value, the key; Target if a field is named
	Search   Kind = "search"   // Value
	Upload   Kind = "upload"   // Value, the file; Target if it is named
	Download Kind = "download" // Target
	Drag     Kind = "drag"     // Target, and Value for where it goes
	Scroll   Kind = "scroll"   // Target, the direction
	Back     Kind = "back"
	Reload   Kind = "reload"
	Accept   Kind = "accept"  // the dialog
	Dismiss  Kind = "dismiss" // the dialog
	Expect   Kind = "expect"  // Value, the words that the page should say
	Ask      Kind = "ask"     // Target, what to look up
)

// A Clause is one thing that a task asks.
type Clause struct {
	Kind Kind
	// Text is the clause as it was written, and Verb its opening words in lower case.
	Text, Verb    string
	Target, Value string
	// Literal says that Value holds the page's exact words, as after "says".
	Literal bool
	// A Fill keeps the rest of the field if it puts Value in place of Old, or Appends it, perhaps on its OwnLine.
	Old              string
	Appends, OwnLine bool
}

// A Task is a task's text and its clauses.
type Task struct {
	Text    string
	Clauses []Clause
}

// Parse reads a task. Wording that it does not know becomes a Do clause.
func Parse(text string) Task {
	t := Task{Text: text}
	for _, part := range split(tokenize(text)) {
		t.Clauses = append(t.Clauses, read(part)...)
	}
	if len(t.Clauses) > 1 {
		// In "find and click Save", finding is no step of its own.
		t.Clauses = slices.DeleteFunc(t.Clauses, func(c Clause) bool { return c.Verb == "find" && c.Target == "" })
	}
	for i, c := range t.Clauses {
		// In "check that the subscription is cancelled", the page need not repeat the subject.
		for _, is := range []string{" is ", " was ", " are ", " has been "} {
			subject, state, found := strings.Cut(c.Value, is)
			if found && c.Kind == Expect && !c.Literal && i > 0 && words.Keys(subject).Within(words.Keys(t.Clauses[i-1].Text)) {
				t.Clauses[i].Value = state
			}
		}
	}
	return t
}

// Alters reports whether the clause's verb asks for something to change.
func (c Clause) Alters() bool {
	return c.Kind != Expect && c.Kind != Ask && c.Kind != Dismiss && words.Changes.Prefix(words.Split(c.Verb)) > 0
}

// Inputs reports whether the clause asks for input that may change something.
func (c Clause) Inputs() bool {
	return c.Alters() || slices.Contains([]Kind{Click, Fill, Select, Check, Uncheck, Press, Upload, Drag}, c.Kind)
}

// Has reports whether the task has a clause of the kind.
func (t Task) Has(k Kind) bool {
	return slices.ContainsFunc(t.Clauses, func(c Clause) bool { return c.Kind == k })
}

// Mentions reports whether text stands in the task, case and punctuation aside.
func (t Task) Mentions(text string) bool { return texts.Mentions(t.Text, text) }

// Values returns the quotations, numbers and mail addresses that the task gives, outside what it only expects or asks.
func (t Task) Values() []string {
	return t.given(func(w token) bool {
		return w.quoted || (words.Numeric(w.text) || strings.Contains(w.text, "@")) && !strings.Contains(w.text, "/")
	})
}

// Quotations returns those of the values that stand in quotation marks.
func (t Task) Quotations() []string { return t.given(func(w token) bool { return w.quoted }) }

func (t Task) given(counts func(token) bool) []string {
	var values []string
	for _, c := range t.Clauses {
		if c.Kind == Expect || c.Kind == Ask || c.Secret() != "" {
			continue
		}
		for _, token := range seq.Filter(tokenize(c.Text), counts) {
			values = append(values, token.text)
		}
	}
	return values
}

// Private returns the values that the task gives for passwords and the like.
func (t Task) Private() []string {
	var values []string
	for _, c := range t.Clauses {
		if c.Kind == Fill && c.Value != "" && words.Private.In(words.Split(c.Target)) && c.Secret() == "" {
			values = append(values, c.Value)
		}
	}
	tokens := tokenize(t.Text)
	for i, token := range tokens {
		// As in: sign in as ann with password hunter2.
		if !token.is("password", "passphrase", "passcode", "pin", "cvv", "cvc") {
			continue
		}
		rest := tokens[i+1:]
		if len(rest) > 0 && (rest[0].is("is", "=") || rest[0].is("to") && !token.is("pin")) {
			rest = rest[1:]
		}
		if len(rest) > 0 && rest[0].text != "" && (token.stop == ":" || rest[0].quoted || words.Numeric(rest[0].text)) {
			values = append(values, rest[0].text)
		}
	}
	return append(values, mask.CardNumbers(t.Text)...)
}

// Secret returns the name of the stored secret that the clause's value stands
// for, as in "with the secret bank", if it does.
func (c Clause) Secret() string {
	fields := strings.Fields(c.Value)
	if n := len(fields); (n == 2 || n == 3 && words.Small.Is(words.Split(fields[0]))) && strings.EqualFold(fields[n-2], "secret") {
		return strings.Trim(fields[n-1], `"'“”`)
	}
	return ""
}
