package api

import "errand/host/internal/scope/consent"

// The methods that end a session, and that answer its requests for consent.
var (
	// EndSession closes the session's window and gives back what it borrowed.
	EndSession = Method[None, None]{Name: "session.end", For: Anyone}
	// WatchCaller reports progress once and then waits until its caller goes away.
	// It then ends the caller's session and the runs that a remote caller started.
	WatchCaller = Method[None, None]{Name: "session.attend", For: Anyone}
	// Consent answers a request that a call has streamed.
	Consent = Method[ConsentParams, None]{Name: "consent.answer"}
)

// ConsentParams are the person's answer to a request.
type ConsentParams struct {
	Request string         `json:"request"`
	Answer  consent.Answer `json:"answer"`
}
