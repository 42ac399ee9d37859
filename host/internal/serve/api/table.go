// Package api is the set of calls that the CLI, the MCP server and the popup
// make to a host, and the owner-only socket that carries the first two.
//
// A Method is declared once, with its types and the callers it is for. The host
// serves it with Handle, and a client makes it with Method.Call.
package api

import (
	"context"
	"encoding/json"
	"slices"

	"errand/protocol"
)

// A Caller is who makes a call.
type Caller string

// The callers.
const (
	Local  Caller = "local"  // the person's own shell
	Remote Caller = "remote" // another agent, which can never authorize or approve
	Popup  Caller = "popup"  // the person, in the extension's own pages
)

// An Audience is the set of callers that a method is for.
type Audience int

// The audiences. The zero Audience leaves out Remote, so that a method is
// offered to other agents only on purpose.
const (
	Person    Audience = iota // Local and Popup
	Anyone                    // Remote too
	PopupOnly                 // what only the extension's pages may ask
)

func (a Audience) admits(c Caller) bool {
	switch a {
	case Anyone:
		return slices.Contains([]Caller{Local, Remote, Popup}, c)
	case Person:
		return c == Local || c == Popup
	default:
		return c == Popup
	}
}

// A Method is a call with parameters P and result R.
type Method[P, R any] struct {
	Name string
	For  Audience
}

// None stands for no parameters or no result.
type None struct{}

// A Call is what a handler knows of the call it serves.
type Call struct {
	Caller Caller `json:"caller"`
	// Session is the name of the caller's session; empty means the default one.
	Session string `json:"session,omitempty"`
	// Sites are those that the person allowed the caller when they set it up.
	Sites []string `json:"sites,omitempty"`
	// Progress sends the caller a value ahead of the result. It is never nil in a handler.
	Progress func(any) `json:"-"`
}

type handler func(context.Context, Call, json.RawMessage) (any, error)

// A Table holds the handlers of a host. Fill it before serving it.
type Table struct {
	// Answered, if not nil, is called at the end of every call.
	Answered func()

	handlers map[string]handler
}

// Handle serves a method. The handler's context ends when its caller goes away.
func Handle[P, R any](t *Table, m Method[P, R], fn func(context.Context, Call, P) (R, error)) {
	if t.handlers == nil {
		t.handlers = map[string]handler{}
	}
	if t.handlers[m.Name] != nil {
		panic("api: two handlers for " + m.Name)
	}
	t.handlers[m.Name] = func(ctx context.Context, call Call, raw json.RawMessage) (any, error) {
		if !m.For.admits(call.Caller) {
			return nil, protocol.ReasonOutOfScope.Errorf("%s is not open to a %s caller", m.Name, call.Caller)
		}
		var params P
		if len(raw) > 0 {
			if err := json.Unmarshal(raw, &params); err != nil {
				return nil, protocol.ReasonInvalid.Errorf("bad parameters for %s: %v", m.Name, err)
			}
		}
		return fn(ctx, call, params)
	}
}

// Dispatch makes a call by its method's name.
func (t *Table) Dispatch(ctx context.Context, call Call, method string, params json.RawMessage) (any, error) {
	handle := t.handlers[method]
	if handle == nil {
		return nil, protocol.ReasonUnavailable.Errorf(
			"the running host has no method %q; run `errand install`, then restart the browser", method)
	}
	if call.Progress == nil {
		call.Progress = func(any) {}
	}
	if t.Answered != nil {
		defer t.Answered()
	}
	return handle(ctx, call, params)
}
