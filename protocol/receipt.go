package protocol

// An Outcome is how an action ended.
type Outcome string

// The outcomes.
const (
	// Confirmed: the target received it, a field reads back the value, a scroll was measured.
	Confirmed Outcome = "confirmed"
	// Refused: the page received nothing that acts, or the request that it made was stopped. Trying again is safe.
	Refused Outcome = "refused"
	// Unconfirmed: it was sent, and the effect is unknown or different. Never repeat it blindly.
	Unconfirmed Outcome = "unconfirmed"
)

// A Receipt says what became of an action.
type Receipt struct {
	Op      Op      `json:"op"`
	Outcome Outcome `json:"outcome"`
	// Reason and Detail name the cause of any outcome but Confirmed.
	Reason  Reason   `json:"reason,omitempty"`
	Detail  string   `json:"detail,omitempty"`
	Control *Control `json:"control,omitempty"`
	Verdict *Verdict `json:"verdict,omitempty"`

	Checked   []string `json:"checked,omitempty"`
	Sent      []string `json:"sent,omitempty"`
	Confirmed []string `json:"confirmed,omitempty"`
	Inspect   []string `json:"inspect,omitempty"`

	// Value is what a field or list read back.
	Value string `json:"value,omitempty"`
	// Replaced counts the characters that a fill removed from the field.
	Replaced int       `json:"replaced,omitempty"`
	Scrolled *Scrolled `json:"scrolled,omitempty"`
	Changes  Changes   `json:"changes,omitzero"`
	Millis   int64     `json:"ms"`
}

// Scrolled is a measured scroll, in CSS pixels.
type Scrolled struct {
	X     int  `json:"x"`
	Y     int  `json:"y"`
	AtEnd bool `json:"at_end"`
}

// Changes are what happened in the browser between an action and the moment
// the page settled.
type Changes struct {
	// URL is set when the tab's address changed or its document was replaced.
	URL string `json:"url,omitempty"`
	// Appeared is visible text that came up, even briefly.
	Appeared []string `json:"appeared,omitempty"`
	// Control says in sentences how the control itself changed where no text shows it:
	// it is drawn differently, as a picked day or swatch is, or it took the focus.
	Control []string `json:"control,omitempty"`
	// Copied is the text that the page wrote to the clipboard. errand never reads the clipboard.
	Copied string `json:"copied,omitempty"`
	// Dialogs were opened. An alert is acknowledged; the others wait for an answer.
	Dialogs []Dialog `json:"dialogs,omitempty"`
	// Tabs were opened. The last one is now the current tab.
	Tabs []Tab `json:"tabs,omitempty"`
	// Requests are those that may change state: any method but GET, HEAD and OPTIONS.
	Requests []Request `json:"requests,omitempty"`
	// Stopped are the requests that the gate did not let through. No server got them.
	Stopped   []Request  `json:"stopped,omitempty"`
	Downloads []Download `json:"downloads,omitempty"`
	// Errors are the first few uncaught exceptions and errors in the console, each with its place in the code.
	Errors []string `json:"errors,omitempty"`
	// Failed are the first few requests for data, scripts and styles that only read, and failed.
	Failed []Request `json:"failed,omitempty"`
	// Blocked is a navigation that was stopped because its site is not allowed.
	Blocked string `json:"blocked,omitempty"`
}

// A Request is an HTTP request that a page made.
type Request struct {
	Method string `json:"method"`
	URL    string `json:"url"`
	// Status is zero while the request is pending, and when it failed with Error.
	Status int    `json:"status,omitempty"`
	Error  string `json:"error,omitempty"`
}

// A Download is a file that the browser saved, or failed to.
type Download struct {
	URL   string `json:"url"`
	Path  string `json:"path,omitempty"`
	Bytes int64  `json:"bytes,omitempty"`
	Error string `json:"error,omitempty"`
}
