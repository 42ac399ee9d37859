package tab

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"

	"errand/host/internal/chrome/frames"
	"errand/host/internal/chrome/script"
)

// leaveLimit is how long a page has to take its stand-ins out. In one that
// misses it, they go by themselves when they find that the host no longer answers.
const leaveLimit = 300 * time.Millisecond

// declinable holds the words for all that a stand-in turns down. The page can
// call the stand-ins, so only these words, and none of its own, reach a receipt.
var declinable = map[string]string{
	"print":             "to print",
	"geolocation":       "for permission to know your location",
	"notifications":     "for permission to show notifications",
	"camera":            "for permission to use the camera",
	"microphone":        "for permission to use the microphone",
	"clipboard-read":    "for permission to read the clipboard",
	"clipboard-write":   "for permission to write to the clipboard without a click",
	"display-capture":   "for permission to capture the screen",
	"idle-detection":    "for permission to know when you are away",
	"midi":              "for permission to use MIDI devices",
	"window-management": "for permission to manage windows on all displays",
	"local-fonts":       "for permission to use this computer's fonts",
	"storage-access":    "for permission to use its cookies inside another site",
	"device":            "for permission to connect to a device",
	"share":             "to share something through another application",
}

// A Copy is a text that the page wrote to the clipboard, with its passwords not yet masked.
type Copy struct {
	Text string
	// Frame is the frame that wrote it, as it was then.
	Frame frames.Frame
}

// standInNames returns the names of the stand-ins' binding and of their handle in a page.
func standInNames(world string) (binding, handle string) {
	id := world[strings.LastIndex(world, "-")+1:]
	return "_" + id, "__" + id
}

// driven reports whether errand acts in the tab. One that it only reads gets no stand-ins.
func (t *Tab) driven() bool { return t.allow != nil }

// queueStandIns puts the stand-ins into the documents of one process, now and from now on.
func (t *Tab) queueStandIns(ctx context.Context, s Session, world string) func() error {
	if !t.driven() {
		return func() error { return nil }
	}
	binding, handle := standInNames(world)
	waits := []func() error{
		Queue(ctx, s, runtime.AddBinding, runtime.AddBindingParams{Name: binding}),
		Queue(ctx, s, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{
			Source: script.StandIns(binding, handle, t.Confined), RunImmediately: new(true),
		}),
	}
	return func() error { return AwaitAll(waits) }
}

// restoreStandIns puts them into a page that came back from the browser's cache, where it may have been since before errand came.
func (t *Tab) restoreStandIns(ctx context.Context, session, world string) {
	binding, handle := standInNames(world)
	for _, f := range t.Frames() {
		if t.driven() && f.Page.Unique != "" && f.Page.Session == session {
			Post(ctx, t.session(session), runtime.Evaluate, runtime.EvaluateParams{Expression: script.StandIns(binding, handle, t.Confined), UniqueContextID: f.Page.Unique})
		}
	}
}

// callStandIns starts a call, such as "leave()", of the stand-ins in a page's own world.
// Its outcome does not matter: the page may have done away with them.
func (t *Tab) callStandIns(ctx context.Context, own frames.World, call string) (wait func()) {
	_, handle := standInNames(t.worldName())
	if !t.driven() || own.Unique == "" {
		return func() {}
	}
	done := Queue(ctx, t.session(own.Session), runtime.Evaluate, runtime.EvaluateParams{
		Expression:      fmt.Sprintf("(async () => { await this.%s?.%s })()", handle, call),
		UniqueContextID: own.Unique, AwaitPromise: new(true), ReturnByValue: new(true), Silent: new(true),
	})
	return func() { _ = done() }
}

// tellStandIns passes a word to the document's stand-ins. It goes by way of the script, so that it can share a message.
func (d *Document) tellStandIns(ctx context.Context, word string) {
	if _, handle := standInNames(d.Tab.worldName()); d.Tab.driven() {
		d.Post(ctx, "tellStandIns", handle, word)
	}
}

// BeginActing says that input in the document is errand's. Any other is the person's, whose printing and prompts go through.
func (d *Document) BeginActing(ctx context.Context) { d.tellStandIns(ctx, "beginActing") }

// EndActing says that input is the person's again.
func (d *Document) EndActing(ctx context.Context) { d.tellStandIns(ctx, "endActing") }

// AwaitTimers has Quiet also wait for the short timers that the action's input sets.
func (d *Document) AwaitTimers(ctx context.Context) { d.tellStandIns(ctx, "awaitTimers") }

// Quiet returns the function that waits until what the document has asked for or copied has been
// reported, and nothing in it has changed for the calm. A page that keeps changing is waited for up to the limit.
func (d *Document) Quiet(ctx context.Context, calm, limit time.Duration) func(any) error {
	_, handle := standInNames(d.Tab.worldName())
	return d.Send(ctx, "quiet", handle, calm.Milliseconds(), limit.Milliseconds())
}

// withdrawStandIns gives every document the browser's own functions back.
func (t *Tab) withdrawStandIns(ctx context.Context) {
	ctx, cancel := context.WithTimeout(ctx, leaveLimit)
	defer cancel()
	var waits []func()
	for _, f := range t.Frames() {
		waits = append(waits, t.callStandIns(ctx, f.Page, "leave()"))
	}
	for _, wait := range waits {
		wait()
	}
}

// onBindingCalled keeps the two bindings apart. Only the guard's exists in errand's world alone.
func (t *Tab) onBindingCalled(session string, e runtime.EventBindingCalled) {
	switch standIns, _ := standInNames(t.world); {
	case e.Name == binding && t.activity != nil:
		t.activity.seen.Reports = append(t.activity.seen.Reports, e.Payload)
	case e.Name == standIns:
		if f, ok := t.tree.OfPage(session, e.ExecutionContextID); ok {
			t.onStandInReport(f, e.Payload)
		}
	}
}

func (t *Tab) onStandInReport(f frames.Frame, report string) {
	switch verb, rest, _ := strings.Cut(report, " "); {
	case verb == "copied" && t.activity != nil:
		t.activity.seen.Copied = &Copy{Text: rest, Frame: f}
	case verb == "reading":
		t.onBodyRead(rest)
	case verb == "message":
		t.onMessageHeld(f, rest)
	case verb == "asked" && (declinable[rest] != "" || rest == "tab" || rest == "message"):
		// A new tab or a message is only made to wait, and the page has to know that the host is there to send it on.
		if declinable[rest] != "" && !slices.Contains(t.declined, rest) {
			t.declined = append(t.declined, rest)
		}
		go func() { t.callStandIns(context.Background(), f.Page, fmt.Sprintf("declined(%q)", rest))() }()
	}
}

// Declined returns, once, a sentence for each thing that the page asked for and errand turned down.
func (t *Tab) Declined() (sentences []string) {
	t.mu.Lock()
	defer t.mu.Unlock()
	for _, kind := range t.declined {
		answer := "errand said no, this once"
		if kind == "print" {
			answer = "errand cancelled the print dialog, so nothing was printed"
		}
		sentences = append(sentences, fmt.Sprintf("the page asked %s; %s", declinable[kind], answer))
	}
	t.declined = nil
	return sentences
}
