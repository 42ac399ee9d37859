package relay

import "errand/protocol"

// Version numbers the protocol between the extension and the host. Both
// must speak the same one.
const Version = 2

// maxMessage is the most bytes in one websocket message, either way.
const maxMessage = 64 << 20

// Hello is the extension's first and only native message.
type Hello struct {
	Protocol int `json:"protocol"`
	// Version is the extension's.
	Version string `json:"version"`
	// Browser is the browser's brand, such as "Google Chrome".
	Browser string `json:"browser"`
	// Profile is a random id that stays the same for one browser profile.
	Profile string `json:"profile"`
}

// Welcome is the host's answer to Hello: where its websocket is, or why the
// two cannot work together.
type Welcome struct {
	Protocol int `json:"protocol"`
	// Version is the host's.
	Version string `json:"version"`
	Port    int    `json:"port,omitempty"`
	Secret  string `json:"secret,omitempty"`
	Refusal string `json:"refusal,omitempty"`
}

// A Header is the first line of a websocket message. The rest is the JSON of
// the parameters or the result, which the link passes on unread.
//
// A request has an ID and a Method, an event only a Method, a reply only an ID.
type Header struct {
	ID     int64  `json:"id,omitempty"`
	Method string `json:"method,omitempty"`
	// Tab is set when Method is a CDP command or event, and Session too when
	// that concerns an out-of-process frame.
	Tab     protocol.TabID `json:"tab,omitempty"`
	Session string         `json:"session,omitempty"`
	// Error has no Reason when it is the browser's own.
	Error *protocol.Error `json:"error,omitempty"`
}
