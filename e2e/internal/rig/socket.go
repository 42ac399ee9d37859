package rig

import (
	"encoding/json"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"strings"
	"time"

	"errand/protocol"
)

// socketVersion is the version of the host's socket messages that the rig speaks.
const socketVersion = 1

// dial connects to the home's live host.
func (e *Errand) dial() (conn net.Conn, pid int, err error) {
	notices, _ := filepath.Glob(filepath.Join(e.Home, "hosts", "*.json"))
	for _, notice := range notices {
		var host struct {
			PID    int
			Socket string
		}
		if data, err := os.ReadFile(notice); err != nil || json.Unmarshal(data, &host) != nil {
			continue
		}
		if conn, err := net.Dial("unix", host.Socket); err == nil {
			return conn, host.PID, nil
		}
	}
	return nil, 0, protocol.ReasonUnavailable.Errorf("no host is listening in %s", e.Home)
}

// HostPID returns the id of the host's process, or zero while there is none.
func (e *Errand) HostPID() int {
	conn, pid, err := e.dial()
	if err == nil {
		conn.Close()
	}
	return pid
}

// Call makes one call over the host's socket, which saves the start of a
// process. A nil result is discarded. The host's errors are *protocol.Error.
func (e *Errand) Call(method string, params, result any) error {
	conn, _, err := e.dial()
	if err != nil {
		return err
	}
	defer conn.Close()
	defer time.AfterFunc(3*Patience, func() { conn.Close() }).Stop()
	request := map[string]any{"version": socketVersion, "caller": "local", "session": e.session, "method": method, "params": params}
	if e.remote {
		request["caller"] = "remote"
	}
	if err := json.NewEncoder(conn).Encode(request); err != nil {
		return err
	}
	for in := json.NewDecoder(conn); ; {
		var reply struct {
			Progress, Result json.RawMessage
			Error            *protocol.Error
		}
		switch err := in.Decode(&reply); {
		case err != nil:
			return fmt.Errorf("%s: %w", method, err)
		case reply.Error != nil:
			return reply.Error
		case reply.Progress == nil && result == nil:
			return nil
		case reply.Progress == nil:
			return json.Unmarshal(reply.Result, result)
		}
	}
}

func must[R any](e *Errand, method string, params any) (result R) {
	e.t.Helper()
	if err := e.Call(method, params, &result); err != nil {
		e.t.Fatalf("%s: %v", method, err)
	}
	return result
}

// Act takes an action as --authorize does, whatever the verdict.
func (e *Errand) Act(action protocol.Action) protocol.Receipt {
	e.t.Helper()
	return must[protocol.Receipt](e, "act", map[string]any{"action": action, "authorize": true})
}

// Try takes an action only if it is judged safe.
func (e *Errand) Try(action protocol.Action) protocol.Receipt {
	e.t.Helper()
	return must[protocol.Receipt](e, "act", map[string]any{"action": action})
}

// Open opens an address, which has to succeed.
func (e *Errand) Open(url string) {
	e.t.Helper()
	open := protocol.Action{Op: protocol.OpOpen, URL: url}
	r := e.Act(open)
	// The page that an earlier test left may ask to stay, or be stuck. The session's name then opens a new one.
	if e.inherited != nil && e.inherited.Swap(false) && r.Outcome != protocol.Confirmed {
		e.endSession()
		r = e.Act(open)
	}
	if r.Outcome != protocol.Confirmed {
		e.t.Fatalf("open %s: %s, %s: %s", url, r.Outcome, r.Reason, r.Detail)
	}
}

// Observe reads the current tab: its viewport, or with a query its matches.
func (e *Errand) Observe(query string) protocol.Observation {
	e.t.Helper()
	return must[protocol.Observation](e, "observe", protocol.Query{Text: query})
}

// Tabs lists the tabs that the session can see.
func (e *Errand) Tabs() []protocol.Tab {
	e.t.Helper()
	return must[struct{ Tabs []protocol.Tab }](e, "tabs", nil).Tabs
}

// Find returns the first control with this name, or else the first whose name contains it.
func (e *Errand) Find(name string) protocol.Target {
	e.t.Helper()
	controls := e.Observe(name).Controls
	for _, matches := range []func(a, b string) bool{strings.EqualFold, strings.Contains} {
		for _, c := range controls {
			if matches(c.Name, name) {
				return protocol.Target{Ref: c.Ref}
			}
		}
	}
	e.t.Fatalf("no control is named %q among %+v", name, controls)
	return protocol.Target{}
}
