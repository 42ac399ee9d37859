package sessions

import (
	"fmt"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"errand/e2e/internal/rig"
	"errand/extension"
	"errand/protocol"
)

func TestBesideAnotherExtension(t *testing.T) {
	rig.Also(t)
	dir, err := filepath.Abs("testdata/neighbour")
	if err != nil {
		t.Fatal(err)
	}
	e := rig.Start(t, rig.Options{Flags: []string{"--load-extension=" + dir}})
	t.Run("the websocket and the worker refuse strangers", func(t *testing.T) { testStrangers(t, e.For(t)) })
	for _, until := range []string{"300", "blur"} {
		t.Run("its frame stays until "+until, func(t *testing.T) { testPassingFrame(t, e.For(t).Session("until-"+until), until) })
	}
	t.Run("its frame stays for good", func(t *testing.T) { testStayingFrame(t, e.For(t).Session("staying")) })
}

// testStrangers gives a page and an extension the true port and secret, so that only their origin can betray them.
func testStrangers(t *testing.T, e *rig.Errand) {
	worker := e.Worker()
	worker.Eval(`globalThis.WebSocket = new Proxy(WebSocket, {construct: (real, args) => new real(...(globalThis.address = args))})`, nil)
	dropWebsocket(t, e)
	worker.WaitFor("globalThis.address")
	var address [2]string
	worker.Eval("address", &address)

	browser := e.Browser()
	var neighbourURL string
	rig.Eventually(t, "the other extension", func() bool {
		for _, target := range browser.Targets() {
			if strings.HasSuffix(target.URL, "/neighbour.js") {
				neighbourURL = target.URL
			}
		}
		return neighbourURL != ""
	})
	neighbour, page := browser.Attach("service_worker", neighbourURL), e.Page(rig.NewSite(t).Page("/", ""))

	for _, c := range []struct {
		from        *rig.Target
		secret, why string
	}{{page, address[1], "foreign Origin"}, {neighbour, address[1], "foreign Origin"}, {worker, "guess", "wrong secret"}} {
		refusals := func() int { return len(regexp.MustCompile(c.why).FindAllString(e.Log(), -1)) }
		before, opened := refusals(), false
		c.from.Eval(fmt.Sprintf(`new Promise(done => Object.assign(new WebSocket(%q, %q), {onopen: () => done(true), onerror: () => done(false)}))`, address[0], c.secret), &opened)
		if opened || refusals() != before+1 {
			t.Errorf("opened: %t; the host did not refuse once for %s", opened, c.why)
		}
	}
	if strings.Contains(e.Log(), address[1]) {
		t.Error("the secret is in the log")
	}

	var heard bool
	neighbour.Eval(fmt.Sprintf(`new Promise(done => {
		const port = chrome.runtime.connect(%q, {name: 'popup'});
		port.onMessage.addListener(() => done(true));
		port.onDisconnect.addListener(() => done(!chrome.runtime.lastError));
	})`, extension.ID), &heard)
	if heard {
		t.Error("another extension reached the popup's port")
	}
	e.Must("tabs")
}

const signIn = `<title>Sign in</title>
<input aria-label=User data-menu=%s onmousedown="log('pressed')">
<button onclick="log('next: ' + $('input').value)">Next</button>`

func testPassingFrame(t *testing.T, e *rig.Errand, until string) {
	s := rig.NewSite(t)
	e.Open(s.Page("/", fmt.Sprintf(signIn, until)))
	defer endSession(t, e)
	if r := e.Act(protocol.Action{Op: protocol.OpClick, Target: e.Find("User")}); r.Outcome == protocol.Refused {
		t.Errorf("a press that arrived is called refused: %s", r.Detail)
	}
	s.Expect("pressed")
	// Taking the focus afresh may bring the menu up once more.
	fill := protocol.Action{Op: protocol.OpFill, Target: protocol.Target{CSS: "input"}, Text: "sam"}
	for tries := 1; ; tries++ {
		r := e.Act(fill)
		if r.Outcome == protocol.Confirmed {
			break
		}
		if t.Log(r.Detail); tries == 5 {
			t.Fatal("the field takes no text")
		}
	}
	click(t, e, "Next")
	s.Expect("pressed", "next: sam")
}

func testStayingFrame(t *testing.T, e *rig.Errand) {
	s := rig.NewSite(t)
	e.Open(s.Page("/", fmt.Sprintf(signIn, "never")))
	defer endSession(t, e)
	e.Act(protocol.Action{Op: protocol.OpClick, Target: e.Find("User")})
	var r rig.Result
	rig.Eventually(t, "the frame to lock errand out", func() bool { r = e.Run("observe"); return r.Code != 0 })
	if !strings.Contains(r.Stderr, "another extension") {
		t.Errorf("the cause is not named in %q", r.Stderr)
	}
	s.Expect("pressed")
}
