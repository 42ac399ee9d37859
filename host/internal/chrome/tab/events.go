package tab

import (
	"context"
	"encoding/json"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/fetch"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/cdproto/target"

	"errand/host/internal/chrome/frames"
	"errand/internal/texts"
	"errand/protocol"
)

// onEvent applies one event. It runs on the link's reader, so whatever has to
// talk to the browser does so from a goroutine of its own.
func (t *Tab) onEvent(session, method string, params json.RawMessage) {
	t.update(func() {
		if t.Recorder != nil {
			t.overhear(session, method, params)
		}
		switch method {
		case EventDetached:
			apply(session, params, t.onDetached)
		case "Inspector.targetCrashed":
			t.onTargetCrashed(session)
		case "Inspector.targetReloadedAfterCrash":
			t.onTargetRestarted(session)
		case target.AttachedToTarget.Method:
			apply(session, params, t.onAttachedToTarget)
		case target.DetachedFromTarget.Method:
			apply(session, params, t.onDetachedFromTarget)
		case page.FrameAttached.Method:
			apply(session, params, t.onFrameAttached)
		case page.FrameDetached.Method:
			apply(session, params, t.onFrameDetached)
		case page.FrameNavigated.Method:
			apply(session, params, t.onFrameNavigated)
		case page.NavigatedWithinDocument.Method:
			apply(session, params, t.onNavigatedWithinDocument)
		case page.DomContentEventFired.Method:
			t.parsing = t.parsing && session != ""
		case page.FrameStoppedLoading.Method:
			apply(session, params, t.onFrameStoppedLoading)
		case page.JavascriptDialogOpening.Method:
			apply(session, params, t.onDialogOpening)
		case page.JavascriptDialogClosed.Method:
			t.dialog = nil
		case runtime.ExecutionContextCreated.Method:
			apply(session, params, t.onContextCreated)
		case runtime.ExecutionContextDestroyed.Method:
			apply(session, params, t.onContextDestroyed)
		case runtime.ExecutionContextsCleared.Method:
			t.tree.WorldsDestroyed(func(w frames.World) bool { return w.Session == session })
		case runtime.BindingCalled.Method:
			apply(session, params, t.onBindingCalled)
		case runtime.ConsoleAPICalled.Method, runtime.ExceptionThrown.Method:
			t.logMessage(session, method, params)
		case eventFlood:
			t.logbook.overflowed = t.load.loader
		case fetch.AuthRequired.Method:
			apply(session, params, t.onAuthRequired)
		case fetch.RequestPaused.Method:
			apply(session, params, t.onRequestPaused)
		case network.RequestWillBeSent.Method:
			apply(session, params, t.onRequestWillBeSent)
		case network.ResponseReceived.Method:
			apply(session, params, t.onResponseReceived)
		case network.LoadingFinished.Method, network.LoadingFailed.Method:
			apply(session, params, t.onLoadingEnded)
		case network.WebSocketCreated.Method:
			apply(session, params, t.onWebSocketCreated)
		case network.WebSocketClosed.Method:
			apply(session, params, t.onWebSocketClosed)
		default:
			if t.activity != nil {
				t.activity.onEvent(session, method, params)
			}
		}
	})
}

// apply decodes an event for its handler. One that does not decode is from a
// browser that this build does not know, and is passed over.
func apply[E any](session string, params json.RawMessage, handle func(string, E)) {
	var event E
	if decode(params, &event) == nil {
		handle(session, event)
	}
}

func (t *Tab) onDetached(_ string, e struct {
	Reason string `json:"reason"`
}) {
	var cause error = errLost
	switch e.Reason {
	case "canceled_by_user":
		cause = protocol.ReasonCancelled.Errorf("Cancel was pressed on the browser's debugging bar")
	case "link_closed":
		cause = protocol.ReasonUnavailable.Errorf("the link to the browser dropped")
	}
	t.abort(cause, func(Session) bool { return true })
	t.abandon("", "errand lost sight of the page before the answer came")
	t.attachment = attachment{}
}

func (t *Tab) onTargetCrashed(session string) {
	t.abort(errCrashed, func(s Session) bool { return !s.aside && (session == "" || s.id == session) })
	if session == "" {
		t.crashed = true
	} else {
		t.tree.SessionEnded(session)
	}
}

func (t *Tab) onFrameAttached(session string, e page.EventFrameAttached) {
	t.tree.Attached(session, e.FrameID, e.ParentFrameID)
}

func (t *Tab) onFrameDetached(session string, e page.EventFrameDetached) {
	if e.Reason == page.FrameDetachedReasonSwap {
		t.tree.Left(session, e.FrameID)
	} else {
		t.tree.Detached(e.FrameID)
	}
}

func (t *Tab) onFrameNavigated(session string, e page.EventFrameNavigated) {
	restored := e.Type == page.NavigationTypeBackForwardCacheRestore
	if restored {
		t.tree.Restored(session, e.Frame)
		// The document and its worlds are the old ones, but Chrome has dropped every handle into them.
		clear(t.documents)
		go t.prepareRestored(session, t.world)
	} else {
		t.tree.Navigated(session, e.Frame)
	}
	if e.Frame.MimeType == PDFType && !restored {
		t.viewerDue = e.Frame.ID
	}
	if e.Frame.ID != t.tree.Main() {
		return
	}
	t.load = load{loader: e.Frame.LoaderID}
	if r := t.arriving; r != nil && r.loader == e.Frame.LoaderID {
		t.load.method, t.load.status, t.load.at = r.Method, r.Status, time.Now()
	}
	t.arriving, t.crashed, t.parsing, t.watchedFromStart = nil, false, !restored, true
	clear(t.sockets)
	t.forgetPDFs(e.Frame.LoaderID)
	t.abandon(e.Frame.LoaderID, "the page was left before the answer came")
}

func (t *Tab) onNavigatedWithinDocument(_ string, e page.EventNavigatedWithinDocument) {
	t.tree.Moved(e.FrameID, e.URL)
	if a := t.activity; a != nil && !a.loading[e.FrameID] {
		delete(a.loading, e.FrameID)
	}
}

func (t *Tab) onFrameStoppedLoading(_ string, e page.EventFrameStoppedLoading) {
	if e.FrameID == t.tree.Main() {
		t.parsing = false
	}
	if e.FrameID == t.viewerDue {
		t.viewerDue = "" // this browser has its viewer outside the tab's frames
	}
	if t.activity != nil {
		delete(t.activity.loading, e.FrameID)
	}
}

func (t *Tab) onDialogOpening(_ string, e page.EventJavascriptDialogOpening) {
	dialog := protocol.Dialog{Type: string(e.Type), Message: texts.Cut(e.Message, longestMessage)}
	if t.activity != nil && t.activity.acknowledges(dialog) {
		go Post(context.Background(), t.Top(), page.HandleJavaScriptDialog, page.HandleJavaScriptDialogParams{Accept: true})
		return
	}
	t.dialog = &dialog
	t.abort(dialogError(t.dialog), func(s Session) bool { return !s.aside || dialog.Type == string(page.DialogTypeBeforeunload) })
}

func (t *Tab) onContextCreated(session string, e runtime.EventExecutionContextCreated) {
	var about struct {
		FrameID   cdp.FrameID `json:"frameId"`
		IsDefault bool        `json:"isDefault"`
	}
	world := frames.World{Session: session, ID: e.Context.ID, Unique: e.Context.UniqueID}
	switch {
	case decode(e.Context.AuxData, &about) != nil:
	case about.IsDefault:
		t.tree.PageCreated(about.FrameID, world)
	case e.Context.Name == t.world:
		t.tree.WorldCreated(about.FrameID, world)
	}
}

func (t *Tab) onContextDestroyed(_ string, e runtime.EventExecutionContextDestroyed) {
	t.tree.WorldsDestroyed(func(w frames.World) bool { return w.Unique == e.ExecutionContextUniqueID })
}

const longestMessage = 1000
