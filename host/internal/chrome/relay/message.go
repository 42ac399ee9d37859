package relay

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"unicode/utf8"

	"errand/protocol"
)

// A Message is one request, reply or event.
type Message struct {
	Header
	// Body is the parameters or the result. The link neither parses nor copies it.
	Body json.RawMessage
}

func decode(frame []byte) (Message, error) {
	line, body, found := bytes.Cut(frame, []byte{'\n'})
	if !found || len(body) == 0 {
		return Message{}, errors.New("a message has no body")
	}
	m := Message{Body: body}
	if err := json.Unmarshal(line, &m.Header); err != nil {
		return Message{}, fmt.Errorf("a message's header: %w", err)
	}
	if m.ID == 0 && m.Method == "" {
		return Message{}, errors.New("a message has neither id nor method")
	}
	return m, nil
}

func encode(m Message) ([]byte, error) {
	line, err := json.Marshal(m.Header)
	if err != nil {
		return nil, err
	}
	body := m.Body
	if len(body) == 0 {
		body = []byte("{}")
	} else if !utf8.Valid(body) {
		// The browser would close the websocket on it.
		body = bytes.ToValidUTF8(body, []byte("\uFFFD"))
	}
	size := len(line) + 1 + len(body)
	if size > maxMessage {
		return nil, protocol.ReasonInvalid.Errorf("a message of %d bytes is over the link's limit of %d MiB", size, maxMessage>>20)
	}
	return append(append(line, '\n'), body...), nil
}
