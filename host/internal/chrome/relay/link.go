// Package relay is the host's link to the extension. The native port carries
// the handshake and sets the link's lifetime. A websocket on loopback carries
// everything else, and may drop and come back in that time.
package relay

import (
	"context"
	"encoding/json"
	"net"
	"sync"
	"time"

	"github.com/rs/zerolog"

	"errand/protocol"
)

const (
	// callTimeout bounds a call whose context has no deadline.
	callTimeout = 30 * time.Second
	// connectTimeout is how long a call waits for a websocket that is down.
	connectTimeout = 10 * time.Second
)

// A Link is the connection to one extension. Set its handlers before Serve.
type Link struct {
	// Hello is how the extension introduced itself.
	Hello Hello
	// Origin is that of the extension that started the host. It is the unpacked one's unless it is set before Serve.
	Origin string

	// OnEvent gets the extension's events in order, each before any reply that
	// followed it. It must not block.
	OnEvent func(Message)
	// OnRequest answers the popup's requests. Each has its own goroutine, and a
	// context that ends with the websocket.
	OnRequest func(ctx context.Context, method string, params json.RawMessage) (any, error)
	// OnConnect is started, in its own goroutine, whenever the websocket comes up.
	OnConnect func()
	// OnDrop is called after a websocket's last event. It must not block.
	OnDrop func()

	log        zerolog.Logger
	listener   net.Listener
	secret     string
	portClosed <-chan struct{}
	ended      chan struct{}

	serving sync.Mutex // held by the one websocket that is being served

	mu     sync.Mutex
	socket *socket       // nil while the websocket is down
	up     chan struct{} // closed while the websocket is up
}

// Ready waits until the websocket is up.
func (l *Link) Ready(ctx context.Context) error {
	_, err := l.connected(ctx)
	return err
}

// Call asks the extension to do something, and decodes its answer into result
// unless that is nil. A call is never sent twice.
func (l *Link) Call(ctx context.Context, method string, params, result any) error {
	body, err := json.Marshal(params)
	if err != nil {
		return err
	}
	reply, err := l.Send(ctx, Message{Header: Header{Method: method}, Body: body})()
	if err != nil || result == nil {
		return err
	}
	return json.Unmarshal(reply, result)
}

// Send writes a request and returns the function that waits for its reply,
// which must be called once. The extension starts requests in the order they
// were sent, so several can be under way at once.
func (l *Link) Send(ctx context.Context, m Message) (wait func() (json.RawMessage, error)) {
	s, err := l.connected(ctx)
	if err != nil {
		return func() (json.RawMessage, error) { return nil, err }
	}
	return s.request(ctx, m)
}

// Notify sends an event. It fails at once while the websocket is down.
func (l *Link) Notify(method string, params any) error {
	body, err := json.Marshal(params)
	if err != nil {
		return err
	}
	s, _ := l.current()
	if s == nil {
		return errDown
	}
	return s.write(Message{Header: Header{Method: method}, Body: body})
}

var (
	errDown = &protocol.Error{
		Reason: protocol.ReasonUnavailable,
		Detail: `the browser's errand extension is not connected; run "errand doctor"`,
	}
	errDropped = &protocol.Error{
		Reason: protocol.ReasonUnavailable,
		Detail: "the link to the browser dropped before it answered",
	}
)

func (l *Link) current() (*socket, <-chan struct{}) {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.socket, l.up
}

func (l *Link) connected(ctx context.Context) (*socket, error) {
	for ctx.Err() == nil {
		s, up := l.current()
		if s != nil {
			return s, nil
		}
		select {
		case <-up:
		case <-ctx.Done():
		case <-l.ended:
			return nil, errDown
		case <-time.After(connectTimeout):
			return nil, errDown
		}
	}
	return nil, ctx.Err()
}
