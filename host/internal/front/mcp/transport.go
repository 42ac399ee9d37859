package mcp

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"sync"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
)

// maxLine is the most bytes in one message from the client.
const maxLine = 16 << 20

// newTransport carries MCP over the streams. The SDK would end the session at the
// first line that it cannot decode, so those are answered here and never reach it.
func newTransport(in io.Reader, out io.Writer) sdk.Transport {
	replies := &lineWriter{out: out}
	messages, pass := io.Pipe()
	go func() { pass.CloseWithError(filterLines(in, pass, replies)) }()
	return &sdk.IOTransport{Reader: messages, Writer: replies, MaxLineLength: -1}
}

// filterLines passes on the lines that are messages, and refuses the others.
func filterLines(in io.Reader, pass, replies io.Writer) error {
	lines := bufio.NewScanner(in)
	lines.Buffer(nil, maxLine)
	for lines.Scan() {
		line, to := bytes.TrimSpace(lines.Bytes()), pass
		if len(line) == 0 {
			continue
		}
		if fault := check(line); fault != nil {
			line, to = refusal(line, fault), replies
		}
		if _, err := fmt.Fprintf(to, "%s\n", line); err != nil {
			return err
		}
	}
	if errors.Is(lines.Err(), bufio.ErrTooLong) {
		return fmt.Errorf("a message from the MCP client is over the limit of %d MiB", maxLine>>20)
	}
	return lines.Err()
}

// check says why a line is neither a message nor a batch of them.
func check(line []byte) *jsonrpc.Error {
	if !json.Valid(line) {
		return &jsonrpc.Error{Code: jsonrpc.CodeParseError, Message: "the line is not JSON; send one message to a line"}
	}
	var batch []json.RawMessage
	if json.Unmarshal(line, &batch) != nil || len(batch) == 0 {
		batch = []json.RawMessage{line}
	}
	for _, message := range batch {
		if _, err := jsonrpc.DecodeMessage(message); err != nil {
			return &jsonrpc.Error{Code: jsonrpc.CodeInvalidRequest, Message: "the line is no JSON-RPC 2.0 message: " + err.Error()}
		}
	}
	return nil
}

// refusal answers a line, under its id if it has one.
func refusal(line []byte, fault *jsonrpc.Error) []byte {
	var request struct{ ID json.RawMessage }
	_ = json.Unmarshal(line, &request) // without one the id is null, as JSON-RPC asks
	reply, _ := json.Marshal(map[string]any{"jsonrpc": "2.0", "id": request.ID, "error": fault})
	return reply
}

// A lineWriter keeps the lines of the SDK and of filterLines apart, and leaves its stream open.
type lineWriter struct {
	mu  sync.Mutex
	out io.Writer
}

func (w *lineWriter) Write(line []byte) (int, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.out.Write(line)
}

func (*lineWriter) Close() error { return nil }
