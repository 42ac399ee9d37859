package tab

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/cdp/jsonv2"

	"errand/internal/timeout"
	"errand/protocol"
)

// How long a page has to answer one command.
const (
	callLimit = 8 * time.Second
	// patientLimit lets a reading that is slow in itself end, where asking again would only start it over.
	patientLimit = time.Minute
)

// A Session is the way to one of a tab's processes.
type Session struct {
	tab *Tab
	id  string
	// aside commands are the browser's to answer, or are meant to wait for the page.
	aside bool
	// limit is zero for the tab's usual one.
	limit time.Duration
}

// Top returns the session of the top frame, through which all input goes.
func (t *Tab) Top() Session { return t.session("") }

func (t *Tab) session(id string) Session { return Session{tab: t, id: id} }

// Aside returns the session for commands that are sent even when a dialog is
// open or the page has crashed.
func (s Session) Aside() Session {
	s.aside = true
	return s
}

// Within returns the session with another time limit on each command.
func (s Session) Within(limit time.Duration) Session {
	s.limit = limit
	return s
}

// A call is a command that has yet to be answered.
type call struct {
	session Session
	abort   context.CancelCauseFunc
}

// Call sends a command and waits for its result.
func Call[P, R any](ctx context.Context, s Session, command cdp.Command[P, R], params P) (R, error) {
	return Send(ctx, s, command, params)()
}

// Send sends a command, after those sent before it, and returns the function
// that waits for its result. That function must be called.
func Send[P, R any](ctx context.Context, s Session, command cdp.Command[P, R], params P) func() (R, error) {
	return decoded[R](s.send(ctx, command.Method, params))
}

func decoded[R any](wait func() ([]byte, error)) func() (R, error) {
	return func() (result R, err error) {
		raw, err := wait()
		if err == nil && len(raw) > 0 {
			err = decode(raw, &result)
		}
		return result, err
	}
}

// Do is Call for a command of which only the success matters.
func Do[P, R any](ctx context.Context, s Session, command cdp.Command[P, R], params P) error {
	return Queue(ctx, s, command, params)()
}

// Queue is Send for a command of which only the success matters.
func Queue[P, R any](ctx context.Context, s Session, command cdp.Command[P, R], params P) func() error {
	wait := s.send(ctx, command.Method, params)
	return func() error {
		_, err := wait()
		return err
	}
}

// AwaitAll waits for all of the commands, and returns the first error.
func AwaitAll(waits []func() error) (err error) {
	for _, wait := range waits {
		err = cmp.Or(err, wait())
	}
	return err
}

// Post sends a command whose result nobody needs.
func Post[P, R any](ctx context.Context, s Session, command cdp.Command[P, R], params P) {
	wait := s.Aside().send(context.WithoutCancel(ctx), command.Method, params)
	go wait() //nolint:errcheck // see above
}

// A page can put half of an emoji into any string.
func decode(raw []byte, into any) error {
	return jsonv2.Unmarshal(raw, into, jsonv2.AllowInvalidUTF8(true))
}

func (s Session) send(ctx context.Context, method string, params any) func() ([]byte, error) {
	wait, err := s.start(ctx, method, params)
	if err != nil {
		return func() ([]byte, error) { return nil, err }
	}
	return wait
}

// start sends a command, unless the tab cannot take one now.
func (s Session) start(ctx context.Context, method string, params any) (func() ([]byte, error), error) {
	sendGathered(ctx)
	t := s.tab
	ctx, abort := context.WithCancelCause(ctx)
	c := &call{s, abort}
	raw, err := jsonv2.Marshal(params, jsonv2.AllowInvalidUTF8(true))
	if err == nil {
		err = t.admit(c)
	}
	if err != nil {
		abort(nil)
		return nil, err
	}
	limit := cmp.Or(s.limit, t.usualLimit())
	ctx, stop := context.WithTimeoutCause(ctx, limit, protocol.ReasonTimeout.Errorf(
		"the page did not answer within %s; it may be busy or stuck: wait, or close its tab", limit))
	wait := t.debugger.Send(ctx, s.id, method, raw)
	return func() ([]byte, error) {
		defer abort(nil)
		defer stop()
		result, err := wait()
		t.mu.Lock()
		delete(t.calls, c)
		t.mu.Unlock()
		switch {
		case err == nil:
			return result, nil
		case ctx.Err() != nil:
			return nil, Cause(ctx)
		default:
			return nil, explain(method, err)
		}
	}, nil
}

// usualLimit is short during an action even in a patient tab, because an armed guard expires.
func (t *Tab) usualLimit() time.Duration {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.Patient && t.activity == nil {
		return patientLimit
	}
	return timeout.Of(timeout.Command, callLimit)
}

// Cause returns why a context ended, as an error with a reason.
func Cause(ctx context.Context) error {
	cause := context.Cause(ctx)
	if protocol.ReasonOf(cause) == protocol.ReasonInternal {
		return protocol.ReasonOf(ctx.Err()).Errorf("%v", cause)
	}
	return cause
}

func (t *Tab) admit(c *call) error {
	t.mu.Lock()
	defer t.mu.Unlock()
	switch {
	case t.world == "":
		return errLost
	case t.crashed && !c.session.aside:
		return errCrashed
	case t.dialog != nil && !c.session.aside:
		return dialogError(t.dialog)
	}
	t.calls[c] = struct{}{}
	return nil
}

// abort fails the pending calls that match. The lock is held.
func (t *Tab) abort(cause error, match func(Session) bool) {
	for c := range t.calls {
		if match(c.session) {
			c.abort(cause)
		}
	}
}

var (
	errCrashed = &protocol.Error{Reason: protocol.ReasonCrashed, Detail: "the page crashed; open it again"}
	errGone    = &protocol.Error{Reason: protocol.ReasonFrameNavigated, Detail: "the page or frame went to another document; observe again"}
	errNoNode  = &protocol.Error{Reason: protocol.ReasonDetached, Detail: "the control is no longer on the page; observe again"}
	errLost    = &protocol.Error{Reason: protocol.ReasonUnavailable, Detail: "the browser took the debugger off the tab: " +
		"the tab was closed, or another extension, such as a password manager, put a frame into it"}
)

// Lost reports whether err says that the debugger came off the tab. The next use attaches it again.
func Lost(err error) bool { return errors.Is(err, errLost) }

func dialogError(d *protocol.Dialog) error {
	return protocol.ReasonDialogOpen.Errorf("the page is waiting on its %s dialog %q; accept or dismiss it", d.Type, d.Message)
}

// explain gives a reason to those of Chrome's errors that are in the ordinary course of things.
func explain(method string, err error) error {
	if protocol.ReasonOf(err) != protocol.ReasonInternal {
		return err
	}
	says := func(phrases ...string) bool {
		return slices.ContainsFunc(phrases, func(phrase string) bool { return strings.Contains(err.Error(), phrase) })
	}
	switch {
	case says("Debugger is not attached", "Detached while handling", "chrome-extension:// URL"):
		return errLost
	case says("ontext with specified id", "ontextId not found", "context was destroyed", "target navigated or closed",
		"ession with given id", "rame with the given id", "No frame for given id", "Promise was collected",
		"Could not find object with given id", "Not attached to an active page"):
		return errGone
	case says("No node with given id", "No node found for given backend id", "does not belong to the document"):
		return errNoNode
	case says("Could not compute box model"):
		return protocol.ReasonNotVisible.Errorf("the control's frame is not shown")
	case says("Target crashed"):
		return errCrashed
	}
	return fmt.Errorf("%s: %w", method, err)
}

// Blocked reports whether err says that a dialog is in the way.
func Blocked(err error) bool { return protocol.ReasonOf(err) == protocol.ReasonDialogOpen }
