// Package tab keeps one browser tab under the debugger: its frames, its
// dialogs, its requests, and the isolated world that errand's scripts run in.
package tab

import (
	"context"
	"image"
	"sync"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/network"

	"errand/host/internal/chrome/frames"
	"errand/protocol"
)

// A Tab is one browser tab. It attaches when it is first used, and again after
// it was released or the debugger was lost.
type Tab struct {
	ID protocol.TabID
	// Denies, if set before the tab is used, returns an error for an address that may not be read even in a frame.
	Denies func(url string) error
	// Patient, if set before the tab is used, gives the page longer to answer a reading. It suits a run, which has a time budget.
	Patient bool
	// Confined, if set before the tab is used, says that it is kept to a few sites, and so are the tabs that it opens.
	Confined bool
	// Recorder, if set before the tab is used, hears what the person does in it. It must neither block nor call the tab.
	Recorder func(Heard)

	debugger Debugger
	allow    func(url string) error

	attaching, choosing sync.Mutex

	mu sync.Mutex
	attachment
	// changed is closed, and replaced, at every event.
	changed  chan struct{}
	calls    map[*call]struct{}
	activity *Activity
	// unreported are the requests that were pending when the last action ended.
	unreported []*request
	// load is how the main document was fetched. It outlives an attachment.
	load load
	// challenged is the last main document that asked for HTTP sign-in. It outlives an attachment too.
	challenged cdp.LoaderID
	// declined are the kinds of thing that the page was refused, and that no receipt has told of yet.
	declined []string
	// private are the passwords and card numbers that nobody has collected yet, by document.
	private map[cdp.LoaderID][]string
	// size is the viewport's, if it is not the window's.
	size image.Point
	// lets says whether a request may go, and undecided counts those that wait for that.
	lets      func(Paused) bool
	undecided int
	// pdfs are the files that its frames show, and saving says that files are to be saved instead.
	pdfs   map[cdp.FrameID]*PDF
	saving bool
	// viewerDue is the frame in which the PDF viewer is about to start.
	viewerDue cdp.FrameID
}

// An attachment is what is known of a tab for as long as the debugger stays on it.
type attachment struct {
	// world names the isolated world, anew each time. It is empty when detached.
	world string
	ready bool
	// fenced says that navigations are paused for allow, which holds even in a tab that has crashed.
	fenced    bool
	crashed   bool
	tree      frames.Tree
	documents map[cdp.FrameID]*Document
	dialog    *protocol.Dialog
	// requests are in flight.
	requests map[network.RequestID]*request
	polls    polls
	// arriving is the request for the next main document.
	arriving *request
	parsing  bool
	logbook  logbook
	// sockets are the page's open WebSockets, which are all known if it was watched from its start.
	sockets          map[network.RequestID]bool
	watchedFromStart bool
	// stopped are the requests that were failed before the page had told of them.
	stopped map[protocol.Request]bool
	// workers holds the session of each worker, with whether other tabs share it.
	workers map[string]bool
	// choosers holds the sessions whose file choosers are intercepted.
	choosers map[string]*interception
}

type load struct {
	loader cdp.LoaderID
	method string
	status int
	// at is when errand saw its request answered.
	at time.Time
}

// New returns the tab behind the debugger. If allow is not nil, every top-level
// navigation, by link, script or redirect, is stopped unless allow returns nil,
// and the tab is one that errand acts in: it gets stand-ins for printing and for permission prompts.
func New(id protocol.TabID, debugger Debugger, allow func(url string) error) *Tab {
	return &Tab{ID: id, debugger: debugger, allow: allow, changed: make(chan struct{}), calls: map[*call]struct{}{}}
}

// Release leaves the page as errand found it, and detaches the debugger.
func (t *Tab) Release(ctx context.Context) error {
	t.withdrawStandIns(ctx)
	return t.debugger.Detach(ctx)
}

// A State is a tab at one moment.
type State struct {
	Main frames.Frame
	// Dialog is the JavaScript dialog that blocks the page, if any.
	Dialog *protocol.Dialog
	// Method and Status are of the request for the main document, if errand saw it.
	Method string
	Status int
	// SignIn is the origin for which the browser shows its HTTP sign-in prompt, if any. The page takes no input meanwhile.
	SignIn string
}

// State returns the tab's state.
func (t *Tab) State() State {
	t.mu.Lock()
	defer t.mu.Unlock()
	s := State{Dialog: t.dialog, SignIn: t.signIn()}
	if s.Main, _ = t.tree.Get(t.tree.Main()); s.Main.Loader == t.load.loader {
		s.Method, s.Status = t.load.method, t.load.status
	}
	return s
}

// Address returns the address of the main document, or "" if the tab has none. A document that was
// half way in when the debugger came has no address yet, and no event gives it later, so the page is asked.
func (t *Tab) Address(ctx context.Context) (string, error) {
	if main := t.State().Main; !main.IsBlank() || main.ID == "" {
		return main.URL, nil
	}
	err := t.queueFrameTree(ctx, t.Top())()
	return t.State().Main.URL, err
}

// Frames returns all frames, each after its parent.
func (t *Tab) Frames() []frames.Frame {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.tree.All()
}

// Arrived waits, up to a limit, for a navigation that is under way to bring its document.
func (t *Tab) Arrived(ctx context.Context) {
	t.await(ctx, navigationLimit, func() bool { return t.arriving == nil })
	t.await(ctx, loadLimit, func() bool { return !t.parsing })
}

// await is until for what the page has to bring about: it also gives up as soon as the page cannot go on.
func (t *Tab) await(ctx context.Context, limit time.Duration, done func() bool) {
	t.until(ctx, limit, func() bool { return done() || t.world == "" || t.crashed || t.dialog != nil })
}

// until waits, up to a limit, until done, which runs under the lock, returns true.
func (t *Tab) until(ctx context.Context, limit time.Duration, done func() bool) {
	ctx, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	for {
		t.mu.Lock()
		ok, changed := done(), t.changed
		t.mu.Unlock()
		if ok {
			return
		}
		sendGathered(ctx)
		select {
		case <-changed:
		case <-ctx.Done():
			return
		}
	}
}

// worldName returns the name of the isolated world. The lock is not held.
func (t *Tab) worldName() string {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.world
}

// update changes the tab under its lock and wakes those who wait.
func (t *Tab) update(change func()) {
	t.mu.Lock()
	defer t.mu.Unlock()
	change()
	close(t.changed)
	t.changed = make(chan struct{})
}
