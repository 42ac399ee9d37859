package rig

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/gorilla/websocket"

	"errand/extension"
)

// A Target is the browser, a page or the extension's worker, driven over a
// debugging connection that only tests have. It plays the person. Never use it
// on a page while errand acts on that page.
type Target struct {
	// ID is the target's id. It is empty for the browser.
	ID string

	t       testing.TB
	conn    *devtools
	session string
}

// TargetInfo describes a target.
type TargetInfo struct {
	ID        string `json:"targetId"`
	Type, URL string
}

// devtools is a connection that takes one command at a time, and ignores events.
type devtools struct {
	mu   sync.Mutex
	ws   *websocket.Conn
	last int
}

// Browser connects to the browser itself, for the Target and Browser domains.
func (e *Errand) Browser() *Target {
	e.t.Helper()
	var port, path string
	Eventually(e.t, "the browser's debugging port", func() bool {
		_ = filepath.WalkDir(e.Home, func(name string, _ fs.DirEntry, _ error) error {
			if data, err := os.ReadFile(filepath.Join(name, "DevToolsActivePort")); err == nil {
				port, path, _ = strings.Cut(strings.TrimSpace(string(data)), "\n")
				return fs.SkipAll
			}
			return nil
		})
		return path != ""
	})
	ws, _, err := websocket.DefaultDialer.Dial("ws://127.0.0.1:"+port+path, nil)
	if err != nil {
		e.t.Fatalf("connecting to the browser's debugging port: %v", err)
	}
	e.t.Cleanup(func() { ws.Close() })
	return &Target{t: e.t, conn: &devtools{ws: ws}}
}

// Worker attaches to the extension's service worker.
func (e *Errand) Worker() *Target {
	e.t.Helper()
	worker := e.Browser().Attach("service_worker", extension.Origin)
	worker.WaitFor("globalThis.chrome?.runtime")
	return worker
}

// Page opens an address in a window of the person's, waits for it to load, and
// closes it when the test ends. The popup is extension.Origin + "/popup/popup.html".
func (e *Errand) Page(url string) *Target {
	e.t.Helper()
	browser := e.Browser()
	var created TargetInfo
	browser.Must("Target.createTarget", map[string]any{"url": url, "newWindow": true}, &created)
	page := browser.attach(created.ID)
	e.t.Cleanup(page.Close)
	page.WaitFor(fmt.Sprintf("document.readyState === 'complete' && (location.href !== 'about:blank' || %t)", url == "about:blank"))
	return page
}

// For returns the same target for use in a subtest.
func (t Target) For(test testing.TB) *Target {
	t.t = test
	return &t
}

// Targets lists the browser's pages, frames and workers.
func (t *Target) Targets() []TargetInfo {
	t.t.Helper()
	var list struct{ TargetInfos []TargetInfo }
	t.browser().Must("Target.getTargets", nil, &list)
	return list.TargetInfos
}

// Attach waits for a target of the type whose address has the prefix, and attaches to it.
func (t *Target) Attach(targetType, prefix string) *Target {
	t.t.Helper()
	var id string
	Eventually(t.t, "a "+targetType+" at "+prefix, func() bool {
		for _, info := range t.Targets() {
			if info.Type == targetType && strings.HasPrefix(info.URL, prefix) {
				id = info.ID
			}
		}
		return id != ""
	})
	return t.attach(id)
}

func (t *Target) browser() *Target { return &Target{t: t.t, conn: t.conn} }

func (t *Target) attach(id string) *Target {
	t.t.Helper()
	var attached struct{ SessionID string }
	t.browser().Must("Target.attachToTarget", map[string]any{"targetId": id, "flatten": true}, &attached)
	return &Target{ID: id, t: t.t, conn: t.conn, session: attached.SessionID}
}

// Close closes a page or stops a worker, if it is still there.
func (t *Target) Close() {
	_ = t.browser().Call("Target.closeTarget", map[string]any{"targetId": t.ID}, nil)
}

// Crash kills a page's process, even one that is busy, and returns once the browser has noticed.
func (t *Target) Crash() {
	t.t.Helper()
	c := t.conn
	c.mu.Lock()
	defer c.mu.Unlock()
	defer time.AfterFunc(Patience, func() { c.ws.Close() }).Stop()
	c.last++
	err := c.ws.WriteJSON(map[string]any{"id": c.last, "sessionId": t.session, "method": "Page.crash"})
	for event := (struct{ Method string }{}); err == nil && event.Method != "Inspector.targetCrashed"; {
		err = c.ws.ReadJSON(&event)
	}
	if err != nil {
		t.t.Fatalf("Page.crash: %v", err)
	}
}

// Call sends a CDP command, and decodes its answer into result unless that is nil.
func (t *Target) Call(method string, params, result any) error {
	c := t.conn
	c.mu.Lock()
	defer c.mu.Unlock()
	defer time.AfterFunc(Patience, func() { c.ws.Close() }).Stop()
	c.last++
	err := c.ws.WriteJSON(struct {
		ID      int    `json:"id"`
		Session string `json:"sessionId,omitempty"`
		Method  string `json:"method"`
		Params  any    `json:"params,omitempty"`
	}{c.last, t.session, method, params})
	for err == nil {
		var reply struct {
			ID     int
			Result json.RawMessage
			Error  *struct{ Message string }
		}
		switch err = c.ws.ReadJSON(&reply); {
		case reply.ID != c.last:
		case reply.Error != nil:
			return fmt.Errorf("%s: %s", method, reply.Error.Message)
		case result == nil:
			return nil
		default:
			return json.Unmarshal(reply.Result, result)
		}
	}
	return fmt.Errorf("%s: %w", method, err)
}

// Must is Call for a command that has to succeed.
func (t *Target) Must(method string, params, result any) {
	t.t.Helper()
	if err := t.Call(method, params, result); err != nil {
		t.t.Fatal(err)
	}
}
