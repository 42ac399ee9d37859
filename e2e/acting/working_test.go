package acting

import (
	"fmt"
	"io"
	"net/http"
	"slices"
	"strings"
	"testing"

	"errand/e2e/internal/rig"
	"errand/protocol"
)

func (s *stage) serveScript(path, source string) {
	s.site.Handle(path, func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "text/javascript")
		_, _ = io.WriteString(w, source)
	})
}

func TestEveryKindOfWorkerRuns(t *testing.T) {
	s := newStage(t, rig.Reused(t))
	s.serveScript("/plain.js", `postMessage(1)`)
	s.serveScript("/module.js", `import '/plain.js'`)
	s.serveScript("/outer.js", `new Worker('/plain.js').onmessage = () => postMessage(1)`)
	s.serveScript("/shared.js", `onconnect = e => e.ports[0].postMessage(1)`)
	s.serveScript("/worklet.js", ``)
	s.show(`<iframe src="{{B}}/frame"></iframe><script>
		new Worker('/plain.js').onmessage = () => log('dedicated');
		new Worker('/module.js', {type: 'module'}).onmessage = () => log('module');
		new Worker('/outer.js').onmessage = () => log('nested');
		new SharedWorker('/shared.js').port.onmessage = () => log('shared');
		CSS.paintWorklet.addModule('/worklet.js').then(() => log('paint worklet'));
		new OfflineAudioContext(1, 1, 44100).audioWorklet.addModule('/worklet.js').then(() => log('audio worklet'))</script>`,
		"/frame", `<script>new Worker('/outer.js').onmessage = () => log('in another process')</script>`)
	for _, kind := range []string{"dedicated", "module", "nested", "shared", "paint worklet", "audio worklet", "in another process"} {
		s.site.WaitFor(kind)
	}
	if o := s.Observe(""); len(o.Notes) > 0 || !slices.Equal(o.Frames, []string{s.site.B}) {
		t.Errorf("frames %q, notes %q", o.Frames, o.Notes)
	}
}

func TestAServiceWorkerStartsRestartsAndIsReplaced(t *testing.T) {
	s := newStage(t, rig.Reused(t))
	version := func(n int) {
		s.serveScript("/service.js", fmt.Sprintf(`let life = ', restarted'; oninstall = () => { life = ''; skipWaiting() }; onactivate = e => e.waitUntil(clients.claim());
			onfetch = e => e.request.url.endsWith('/version') && e.respondWith(new Response('version %d' + life))`, n))
	}
	version(1)
	s.show(`<button onclick="ask()">Ask</button><button onclick="registered.then(r => r.update())">Update</button><script>
		const ask = async () => log(await (await fetch('/version')).text());
		const registered = navigator.serviceWorker.register('/service.js');
		navigator.serviceWorker.oncontrollerchange = ask</script>`)
	s.site.Expect("version 1")

	// The test does not attach to the worker, since its own session would be one more to hold it.
	browser := s.Browser()
	for _, target := range browser.Targets() {
		if target.URL == s.site.A+"/service.js" {
			browser.Must("Target.closeTarget", map[string]any{"targetId": target.ID}, nil)
		}
	}
	ask := s.ref("Ask")
	rig.Eventually(t, "a restarted worker to answer", func() bool {
		s.site.Take()
		s.do(click(ask))
		rig.Eventually(t, "an answer", func() bool { return len(s.site.Events()) > 0 })
		return s.site.Take()[0] == "version 1, restarted"
	})

	version(2)
	s.do(click(s.ref("Update")))
	s.site.Expect("version 2")
}

// assorted has a control of each kind that the host learns of in a way of its own.
const assorted = `<a href="/other">Other</a><input aria-label=Note><span id=chip>Chip</span><x-sealed id=sealed></x-sealed>
	<iframe src="/near"></iframe><iframe src="{{B}}/far"></iframe><script>
	chip.addEventListener('click', () => log('Chip'));
	sealed.attachShadow({mode: 'closed'}).innerHTML = '<button onclick="log(this.textContent)">Sealed</button>'</script>`

func framedButton(name string) string {
	return `<button onclick="log(this.textContent)">` + name + `</button>`
}

// worksWhole requires that one reading offers all of assorted, and that each control takes a click.
func (s *stage) worksWhole() {
	s.t.Helper()
	s.site.Take()
	o := s.Observe("")
	clicked := []string{"Chip", "Sealed", "Near", "Far"}
	for _, name := range append(clicked, "Other", "Note") {
		if !slices.Contains(names(o), name) {
			s.t.Fatalf("%s is not among %q; notes: %q", name, names(o), o.Notes)
		}
	}
	for _, name := range clicked {
		s.do(click(protocol.Target{Ref: o.Controls[slices.Index(names(o), name)].Ref}))
	}
	s.site.Expect(clicked...)
	s.do(fill(css("input"), "still here"))
}

func TestAPageFromTheBackForwardCacheIsReadWhole(t *testing.T) {
	rig.Also(t)
	s := newStage(t, rig.Reused(t))
	for path, html := range map[string]string{
		"/page":  assorted + `<script>onpageshow = e => e.persisted && log('restored')</script><button id=p onclick="print()">Print</button>`,
		"/other": `<h1>Other</h1>`, "/near": framedButton("Near"), "/far": framedButton("Far"),
	} {
		s.site.Handle(path, func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Cache-Control", "private")
			s.site.Write(w, html)
		})
	}
	s.Open(s.site.A + "/page")
	s.worksWhole()
	for _, away := range []string{s.site.A, s.site.B} {
		s.Open(away + "/other")
		s.do(protocol.Action{Op: protocol.OpBack})
		s.site.WaitFor("restored")
		s.worksWhole()
		s.tells(s.do(click(css("#p"))), "asked to print")
	}
}

func TestAReadingThatIsGivenUpLeavesTheTabReadable(t *testing.T) {
	rig.Also(t)
	s := newStage(t, rig.Reused(t))
	blocked, release := make(chan struct{}), make(chan struct{})
	s.site.Handle("/block", func(_ http.ResponseWriter, r *http.Request) {
		close(blocked)
		select {
		case <-release:
		case <-r.Context().Done():
		}
	})
	// A frame has less time to answer than a page, so its reading times out sooner.
	s.show(`<iframe src="{{B}}/busy" width=900 height=500></iframe>`, "/busy", `<button>First</button><div id=late></div><script>cued().then(() => {
		late.innerHTML = '<a href=#1>Row</a><input aria-label=Note><span id=chip>Chip</span><x-sealed id=sealed></x-sealed>';
		chip.addEventListener('click', () => {});
		sealed.attachShadow({mode: 'closed'}).innerHTML = '<button>Sealed</button>';
		const request = new XMLHttpRequest; request.open('GET', '/block', false); request.send(); log('free') })</script>`)
	s.control("First")
	close(s.cue)
	<-blocked
	if notes := strings.Join(s.Observe("").Notes, "\n"); !strings.Contains(notes, "timeout") {
		t.Fatalf("the reading of the busy frame did not time out: %q", notes)
	}
	close(release)
	s.site.WaitFor("free")
	if got, want := names(s.Observe("")), []string{"First", "Row", "Note", "Chip", "Sealed"}; !slices.Equal(got, want) {
		t.Errorf("offered %q, want %q", got, want)
	}
}

// A field hides the property of its form that has its name. Those that are plain words are names that pages use.
func TestAFormMayCallItsFieldsAnything(t *testing.T) {
	s := show(t, `<form id=f onclick="0" onsubmit="log('sent'); return false"><p>Order <input aria-label=Town> <select aria-label=Size><option>S<option>L</select>
		<button>Search</button> <b id=knob style="position:relative" onpointerdown="setPointerCapture(event.pointerId)" onpointermove="event.buttons && (this.style.left = '9px')">Knob</b></form>
		<script>{ const form = document.forms[0], add = form.appendChild.bind(form)
		for (const name in form) if (/^(?!on)[a-z]+$/.test(name)) add(Object.assign(document.createElement('input'), {type: 'hidden', name})) }</script>`)
	if text := s.read("--all").Text; !strings.Contains(text, "Order") {
		t.Errorf("read %q", text)
	}
	s.do(fill(s.ref("Town"), "Lima"))
	s.do(choose(s.ref("Size"), "L"))
	s.do(dragAcross(css("#knob")))
	s.do(click(s.ref("Search")))
	s.site.Expect("sent")
}
