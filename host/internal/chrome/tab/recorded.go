package tab

import (
	"context"
	"encoding/json"
	"fmt"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/dom"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"

	"errand/host/internal/chrome/frames"
	"errand/internal/seq"
	"errand/protocol"
)

// Heard is one thing that happened in a recorded tab. Exactly one of the fields after Frame is set.
type Heard struct {
	// Frames are the tab's at that moment, the top one first, and Frame is the one that it happened in, if any.
	Frames []frames.Frame
	Frame  frames.Frame

	// Report is JSON from script/page/recorder.js. Only errand's own world can make one.
	Report string
	// Write is the address of a request that may change state.
	Write string
	// Answer is the person's to one of the browser's dialogs.
	Answer *DialogAnswer
	// Chooser is the input for which the browser has opened its file chooser.
	Chooser cdp.BackendNodeID
	// Lost is why the debugger came off, as in EventDetached.
	Lost string
}

// A DialogAnswer is how a dialog was closed.
type DialogAnswer struct {
	protocol.Dialog
	Accepted bool
	Text     string
}

// queueRecorder has each document of a recorded tab listen from its start, ahead of the page's own scripts.
func (t *Tab) queueRecorder(ctx context.Context, s Session, world string) func() error {
	if t.Recorder == nil {
		return func() error { return nil }
	}
	choosers := Queue(ctx, s, page.Enable, page.EnableParams{EnableFileChooserOpenedEvent: new(true)})
	listens := Queue(ctx, s, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{
		Source: `errand("record", "")`, WorldName: world, RunImmediately: new(true),
	})
	return func() error { return AwaitAll([]func() error{choosers, listens}) }
}

// overhear passes an event on to the Recorder, before the tab applies it. The lock is held.
func (t *Tab) overhear(session, method string, params json.RawMessage) {
	tell := func(h Heard, in func(frames.Frame) bool) {
		h.Frames = t.tree.All()
		if in != nil {
			h.Frame, _ = seq.First(h.Frames, in)
		}
		t.Recorder(h)
	}
	switch method {
	case runtime.BindingCalled.Method:
		apply(session, params, func(_ string, e runtime.EventBindingCalled) {
			if e.Name == binding {
				tell(Heard{Report: e.Payload}, func(f frames.Frame) bool { return f.World.Session == session && f.World.ID == e.ExecutionContextID })
			}
		})
	case network.RequestWillBeSent.Method:
		apply(session, params, func(_ string, e requestEvent) {
			if !reads(e.Request.Method) && e.Type != network.ResourceTypePing {
				tell(Heard{Write: e.Request.URL}, nil)
			}
		})
	case page.JavascriptDialogClosed.Method:
		apply(session, params, func(_ string, e page.EventJavascriptDialogClosed) {
			if t.dialog != nil {
				tell(Heard{Answer: &DialogAnswer{Dialog: *t.dialog, Accepted: e.Result, Text: e.UserInput}}, nil)
			}
		})
	case page.FileChooserOpened.Method:
		apply(session, params, func(_ string, e page.EventFileChooserOpened) {
			tell(Heard{Chooser: e.BackendNodeID}, func(f frames.Frame) bool { return f.ID == e.FrameID })
		})
	case EventDetached:
		apply(session, params, func(_ string, e struct {
			Reason string `json:"reason"`
		}) {
			tell(Heard{Lost: e.Reason}, nil)
		})
	}
}

// ChosenFile returns the path of one of the files that the person last gave the document.
// Chrome tells it only to an extension that may read local files.
func (d *Document) ChosenFile(ctx context.Context, index int) (string, error) {
	file, err := Call(ctx, d.Session(), runtime.Evaluate, runtime.EvaluateParams{
		Expression: fmt.Sprintf("errand.chosenFile(%d)", index), UniqueContextID: d.Frame.World.Unique,
	})
	if err != nil {
		return "", err
	}
	defer d.release(ctx, file.Result)
	info, err := Call(ctx, d.Session(), dom.GetFileInfo, dom.GetFileInfoParams{ObjectID: file.Result.ObjectID})
	return info.Path, err
}
