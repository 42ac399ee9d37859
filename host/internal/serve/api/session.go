package api

import "errand/host/internal/scope/consent"

// The methods that end a session, and answer for the person what it asks.
var (
	// EndSession closes the session's window and gives back what it borrowed.
	EndSession = Method[None, None]{Name: "session.end", For: Anyone}
	// Attend reports progress once and then lasts until its caller goes away,
	// which ends the caller's session and the runs that a remote caller started.
	Attend = Method[None, None]{Name: "session.attend", For: Anyone}
	// Consent answers a request that a call has streamed.
	Consent = Method[ConsentParams, None]{Name: "consent.answer"}
)

// ConsentParams are the person's answer to a request.
type ConsentParams struct {
	Request string         `json:"request"`
	Answer  consent.Answer `json:"answer"`
}
