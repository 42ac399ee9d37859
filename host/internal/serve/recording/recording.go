// Package recording watches the person do a chore in their own tab, and saves it as
// a routine. It only listens: no input is sent, and no request is held.
package recording

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"sync"

	_ "errand/agent" // sets hosted.NewTeacher
	"errand/agent/routine"
	"errand/host/internal/chrome/browser"
	"errand/host/internal/state/site"
	"errand/host/internal/state/vault"
	"errand/internal/hosted"
	"errand/internal/lesson"
	"errand/internal/seq"
	"errand/protocol"
)

// A Manager keeps a browser's one recording, from its start until it is saved or discarded.
type Manager struct {
	Browser  *browser.Browser
	Routines routine.Dir
	Vault    *vault.Vault
	// Policy returns the person's lists of sites. Nothing is recorded on one that they deny.
	Policy func() (site.Policy, error)
	// OnChange, if not nil, is called when the state has changed. It must not block.
	OnChange func()

	// commands is held by whatever starts, stops or ends a recording.
	commands sync.Mutex

	mu      sync.Mutex
	current *recording
	// changed is closed, and replaced, at every change.
	changed chan struct{}
}

// A State is a recording as the person is shown it.
type State struct {
	// Name is the one that it was begun under, if any.
	Name    string `json:"name,omitempty"`
	Start   string `json:"start"`
	Stopped bool   `json:"stopped,omitempty"`
	// Pointing is what the person has been asked to point at.
	Pointing protocol.Op `json:"pointing,omitempty"`
	lesson.Review
}

// Params say where to record: in one of the person's tabs, or else in a new one at Start.
type Params struct {
	Name  string         `json:"name,omitempty"`
	Start string         `json:"start,omitempty"`
	Tab   protocol.TabID `json:"tab,omitempty"`
}

// Saving holds the person's answers to a review.
type Saving struct {
	Name    string `json:"name"`
	Replace bool   `json:"replace,omitempty"`
	// NoSecrets leaves the passwords unstored, so that a replay asks the person to sign in.
	NoSecrets bool `json:"no_secrets,omitempty"`
	lesson.Choices
}

// Saved is a routine that was saved, with the secrets that were stored for it.
type Saved struct {
	routine.Routine
	Secrets []vault.Listing `json:"secrets,omitempty"`
}

var errNone = &protocol.Error{Reason: protocol.ReasonNotFound, Detail: "there is no recording; it may have been saved or discarded in the popup"}

// Start begins a recording, and returns once the tab listens.
func (m *Manager) Start(ctx context.Context, p Params) (err error) {
	m.commands.Lock()
	defer m.commands.Unlock()
	if _, err := m.get(); err == nil {
		return protocol.ReasonInvalid.Errorf("there is a recording already; save or discard it first, in the popup or with `errand routine record NAME`")
	}
	policy, err := m.Policy()
	if err != nil {
		return err
	}
	stored, err := m.Vault.Secrets()
	if err != nil {
		return err
	}
	if p.Tab != 0 {
		if p.Start, err = m.addressOf(ctx, p.Tab); err != nil {
			return err
		}
	}
	switch {
	case site.Of(p.Start) == "":
		return protocol.ReasonInvalid.Errorf("%.80q is not a web address; errand records only on http and https pages", p.Start)
	case policy.Deny.Covers(p.Start):
		return protocol.ReasonOutOfScope.Errorf("%s is on your list of sites that errand stays off", site.Of(p.Start))
	case p.Tab == 0:
		if p.Tab, err = m.Browser.OpenForPerson(ctx, p.Start); err != nil {
			return err
		}
	}

	r := newRecording(m, p, policy.Deny)
	r.lesson.Stored = seq.Map(stored, func(s vault.Secret) lesson.Secret { return lesson.Secret(s) })
	if err := r.begin(ctx); err != nil {
		r.stop()
		return err
	}
	m.update(func() { m.current = r })
	return nil
}

// addressOf returns the address of a tab, if it is one of the person's own.
func (m *Manager) addressOf(ctx context.Context, id protocol.TabID) (string, error) {
	tabs, err := m.Browser.Tabs(ctx)
	switch t, found := seq.First(tabs, func(t browser.Tab) bool { return t.ID == id }); {
	case err != nil:
		return "", err
	case !found:
		return "", protocol.ReasonNotFound.Errorf("tab %d is closed", id)
	case t.Holder != "":
		return "", protocol.ReasonOutOfScope.Errorf("errand is working in tab %d; record in one of your own", id)
	default:
		return t.URL, nil
	}
}

func (m *Manager) get() (*recording, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.current == nil {
		return nil, errNone
	}
	return m.current, nil
}

// update makes a change under the lock, and tells of it.
func (m *Manager) update(change func()) {
	m.mu.Lock()
	change()
	if m.changed != nil {
		close(m.changed)
		m.changed = nil
	}
	m.mu.Unlock()
	if m.OnChange != nil {
		m.OnChange()
	}
}

// State returns the recording's state, or nil if there is none.
func (m *Manager) State() *State {
	m.mu.Lock()
	r := m.current
	if r == nil {
		m.mu.Unlock()
		return nil
	}
	s, l := State{Name: r.name, Start: r.lesson.Start, Stopped: r.lesson.Ended, Pointing: r.pointing}, r.lesson.Clone()
	m.mu.Unlock()
	s.Review = hosted.NewTeacher().Review(l)
	return &s
}

// Follow shows each state of the recording, and returns the one in which it has stopped.
func (m *Manager) Follow(ctx context.Context, show func(State)) (State, error) {
	for {
		m.mu.Lock()
		if m.changed == nil {
			m.changed = make(chan struct{})
		}
		changed := m.changed
		m.mu.Unlock()
		s := m.State()
		if s == nil {
			return State{}, errNone
		} else if s.Stopped {
			return *s, nil
		}
		show(*s)
		select {
		case <-changed:
		case <-ctx.Done():
			return *s, protocol.ReasonCancelled.Errorf("the recording goes on; stop it in the popup")
		}
	}
}

// Point takes the person's next click or selection as the proof, or as a value that they want. With "" it no longer does.
func (m *Manager) Point(ctx context.Context, at protocol.Op) error {
	if !slices.Contains([]protocol.Op{"", lesson.OpProof, lesson.OpValue}, at) {
		return protocol.ReasonInvalid.Errorf("point at the proof or at a value, not at %.40q", at)
	}
	r, err := m.get()
	if err != nil {
		return err
	}
	return r.point(ctx, at)
}

// Remove takes a step out of the recording.
func (m *Manager) Remove(id int) error {
	r, err := m.get()
	if err == nil {
		m.update(func() { r.lesson.Remove(id) })
	}
	return err
}

// Stop takes the debugger off the recorded tabs. The recording stays, to be saved or discarded.
func (m *Manager) Stop() error {
	m.commands.Lock()
	defer m.commands.Unlock()
	r, err := m.get()
	if err == nil {
		r.stop()
	}
	return err
}

// Discard stops the recording and forgets it.
func (m *Manager) Discard() error {
	m.commands.Lock()
	defer m.commands.Unlock()
	r, err := m.get()
	if err == nil {
		r.stop()
		m.update(func() { m.current = nil })
	}
	return err
}

// Save stops the recording and makes a routine of it. After an error it is still there.
func (m *Manager) Save(s Saving) (saved Saved, err error) {
	m.commands.Lock()
	defer m.commands.Unlock()
	r, err := m.get()
	if err != nil {
		return saved, err
	}
	r.stop()
	m.mu.Lock()
	l := r.lesson.Clone()
	m.mu.Unlock()

	made, secrets, err := hosted.NewTeacher().Routine(l, s.Choices)
	if err != nil {
		return saved, err
	}
	made.Name = cmp.Or(s.Name, r.name)
	if !s.NoSecrets {
		saved.Secrets, err = m.store(secrets)
	}
	if err == nil {
		err = m.Routines.Add(made, s.Replace)
	}
	if err != nil {
		for _, secret := range saved.Secrets {
			err = errors.Join(err, m.Vault.DeleteSecret(secret.Name))
		}
		return Saved{}, err
	}
	m.update(func() { m.current = nil })
	saved.Routine, err = m.Routines.Load(made.Name)
	return saved, err
}

func (m *Manager) store(secrets []lesson.Secret) (stored []vault.Listing, _ error) {
	for _, secret := range secrets {
		listing, err := m.Vault.SetSecret(vault.Secret(secret))
		if err != nil {
			return stored, protocol.ReasonOf(err).Errorf("the secret %s cannot be stored: %v; save the routine without its secrets", secret.Name, err)
		}
		stored = append(stored, listing)
	}
	return stored, nil
}

// Follower returns what takes the browser's events for the recording.
func (m *Manager) Follower() browser.Follower {
	return browser.Follower{Navigated: forward(m, (*recording).navigated), Opened: forward(m, (*recording).opened), Download: forward(m, (*recording).downloaded)}
}

func forward[E any](m *Manager, handle func(*recording, E)) func(E) {
	return func(event E) {
		if r, err := m.get(); err == nil {
			r.change(func() { handle(r, event) })
		}
	}
}
