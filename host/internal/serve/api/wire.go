package api

import (
	"bufio"
	"encoding/json"
	"io"

	"errand/protocol"
)

// Version is that of the socket's messages and of the files that announce hosts.
const Version = 1

// The limits on one message, in bytes. A reply may hold a screenshot.
const (
	MaxRequest = 4 << 20
	MaxReply   = 64 << 20
)

// A connection carries one call, a JSON value to a line: the request, any
// number of replies with progress, and one with the result or the error. The
// client cancels by closing its side.
type request struct {
	Version int `json:"version"`
	Call
	Method string          `json:"method"`
	Params json.RawMessage `json:"params,omitempty"`
}

type reply[T any] struct {
	Progress T               `json:"progress,omitempty"`
	Result   T               `json:"result,omitempty"`
	Error    *protocol.Error `json:"error,omitempty"`
}

func lines(r io.Reader, limit int) *bufio.Scanner {
	s := bufio.NewScanner(r)
	s.Buffer(nil, limit)
	return s
}

func errTooLarge() error {
	return protocol.ReasonInvalid.Errorf("the request is larger than the limit of %d MiB", MaxRequest>>20)
}

// ErrorOf returns err as it crosses the wire: its reason and its whole text.
func ErrorOf(err error) *protocol.Error {
	return &protocol.Error{Reason: protocol.ReasonOf(err), Detail: err.Error()}
}
