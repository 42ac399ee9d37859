package protocol

import (
	"encoding/json"
	"time"
)

// A Run is one task being carried out, or the record of one.
type Run struct {
	ID    string `json:"id"`
	Task  string `json:"task"`
	Start string `json:"start,omitempty"`
	// After is the id of the run that this one follows up, and Files are those that it was given.
	After  string   `json:"after,omitempty"`
	Files  []string `json:"files,omitempty"`
	Status Status   `json:"status"`
	// Doing says in plain words what a running run is at, before that has become a step.
	Doing string `json:"doing,omitempty"`
	// Reason says why the run has any status but running and complete.
	Reason string `json:"reason,omitempty"`
	// Chooser names what picked the steps: a model, "built-in" or a routine.
	Chooser string `json:"chooser"`
	// Routine is the routine that the run replayed or was remembered as.
	Routine string `json:"routine,omitempty"`
	// Values filled the blanks of a routine that was run by its name. They are nil in any other run.
	Values map[string]string `json:"values,omitzero"`
	// Scheduled says that a schedule started the run, and Quiet that it found nothing new and raises no notification.
	Scheduled bool   `json:"scheduled,omitempty"`
	Quiet     bool   `json:"quiet,omitempty"`
	Answer    string `json:"answer"`
	// Data fits the schema that the run was given, and Coverage says how much of the site it holds.
	Data     json.RawMessage `json:"data,omitempty"`
	Coverage *Coverage       `json:"coverage,omitempty"`
	Evidence []Evidence      `json:"evidence"`
	Proof    Proof           `json:"proof"`
	// Checklist and Findings are there only in a run that asked a model.
	Checklist []Requirement `json:"checklist,omitempty"`
	Findings  []Finding     `json:"findings,omitempty"`
	Steps     []Step        `json:"steps"`
	// List is set for a routine that is run for each row of a list. Its Steps are then the rows, and its Data their results.
	List *ListProgress `json:"list,omitempty"`
	// Pause is set while the run waits for the person.
	Pause   *Pause    `json:"pause,omitempty"`
	Usage   Usage     `json:"usage"`
	Started time.Time `json:"started"`
	Ended   time.Time `json:"ended,omitzero"`
}

// Evidence is something that code can vouch for: a quote that it copied from the
// visible text of an observation, or a fact of another kind.
type Evidence struct {
	// Kind is empty for a quote. The other kinds have a Fact, which says them in a sentence, and no Quote.
	Kind        EvidenceKind `json:"kind,omitempty"`
	Fact        string       `json:"fact,omitempty"`
	Quote       string       `json:"quote"`
	URL         string       `json:"url"`
	Observation string       `json:"observation"`
	// Place says where a quote stands in a document, as in "page 3".
	Place string `json:"place,omitempty"`
	// Link opens the page at the quote, by a text fragment. It is empty if opening the page could repeat an action.
	Link string `json:"link"`
	// Paths are the JSON pointers of the values in Run.Data that the quote backs.
	Paths []string `json:"paths,omitempty"`
}

// An EvidenceKind says what a piece of evidence is, if it is no quote.
type EvidenceKind string

// The kinds of evidence beside quotes.
const (
	EvidenceControl EvidenceKind = "control" // a control's state or value
	EvidenceGone    EvidenceKind = "gone"    // a line that the page no longer shows
	EvidenceRequest EvidenceKind = "request" // a request, with its status
	EvidenceFile    EvidenceKind = "file"    // a file that was saved
	EvidenceNumber  EvidenceKind = "number"  // a sum, a difference or a count that code worked out from quotes
	EvidencePicture EvidenceKind = "picture" // what a model saw in a picture, which is the weakest
)

// A Requirement is one of the things that the chooser takes a task to ask for. Done is its own word, and proves nothing.
type Requirement struct {
	Text string `json:"text"`
	Done bool   `json:"done"`
}

// A Finding is the verifier's word on one thing that the task asks for, or on a change that it does not.
type Finding struct {
	Text string `json:"text"`
	// Result is "met", "not_met", "not_shown" or "not_asked".
	Result string `json:"result"`
	Reason string `json:"reason,omitempty"`
	// Evidence holds indexes into Run.Evidence.
	Evidence []int `json:"evidence,omitempty"`
}

// Coverage says how much of a list, over pages or scrolling, a run collected.
type Coverage struct {
	Items int `json:"items"`
	// Total is the number of items that the page says there are, if it does.
	Total int `json:"total,omitempty"`
	// Views counts the pages or screenfuls that items came from.
	Views int `json:"views"`
	// Complete says that nothing on the last view pointed to more.
	Complete bool   `json:"complete"`
	Note     string `json:"note"`
}

// Proof keeps apart the three facts about a task that changes something.
type Proof struct {
	Found     bool `json:"found_control"`
	Sent      bool `json:"sent_input"`
	Committed bool `json:"effect_committed"`
	// Reloaded says that the evidence was still there when the page was loaded again.
	Reloaded bool `json:"survived_reload,omitempty"`
}

// The operations of a step that send nothing to the page.
const (
	OpDecide  Op = "decide"  // a reply that named no usable operation
	OpFind    Op = "find"    // search the whole page for controls and text
	OpRead    Op = "read"    // read all of the page, by scrolling, or all that a control holds
	OpLook    Op = "look"    // ask for a picture
	OpNote    Op = "note"    // keep quotes for the answer
	OpCollect Op = "collect" // keep data that fits the run's schema
	OpAsk     Op = "ask"     // ask the person
	OpDone    Op = "done"    // offer the answer and its evidence
	OpGiveUp  Op = "give_up" // say that the task cannot be done
)

// A Step is one decision of a run and what came of it.
type Step struct {
	Op Op `json:"op"`
	// Summary says in plain words what the step set out to do.
	Summary string  `json:"summary"`
	Outcome Outcome `json:"outcome"`
	Reason  string  `json:"reason"`
	// Why is the chooser's own account of the decision.
	Why string `json:"why,omitempty"`
	// By names the chooser, or is "errand" for a step that the loop took itself.
	By  string `json:"by,omitempty"`
	URL string `json:"url,omitempty"`
	// Allowed is "approval" or "authorize" when the step needed one of them.
	Allowed string   `json:"allowed_by,omitempty"`
	Climb   *Climb   `json:"climb,omitempty"`
	Choices []Choice `json:"choices,omitempty"`
	Receipt *Receipt `json:"receipt,omitempty"`
	Tokens  int      `json:"tokens,omitempty"`
	Millis  int64    `json:"ms"`
}

// A Climb is a step up the ladder of perception, with the reason that the rung below was not enough.
type Climb struct {
	// Rung is "marks" for a picture with the refs drawn on it, "point" for a point in a surface, and "scan" for a page of a document.
	Rung   string `json:"rung"`
	Reason string `json:"reason"`
}

// A Choice is a control that a step was offered.
type Choice struct {
	Ref     Ref    `json:"ref"`
	Role    string `json:"role"`
	Name    string `json:"name"`
	Context string `json:"context,omitempty"`
	Picked  bool   `json:"picked"`
}

// A Need is the kind of answer that a pause waits for.
type Need string

// The needs. The first three are approved or denied, and the others are resumed.
const (
	NeedApproval Need = "approval"  // an action that was not judged safe
	NeedSite     Need = "site"      // a site that the task does not name
	NeedTyping   Need = "typing"    // text that may have come from another site
	NeedLogin    Need = "login"     // the person signs in, in the tab
	NeedCode     Need = "code"      // the person types a code in the tab, or gives it as the value
	NeedBotCheck Need = "bot_check" // the person passes the check, in the tab
	NeedValue    Need = "value"     // the person gives a value
)

// Status is the status of a run that is paused for the need.
func (n Need) Status() Status {
	switch n {
	case NeedLogin, NeedCode:
		return StatusNeedsLogin
	case NeedBotCheck:
		return StatusBlocked
	case NeedValue:
		return StatusNeedsInput
	default:
		return StatusNeedsConfirmation
	}
}

// A Pause is what a run needs from the person.
type Pause struct {
	// ID differs for each pause, so that an answer cannot land on a later one.
	ID   string `json:"id"`
	Need Need   `json:"need"`
	// Tab is the tab to show the person.
	Tab TabID `json:"tab,omitempty"`
	// Question says in plain words what is asked.
	Question string `json:"question"`
	// Site is the site that the question is about.
	Site    string   `json:"site,omitempty"`
	Control *Control `json:"control,omitempty"`
	Verdict *Verdict `json:"verdict,omitempty"`
	// Details name what an approval would cover: the thing, the amounts, the form's values and what would be lost.
	Details []string `json:"details,omitempty"`
	// Standing names the action if the person may also say not to ask again about it on this site.
	Standing string `json:"standing,omitempty"`
	// Picture shows the control. It is kept out of printed results.
	Picture *Picture  `json:"-"`
	Expires time.Time `json:"expires"`
}

// Usage is what a run has spent.
type Usage struct {
	ChooserCalls  int `json:"chooser_calls"`
	JudgeCalls    int `json:"judge_calls"`
	VerifierCalls int `json:"verifier_calls"`
	InputTokens   int `json:"input_tokens"`
	OutputTokens  int `json:"output_tokens"`
	// CachedTokens are those of InputTokens that a server read from its cache.
	CachedTokens int `json:"cached_tokens,omitempty"`
	// The same tokens, by role.
	ChooserTokens  Tokens `json:"chooser_tokens,omitzero"`
	JudgeTokens    Tokens `json:"judge_tokens,omitzero"`
	VerifierTokens Tokens `json:"verifier_tokens,omitzero"`
	Millis         int64  `json:"ms"`
}

// Tokens are what one role's model has read and written. Cached ones are among the input.
type Tokens struct {
	Input  int `json:"input"`
	Cached int `json:"cached"`
	Output int `json:"output"`
}
