package tab

import (
	"context"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/fetch"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/cdproto/target"
)

// setUpLimit is how long a busy frame has to say what it holds. Nobody waits for it, and nobody asks again.
const setUpLimit = time.Hour

// attachChildren has a target's frames, workers and worklets wait at their start. It is not
// recursive, so each target asks for its own. It has no filter, because Chrome holds a worker
// that a filter leaves out too, and then gives no session through which to let it go.
func attachChildren() target.SetAutoAttachParams {
	return target.SetAutoAttachParams{AutoAttach: true, WaitForDebuggerOnStart: true, Flatten: new(true)}
}

func (t *Tab) onAttachedToTarget(_ string, e target.EventAttachedToTarget) {
	session := string(e.SessionID)
	if e.TargetInfo.Type != "iframe" {
		shared := e.TargetInfo.Type == "service_worker" || e.TargetInfo.Type == "shared_worker"
		t.workers[session] = shared
		go t.startWorker(session, shared)
		if e.TargetInfo.Type == "service_worker" {
			go func() { _ = t.queueBypass(context.Background(), false)() }()
		}
		return
	}
	t.tree.Attached(session, cdp.FrameID(e.TargetInfo.TargetID), e.TargetInfo.ParentFrameID)
	// A frame that cannot be prepared has no world, and reading or guarding it says so.
	go t.prepare(context.Background(), t.session(session).Aside().Within(setUpLimit)) //nolint:errcheck // see above
}

// startWorker lets a target that is not a frame run. It awaits no answer: a worklet
// knows no Target domain, and a service worker answers nothing until it runs.
// A dedicated worker's requests pause with its page's, and a shared one's on its own session.
func (t *Tab) startWorker(session string, shared bool) {
	ctx, s := context.Background(), t.session(session)
	if shared && t.driven() {
		Post(ctx, s, fetch.Enable, fetch.EnableParams{Patterns: pausing()})
	}
	Post(ctx, s, target.SetAutoAttach, attachChildren())
	Post(ctx, s, runtime.RunIfWaitingForDebugger, cdp.Empty{})
}

// onTargetRestarted lets a service worker run again. Chrome reports one that stops
// as crashed, keeps its session, and holds it at each new start.
func (t *Tab) onTargetRestarted(session string) {
	if session != "" {
		go t.startWorker(session, t.workers[session])
	}
}

func (t *Tab) onDetachedFromTarget(_ string, e target.EventDetachedFromTarget) {
	t.abort(errGone, func(s Session) bool { return s.id == string(e.SessionID) })
	t.tree.SessionEnded(string(e.SessionID))
	delete(t.workers, string(e.SessionID))
}

// queueBypass has a confined tab pass service workers by, or no longer. A navigation that one
// answers is never paused, so they are passed by until a site that the tab is on turns out to have one.
func (t *Tab) queueBypass(ctx context.Context, on bool) func() error {
	if !t.Confined {
		return func() error { return nil }
	}
	return Queue(ctx, t.Top(), network.SetBypassServiceWorker, network.SetBypassServiceWorkerParams{Bypass: on})
}
