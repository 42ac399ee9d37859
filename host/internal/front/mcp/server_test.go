package mcp

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"testing"
	"time"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
)

func TestTheToolListStaysUnder2500Tokens(t *testing.T) {
	serverIn, clientOut := io.Pipe()
	clientIn, serverOut := io.Pipe()
	go func() { serverOut.CloseWithError(Serve(t.Context(), serverIn, serverOut, Options{})) }()
	session, err := sdk.NewClient(&sdk.Implementation{Name: "test"}, nil).Connect(t.Context(), &sdk.IOTransport{Reader: clientIn, Writer: clientOut}, nil)
	if err != nil {
		t.Fatal(err)
	}
	defer session.Close()
	list, err := session.ListTools(t.Context(), nil)
	if err != nil {
		t.Fatal(err)
	}
	// Under the o200k_base encoding, a token of this list is 4.3 bytes.
	const bytesPerToken = 4.2
	if text, _ := json.Marshal(list.Tools); len(list.Tools) == 0 || len(text) >= 2500*bytesPerToken {
		t.Errorf("%d tools take %d bytes, or about %d tokens", len(list.Tools), len(text), int(float64(len(text))/bytesPerToken))
	}
}

func TestPatienceGoesByTheClientAndByItsTimeouts(t *testing.T) {
	cancelled := func(reason string) context.Context {
		ctx, cancel := context.WithCancelCause(t.Context())
		cancel(errors.New(reason))
		return ctx
	}
	unknown, patient := &sdk.Implementation{Name: "other"}, &sdk.Implementation{Name: "claude-code"}
	var limit timeLimit
	limit.learn(cancelled("AbortError: This operation was aborted"), time.Now())
	if got := limit.patience(unknown); got <= 0 || got >= time.Minute || limit.patience(nil) != got || limit.patience(patient) != 0 {
		t.Errorf("an unknown client gets %s, and one that can wait %s", got, limit.patience(patient))
	}
	for _, reason := range []string{"McpError: MCP error -32001: Request timed out", "context deadline exceeded", "request timeout"} {
		limit := timeLimit{given: time.Hour}
		limit.learn(cancelled(reason), time.Now().Add(-20*time.Second))
		if got := limit.patience(patient); got < 10*time.Second || got >= 20*time.Second {
			t.Errorf("after %q at 20 s, a call may take %s", reason, got)
		}
	}
}
