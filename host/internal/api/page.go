package api

import "errand/protocol"

// The methods that read and drive the pages of the caller's session.
var (
	Observe    = Method[protocol.Query, protocol.Observation]{Name: "observe", For: Anyone}
	Read       = Method[ReadParams, Page]{Name: "read", For: Anyone}
	Screenshot = Method[protocol.Shot, protocol.Picture]{Name: "screenshot", For: Anyone}
	Tabs       = Method[None, TabList]{Name: "tabs", For: Anyone}
	Act        = Method[ActParams, protocol.Receipt]{Name: "act", For: Anyone}
)

// ReadParams ask for one page of a tab's text, counting from 1.
type ReadParams struct {
	Tab  protocol.TabID `json:"tab,omitempty"`
	Page int            `json:"page,omitempty"`
}

// A Page is a reading whose text is cut down to one page of several.
type Page struct {
	protocol.Reading
	Page  int `json:"page"`
	Pages int `json:"pages"`
}

// A TabList is the tabs that a session can see.
type TabList struct {
	Tabs []protocol.Tab `json:"tabs"`
}

// ActParams ask for one action.
type ActParams struct {
	Action protocol.Action `json:"action"`
	// Authorize sends the action whatever the verdict. A remote caller cannot set it.
	Authorize bool `json:"authorize,omitempty"`
}
