package mcp

import (
	"bufio"
	"fmt"
	"io"
	"strings"
	"testing"
)

func TestABadLineGetsAnErrorAndTheSessionGoesOn(t *testing.T) {
	in, client := io.Pipe()
	answers, out := io.Pipe()
	ended := make(chan error, 1)
	go func() {
		ended <- Serve(t.Context(), in, out, Options{})
		in.Close()
		out.Close()
	}()
	replies := bufio.NewReader(answers)
	for _, c := range []struct{ line, want, id string }{
		{"Last login: Friday", `"code":-32700`, "null"},
		{`{"jsonrpc":"2.0","id":1,"method":`, `"code":-32700`, "null"},
		{`{"jsonrpc":"1.0","id":"a","method":"ping"}`, `"code":-32600`, `"a"`},
		{`[]`, `"code":-32600`, "null"},
		{`[7]`, `"code":-32600`, "null"},
		{"\n " + `{"jsonrpc":"2.0","id":2,"method":"ping"}` + " \r", `"result":{}`, "2"},
	} {
		fmt.Fprintln(client, c.line)
		if reply, err := replies.ReadString('\n'); !strings.Contains(reply, c.want) || !strings.Contains(reply, `"id":`+c.id) {
			t.Fatalf("%q was answered with %q, %v", c.line, reply, err)
		}
	}
	client.Close()
	if err := <-ended; err != nil {
		t.Error(err)
	}
}

func TestALineOverTheLimitEndsTheServerWithTheCause(t *testing.T) {
	err := Serve(t.Context(), strings.NewReader(strings.Repeat("x", maxLine+1)), io.Discard, Options{})
	if err == nil || !strings.Contains(err.Error(), "16 MiB") {
		t.Errorf("the server ended with %v", err)
	}
}
