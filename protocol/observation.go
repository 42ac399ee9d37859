package protocol

import "slices"

// A Ref such as "e12" names one node in one document of one tab of one
// session, with the meaning it had when it was read. It is never reused.
type Ref string

// A TabID is the browser's number for a tab. Zero means the session's current tab.
type TabID int

// A Kind says which operation a control is made for.
type Kind string

// The kinds of control.
const (
	KindButton  Kind = "button"  // click: buttons, links, tabs, options, anything that listens
	KindField   Kind = "field"   // fill
	KindList    Kind = "list"    // select
	KindToggle  Kind = "toggle"  // check: checkboxes, radios, switches
	KindFile    Kind = "file"    // upload
	KindPane    Kind = "pane"    // scroll
	KindSurface Kind = "surface" // a canvas or the like, acted on at a point
)

// A State is something that is true of a control at the moment.
type State string

// The states of a control.
const (
	StateChecked   State = "checked"
	StateMixed     State = "mixed"
	StatePressed   State = "pressed"
	StateSelected  State = "selected"
	StateExpanded  State = "expanded"
	StateCollapsed State = "collapsed"
	StateDisabled  State = "disabled"
	StateReadOnly  State = "readonly"
	StateRequired  State = "required"
	StateInvalid   State = "invalid"
	StateFocused   State = "focused"
	StatePassword  State = "password"
	StateDraggable State = "draggable"
	StateOffscreen State = "offscreen" // outside the viewport; an action scrolls to it
)

// A Control is something on a page that takes input.
type Control struct {
	Ref  Ref    `json:"ref"`
	Role string `json:"role"`
	Name string `json:"name"`
	// Context tells the control from its twins: its row, card, heading or dialog.
	Context string `json:"context"`
	Kind    Kind   `json:"kind"`
	// Text is what the control shows, when its name does not say the same.
	Text    string   `json:"text,omitempty"`
	Value   string   `json:"value,omitempty"`
	States  []State  `json:"states,omitempty"`
	Href    string   `json:"href,omitempty"`
	Options []string `json:"options,omitempty"`
	// Frame is the origin of the control's frame, empty in the main document.
	Frame string `json:"frame,omitempty"`
}

// Is reports whether the control is in the state.
func (c Control) Is(s State) bool { return slices.Contains(c.States, s) }

// A Query says what an observation should look at. The zero Query reads the
// viewport of the current tab, and beyond it while there is room.
type Query struct {
	Tab TabID `json:"tab,omitempty"`
	// Text searches the whole page and all frames; only matches are returned.
	Text string `json:"text,omitempty"`
	// Task ranks controls: those it names are offered wherever they are, and on
	// a dense page those it cannot use are dropped first.
	Task string `json:"task,omitempty"`
	// Limit is the most controls to return; zero means the default.
	Limit int `json:"limit,omitempty"`
}

// An Observation is one reading of a page: its controls and its text come from
// the same moment.
type Observation struct {
	ID    string `json:"id"`
	Tab   TabID  `json:"tab"`
	URL   string `json:"url"`
	Title string `json:"title"`
	// Text is what a person can see, a block to a line. It holds no hidden text
	// and nothing that stands in a field.
	Text     string    `json:"text"`
	Controls []Control `json:"controls"`
	Omitted  Omitted   `json:"omitted,omitzero"`
	// MoreAbove and MoreBelow say whether the page itself scrolls further.
	MoreAbove bool `json:"more_above,omitempty"`
	MoreBelow bool `json:"more_below,omitempty"`
	// Dialog is a JavaScript dialog that blocks the page until it is answered.
	Dialog *Dialog `json:"dialog,omitempty"`
	// HTTPStatus is the status of the main document, when errand saw it load.
	HTTPStatus int `json:"http_status,omitempty"`
	// SignIn is the origin that asks for HTTP sign-in, through a prompt of the browser's that only the person can answer.
	SignIn string `json:"sign_in,omitempty"`
	// Frames lists the origins of the visible subframes.
	Frames []string `json:"frames,omitempty"`
	// Notes say what could not be read, such as a frame that did not answer.
	Notes []string `json:"notes,omitempty"`
}

// Omitted counts the controls that an observation left out, by cause.
type Omitted struct {
	Covered int `json:"covered,omitempty"` // behind a modal or another cover
	Above   int `json:"above,omitempty"`   // scroll up for them
	Below   int `json:"below,omitempty"`   // scroll down for them
	// Crowded controls are in view, or match the query, but did not fit the limit.
	Crowded int `json:"crowded,omitempty"`
}

// A Dialog is an alert, confirm, prompt or beforeunload dialog of the browser's.
type Dialog struct {
	Type    string `json:"type"`
	Message string `json:"message"`
}

// A Locator is the durable form of a ref. It must match exactly one control.
type Locator struct {
	Role    string `json:"role"`
	Name    string `json:"name"`
	Context string `json:"context,omitempty"`
	// Frame is the path of frames from the main document, each named by origin and path.
	Frame []string `json:"frame,omitempty"`
	// Structure is a hash of the landmarks, form and fields around the control.
	// It ignores classes, ids and order.
	Structure string `json:"structure,omitempty"`
	// Markup says that Role and Name are those that the page's markup gives, as in a recording:
	// the browser's accessibility tree cannot be asked in the middle of a person's click.
	Markup bool `json:"markup,omitempty"`
	// Nth picks, from 1, among controls that nothing else tells apart. There must be exactly Of of them.
	Nth int `json:"nth,omitempty"`
	Of  int `json:"of,omitempty"`
}

// A Reading is the text that a person could see by scrolling through a whole
// page, in all frames, a block to a line.
type Reading struct {
	Tab   TabID  `json:"tab"`
	URL   string `json:"url"`
	Title string `json:"title"`
	Text  string `json:"text"`
	// Truncated says that the page, or the control, holds more text than this.
	Truncated bool `json:"truncated,omitempty"`
	// Unscrolled says that the page draws more as it is scrolled, which reading all of it brings in.
	Unscrolled bool `json:"unscrolled,omitempty"`
	// Rows is how many rows the page's largest virtual grid says it has, without its header.
	Rows int `json:"rows,omitempty"`
	// File is the path of the file that was read, in place of a tab.
	File string `json:"file,omitempty"`
	// Sections say where the lines of a document stand in it.
	Sections []Section `json:"sections,omitempty"`
	// Notes say what could not be read. With any note, Text may be incomplete.
	Notes []string `json:"notes,omitempty"`
}

// A Tab is a tab that a session can see.
type Tab struct {
	ID      TabID  `json:"id"`
	URL     string `json:"url"`
	Title   string `json:"title"`
	Current bool   `json:"current,omitempty"`
	// Owner is "created", "borrowed" or "person".
	Owner string `json:"owner,omitempty"`
}
