package relay

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/gorilla/websocket"
	"github.com/rs/zerolog"
	"go.uber.org/goleak"

	"errand/extension"
	"errand/host/internal/chrome/native"
	"errand/protocol"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

// A standIn plays the extension.
type standIn struct {
	t       *testing.T
	link    *Link
	welcome Welcome
	port    io.Closer
	served  chan error
}

func shakeHands(t *testing.T, hello Hello) (*standIn, error) {
	in, toHost := io.Pipe()
	fromHost, out := io.Pipe()
	t.Cleanup(func() { toHost.Close() })
	x := &standIn{t: t, port: toHost}
	shaken := make(chan error)
	go func() { shaken <- errors.Join(native.Write(toHost, hello), native.Read(fromHost, &x.welcome)) }()
	var err error
	x.link, err = Open(t.Context(), in, out, "2.0", zerolog.Nop())
	check(t, <-shaken)
	return x, err
}

func start(t *testing.T, prepare ...func(*Link)) *standIn {
	x, err := shakeHands(t, Hello{Protocol: Version})
	check(t, err)
	for _, f := range prepare {
		f(x.link)
	}
	x.served = make(chan error, 1)
	go func() { x.served <- x.link.Serve(t.Context()) }()
	return x
}

func (x *standIn) dial(changes http.Header) (*websocket.Conn, int) {
	header := http.Header{"Origin": {extension.Origin}, "Sec-Websocket-Protocol": {x.welcome.Secret}}
	for name, values := range changes {
		if header[name] = values; values == nil {
			delete(header, name)
		}
	}
	conn, response, err := websocket.DefaultDialer.Dial(fmt.Sprint("ws://127.0.0.1:", x.welcome.Port), header)
	if response == nil {
		x.t.Fatal(err)
	}
	if conn != nil {
		x.t.Cleanup(func() { conn.Close() })
	}
	return conn, response.StatusCode
}

type peer struct {
	t *testing.T
	*websocket.Conn
}

func (x *standIn) connect() peer {
	conn, status := x.dial(nil)
	if conn == nil {
		x.t.Fatalf("refused with %d", status)
	}
	check(x.t, conn.SetReadDeadline(time.Now().Add(time.Minute)))
	return peer{x.t, conn}
}

func (p peer) say(format string, args ...any) {
	check(p.t, p.WriteMessage(websocket.TextMessage, fmt.Appendf(nil, format, args...)))
}

func (p peer) hear() Message {
	_, frame, err := p.ReadMessage()
	check(p.t, err)
	m, err := decode(frame)
	check(p.t, err)
	return m
}

// call makes a call in the background.
func (x *standIn) call(ctx context.Context, method string) <-chan error {
	done := make(chan error, 1)
	go func() { done <- x.link.Call(ctx, method, nil, nil) }()
	return done
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func wantReason(t *testing.T, err error, want protocol.Reason) {
	t.Helper()
	if got := protocol.ReasonOf(err); got != want {
		t.Errorf("got %q (%v), want %q", got, err, want)
	}
}

func TestAVersionMismatchNamesTheSideToUpdate(t *testing.T) {
	for version, want := range map[int]string{Version - 1: "Update the extension", Version + 1: "Update the program"} {
		x, err := shakeHands(t, Hello{Protocol: version, Version: "1.0"})
		if err == nil || !strings.Contains(err.Error(), want) || x.welcome.Refusal != err.Error() || x.welcome.Secret != "" {
			t.Errorf("protocol %d: %v and %+v, want %q and no secret", version, err, x.welcome, want)
		}
	}
}

func TestOnlyTheExtensionIsAdmitted(t *testing.T) {
	x := start(t)
	own := x.connect()
	for name, changes := range map[string]http.Header{
		"a web page":            {"Origin": {"https://example.com"}},
		"a page on the port":    {"Origin": {fmt.Sprint("http://127.0.0.1:", x.welcome.Port)}},
		"another extension":     {"Origin": {"chrome-extension://" + strings.Repeat("a", 32)}},
		"a longer origin":       {"Origin": {extension.Origin + ".example.com"}},
		"no origin":             {"Origin": nil},
		"no secret":             {"Sec-Websocket-Protocol": nil},
		"a part of the secret":  {"Sec-Websocket-Protocol": {x.welcome.Secret[:25]}},
		"another host's secret": {"Sec-Websocket-Protocol": {start(t).welcome.Secret}},
		"a rebound name":        {"Host": {fmt.Sprint("example.com:", x.welcome.Port)}},
	} {
		if _, status := x.dial(changes); status != http.StatusForbidden {
			t.Errorf("%s got %d", name, status)
		}
	}
	done := x.call(t.Context(), "still.there")
	own.say("{\"id\":%d}\n{}", own.hear().ID)
	check(t, <-done)
}

func TestRepliesFindTheirCalls(t *testing.T) {
	x := start(t)
	p := x.connect()
	var calls sync.WaitGroup
	const n = 50
	for i := range n {
		calls.Go(func() {
			var got int
			if err := x.link.Call(t.Context(), "echo", i, &got); err != nil || got != i {
				t.Errorf("call %d got %d, %v", i, got, err)
			}
		})
	}
	var heard []Message
	for range n {
		heard = append(heard, p.hear())
	}
	for i := n - 1; i >= 0; i-- {
		p.say("{\"id\":%d}\n%s", heard[i].ID, heard[i].Body)
		p.say("{\"id\":%d}\n-1", heard[i].ID) // a second reply goes nowhere
	}
	calls.Wait()
}

func TestACallEndsWithItsContext(t *testing.T) {
	x := start(t)
	p := x.connect()
	check(t, x.link.Ready(t.Context()))
	ctx, cancel := context.WithCancel(t.Context())
	done := x.call(ctx, "slow")
	p.hear()
	cancel()
	wantReason(t, <-done, protocol.ReasonCancelled)

	wantReason(t, <-x.call(ctx, "never.sent"), protocol.ReasonCancelled)
	check(t, x.link.Notify("next", nil))
	if m := p.hear(); m.Method != "next" {
		t.Errorf("%s was sent after its context ended", m.Method)
	}

	ctx, cancel = context.WithTimeout(t.Context(), 10*time.Millisecond)
	defer cancel()
	wantReason(t, <-x.call(ctx, "slow"), protocol.ReasonTimeout)
}

func TestADroppedWebsocketFailsItsCallsAndRepeatsNone(t *testing.T) {
	for name, drop := range map[string]func(peer){
		"closed":    func(p peer) { p.Close() },
		"malformed": func(p peer) { p.say("nonsense") },
		"oversized": func(p peer) {
			// The header of a masked text frame of 1 GiB.
			_, err := p.NetConn().Write([]byte{0x81, 0xff, 0, 0, 0, 0, 0x40, 0, 0, 0, 0, 0, 0, 0})
			check(p.t, err)
		},
	} {
		t.Run(name, func(t *testing.T) {
			drops := make(chan bool, 2)
			x := start(t, func(l *Link) { l.OnDrop = func() { drops <- true } })
			p := x.connect()
			first := x.call(t.Context(), "first")
			p.hear()
			drop(p)
			wantReason(t, <-first, protocol.ReasonUnavailable)
			if len(drops) != 1 {
				t.Error("the call failed before the drop was announced")
			}
			wantReason(t, x.link.Notify("lost", nil), protocol.ReasonUnavailable)

			second := x.call(t.Context(), "second")
			p = x.connect()
			m := p.hear()
			if m.Method != "second" {
				t.Fatalf("the new websocket got %s", m.Method)
			}
			p.say("{\"id\":%d}\n{}", m.ID)
			check(t, <-second)
		})
	}
}

func TestANewWebsocketReplacesTheOld(t *testing.T) {
	x := start(t)
	old := x.connect()
	first := x.call(t.Context(), "first")
	old.hear()
	p := x.connect()
	wantReason(t, <-first, protocol.ReasonUnavailable)
	second := x.call(t.Context(), "second")
	p.say("{\"id\":%d}\n{}", p.hear().ID)
	check(t, <-second)
}

func TestClosingTheNativePortEndsTheLink(t *testing.T) {
	x := start(t)
	p := x.connect()
	pending := x.call(t.Context(), "pending")
	p.hear()
	x.port.Close()
	check(t, <-x.served)
	wantReason(t, <-pending, protocol.ReasonUnavailable)
	wantReason(t, x.link.Ready(t.Context()), protocol.ReasonUnavailable)
}

func TestThePopupsRequestsAreAnswered(t *testing.T) {
	x := start(t, func(l *Link) {
		l.OnRequest = func(ctx context.Context, method string, params json.RawMessage) (any, error) {
			switch method {
			case "echo":
				return params, nil
			case "wait":
				<-ctx.Done()
			}
			return nil, protocol.ReasonNotFound.Errorf("no such run")
		}
	})
	p := x.connect()
	p.say("{\"id\":1,\"method\":\"wait\"}\n{}")
	p.say("{\"id\":2,\"method\":\"echo\"}\n[1]")
	if m := p.hear(); m.ID != 2 || string(m.Body) != "[1]" {
		t.Errorf("echo got %+v", m)
	}
	p.say("{\"id\":3,\"method\":\"fail\"}\n{}")
	wantReason(t, p.hear().Error, protocol.ReasonNotFound)
	for id := range maxRequests {
		p.say("{\"id\":%d,\"method\":\"wait\"}\n{}", 10+id)
	}
	wantReason(t, p.hear().Error, protocol.ReasonInvalid)
}
