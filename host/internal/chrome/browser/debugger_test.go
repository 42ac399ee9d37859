package browser

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"errand/host/internal/chrome/relay"
	"errand/host/internal/chrome/tab"
	"errand/protocol"
)

func TestProbeLeavesNoTab(t *testing.T) {
	check(t, chromium.Probe(t.Context()))
	awaitTabs(t, 1)
}

func awaitTabs(t *testing.T, want int) []Tab {
	t.Helper()
	for deadline := time.Now().Add(patience); ; time.Sleep(20 * time.Millisecond) {
		tabs, err := chromium.Tabs(t.Context())
		check(t, err)
		if len(tabs) == want {
			return tabs
		}
		if time.Now().After(deadline) {
			t.Fatalf("the tabs are %+v, want %d", tabs, want)
		}
	}
}

func TestExtensionRefusesInputOutsideAnAgentWindow(t *testing.T) {
	persons := attach(t, awaitTabs(t, 1)[0].ID)
	persons.text("heard = ''; for (const type of ['mousedown', 'keydown']) addEventListener(type, () => heard += type)")
	for method, params := range map[string]map[string]any{
		"Input.dispatchMouseEvent":    {"type": "mousePressed", "x": 5, "y": 5, "button": "left"},
		"Input.dispatchKeyEvent":      {"type": "keyDown", "key": "a"},
		"Input.insertText":            {"text": "a"},
		"Page.navigate":               {"url": "about:blank#moved"},
		"Page.reload":                 nil,
		"Page.handleJavaScriptDialog": {"accept": true},
		"DOM.setFileInputFiles":       {"files": []string{}},
	} {
		if _, err := persons.call(method, params); protocol.ReasonOf(err) != protocol.ReasonOutOfScope {
			t.Errorf("%s: %v, want out of scope", method, err)
		}
	}
	if got := persons.text("heard + location.href"); got != "about:blank" {
		t.Errorf("the person's page says %q", got)
	}

	check(t, chromium.Drop(t.Context(), persons.id))
	if err := chromium.Show(t.Context(), persons.id); protocol.ReasonOf(err) != protocol.ReasonOutOfScope {
		t.Errorf("showing the person's tab: %v, want out of scope", err)
	}
	if got := persons.text("'still here'"); got != "still here" {
		t.Errorf("after a drop the person's page says %q", got)
	}
}

func TestOnlyListedCommandsAndEventsPass(t *testing.T) {
	p := open(t, "<p>hello")
	for _, method := range []string{"Network.getCookies", "Storage.getCookies", "Target.createTarget", "Page.setBypassCSP"} {
		if _, err := p.call(method, nil); protocol.ReasonOf(err) != protocol.ReasonOutOfScope {
			t.Errorf("%s: %v, want out of scope", method, err)
		}
	}
	p.must("Runtime.enable", nil)
	p.must("Runtime.addBinding", map[string]any{"name": "ring"})
	p.must("Page.enable", nil)
	p.text("document.open(); document.close(); ring('')")
	if events := p.await("Runtime.bindingCalled"); slices.ContainsFunc(events, func(e event) bool { return e.method == "Page.documentOpened" }) {
		t.Error("an event that is not listed reached the host")
	}
}

func TestEventsComeBeforeTheReplyThatFollowedThem(t *testing.T) {
	p := open(t, "")
	p.must("Runtime.enable", nil)
	p.must("Runtime.addBinding", map[string]any{"name": "ring"})
	for i := range 200 {
		p.text("ring('')")
		rang := false
		for len(p.events) > 0 {
			rang = (<-p.events).method == "Runtime.bindingCalled" || rang
		}
		if !rang {
			t.Fatalf("reply %d overtook its event", i)
		}
	}
}

func TestCommandsUnderWayTogetherKeepTheirOrder(t *testing.T) {
	p := open(t, "<input><script>document.querySelector('input').focus()</script>")
	var want strings.Builder
	var waits []func() (json.RawMessage, error)
	for i := range 50 {
		fmt.Fprint(&want, i)
		waits = append(waits, p.debugger.(*debugger).Send(t.Context(), "", "Input.insertText", fmt.Appendf(nil, `{"text":"%d"}`, i)))
	}
	for _, wait := range waits {
		_, err := wait()
		check(t, err)
	}
	if got := p.text("document.querySelector('input').value"); got != want.String() {
		t.Errorf("the field has %q, want %q", got, want.String())
	}
}

func TestBrokenTextCrossesTheLink(t *testing.T) {
	p := open(t, `<script>document.title = 'half \ud83d'</script>`)
	if got := p.text(`'a\ud83db\n😀'`); got != "a\uFFFDb\n😀" {
		t.Errorf("half an emoji from the page reads %q", got)
	}
	for _, expression := range []string{`'\ud83d'`, "'\xff'"} {
		_, err := p.debugger.Send(t.Context(), "", "Runtime.evaluate", []byte(`{"expression":"`+expression+`"}`))()
		if protocol.ReasonOf(err) == protocol.ReasonUnavailable {
			t.Errorf("%q to the page: %v", expression, err)
		}
	}
	_, err := chromium.Tabs(t.Context())
	check(t, err)
}

func TestLargeRepliesPassAndOversizedOnesFailAlone(t *testing.T) {
	p := open(t, "")
	if got := len(p.text("'x'.repeat(10 << 20)")); got != 10<<20 {
		t.Errorf("a reply of 10 MiB has %d bytes", got)
	}
	// Fewer characters than the limit, and more bytes.
	_, err := p.call("Runtime.evaluate", map[string]any{"expression": "'語'.repeat(22 << 20)"})
	if protocol.ReasonOf(err) != protocol.ReasonInvalid || !strings.Contains(err.Error(), "64 MiB") {
		t.Errorf("a reply of 66 MiB: %v, want a refusal that names the limit", err)
	}
	if got := p.text("'alive'"); got != "alive" {
		t.Errorf("afterwards the page says %q", got)
	}
}

func TestChromesErrorsKeepTheirWords(t *testing.T) {
	p := open(t, "")
	_, err := p.call("DOM.resolveNode", map[string]any{"backendNodeId": 999999})
	if _, ours := errors.AsType[*protocol.Error](err); ours || err == nil || !strings.HasPrefix(err.Error(), "No node with given id") {
		t.Errorf("got %#v", err)
	}
	err = chromium.Debugger(1).Attach(t.Context(), nil)
	if protocol.ReasonOf(err) != protocol.ReasonNotFound {
		t.Errorf("attaching to no tab: %v, want not found", err)
	}
	_, err = chromium.link.Send(t.Context(), relay.Message{Header: relay.Header{Method: "constructor"}})()
	if protocol.ReasonOf(err) != protocol.ReasonInvalid {
		t.Errorf("an unknown method: %v, want invalid", err)
	}
}

func TestDetachIsTheLastEventAndAttachWorksAgain(t *testing.T) {
	p := open(t, "<title>kept</title>")
	if err := chromium.Debugger(p.id).Attach(t.Context(), nil); protocol.ReasonOf(err) != protocol.ReasonUnavailable {
		t.Errorf("a second debugger: %v, want unavailable", err)
	}
	check(t, p.debugger.Detach(t.Context()))
	p.await(tab.EventDetached)
	if _, err := p.call("Page.enable", nil); err == nil {
		t.Error("a command passed after Detach")
	}
	if got := attach(t, p.id).text("document.title"); got != "kept" {
		t.Errorf("attached again, the title is %q", got)
	}
}

func TestAPageThatObjectsToLeavingIsClosed(t *testing.T) {
	p := open(t, "<script>onbeforeunload = e => e.preventDefault()</script>")
	p.text("'a gesture arms the prompt'")
	ctx, cancel := context.WithTimeout(t.Context(), patience)
	defer cancel()
	check(t, chromium.Drop(ctx, p.id))
	awaitTabs(t, 1)
}

func BenchmarkRoundTrip(b *testing.B) {
	p := open(b, "")
	for b.Loop() {
		p.text("''")
	}
}
