package ledger

import (
	"cmp"
	"encoding/json"

	"errand/internal/seq"
	"errand/protocol"
)

// An Event is one thing that happened in a run: Read, Opened, *Decided, Judged, Sent, Concluded, Asked, Answered, Interrupted or Recalled.
type Event interface{ isEvent() }

func (Read) isEvent()        {}
func (*Decided) isEvent()    {}
func (Judged) isEvent()      {}
func (Sent) isEvent()        {}
func (Concluded) isEvent()   {}
func (Asked) isEvent()       {}
func (Answered) isEvent()    {}
func (Interrupted) isEvent() {}

// Read says that the page was read.
type Read struct {
	// Page is nil if only the text was read, and Text is nil if a dialog hid it.
	Page *protocol.Observation
	Text *protocol.Reading
}

// An Offer is what a chooser was shown of the page.
type Offer struct {
	// Page holds the controls that it may pick, and Withheld those that were kept back after a failure.
	Page     protocol.Observation
	Withheld []protocol.Control
	// Fingerprint is that of the page before anything was withheld.
	Fingerprint string
	// View is the whole page's text. It is nil if the page was not read.
	View *View
	// File is the text of the file at hand, if there is one.
	File *View
	// Scan, if not zero, says that Picture shows that page of a document instead.
	Scan int
	// Picture shows the page with its refs marked or, if Canvas is set, that control alone. Climb says why there is one.
	Picture []byte
	Canvas  protocol.Ref
	Climb   *protocol.Climb
	// Shown is the part of Canvas that the picture shows, or nil for all of it.
	Shown *protocol.Part
}

// Decided says that a chooser, or errand itself, picked what to do.
type Decided struct {
	Decision
	Offer
	// InPlaceOf is the chooser's decision that this one, errand's own, carries out after all.
	InPlaceOf *Decided
	// Overruled is what the chooser picked, where errand made that a question to the person.
	Overruled protocol.Target
	// Overwrites says that the decision replaces a long text, which the run has read.
	Overwrites bool
	// Private are the texts that it types into fields for passwords and the like.
	Private []string
}

// Judged says what the gate made of the action of the next Sent. One that cannot commit anything is not judged.
type Judged struct {
	Verdict protocol.Verdict
	// Risky says that it was not judged safe, Answers that it answers a dialog, and AskedFor that the task asks for it.
	Risky, Answers, AskedFor bool
	// Intent is the key under which a risky action was recorded as about to be sent.
	Intent string
}

// Sent says that an action was handed to the browser. Its receipt says whether the page got it.
type Sent struct {
	Step
	// Unlisted keeps it out of the run's steps, as when the start page is opened.
	Unlisted bool
}

// Concluded is a step that sent nothing: a note, a claim, or a decision that was turned down.
type Concluded struct{ Step }

// Asked says that the run paused for the person.
type Asked struct {
	Pause protocol.Pause
	// URL is the page that the pause is about, if it is about a whole page.
	URL string
}

// Answered says that the person said yes to a pause, perhaps with a value. Any other answer ends the run.
type Answered struct {
	To    protocol.Pause
	Value string
}

// Interrupted says that a step led to a sign-in, or to a wait without a tab, which is now over.
type Interrupted struct {
	// Step is that step's index, and Again that of the first step whose work is to be done again. It is past Step if there is none.
	Step, Again int
	// InDoubt says that the step may not have been done.
	InDoubt bool
	// Away says that it was such a wait. The site may have signed the person out meanwhile.
	Away bool
}

// A Step is what came of a decision, or of one of its actions.
type Step struct {
	protocol.Step
	Of     *Decided
	Action protocol.Action
	// Judged is filled in by the ledger.
	Judged Judged
	// Altered says that a request of its went through that does more than read.
	Altered bool
	// Completes says that nothing of the decision was left to do after it.
	Completes bool
	// Locators are the durable forms of the action's refs, in a run that may be remembered.
	Locators map[protocol.Ref]protocol.Locator
	// Move is filled in by the ledger, if the step was one.
	Move *Move
	// InDoubt and Undone are filled in by the ledger: a sign-in may have kept the step from being done, and it is to be taken again.
	InDoubt, Undone bool
	// Answer is filled in by the ledger, if the step asked the person for a value.
	Answer string
}

// ByErrand is the By of a decision that no chooser made.
const ByErrand = "errand"

// A Decision is a chooser's pick.
type Decision struct {
	// Op is that of the first action, or an operation that sends nothing.
	Op protocol.Op
	// Actions are sent in order, each checked at its own moment, until one is not confirmed.
	Actions []protocol.Action
	// Located are targets that a routine found by locator, beyond those on offer.
	Located []protocol.Control
	// Commits says that a routine's step made the routine's change, and SignIn that it is part of its sign-in.
	Commits, SignIn bool
	// Insist asks the person about the action that was held back as uncertain.
	Insist bool

	// Text is what to find, the question, the answer, or the reason to look or to give up.
	Text    string
	Need    protocol.Need   // of OpAsk
	Surface protocol.Ref    // of OpLook
	Reads   protocol.Ref    // of OpRead: a control, or empty for the page
	Part    int             // of OpRead: which part of a long text, from 1, or 0 for all of it; of OpLook: a document's page
	Quotes  []Quote         // of OpNote, OpCollect and OpDone, and the site's refusal in OpGiveUp
	Data    json.RawMessage // of OpCollect

	// FileName makes an OpRead one of a file.
	FileName string

	// Unproven says, of OpDone, that the site shows nothing to prove it.
	Unproven bool

	// Notes are what a model wrote down beside the first step of a reply.
	Notes Notes
	// Numbers are what code worked out for the decision's text.
	Numbers []Fact
	// Ahead says that it was made before the page at hand was read, and Pictured that it was made on seeing a picture.
	Ahead, Pictured bool
	// Later are the actions that are planned to follow it, and Next names the control that the first of them needs offered.
	Later []protocol.Action
	Next  string

	Why string
	// Bookmark is the place that a chooser with a plan will have reached after it. Only that chooser knows what it counts.
	Bookmark int
	// Final says that the chooser has no other step to offer if this one fails.
	Final bool
	// By names the chooser, where one stands in for another.
	By string
}

// Bookmark returns the place that the step took its chooser to, or zero.
func (s Step) Bookmark() int {
	if !s.Completes || s.Outcome == protocol.Refused || s.Undone {
		return 0
	}
	return cmp.Or(s.Of.InPlaceOf, s.Of).Bookmark
}

// ScrolledToEnd reports whether the step scrolled as far as it could go.
func (s Step) ScrolledToEnd() bool {
	return s.Receipt != nil && s.Receipt.Scrolled != nil && s.Receipt.Scrolled.AtEnd
}

// Control returns the offered control that has the ref, or the zero Control.
func (o Offer) Control(ref protocol.Ref) protocol.Control {
	c, _ := seq.First(o.Page.Controls, func(c protocol.Control) bool { return c.Ref == ref })
	return c
}
