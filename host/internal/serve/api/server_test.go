package api

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"go.uber.org/goleak"

	"errand/host/internal/state/home"
	"errand/protocol"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

var (
	echo    = Method[string, string]{Name: "echo", For: Anyone}
	private = Method[string, string]{Name: "private"}
	popup   = Method[string, string]{Name: "popup", For: PopupOnly}
)

type echoFunc = func(context.Context, Call, string) (string, error)

func same(_ context.Context, _ Call, s string) (string, error) { return s, nil }

// host serves the three methods with one handler, until the test ends.
func host(t *testing.T, dir home.Dir, name string, handle echoFunc) Client {
	t.Helper()
	var table Table
	for _, m := range []Method[string, string]{echo, private, popup} {
		Handle(&table, m, handle)
	}
	listener, err := Listen(dir, name)
	if err != nil {
		t.Fatal(err)
	}
	served := make(chan error)
	go func() { served <- table.Serve(t.Context(), listener) }()
	t.Cleanup(func() {
		if err := <-served; err != nil {
			t.Error(err)
		}
	})
	found, err := Find(dir, name)
	if err != nil {
		t.Fatal(err)
	}
	return Client{Host: found, Caller: Local}
}

func newHost(t *testing.T, handle echoFunc) Client {
	return host(t, home.Dir(t.TempDir()), "test", handle)
}

func TestProgressArrivesInOrderBeforeTheResult(t *testing.T) {
	client := newHost(t, func(_ context.Context, call Call, s string) (string, error) {
		for i := range 3 {
			call.Progress(i)
		}
		return fmt.Sprint(s, " ", call.Caller, " ", call.Session, " ", call.Sites), nil
	})
	client.Caller, client.Session, client.Sites = Remote, "work", []string{"a.test"}
	var progress []int
	got, err := Stream(t.Context(), client, echo, "hi", func(i int) { progress = append(progress, i) })
	if got != "hi remote work [a.test]" || err != nil || !slices.Equal(progress, []int{0, 1, 2}) {
		t.Errorf("got %q, %v, after %v", got, err, progress)
	}
}

func TestAnErrorKeepsItsReasonAndItsWholeText(t *testing.T) {
	client := newHost(t, func(context.Context, Call, string) (string, error) {
		return "", fmt.Errorf("clicking: %w", protocol.ReasonStale.Errorf("it changed"))
	})
	_, err := echo.Call(t.Context(), client, "")
	if protocol.ReasonOf(err) != protocol.ReasonStale || err.Error() != "clicking: it changed" || errors.Is(err, ErrNoReply) {
		t.Errorf("got %#v", err)
	}
}

func TestAMethodServesOnlyItsAudience(t *testing.T) {
	client := newHost(t, same)
	for _, c := range []struct {
		caller Caller
		method Method[string, string]
		want   protocol.Reason
	}{
		{Remote, echo, ""},
		{Local, private, ""},
		{Remote, private, protocol.ReasonOutOfScope},
		{Local, popup, protocol.ReasonOutOfScope},
		{Popup, popup, protocol.ReasonInvalid}, // the popup never comes over the socket
		{"", echo, protocol.ReasonInvalid},
	} {
		client.Caller = c.caller
		if _, err := c.method.Call(t.Context(), client, "x"); protocol.ReasonOf(err) != c.want {
			t.Errorf("%q calling %s: got %v, want %q", c.caller, c.method.Name, err, c.want)
		}
	}
}

func TestACancelledCallStillGetsTheHostsLastWord(t *testing.T) {
	client := newHost(t, func(ctx context.Context, call Call, _ string) (string, error) {
		call.Progress("started")
		<-ctx.Done()
		return "stopped halfway", nil
	})
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	if got, err := Stream(ctx, client, echo, "", func(string) { cancel() }); got != "stopped halfway" {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestACallWithNoReplyIsNeverReportedAsUnsent(t *testing.T) {
	client := newHost(t, func(_ context.Context, call Call, _ string) (string, error) {
		call.Progress("started")
		<-t.Context().Done()
		return "", nil
	})
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	_, err := Stream(ctx, client, echo, "", func(string) { cancel() })
	if r := FailedReceipt(protocol.OpClick, err); r.Outcome != protocol.Unconfirmed || r.Reason != protocol.ReasonCancelled {
		t.Errorf("with no reply: %+v", r)
	}
	_, err = echo.Call(ctx, client, "")
	if r := FailedReceipt(protocol.OpClick, err); r.Outcome != protocol.Refused {
		t.Errorf("cancelled before it was sent: %+v", r)
	}
}

func TestABadRequestIsRefusedWithItsCause(t *testing.T) {
	client := newHost(t, same)
	for line, want := range map[string]string{
		`{"version":2,"caller":"local","method":"echo"}`:            "host is older",
		`{"version":0,"caller":"local","method":"echo"}`:            "command is older",
		`{"version":1,"caller":"local","method":"later"}`:           "restart the browser",
		`{"version":1,"caller":"local","method":"echo","params":5}`: "bad parameters",
		`GET / HTTP/1.1`:                "malformed",
		strings.Repeat("x", MaxRequest): "limit of 4 MiB",
	} {
		conn, err := client.Host.dial()
		if err != nil {
			t.Fatal(err)
		}
		fmt.Fprintln(conn, line)
		answer, _ := bufio.NewReader(conn).ReadBytes('\n')
		conn.Close()
		var r reply[any]
		if json.Unmarshal(answer, &r) != nil || r.Error == nil || !strings.Contains(r.Error.Detail, want) {
			t.Errorf("%.60s: got %s, want an error with %q", line, answer, want)
		}
	}
	if _, err := echo.Call(t.Context(), client, strings.Repeat("x", MaxRequest)); protocol.ReasonOf(err) != protocol.ReasonInvalid {
		t.Errorf("a client with too large a request: %v", err)
	}
}
