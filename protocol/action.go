package protocol

// An Op is an operation on a page or a tab.
type Op string

// The operations, each with the fields of Action that it reads.
const (
	OpOpen     Op = "open"      // URL
	OpClick    Op = "click"     // Target, Button, Count, Modifiers, At
	OpHover    Op = "hover"     // Target, At
	OpFill     Op = "fill"      // Target, and Text or Secret; Append or Replace
	OpType     Op = "type"      // Text, at the caret of Target, or else of whatever has the focus
	OpCheck    Op = "check"     // Target
	OpUncheck  Op = "uncheck"   // Target
	OpSelect   Op = "select"    // Target, Options
	OpPress    Op = "press"     // Key; Target, or else whatever has the focus
	OpScroll   Op = "scroll"    // Direction and Pixels, of Target or the page; or Target alone, into view
	OpWheel    Op = "wheel"     // Target, Direction, Pixels, At
	OpDrag     Op = "drag"      // Target, At, To, ToAt
	OpUpload   Op = "upload"    // Target, Files
	OpDownload Op = "download"  // Target, or else the PDF that the tab shows
	OpAccept   Op = "accept"    // the open dialog; Text answers a prompt
	OpDismiss  Op = "dismiss"   // the open dialog
	OpBack     Op = "back"      //
	OpForward  Op = "forward"   //
	OpReload   Op = "reload"    //
	OpNewTab   Op = "new_tab"   // URL, optional
	OpSwitch   Op = "switch"    // Tab
	OpCloseTab Op = "close_tab" // Tab
	OpWait     Op = "wait"      // Text or Gone, Seconds; with neither, until the page changes
	OpResize   Op = "resize"    // Width and Height; with neither, the window's own size
)

// A Target names a control in exactly one way.
type Target struct {
	Ref Ref `json:"ref,omitempty"`
	// CSS searches the main document only, and must match exactly one element.
	CSS     string   `json:"css,omitempty"`
	Locator *Locator `json:"locator,omitempty"`
}

// IsZero reports whether the target names nothing.
func (t Target) IsZero() bool { return t == Target{} }

// A Spot is a point inside a control, as fractions of its width and height.
type Spot struct {
	X float64 `json:"x"`
	Y float64 `json:"y"`
}

// An Action is one operation with its arguments.
type Action struct {
	Op     Op     `json:"op"`
	Tab    TabID  `json:"tab,omitempty"`
	Target Target `json:"target,omitzero"`
	At     *Spot  `json:"at,omitempty"`
	To     Target `json:"to,omitzero"`
	ToAt   *Spot  `json:"to_at,omitempty"`

	URL  string `json:"url,omitempty"`
	Text string `json:"text,omitempty"`
	// Secret names a stored secret to type in place of Text.
	Secret  string   `json:"secret,omitempty"`
	Options []string `json:"options,omitempty"`
	// Append makes a fill add Text at the very end of the field, and keep the rest.
	Append bool `json:"append,omitempty"`
	// Replace makes a fill put Text in place of this text, which must stand in the field exactly once.
	Replace string `json:"replace,omitempty"`
	// Gone makes a wait last until the page no longer shows this text.
	Gone string `json:"gone,omitempty"`
	// Key is a key with its modifiers, such as "Enter" or "Control+a".
	Key string `json:"key,omitempty"`
	// Files are absolute paths that the person named.
	Files []string `json:"files,omitempty"`

	Button    string   `json:"button,omitempty"`    // left (the default), right or middle
	Count     int      `json:"count,omitempty"`     // 2 for a double click
	Modifiers []string `json:"modifiers,omitempty"` // Alt, Control, Meta, Shift
	Direction string   `json:"direction,omitempty"` // up, down, left, right, top or bottom
	Pixels    int      `json:"pixels,omitempty"`    // zero means most of a screenful
	Seconds   float64  `json:"seconds,omitempty"`
	Width     int      `json:"width,omitempty"` // of the viewport, in pixels
	Height    int      `json:"height,omitempty"`
}
