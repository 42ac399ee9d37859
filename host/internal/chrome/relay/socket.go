package relay

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/gorilla/websocket"
)

// writeTimeout drops a websocket whose other end has stopped reading.
const writeTimeout = 15 * time.Second

// A socket is one websocket with the calls that wait on it.
type socket struct {
	conn    *websocket.Conn
	dropped chan struct{}

	writing sync.Mutex

	mu      sync.Mutex
	lastID  int64
	pending map[int64]chan Message
}

func newSocket(conn *websocket.Conn) *socket {
	conn.SetReadLimit(maxMessage)
	return &socket{conn: conn, dropped: make(chan struct{}), pending: map[int64]chan Message{}}
}

// read hands out messages until the websocket fails or sends one that is malformed.
func (s *socket) read(event, request func(Message)) error {
	for {
		_, frame, err := s.conn.ReadMessage()
		if err != nil {
			return err
		}
		m, err := decode(frame)
		switch {
		case err != nil:
			return err
		case m.ID == 0:
			event(m)
		case m.Method != "":
			request(m)
		default:
			if reply := s.take(m.ID); reply != nil {
				reply <- m
			}
		}
	}
}

func (s *socket) write(m Message) error {
	frame, err := encode(m)
	if err != nil {
		return err
	}
	s.writing.Lock()
	defer s.writing.Unlock()
	if s.conn.SetWriteDeadline(time.Now().Add(writeTimeout)) != nil || s.conn.WriteMessage(websocket.TextMessage, frame) != nil {
		s.conn.Close()
		return errDropped
	}
	return nil
}

func (s *socket) request(ctx context.Context, m Message) (wait func() (json.RawMessage, error)) {
	reply := make(chan Message, 1)
	s.mu.Lock()
	s.lastID++
	m.ID = s.lastID
	s.pending[m.ID] = reply
	s.mu.Unlock()
	err := s.write(m)

	return func() (json.RawMessage, error) {
		defer s.take(m.ID)
		if err != nil {
			return nil, err
		}
		return s.await(ctx, m.Method, reply)
	}
}

func (s *socket) await(ctx context.Context, method string, reply <-chan Message) (json.RawMessage, error) {
	if _, bounded := ctx.Deadline(); !bounded {
		var cancel func()
		ctx, cancel = context.WithTimeout(ctx, callTimeout)
		defer cancel()
	}
	var err error
	select {
	case m := <-reply:
		return result(m)
	case <-s.dropped:
		err = errDropped
	case <-ctx.Done():
		err = fmt.Errorf("the browser did not answer %s: %w", method, ctx.Err())
	}
	// A reply that has already arrived wins over the error, since it says what the browser did.
	if len(reply) > 0 {
		return result(<-reply)
	}
	return nil, err
}

func result(m Message) (json.RawMessage, error) {
	switch {
	case m.Error == nil:
		return m.Body, nil
	case m.Error.Reason == "":
		return nil, errors.New(m.Error.Detail)
	default:
		return nil, m.Error
	}
}

// take removes a call from those that wait, and returns where its reply goes.
func (s *socket) take(id int64) chan Message {
	s.mu.Lock()
	defer s.mu.Unlock()
	reply := s.pending[id]
	delete(s.pending, id)
	return reply
}
