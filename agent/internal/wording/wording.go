// Package wording holds all that the loop needs to know about what words mean.
// Package nomodel supplies the answers, by matching English.
package wording

import "errand/protocol"

// A Task is a task's text and what its words imply.
type Task struct {
	Text string
	// Private are the values that it gives for passwords and the like.
	Private []string
	// Asks says that it asks a question, and Computed that the answer must be worked out, as a sum is.
	Asks, Computed bool
	// It may pick something by comparison ("the cheapest"), by position ("the first"), by day ("on Friday") or by looks ("the red one").
	ByComparison, ByPosition, ByDay, ByLooks bool
	// HandlesCookies says that it speaks of cookies, so that a banner about them is the chooser's to answer.
	HandlesCookies bool
	// NamesSecret says that it speaks of a stored secret. HandlesLogin says that it gives
	// a password or asks to sign out, and HandlesCode that it speaks of a code.
	NamesSecret, HandlesLogin, HandlesCode bool
	// Complains reports whether a line of a page says that something went wrong, in words that are not the task's own.
	Complains func(line string) bool
}

// Pages says what the words on a page mean.
type Pages interface {
	// Wall returns what the person must do if the page plainly is a sign-in, a code prompt or a bot check.
	Wall(protocol.Observation) protocol.Need
	// Suspect is like Wall, with less certainty. It is for a page where a run found no way on.
	Suspect(protocol.Observation) protocol.Need
	// CodeField returns the field that a one-time code goes into, if there is one.
	CodeField(protocol.Observation) (protocol.Control, bool)
	// BannerAnswer returns the control that puts a cookie banner away while agreeing to the least, if the page has one.
	BannerAnswer(protocol.Observation) (protocol.Control, bool)
	// PutsAway reports whether a control only puts a banner or a notice away. Only a harmless one can close a notice.
	PutsAway(page protocol.Observation, c protocol.Control, harmless bool) bool
	// SignsInOrOut reports whether a control is named for signing in or out.
	SignsInOrOut(protocol.Control) bool
	// SignsIn reports whether it is named for signing in.
	SignsIn(protocol.Control) bool
	// SaysBusy reports whether a line says that its page is at work.
	SaysBusy(line string) bool
	// IsBotCheck reports whether a control is part of a bot check, which is the person's to pass.
	IsBotCheck(protocol.Control) bool
	// IsPrivate reports whether a field takes a password or the like.
	IsPrivate(protocol.Control) bool
	// IsMisnamed reports whether a control shows other words than its name.
	IsMisnamed(protocol.Control) bool
	// Related reports whether two texts have a word that carries meaning in common.
	Related(a, b string) bool
	// Paging returns what a page, whose text has the spans, says about the size of its list.
	Paging(page protocol.Observation, spans []string) Paging
}

// Paging is what a page says about the size of its list.
type Paging struct {
	// Total counts the items, if the page does.
	Total *int
	// Shown are the numbers of the pages in view, out of Pages.
	Shown []int
	Pages int
	// Next names the control that leads to more, if there is one.
	Next string
}
