package acting

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"

	"errand/e2e/internal/rig"
	"errand/protocol"
)

// tells requires a sentence with the words among what a receipt leaves to inspect.
func (s *stage) tells(r protocol.Receipt, words string) {
	s.t.Helper()
	if !slices.ContainsFunc(r.Inspect, func(line string) bool { return strings.Contains(line, words) }) {
		s.t.Errorf("the receipt does not say %q: %q", words, r.Inspect)
	}
}

// Only a browser with windows has a print dialog and permission prompts.
func TestWhatWouldWaitForAPerson(t *testing.T) {
	rig.Also(t)
	browser := rig.Start(t, rig.Options{Headed: true, Flags: []string{"--use-fake-device-for-media-stream"}})
	const next = `<button id=next onclick="log('next')">Next</button>`

	t.Run("printing is cancelled", func(t *testing.T) {
		s := newStage(t, browser).show(next+`<script>onafterprint = () => log('after')</script>
			<button id=page onclick="print()">a</button>
			<button id=command onclick="document.execCommand('print')">b</button>
			<button id=written onclick="const f = document.body.appendChild(document.createElement('iframe')).contentWindow;
				f.document.write('Invoice'); f.document.close(); f.onafterprint = onafterprint; f.print()">c</button>
			<button id=popup onclick="const w = window.open(); w.document.write('Invoice'); w.onafterprint = onafterprint; w.print()">d</button>
			<iframe src="{{B}}/far"></iframe>`, "/far", `<button onclick="print(); log('after')">Print far</button>`)
		for _, target := range []protocol.Target{css("#page"), css("#command"), css("#written"), s.ref("Print far"), css("#popup")} {
			r := s.do(click(target))
			s.tells(r, "asked to print")
			if len(r.Changes.Tabs) > 0 {
				s.do(protocol.Action{Op: protocol.OpCloseTab})
			}
			s.do(click(css("#next")))
			s.site.Expect("after", "next")
			s.site.Take()
		}
		s.tells(s.do(protocol.Action{Op: protocol.OpOpen, URL: s.site.Page("/invoice", next+`<script>print()</script>`)}), "asked to print")
		s.do(click(css("#next")))
		s.site.Expect("next")
	})

	t.Run("a permission is refused and not stored", func(t *testing.T) {
		requests := []struct{ script, gets, told string }{
			{`new Promise((ok, no) => navigator.geolocation.getCurrentPosition(ok, e => no(e.code === e.PERMISSION_DENIED)))`, "true", "location"},
			{`new Promise((ok, no) => navigator.geolocation.watchPosition(ok, e => no(e.code)))`, "1", "location"},
			{`Notification.requestPermission()`, "denied", "notifications"},
			{`navigator.mediaDevices.getUserMedia({video: true})`, "NotAllowedError", "camera"},
			{`new Promise((ok, no) => navigator.webkitGetUserMedia({audio: true}, ok, no))`, "NotAllowedError", "microphone"},
			{`navigator.mediaDevices.getDisplayMedia()`, "NotAllowedError", "screen"},
			{`navigator.clipboard.readText()`, "NotAllowedError", "read the clipboard"},
			{`navigator.usb.requestDevice({filters: []})`, "NotFoundError", "device"},
		}
		var page strings.Builder
		for i, r := range requests {
			fmt.Fprintf(&page, `<button id=b%d onclick="%s.then(log, e => log(e.name ?? e))">Ask</button>`, i, r.script)
		}
		s := newStage(t, browser).show(page.String())
		for i, r := range requests {
			s.tells(s.do(click(css(fmt.Sprint("#b", i)))), r.told)
			s.site.Expect(r.gets)
			s.site.Take()
		}
		person := s.Browser().Attach("page", s.site.A+"/page")
		var state string
		if person.Eval(`navigator.permissions.query({name: 'geolocation'}).then(p => p.state)`, &state); state != "prompt" {
			t.Errorf("the site's permission is now %q", state)
		}

		// What the person has allowed goes on working, but for reading their clipboard.
		person.Must("Emulation.setGeolocationOverride", map[string]any{"latitude": 1, "longitude": 2, "accuracy": 3}, nil)
		s.Browser().Must("Browser.grantPermissions", map[string]any{"origin": s.site.A, "permissions": []string{"geolocation", "clipboardReadWrite"}}, nil)
		for _, id := range []string{"#b0", "#b1"} {
			if r := s.do(click(css(id))); len(r.Inspect) > 0 {
				t.Errorf("inspect = %q", r.Inspect)
			}
			s.site.Expect("[object GeolocationPosition]")
			s.site.Take()
		}
		s.do(click(css("#b6")))
		s.site.Expect("NotAllowedError")
	})

	t.Run("a frame's sign-in prompt is named", func(t *testing.T) {
		s := newStage(t, browser)
		s.site.Handle("/staff", func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("WWW-Authenticate", `Basic realm="Staff"`)
			w.WriteHeader(http.StatusUnauthorized)
		})
		s.show(`<iframe src="/staff"></iframe>`)
		rig.Eventually(t, "the prompt to be named", func() bool { return s.Observe("").SignIn == s.site.A })
		s.Open(s.site.Page("/free", next))
		s.do(click(css("#next")))
		s.site.Expect("next")
	})
}

// ownPrint logs "browser" for printing by the browser, whose events alone are trusted, and otherwise "errand".
const ownPrint = `<button onclick="print()">Print</button><script>const original = print;
	onbeforeprint = e => log(e.isTrusted ? 'browser' : 'errand')</script>`

func TestThePersonsOwnPrintingGoesThrough(t *testing.T) {
	e := rig.Shared(t)
	// theirs opens a tab of the person's, and returns it with its id.
	theirs := func(s *stage) (*rig.Target, string) {
		url := s.site.Page("/theirs", ownPrint)
		page := s.Page(url)
		page.WaitFor(`window.onbeforeprint`)
		tabs := s.Tabs()
		return page, fmt.Sprint(tabs[slices.IndexFunc(tabs, func(t protocol.Tab) bool { return t.URL == url })].ID)
	}

	t.Run("in a tab that errand acts in", func(t *testing.T) {
		s := newStage(t, e).show(ownPrint)
		s.do(click(css("button")))
		s.Browser().Attach("page", s.site.A+"/page").Click("button")
		s.site.Expect("errand", "browser")
	})
	t.Run("in a tab that errand reads", func(t *testing.T) {
		s := newStage(t, e)
		page, id := theirs(s)
		s.Must("observe", "--tab", id)
		page.Eval(`log(print === original); print()`, nil)
		s.site.Expect("true", "browser")
	})
	t.Run("in a tab that was given back", func(t *testing.T) {
		s := newStage(t, e)
		page, id := theirs(s)
		s.Must("consent", "give", "--borrow", s.site.A)
		defer s.Must("consent", "revoke", s.site.A)
		s.Must("borrow", id)
		s.do(click(css("button")))
		s.do(protocol.Action{Op: protocol.OpCloseTab})
		page.Eval(`log(print === original); print()`, nil)
		s.site.Expect("errand", "true", "browser")
	})
	t.Run("after the debugger was taken off", func(t *testing.T) {
		s := newStage(t, e).show(ownPrint)
		id := s.Observe("").Tab
		s.Worker().Eval(fmt.Sprintf(`chrome.debugger.detach({tabId: %d})`, id), nil)
		s.Browser().Attach("page", s.site.A+"/page").Eval(`print()`, nil)
		s.site.Expect("errand", "browser")
	})
}
