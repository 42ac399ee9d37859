package api

import "errand/protocol"

// Borrow asks the person for one of their tabs, and waits for the answer. Its
// progress is the consent.Request, unless their consent stands.
var Borrow = Method[BorrowParams, protocol.Tab]{Name: "borrow", For: Anyone}

// BorrowParams name a tab as session.Session.Borrow takes it.
type BorrowParams struct {
	Name string `json:"name,omitempty"`
}
