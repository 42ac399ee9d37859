package tab

import (
	"cmp"
	"context"
	"crypto/rand"
	"time"

	"github.com/chromedp/cdproto/accessibility"
	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/fetch"
	"github.com/chromedp/cdproto/inspector"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/performance"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/cdproto/target"

	"errand/host/internal/chrome/script"
	"errand/protocol"
)

// binding is the function through which a page's guard reports.
const binding = "errandReport"

// reattachLimit is how long to keep trying while another extension's frame keeps the debugger out.
const reattachLimit = 2 * time.Second

// Attach puts the debugger on the tab, unless it is there.
func (t *Tab) Attach(ctx context.Context) error {
	t.attaching.Lock()
	defer t.attaching.Unlock()
	t.awaitViewer(ctx)
	t.mu.Lock()
	attached, attachedBefore := t.world != "", t.load.loader != ""
	ready := t.ready || t.crashed && t.fenced || t.dialog != nil
	t.mu.Unlock()
	if attached && ready {
		return nil
	}
	if attached {
		return t.prepareTop(ctx)
	}

	err := t.attach(ctx)
	// Nothing tells an extension when a foreign frame has gone, so this is the one place that tries on a timer.
	for start := time.Now(); attachedBefore && time.Since(start) < reattachLimit && keptOut(err); err = t.attach(ctx) {
		select {
		case <-time.After(reattachLimit / 10):
		case <-ctx.Done():
			return Cause(ctx)
		}
	}
	return err
}

// Revive sets up the page that follows a crashed one. A tab that had crashed
// before the debugger came could not be set up then, and reports nothing until it is.
func (t *Tab) Revive(ctx context.Context) error {
	t.attaching.Lock()
	defer t.attaching.Unlock()
	t.mu.Lock()
	unprepared := t.world != "" && !t.ready && !t.crashed && t.dialog == nil
	t.mu.Unlock()
	if !unprepared {
		return nil
	}
	return t.prepareTop(ctx)
}

func keptOut(err error) bool { return Lost(err) || protocol.ReasonOf(err) == protocol.ReasonRestricted }

func (t *Tab) attach(ctx context.Context) error {
	t.update(func() {
		t.attachment = attachment{
			world:     "errand-" + rand.Text()[:8],
			documents: map[cdp.FrameID]*Document{},
			requests:  map[network.RequestID]*request{},
			logbook:   logbook{began: time.Now(), pending: map[network.RequestID]*Entry{}},
			sockets:   map[network.RequestID]bool{},
			stopped:   map[protocol.Request]bool{},
			workers:   map[string]bool{},
		}
	})
	if err := t.debugger.Attach(ctx, t.onEvent); err != nil {
		t.update(func() { t.attachment = attachment{} })
		return err
	}
	return t.prepareTop(ctx)
}

func (t *Tab) prepareTop(ctx context.Context) error {
	top := t.Top()
	fence := t.queueFence(ctx)
	// Without the look of focus, a tab that is covered or in the background draws nothing and takes no keys.
	waits := []func() error{
		Queue(ctx, top, inspector.Enable, cdp.Empty{}),
		Queue(ctx, top, emulation.SetFocusEmulationEnabled, emulation.SetFocusEmulationEnabledParams{Enabled: t.Recorder == nil}),
		t.queueSize(ctx),
		t.queueBypass(ctx, true),
	}
	err := cmp.Or(t.prepare(ctx, top), AwaitAll(waits))
	if Blocked(err) {
		go fence() //nolint:errcheck // the answer may wait for the dialog, and the next use asks again
	} else if err := fence(); err != nil {
		return err
	}
	t.update(func() {
		t.fenced = !Blocked(err)
		main, _ := t.tree.Get(t.tree.Main())
		if t.ready = err == nil; t.load.loader != main.Loader && t.ready {
			t.load = load{loader: main.Loader}
		}
	})
	// A tab that has crashed or shows a dialog is attached all the same: the way out leads through the debugger.
	if reason := protocol.ReasonOf(err); reason == protocol.ReasonCrashed || reason == protocol.ReasonDialogOpen {
		return nil
	}
	return err
}

// queueFence has the browser pause each navigation for allow, and each request for its verdict. The command goes
// aside, because a tab that has crashed can still be sent somewhere.
func (t *Tab) queueFence(ctx context.Context) func() error {
	if !t.driven() {
		return func() error { return nil }
	}
	return Queue(ctx, t.Top().Aside(), fetch.Enable, fetch.EnableParams{Patterns: pausing(network.ResourceTypeDocument), HandleAuthRequests: new(true)})
}

// queueHold has a frame's own process pause its requests. The top session's fence covers every frame's navigations.
func (t *Tab) queueHold(ctx context.Context, s Session) func() error {
	if !t.driven() || s.id == "" {
		return func() error { return nil }
	}
	return Queue(ctx, s, fetch.Enable, fetch.EnableParams{Patterns: pausing()})
}

// prepare sets up one process. A frame's process is held at its start until this is done.
func (t *Tab) prepare(ctx context.Context, s Session) error {
	world, none := t.worldName(), new(int64(0))
	Post(ctx, s, performance.Enable, performance.EnableParams{}) // without it, readings are only slower
	return AwaitAll([]func() error{
		Queue(ctx, s, page.Enable, page.EnableParams{}),
		t.queueFrameTree(ctx, s),
		Queue(ctx, s, runtime.Enable, cdp.Empty{}),
		Queue(ctx, s, runtime.AddBinding, runtime.AddBindingParams{Name: binding, ExecutionContextName: world}),
		Queue(ctx, s, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{
			Source: script.Source(), WorldName: world, RunImmediately: new(true),
		}),
		t.queueStandIns(ctx, s, world),
		t.queueRecorder(ctx, s, world),
		Queue(ctx, s, network.Enable, network.EnableParams{MaxTotalBufferSize: none, MaxResourceBufferSize: none, MaxPostDataSize: new(int64(1))}),
		t.queueHold(ctx, s),
		Queue(ctx, s, accessibility.Enable, cdp.Empty{}),
		Queue(ctx, s, target.SetAutoAttach, attachChildren()),
		Queue(ctx, s, runtime.RunIfWaitingForDebugger, cdp.Empty{}),
	})
}

// prepareRestored learns the frames of a page that came back from the browser's cache.
func (t *Tab) prepareRestored(session, world string) {
	ctx := context.Background()
	if t.queueFrameTree(ctx, t.session(session).Aside().Within(setUpLimit))() == nil {
		t.restoreStandIns(ctx, session, world)
	}
}

func (t *Tab) queueFrameTree(ctx context.Context, s Session) func() error {
	wait := Send(ctx, s, page.GetFrameTree, cdp.Empty{})
	return func() error {
		result, err := wait()
		if err != nil {
			return err
		}
		t.update(func() {
			for pending := []*page.FrameTree{result.FrameTree}; len(pending) > 0; pending = pending[1:] {
				t.tree.Found(s.id, pending[0].Frame)
				pending = append(pending, pending[0].ChildFrames...)
			}
		})
		return nil
	}
}
