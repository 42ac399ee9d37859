package agent

import "errand/protocol"

// A Row is the list's side of a run that is one row of it. Its methods may be called from any goroutine.
type Row interface {
	// Covers reports whether the person's yes to the whole list covers an action that would otherwise be asked about. It uses that yes up for the row.
	Covers(protocol.Proposal, protocol.Verdict) bool
	// Sending is called before anything goes out that may change state, and nothing does if
	// it fails. withdraw is called if it then turns out that the site got nothing.
	Sending() (withdraw func(), err error)
}
