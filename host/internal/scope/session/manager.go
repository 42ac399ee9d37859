// Package session says who may do what in the browser. A session owns an Agent
// Window, the tabs that it opened or borrowed into it, and the sites that the
// person allowed it.
package session

import (
	"context"
	"crypto/rand"
	"strings"
	"sync"
	"unicode"

	"github.com/rs/zerolog"

	"errand/host/internal/chrome/browser"
	"errand/host/internal/chrome/tab"
	"errand/host/internal/scope/consent"
	"errand/host/internal/state/site"
	"errand/protocol"
)

// The limits.
const (
	MaxSessions = 16
	MaxTabs     = 32 // in one session
	MaxName     = 64 // bytes
)

// holderPrefix tells the Agent Windows of sessions from any other.
const holderPrefix = "session-"

// A Browser is what sessions need of *browser.Browser.
type Browser interface {
	Watch(browser.Watcher)
	Tabs(context.Context) ([]browser.Tab, error)
	OpenTab(context.Context, browser.Window) (protocol.TabID, error)
	Borrow(context.Context, browser.Window, protocol.TabID) error
	Activate(context.Context, protocol.TabID) error
	Show(context.Context, protocol.TabID) error
	Drop(context.Context, protocol.TabID) error
	CloseWindow(ctx context.Context, holder string) error
	Notify(context.Context, browser.Notice) error
	Debugger(protocol.TabID) tab.Debugger
}

// Config is what all sessions share.
type Config struct {
	Consent *consent.Queue
	// Policy returns the person's allow and deny lists as they are now.
	Policy func() (site.Policy, error)
	Log    zerolog.Logger
}

// Options say whose a session is.
type Options struct {
	// Remote marks the session of another program, such as an MCP client.
	Remote bool
	// Run marks a session that a model drives.
	Run bool
	// Sites are allowed from the start, each as a site or an address. They must
	// come from the person, never from a remote caller.
	Sites []string
}

// A key keeps a remote caller out of a local session of the same name.
type key struct {
	name        string
	remote, run bool
}

// A Manager keeps the sessions of one browser.
type Manager struct {
	browser Browser
	config  Config

	// mu also guards the state of every session. It is never held across a call to the browser.
	mu       sync.Mutex
	sessions map[key]*Session
	holders  map[protocol.TabID]string // the Agent Window that each tab is in
	// consentSuspended is set when the person cancels a remote session from the
	// debugging bar. Earlier consent then does not count for remote sessions until
	// they say yes again. Otherwise a client that retries would simply carry on.
	consentSuspended bool
}

// NewManager returns the manager of a browser whose link is not yet served.
func NewManager(b Browser, config Config) *Manager {
	m := &Manager{browser: b, config: config, sessions: map[key]*Session{}}
	b.Watch(browser.Watcher{Held: m.onHeld, WindowClosed: m.onWindowClosed, Cancelled: m.onCancelled, Download: m.onDownload})
	return m
}

// Open returns the live session of that name and kind, or starts one. Its
// window opens with its first tab.
func (m *Manager) Open(name string, options Options) (*Session, error) {
	if name == "" || len(name) > MaxName || strings.ContainsFunc(name, unfitForName) {
		return nil, protocol.ReasonInvalid.Errorf("a session's name is 1 to %d letters, digits, dots, dashes and underscores", MaxName)
	}
	k := key{name: name, remote: options.Remote, run: options.Run}
	m.mu.Lock()
	defer m.mu.Unlock()
	if s := m.sessions[k]; s != nil {
		return s, nil
	}
	if len(m.sessions) >= MaxSessions {
		return nil, protocol.ReasonInvalid.Errorf("%d sessions are open, which is the limit; close one first", MaxSessions)
	}
	s := newSession(m, k, browser.Window{Holder: holderPrefix + rand.Text(), Label: k.label()}, options.Sites)
	m.sessions[k] = s
	return s, nil
}

func unfitForName(r rune) bool {
	return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("._-", r)
}

func (k key) label() string {
	if k.run || k.name == "default" {
		return "errand"
	}
	return "errand: " + k.name
}

// byHolder returns the live session that owns an Agent Window, or nil.
func (m *Manager) byHolder(holder string) *Session {
	m.mu.Lock()
	defer m.mu.Unlock()
	for _, s := range m.sessions {
		if s.window.Holder == holder {
			return s
		}
	}
	return nil
}

// inBackground makes a call to the browser that an event handler cannot wait for.
func (m *Manager) inBackground(what string, call func(context.Context) error) {
	go func() {
		if err := call(context.Background()); err != nil {
			m.config.Log.Warn().Err(err).Msg(what)
		}
	}()
}
