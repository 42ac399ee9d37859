package protocol

import "context"

// A Gate decides whether a proposed action may be sent. The door calls it once
// the target is resolved and before any input, and sends only if it returns true.
//
// A door that holds requests calls it again for each one, with Proposal.Write set, until the tab's next action.
// Those calls come one at a time, from other goroutines. Only a Late or an Own one can come after the action has returned.
type Gate func(context.Context, Proposal) (Verdict, bool)

// A Risk is the judge's class for an action.
type Risk string

// The risks.
const (
	Safe         Risk = "safe"
	Irreversible Risk = "irreversible"
	Uncertain    Risk = "uncertain"
)

// A Verdict is the judge's word on a proposal.
type Verdict struct {
	Risk   Risk   `json:"risk"`
	Reason string `json:"reason"`
	// Effect is what an irreversible action does: pay, send, delete and so on.
	Effect string `json:"effect,omitempty"`
	// By is "rules" or "model".
	By string `json:"by,omitempty"`
	// Alters says of a safe request that it is no mere reading, and Confirms of an action that it says yes to a page's question.
	Alters   bool `json:"-"`
	Confirms bool `json:"-"`
}

// A Proposal is an action as it would land on the page as it is now: all that
// the judge sees. Secrets and passwords in it are masked.
type Proposal struct {
	Action Action `json:"action"`
	URL    string `json:"url"`
	Title  string `json:"title,omitempty"`
	// Origin is that of the frame that would receive the input.
	Origin string `json:"origin,omitempty"`
	// Destination is where a navigation or a link leads.
	Destination string `json:"destination,omitempty"`
	// Resubmits says that a reload or a step through history would post a form again.
	Resubmits bool `json:"resubmits,omitempty"`

	// Subject is the control that would receive the input.
	Subject *Subject `json:"subject,omitempty"`
	// Trigger is the control that the input would set off in turn: the default
	// button for Enter in a field, the place where a drag is dropped, the option
	// that a select picks.
	Trigger *Subject `json:"trigger,omitempty"`
	Form    *Form    `json:"form,omitempty"`
	// Dialog is the JavaScript dialog being answered.
	Dialog *Dialog `json:"dialog,omitempty"`
	// Previous is the control that was last pressed in this tab. It tells what a
	// bare "Are you sure?" is about.
	Previous *Subject `json:"previous,omitempty"`

	// Held says how much of what the action sends will wait for the gate.
	Held Held `json:"held,omitempty"`
	// Write is a request that the page is sending. The rest of the proposal is then as it was before the input.
	Write *Write `json:"write,omitempty"`

	// Digest changes when the page, the control, the amounts and lines near it, its form's
	// values or the action do. An approval holds for one digest.
	Digest string `json:"digest"`
	// Picture takes a picture of the subject and what is around it. It is nil
	// without a subject or with a Write, and valid only until the gate returns.
	Picture func(context.Context) (Picture, error) `json:"-"`
}

// Held says how much of what a page sends can be held. It is empty if nothing can.
type Held string

// The degrees of holding.
const (
	HeldAll     Held = "all"
	HeldSockets Held = "sockets" // its requests can, and the messages of its WebSockets, though only from inside the page
	HeldSome    Held = "some"    // its requests can, but it may have another way out
)

// MethodMessage is the method of a Write that is a message on a WebSocket.
const MethodMessage = "WS"

// A Write is a request that may change state, and that waits for a verdict.
type Write struct {
	Method string `json:"method"`
	URL    string `json:"url"`
	// Operations are what its query and its body tell the server to do: "mutation deleteBoard", "query board", or the value of a field such as "action".
	Operations []string `json:"operations,omitempty"`
	// Fields are the names in its body, without their values.
	Fields []string `json:"fields,omitempty"`
	// Constants are its values that belong to the program and not to the person, each as "name=value": a keyword, true or false, a small number.
	// SQL that only selects stands there as "sql=lookup".
	Constants []string `json:"constants,omitempty"`
	// Echoes says that it carries text that stands in the control or its form.
	Echoes bool `json:"echoes,omitempty"`
	// Navigates says that it loads a page, as a form does. A Beacon wants no answer, and a Foreign one goes to another site.
	Navigates bool `json:"navigates,omitempty"`
	Beacon    bool `json:"beacon,omitempty"`
	Foreign   bool `json:"foreign,omitempty"`
	// Late says that it came after the action had settled, and Own that no action caused it.
	// Usual says that the page sends the like by itself too, or to load rows as it is scrolled.
	Late  bool `json:"late,omitempty"`
	Own   bool `json:"own,omitempty"`
	Usual bool `json:"usual,omitempty"`
	// Key is the same for the same request, whatever the values of its fields.
	Key string `json:"key"`
}

// A Subject is a control with the structure around it.
type Subject struct {
	Control
	Tag  string `json:"tag"`
	Type string `json:"type,omitempty"`
	// Autocomplete is a field's autocomplete token, such as "cc-number".
	Autocomplete string `json:"autocomplete,omitempty"`
	// Hints are the words in its id, name, classes, icon and data attributes.
	Hints string `json:"hints,omitempty"`
	// Method is the HTTP method that a data-method or hx-* attribute declares.
	Method string `json:"method,omitempty"`
	// Submits says that pressing it, or changing its value, submits its form.
	Submits bool `json:"submits,omitempty"`
	// Opens says that it declares a menu, dialog or panel that it only opens or closes.
	Opens    bool `json:"opens,omitempty"`
	Download bool `json:"download,omitempty"`
	// Heads says that it stands in the header of a table's column.
	Heads bool `json:"heads,omitempty"`
	// Boxes counts the one-character boxes of a code that it is the first of.
	Boxes     int `json:"boxes,omitempty"`
	MaxLength int `json:"max_length,omitempty"`
	// Landmark is the nearest of navigation, search, banner, contentinfo, menu, tablist and toolbar.
	Landmark string `json:"landmark,omitempty"`
	Heading  string `json:"heading,omitempty"`
	// Question is the text of the in-page dialog that it stands in.
	Question string `json:"question,omitempty"`
	// Around is the visible text of the smallest block around it that says more
	// than its controls do. A model reads it only to find more risk, never less.
	Around string `json:"around,omitempty"`
	// Caption is the paragraph just before or after the table or list that it stands in. It counts as Around does.
	Caption string `json:"caption,omitempty"`
	// Amounts are the sums of money in its form, dialog or card.
	Amounts []string `json:"amounts,omitempty"`
	// Topic is the page's main heading, Shown the lines around the control, nearest first, and Ticked
	// the rows that are ticked. They are for the person who is asked. The nearest lines count as Around does.
	Topic  string   `json:"topic,omitempty"`
	Shown  []string `json:"shown,omitempty"`
	Ticked []string `json:"ticked,omitempty"`
	// MenuOf names the control whose context menu it stands in, which is the thing that it acts on.
	MenuOf string `json:"menu_of,omitempty"`
}

// A Form is the form that a subject belongs to or, without a form element, the
// group of fields around it.
type Form struct {
	// Method is "get", "post" or "dialog", and empty without a form element or a method attribute.
	Method  string   `json:"method,omitempty"`
	Action  string   `json:"action,omitempty"`
	Fields  []Field  `json:"fields,omitempty"`
	Buttons []string `json:"buttons,omitempty"`
}

// A Field is one input of a form.
type Field struct {
	Label        string `json:"label,omitempty"`
	Name         string `json:"name,omitempty"`
	Type         string `json:"type"`
	Autocomplete string `json:"autocomplete,omitempty"`
	Value        string `json:"value,omitempty"`
}
