package api

import (
	"errors"

	"errand/host/internal/door"
	"errand/host/internal/state/config"
	"errand/protocol"
)

// The methods that read and drive the pages of the caller's session.
var (
	Observe    = Method[protocol.Query, protocol.Observation]{Name: "observe", For: Anyone}
	Read       = Method[ReadParams, Page]{Name: "read", For: Anyone}
	Screenshot = Method[ScreenshotParams, protocol.Picture]{Name: "screenshot", For: Anyone}
	Log        = Method[LogParams, door.Log]{Name: "log", For: Anyone}
	PDF        = Method[PDFParams, []byte]{Name: "pdf", For: Anyone}
	Tabs       = Method[None, TabList]{Name: "tabs", For: Anyone}
	Act        = Method[ActParams, protocol.Receipt]{Name: "act", For: Anyone}
	// Borrow asks the person for one of their tabs, and waits for the answer. Its
	// progress is the consent.Request, unless they have given standing consent.
	Borrow = Method[BorrowParams, protocol.Tab]{Name: "borrow", For: Anyone}
)

// ReadParams ask for one page of a tab's text, or of what one control holds, counting from 1.
type ReadParams struct {
	Ref  protocol.Ref   `json:"ref,omitempty"`
	Tab  protocol.TabID `json:"tab,omitempty"`
	Page int            `json:"page,omitempty"`
	// All scrolls through the tab first. Without a Page, the text then comes whole.
	All bool `json:"all,omitempty"`
	// File is the absolute path of a document to read in place of a tab.
	File string `json:"file,omitempty"`
	// Query keeps only the lines that have its words.
	Query string `json:"query,omitempty"`
}

// A Page is a reading whose text is cut down to one page of several.
type Page struct {
	protocol.Reading
	Page  int `json:"page"`
	Pages int `json:"pages"`
}

// ScreenshotParams ask for a picture of a tab, or of one control in it.
type ScreenshotParams struct {
	Tab  protocol.TabID `json:"tab,omitempty"`
	Crop protocol.Ref   `json:"crop,omitempty"`
	// Marks labels the controls in view with their refs.
	Marks bool `json:"marks,omitempty"`
	// Full shows the page from top to bottom.
	Full bool `json:"full,omitempty"`
	// File and Page ask for a page of a document, as in protocol.Shot.
	File string `json:"file,omitempty"`
	Page int    `json:"page,omitempty"`
}

// LogParams ask for a tab's log, or for a part of it.
type LogParams struct {
	Only   string         `json:"only,omitempty" jsonschema:"console or requests"`
	Errors bool           `json:"errors,omitempty" jsonschema:"only errors and failed requests"`
	Query  string         `json:"query,omitempty" jsonschema:"only entries with this text"`
	Tab    protocol.TabID `json:"tab,omitempty" jsonschema:"a tab other than the current one"`
}

// PDFParams ask for a tab as it prints.
type PDFParams struct {
	Tab protocol.TabID `json:"tab,omitempty" jsonschema:"a tab other than the current one"`
}

// A TabList is the tabs that a session can see.
type TabList struct {
	Tabs []protocol.Tab `json:"tabs"`
}

// BorrowParams name a tab as session.Session.Borrow takes it.
type BorrowParams struct {
	Name string `json:"name,omitempty"`
}

// ActParams ask for one action.
type ActParams struct {
	Action protocol.Action `json:"action"`
	// Authorize sends the action whatever the verdict. A remote caller cannot set it.
	Authorize bool `json:"authorize,omitempty"`
	// Wait is for a remote caller whose action needs the person's yes. The call
	// then waits for their answer, and streams the consent.Request. Without it the
	// action is refused, and a yes counts for the next try.
	Wait bool `json:"wait,omitempty"`
	// Output is the absolute path of the file or folder to which a download is moved.
	Output string `json:"output,omitempty"`
	// Env is the caller's own settings, from which the judge's model follows.
	config.Env
}

// FailedReceipt is the receipt of an action whose call failed. It says that
// nothing was sent only when that is known.
func FailedReceipt(op protocol.Op, err error) protocol.Receipt {
	r := protocol.Receipt{Op: op, Outcome: protocol.Refused, Reason: protocol.ReasonOf(err), Detail: err.Error()}
	if errors.Is(err, ErrNoReply) {
		r.Outcome = protocol.Unconfirmed
		r.Inspect = []string{"whether the page received it, before trying again"}
	}
	return r
}
