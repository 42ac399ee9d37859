// Package verify is the seam between the loop and whatever decides that a task is done.
package verify

import (
	"context"

	"errand/agent/internal/ledger"
	"errand/protocol"
)

// A Verifier weighs a run's ledger against its task. It never touches a page.
type Verifier interface {
	// Verify returns the evidence for a claim, or the doubt that keeps the run from being complete.
	Verify(context.Context, Claim) (Finding, *Doubt)
	// Pending reports whether a change still waits for the server's first answer.
	Pending() bool
	// Unset finds a value that did not arrive as it was sent, and was neither set again nor seen to be right later.
	Unset() *Doubt
	// Facts returns what is known of the change without any evidence.
	Facts() protocol.Proof
}

// A Claim is a chooser's word that the task is done.
type Claim struct {
	Answer string
	// Quotes are the spans that it selected. For a change, the verifier adds those that it finds.
	Quotes []ledger.Quote
	// Numbers are what code worked out for the answer.
	Numbers []ledger.Fact
	// Backed says that the answer is data, whose values have quotes of their own, and Data describes it.
	Backed bool
	Data   string
	// Ahead says that the chooser made the claim before it saw what came of its last step.
	Ahead bool
	// Picture shows the page, if the run had to work from pictures.
	Picture []byte
	// Reload has the loop load the page again, and returns it as the server gives it now. That is nil
	// if a reload could repeat an action or lose something. Reload itself is nil in a trial of a claim.
	Reload func() *ledger.View
}

// A Finding is the evidence that a claim stands on.
type Finding struct {
	Facts []ledger.Fact
	// Changed says that they show a change, and not only a look-up. Reloaded says that they were still there after a reload.
	Changed, Reloaded bool
	// Items are a model's word on each thing that the task asks. They also come with a doubt.
	Items []protocol.Finding
}

// A Doubt says why a run is not proven complete.
type Doubt struct {
	Reason string
	// Settled says that waiting will not help.
	Settled bool
	// Refusal holds the words in which the site turned the task down, if it did.
	Refusal string
}
