package api

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"net"
	"time"

	"errand/protocol"
)

// cancelGrace is how long a cancelled call waits for the host to say how far it got.
const cancelGrace = 800 * time.Millisecond

// ErrNoReply is in the chain of an error when the request went out and no
// result came back, so that the host may or may not have acted on it.
var ErrNoReply = errors.New("no reply from the host")

// A Client makes calls to one host, as one caller, in one session.
type Client struct {
	Host    Host
	Caller  Caller
	Session string
	// Sites need no consent. They must come from the person, never from the remote agent.
	Sites []string
}

// Call makes the call and waits for its result.
func (m Method[P, R]) Call(ctx context.Context, c Client, params P) (R, error) {
	return Stream(ctx, c, m, params, func(json.RawMessage) {})
}

// Stream makes a call and hands each value of its progress to the callback.
// When ctx ends the host is told to stop, and its result is still returned
// if it comes promptly.
func Stream[P, R, G any](ctx context.Context, c Client, m Method[P, R], params P, progress func(G)) (result R, err error) {
	line, err := c.encode(m.Name, params)
	if err := cmp.Or(err, ctx.Err()); err != nil {
		return result, err
	}
	conn, err := c.Host.dial()
	if err != nil {
		return result, protocol.ReasonUnavailable.Errorf("the browser %q is no longer connected; see `errand doctor`", c.Host.Name)
	}
	defer conn.Close()
	defer context.AfterFunc(ctx, func() { hangUp(conn) })()

	if _, err := conn.Write(line); err != nil {
		return result, noReply(ctx)
	}
	for in := lines(conn, MaxReply); in.Scan(); {
		var r reply[json.RawMessage]
		switch err := json.Unmarshal(in.Bytes(), &r); {
		case err != nil:
			return result, noReply(ctx)
		case r.Error != nil:
			return result, r.Error
		case r.Progress == nil && r.Result == nil:
			return result, nil
		case r.Progress == nil:
			err = json.Unmarshal(r.Result, &result)
			return result, err
		}
		var value G
		if err := json.Unmarshal(r.Progress, &value); err != nil {
			return result, err
		}
		progress(value)
	}
	return result, noReply(ctx)
}

func (c Client) encode(method string, params any) ([]byte, error) {
	raw, err := json.Marshal(params)
	if err != nil {
		return nil, protocol.ReasonInvalid.Errorf("bad parameters for %s: %v", method, err)
	}
	call := Call{Caller: c.Caller, Session: c.Session, Sites: c.Sites}
	line, err := json.Marshal(request{Version: Version, Call: call, Method: method, Params: raw})
	if len(line) >= MaxRequest {
		return nil, errTooLarge()
	}
	return append(line, '\n'), err
}

func hangUp(conn *net.UnixConn) {
	if errors.Join(conn.CloseWrite(), conn.SetDeadline(time.Now().Add(cancelGrace))) != nil {
		conn.Close()
	}
}

type noReplyError struct{ error }

func (e noReplyError) Unwrap() []error { return []error{e.error, ErrNoReply} }

func noReply(ctx context.Context) error {
	if err := ctx.Err(); err != nil {
		return noReplyError{protocol.ReasonOf(err).Errorf("interrupted before the host had said how far it got")}
	}
	return noReplyError{protocol.ReasonUnavailable.Errorf("the host went away before it answered")}
}
