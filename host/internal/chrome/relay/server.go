package relay

import (
	"context"
	"crypto/subtle"
	"encoding/json"
	"errors"
	"net/http"
	"time"

	"github.com/gorilla/websocket"

	"errand/protocol"
)

// maxRequests bounds the popup's requests that are served at once.
const maxRequests = 64

// Serve accepts the extension's websocket, as often as it connects, until the
// browser closes the native port or ctx ends. The link is then dead for good.
func (l *Link) Serve(ctx context.Context) error {
	defer close(l.ended)
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	server := &http.Server{
		Handler:           http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { l.accept(ctx, w, r) }),
		ReadHeaderTimeout: 5 * time.Second,
		MaxHeaderBytes:    64 << 10, // the browser adds every cookie it has for 127.0.0.1
	}
	server.SetKeepAlivesEnabled(false)
	defer server.Close()
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(l.listener) }()
	select {
	case err := <-failed:
		return err
	case <-l.portClosed:
	case <-ctx.Done():
	}
	return nil
}

// admit checks that a request comes from the extension that shook hands. The
// Origin keeps out web pages and other extensions, the Host a rebound DNS
// name, and the secret other programs and other profiles.
func (l *Link) admit(r *http.Request) error {
	switch {
	case r.Host != l.listener.Addr().String():
		return errors.New("foreign Host")
	case r.Header.Get("Origin") != l.Origin:
		return errors.New("foreign Origin")
	case subtle.ConstantTimeCompare([]byte(r.Header.Get("Sec-WebSocket-Protocol")), []byte(l.secret)) != 1:
		return errors.New("wrong secret")
	}
	return nil
}

func (l *Link) accept(ctx context.Context, w http.ResponseWriter, r *http.Request) {
	if err := l.admit(r); err != nil {
		l.log.Warn().Err(err).Msg("websocket refused")
		http.Error(w, "forbidden", http.StatusForbidden)
		return
	}
	upgrader := websocket.Upgrader{
		ReadBufferSize:  32 << 10,
		WriteBufferSize: 32 << 10,
		// A browser can set no header on a websocket but this one, so it carries the secret.
		Subprotocols: []string{l.secret},
		CheckOrigin:  func(*http.Request) bool { return true }, // admit did
	}
	conn, err := upgrader.Upgrade(w, r, nil)
	if err != nil {
		l.log.Warn().Err(err).Msg("websocket not opened")
		return
	}
	// The extension connects again only when it has given up on the last websocket.
	if old, _ := l.current(); old != nil {
		old.conn.Close()
	}
	l.serving.Lock()
	defer l.serving.Unlock()
	l.serve(ctx, newSocket(conn))
}

// serve makes s the link's websocket until it drops.
func (l *Link) serve(ctx context.Context, s *socket) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	context.AfterFunc(ctx, func() { s.conn.Close() })

	l.mu.Lock()
	l.socket = s
	close(l.up)
	l.mu.Unlock()
	l.log.Info().Msg("websocket up")
	go l.OnConnect()

	slots := make(chan struct{}, maxRequests)
	err := s.read(l.OnEvent, func(m Message) {
		select {
		case slots <- struct{}{}:
			go func() {
				defer func() { <-slots }()
				result, err := l.OnRequest(ctx, m.Method, m.Body)
				l.reply(s, m.ID, result, err)
			}()
		default:
			l.reply(s, m.ID, nil, protocol.ReasonInvalid.Errorf("%d requests are under way already; try again", maxRequests))
		}
	})

	l.mu.Lock()
	l.socket, l.up = nil, make(chan struct{})
	l.mu.Unlock()
	l.log.Info().AnErr("cause", err).Msg("websocket down")
	l.OnDrop()
	close(s.dropped)
}

func (l *Link) reply(s *socket, id int64, result any, err error) {
	m := Message{Header: Header{ID: id}}
	if err == nil {
		m.Body, err = json.Marshal(result)
	}
	if err == nil {
		err = s.write(m)
	}
	if err != nil {
		m.Body, m.Error = nil, &protocol.Error{Reason: protocol.ReasonOf(err), Detail: err.Error()}
		_ = s.write(m) // if this fails the websocket is down, and the extension fails the request
	}
}
