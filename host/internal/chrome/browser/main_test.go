package browser

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/rs/zerolog"

	"errand/extension"
	"errand/host/internal/chrome/relay"
	"errand/host/internal/chrome/tab"
	"errand/installer"
	"errand/protocol"
)

const patience = 60 * time.Second

// chromium is the real browser, with the real extension, that these tests are the host of.
var chromium *Browser

func TestMain(m *testing.M) {
	if len(os.Args) > 1 && strings.HasPrefix(os.Args[1], extension.Origin) {
		forwardNativePort()
		return
	}
	if err := withChromium(func() { m.Run() }); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

// forwardNativePort is what this binary does when the browser starts it as the host.
func forwardNativePort() {
	conn, err := net.Dial("unix", filepath.Join(os.Getenv("ERRAND_HOME"), "port"))
	if err != nil {
		os.Exit(1)
	}
	go func() { _, _ = io.Copy(os.Stdout, conn) }()
	_, _ = io.Copy(conn, os.Stdin)
}

func withChromium(run func()) error {
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	dir, err := os.MkdirTemp("", "errand-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	listener, err := net.Listen("unix", filepath.Join(dir, "port"))
	if err != nil {
		return err
	}
	defer time.AfterFunc(patience, func() { listener.Close() }).Stop()
	self, err := os.Executable()
	if err != nil {
		return err
	}
	// The browser keeps crash reports and caches outside its profile.
	for _, name := range []string{"HOME", "XDG_CONFIG_HOME", "XDG_CACHE_HOME"} {
		os.Setenv(name, dir)
	}
	in := installer.At(dir)
	_, err = in.Start(ctx, installer.Launch{Binary: self, Headless: true, Flags: []string{
		"--disable-gpu", "--disable-quic", "--disable-sync", "--disable-background-networking", "--disable-component-update",
		"--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost",
		// Every window would load the address bar's drop-down as a web page.
		"--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,PreloadTopChromeWebUI",
	}})
	if err != nil {
		return err
	}
	defer func() { _, _ = in.Stop(context.Background()) }()
	port, err := listener.Accept()
	if err != nil {
		return fmt.Errorf("the extension did not start its host: %w", err)
	}
	link, err := relay.Open(ctx, port, port, "", zerolog.Nop())
	if err != nil {
		return err
	}
	chromium = New(link)
	go func() { _ = link.Serve(ctx) }()
	run()
	return nil
}

type event struct {
	method string
	params json.RawMessage
}

// A page is an attached tab.
type page struct {
	t        testing.TB
	id       protocol.TabID
	debugger tab.Debugger
	events   chan event
}

func attach(t testing.TB, id protocol.TabID) *page {
	t.Helper()
	p := &page{t: t, id: id, debugger: chromium.Debugger(id), events: make(chan event, 1000)}
	check(t, p.debugger.Attach(t.Context(), func(_, method string, params json.RawMessage) { p.events <- event{method, params} }))
	t.Cleanup(func() { check(t, p.debugger.Detach(context.Background())) })
	return p
}

// open loads HTML in an Agent Window of the test's own.
func open(t testing.TB, html string) *page {
	t.Helper()
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "text/html; charset=utf-8")
		fmt.Fprint(w, html)
	}))
	t.Cleanup(server.Close)
	id, err := chromium.OpenTab(t.Context(), Window{Holder: t.Name()})
	check(t, err)
	t.Cleanup(func() { check(t, chromium.CloseWindow(context.Background(), t.Name())) })
	p := attach(t, id)
	p.must("Page.enable", nil)
	p.must("Page.navigate", map[string]any{"url": server.URL})
	p.await("Page.frameNavigated")
	p.await("Page.domContentEventFired")
	return p
}

func (p *page) call(method string, params map[string]any) (json.RawMessage, error) {
	var body json.RawMessage
	if params != nil {
		body, _ = json.Marshal(params)
	}
	return p.debugger.Send(p.t.Context(), "", method, body)()
}

func (p *page) must(method string, params map[string]any) json.RawMessage {
	p.t.Helper()
	result, err := p.call(method, params)
	check(p.t, err)
	return result
}

// text evaluates an expression whose value is a string.
func (p *page) text(expression string) string {
	p.t.Helper()
	var reply struct{ Result struct{ Value string } }
	check(p.t, json.Unmarshal(p.must("Runtime.evaluate", map[string]any{"expression": expression, "userGesture": true}), &reply))
	return reply.Result.Value
}

// await returns the events up to and including the next one with the method.
func (p *page) await(method string) (events []event) {
	p.t.Helper()
	for {
		select {
		case e := <-p.events:
			if events = append(events, e); e.method == method {
				return events
			}
		case <-time.After(patience):
			p.t.Fatalf("no %s after %v", method, events)
		}
	}
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
