package api

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"io"
	"net"
	"sync"
	"time"

	"errand/protocol"
)

// ioTimeout bounds the wait for a client's request, and for it to take a reply.
const ioTimeout = 10 * time.Second

// Serve answers calls until ctx ends. It closes the listener, and returns once
// every call has.
func (t *Table) Serve(ctx context.Context, l net.Listener) error {
	var calls sync.WaitGroup
	defer calls.Wait()
	defer l.Close()
	defer context.AfterFunc(ctx, func() { l.Close() })()
	for {
		conn, err := l.Accept()
		if err != nil {
			if errors.Is(err, net.ErrClosed) {
				return nil
			}
			return err
		}
		calls.Go(func() { t.serve(ctx, conn) })
	}
}

func (t *Table) serve(ctx context.Context, conn net.Conn) {
	defer conn.Close()
	out := replier{conn: conn}
	req, err := readRequest(ctx, conn)
	if err != nil {
		out.send(reply[any]{Error: ErrorOf(err)})
		return
	}

	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	go func() {
		_, _ = io.Copy(io.Discard, conn) // however the client's side ends, it has gone
		cancel()
	}()

	req.Progress = func(v any) { out.send(reply[any]{Progress: v}) }
	if result, err := t.Dispatch(ctx, req.Call, req.Method, req.Params); err != nil {
		out.send(reply[any]{Error: ErrorOf(err)})
	} else {
		out.send(reply[any]{Result: result})
	}
}

func readRequest(ctx context.Context, conn net.Conn) (request, error) {
	defer context.AfterFunc(ctx, func() { conn.Close() })()
	defer time.AfterFunc(ioTimeout, func() { conn.Close() }).Stop()

	var req request
	in := lines(conn, MaxRequest)
	if !in.Scan() && errors.Is(in.Err(), bufio.ErrTooLong) {
		return req, errTooLarge()
	}
	if err := json.Unmarshal(in.Bytes(), &req); err != nil {
		return req, protocol.ReasonInvalid.Errorf("malformed request: %v", err)
	}
	switch {
	case req.Version > Version:
		return req, protocol.ReasonUnavailable.Errorf(
			"the running host is older than this command; run `errand install`, then restart the browser")
	case req.Version < Version:
		return req, protocol.ReasonUnavailable.Errorf("this command is older than the running host; update errand")
	case req.Caller != Local && req.Caller != Remote:
		return req, protocol.ReasonInvalid.Errorf("a caller on the socket is local or remote, not %q", req.Caller)
	}
	return req, nil
}

// A replier writes the replies of one call, from any goroutine.
type replier struct {
	mu   sync.Mutex
	conn net.Conn
}

// send hangs up on a client that cannot take the reply, which cancels its call.
func (r *replier) send(message reply[any]) {
	line, err := json.Marshal(message)
	if err != nil {
		r.send(reply[any]{Error: ErrorOf(err)})
		return
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	err = r.conn.SetWriteDeadline(time.Now().Add(ioTimeout))
	if err == nil {
		_, err = r.conn.Write(append(line, '\n'))
	}
	if err != nil {
		r.conn.Close()
	}
}
