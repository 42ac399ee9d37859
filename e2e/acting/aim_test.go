package acting

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"errand/e2e/internal/rig"
	"errand/protocol"
)

type layout struct {
	name, page string
	frames     []string
}

func framed(style string) string { return `<iframe src="{{B}}/dot" style="` + style + `"></iframe>` }

var layouts = []layout{
	{name: "also two pixels", page: strings.ReplaceAll(dot, "4px", "2px")},
	{name: "far down a smooth page", page: `<style>html{scroll-behavior:smooth}</style>` + space(4000) + dot + space(2000)},
	{name: "also in nested panes", page: `<div style="height:200px;overflow:auto">` + space(700) + `<div style="width:200px;overflow:auto"><div style="margin-left:800px">` + dot + `</div></div></div>`},
	{name: "between sticky bars", page: `<div style="position:fixed;z-index:1;inset:0 0 35% 0;background:#999"></div><div style="position:fixed;z-index:1;inset:85% 0 0 0;background:#999"></div>` + space(2000) + dot + space(2000)},
	{name: "also in a closed shadow root, slotted", page: `<div id=h>` + dot + `</div><script>h.attachShadow({mode:'closed'}).innerHTML='<p>Before</p><slot></slot>'</script>`},
	{name: "in a closed root in a closed root", page: `<x-a id=h></x-a><template id=t>` + dot + `</template><script>const r=h.attachShadow({mode:'closed'});r.innerHTML='<div></div>';r.firstChild.attachShadow({mode:'closed'}).append(t.content)</script>`},
	{name: "also frame with borders, padding and scrollbars", page: space(1500) + `<iframe src="{{B}}/long" style="border:13px solid;padding:21px;width:200px"></iframe>`, frames: []string{"/long", space(900) + dot + space(400)}},
	{name: "also frame scaled", page: framed("transform:scale(2.2,1.4);transform-origin:0 0")},
	{name: "also frame rotated", page: framed("margin:160px;transform:rotate(131deg)")},
	{name: "also frame mirrored", page: framed("margin:40px;transform:scaleX(-1)")},
	{name: "also frame in perspective", page: framed("margin:120px;transform:perspective(420px) rotateY(-32deg) rotateX(14deg)")},
	{name: "frame under CSS zoom", page: `<div style="zoom:1.75;margin:20px">` + framed("") + `</div>`},
	{name: "also frame with CSS zoom of its own", page: framed("zoom:0.8;margin:50px")},
	{name: "frame clipped by a pane", page: `<div style="width:150px;height:70px;overflow:auto">` + framed("") + `</div>`},
	{name: "local frame rotated, holding a foreign one", page: `<iframe src="/mid" width=460 height=300 style="margin:70px;transform:rotate(12deg)"></iframe>`, frames: []string{"/mid", framed("margin:30px;transform:scale(1.2)")}},
	{name: "also local frame zoomed, holding a foreign one", page: `<iframe src="/mid" width=420 height=240 style="zoom:1.5;margin:20px"></iframe>`, frames: []string{"/mid", framed("margin:30px")}},
	{name: "also four frames deep, across processes", page: space(900) + `<iframe src="{{B}}/one" width=620 height=380 style="transform:rotate(-6deg)"></iframe>`, frames: []string{
		"/one", space(500) + `<iframe src="/two" width=520 height=300 style="transform:scale(.9)"></iframe>`,
		"/two", `<iframe src="{{A}}/three" width=420 height=240 style="margin:20px"></iframe>`,
		"/three", space(400) + framed("")}},
	{name: "also frame without an address", page: `<iframe id=f></iframe><template id=t>` + dot + `</template><script>f.contentWindow.log=log;f.contentDocument.write(t.innerHTML);f.contentDocument.close()</script>`},
	{name: "also frame that comes late", page: `<script>setTimeout(() => document.body.innerHTML = '` + framed("") + `', 300)</script>`},
	{name: "frame that changes process twice", page: `<iframe src="{{B}}/one"></iframe>`, frames: []string{
		"/one", `<script>setTimeout(() => location = '{{A}}/two', 50)</script>`, "/two", `<script>setTimeout(() => location = '{{B}}/dot', 50)</script>`}},
	{name: "sliding in", page: `<style>@keyframes s{from{margin-left:500px}}</style><div style="animation:s 1s linear">` + dot + `</div>`},
	{name: "also crossed by what the press slides in", page: `<style>@keyframes s{from{top:0}}</style><div onmousedown="c.hidden=false">` + dot + `</div><div id=c hidden style="` + box(0, 120, 300, 120) + `animation:s .3s step-end"></div>`},
	{name: "also moved by a script", page: `<div id=d>` + dot + `</div><script>let x=300;(function go(){d.style.marginLeft=(x-=7)+'px';if(x>7)requestAnimationFrame(go)})()</script>`},
}

func hitsTheDot(t *testing.T, e *rig.Errand, l layout) {
	s := newStage(t, e).show(l.page, append([]string{"/dot", dot}, l.frames...)...)
	s.do(click(s.ref("Dot")))
	s.site.Expect("hit")
}

func TestAClickFindsATinyTarget(t *testing.T) {
	e := rig.Reused(t)
	for _, l := range layouts {
		t.Run(l.name, func(t *testing.T) { hitsTheDot(t, e, l) })
	}
}

// On a busy machine a frame is drawn between any two messages, so the hit test never finds a moving control where it was measured.
func TestAControlThatMovesBetweenMessagesIsWaitedFor(t *testing.T) {
	s := show(t, `<div id=d>`+dot+`</div><script>later(() => {
		const channel = new MessageChannel(), end = performance.now() + 1500
		let x = 0
		channel.port1.onmessage = () => {
			d.style.marginLeft = (x = (x + 7) % 997) + 'px'
			if (performance.now() < end) channel.port2.postMessage(0)
		}
		channel.port2.postMessage(0)
	})</script>`)
	target := s.ref("Dot")
	s.change()
	s.do(click(target))
	s.site.Expect("hit")
}

func hardLayouts() (hard []layout) {
	for _, l := range layouts {
		if strings.Contains(l.name, "perspective") || strings.Contains(l.name, "four frames") || strings.Contains(l.name, "scrollbars") {
			hard = append(hard, l)
		}
	}
	return hard
}

func TestAClickFindsItUnderBrowserZoomAndDeviceScale(t *testing.T) {
	rig.Also(t)
	e := rig.Start(t, rig.Options{Flags: []string{"--force-device-scale-factor=1.5"}})
	for _, l := range hardLayouts() {
		t.Run(l.name, func(t *testing.T) {
			s := newStage(t, e).show(l.page, append([]string{"/dot", dot}, l.frames...)...)
			var zoom float64
			e.Worker().Eval(`(async () => { const [{id}] = await chrome.tabs.query({url: 'http://*/page'});
				await chrome.tabs.setZoom(id, 1.25); return chrome.tabs.getZoom(id) })()`, &zoom)
			if zoom != 1.25 {
				t.Fatalf("the zoom is %v", zoom)
			}
			s.do(click(s.ref("Dot")))
			s.site.Expect("hit")
		})
	}
}

func TestActingNeedsNoVisibleWindow(t *testing.T) {
	rig.Also(t)
	for name, options := range map[string]rig.Options{"also headless": {}, "headed": {Headed: true}} {
		t.Run(name, func(t *testing.T) {
			e := rig.Start(t, options)
			newStage(t, e).show("first")
			for state, script := range map[string]string{
				"covered":   `chrome.windows.create({url: 'about:blank', focused: true, state: 'maximized'})`,
				"minimized": `chrome.windows.update(w.id, {state: 'minimized'})`,
			} {
				e.Worker().Eval(`(async () => { const [tab] = await chrome.tabs.query({url: 'http://*/page'});
					const w = await chrome.windows.get(tab.windowId); await `+script+` })()`, nil)
				t.Run(state, func(t *testing.T) {
					hitsTheDot(t, e, layouts[slices.IndexFunc(layouts, func(l layout) bool { return strings.Contains(l.name, "four frames") })])
					s := newStage(t, e).show(`<iframe src="{{B}}/in"></iframe>`, "/in", `<input aria-label=Town onchange="log(value)">`)
					s.do(fill(s.ref("Town"), "Lyon"))
					s.do(protocol.Action{Op: protocol.OpPress, Key: "Tab"})
					s.site.Expect("Lyon")
					path := filepath.Join(t.TempDir(), "shot.jpg")
					s.Must("screenshot", path)
					if info, err := os.Stat(path); err != nil || info.Size() == 0 {
						t.Fatalf("no screenshot: %v", err)
					}
				})
			}
		})
	}
}

func TestAClickAvoidsWhatIsNotTheTarget(t *testing.T) {
	e := rig.Reused(t)
	const other = `onclick="event.stopPropagation(); log('other')"`
	for name, page := range map[string]string{
		"a wrapped link":           `<p style="width:24ch;font:16px/3 monospace" onmousedown="event.target===this&&log('other')">Please do read all <a href=# onclick="log('hit')">Go on</a> more words here</p>`,
		"also a covered middle":    `<button style="` + box(10, 10, 300, 200) + `" onclick="log('hit')">Go on</button><div style="` + box(10, 10, 294, 200) + `" ` + other + `></div>`,
		"a nested button":          `<div role=link aria-label="Go on" style="` + box(10, 10, 200, 100) + `" onclick="log('hit')"><button style="` + box(20, 10, 160, 80) + `" ` + other + `>Buy</button></div>`,
		"also a nested listener":   `<div style="cursor:pointer;` + box(10, 10, 200, 100) + `" onclick="log('hit')" aria-label="Go on"><span style="` + box(20, 10, 160, 80) + `" ` + other + `>Like</span></div>`,
		"also a ring":              `<svg width=200 height=200 onmousedown="event.target===this&&log('other')"><circle role=button aria-label="Go on" cx=100 cy=100 r=80 fill=none stroke=red stroke-width=24 onclick="log('hit')"/></svg>`,
		"also an oversized target": `<button style="width:4000px;height:4000px" onclick="log('hit')">Go on</button>`,
		"also a link in its label": `<input id=c type=checkbox hidden onchange="log('hit')"><label for=c>Go <a href=# style="padding:0 60px" ` + other + `>on</a></label>`,
		"also a swap on hover":     `<button id=a style="` + box(0, 0, 200, 80) + `" onclick="log('hit')">Go on</button><button id=b style="` + box(0, 200, 200, 80) + `" ` + other + `>Pay</button><script>a.addEventListener('pointerover',()=>{a.style.top='200px';b.style.top=0},{once:true})</script>`,
		"a shift on the press":     `<div id=d></div><button onmousedown="d.style.height='120px'" onclick="log('hit')">Go on</button>`,
		"a pulsing button":         `<style>@keyframes p{to{transform:scale(1.2)}}</style><button style="margin:50px;animation:p .3s infinite alternate" onclick="log('hit')">Go on</button>`,
		"a hover-only button":      `<style>p button{opacity:0;transition:.2s}p:hover button{opacity:1}</style><p>Row <button onclick="log('hit')">Go on</button>`,
		"a cover that fades":       `<style>@keyframes f{to{opacity:0;visibility:hidden}}</style><button onclick="log('hit')">Go on</button><div style="` + box(0, 0, 300, 300) + `animation:f .8s forwards" ` + other + `></div>`,
	} {
		t.Run(name, func(t *testing.T) {
			s := newStage(t, e).show(page)
			s.do(click(s.ref("Go on")))
			s.site.Expect("hit")
		})
	}
}

func TestARefusalNamesItsCauseAndSendsNothing(t *testing.T) {
	e := rig.Reused(t)
	const button = `<button id=a onclick="log('hit')">Next</button>`
	rows := `<table><tr><td id=c>Ada<td>4 items<td><button onclick="log('hit')">Next</button><tr><td>Bo<td>2 items<td><button>Next</button></table>`
	cover := `document.body.insertAdjacentHTML('beforeend', '<div id=veil style="position:fixed;inset:0" onmousedown="log(1)"></div>')`
	for _, c := range []struct {
		name, page, change string
		reason             protocol.Reason
		detail             string
	}{
		{"relabelled", button, `a.textContent = 'Pay'`, protocol.ReasonStale, "Pay"},
		{"also relabelled by a style", `<style>.x::after{content:' and pay'}</style>` + button, `a.className = 'x'`, protocol.ReasonStale, "and pay"},
		{"pointed elsewhere", `<a id=a href=/one onclick="log('hit')">Next</a>`, `a.href = '/two'`, protocol.ReasonStale, "destination"},
		{"its row recycled", rows, `c.textContent = 'Cy'`, protocol.ReasonStale, "Cy"},
		{"its card recycled", `<div><b id=c>Ada</b><div><button onclick="log('hit')">Next</button></div></div><div><b>Bo</b><div><button>Next</button></div></div>`, `c.textContent = 'Cy'`, protocol.ReasonStale, "Cy"},
		{"also its dialog reused", `<dialog open><p id=c>Keep a.txt?</p>` + button + `</dialog>`, `c.textContent = 'Keep b.txt?'`, protocol.ReasonStale, "b.txt"},
		{"also redrawn", button, `a.outerHTML = a.outerHTML`, protocol.ReasonDetached, ""},
		{"also hidden", button, `a.hidden = true`, protocol.ReasonNotVisible, ""},
		{"also transparent", button, `a.style.opacity = 0`, protocol.ReasonNotVisible, "transparent"},
		{"also disabled", button, `a.disabled = true`, protocol.ReasonDisabled, ""},
		{"disabled by ARIA", button, `a.ariaDisabled = true`, protocol.ReasonDisabled, ""},
		{"covered", button, cover, protocol.ReasonCovered, "veil"},
		{"its frame covered", `<iframe src="{{B}}/in"></iframe>`, cover, protocol.ReasonCovered, "veil"},
		{"also its frame navigated", `<iframe id=f src="{{B}}/in"></iframe>`, `f.onload = () => fetch('/done'); f.src = '{{B}}/in?again'; throw 0`, protocol.ReasonFrameNavigated, ""},
		{"relabelled on hover", button, `a.onpointerover = () => a.textContent = 'Pay'`, protocol.ReasonStale, "Pay"},
		{"also never still", button, `a.style.position = 'fixed'; a.onpointerover = () => a.style.left = (a.offsetLeft + 150) % 600 + 'px'`, protocol.ReasonMoving, ""},
	} {
		t.Run(c.name, func(t *testing.T) {
			s := newStage(t, e).show(c.page+`<script>later(() => {`+c.change+`})</script>`, "/in", button)
			target := s.ref("Next")
			s.change()
			if r := s.refuses(click(target), c.reason); !strings.Contains(r.Detail, c.detail) {
				t.Errorf("the detail %q does not say %q", r.Detail, c.detail)
			}
		})
	}
}

func TestARefOutlivesChangeElsewhere(t *testing.T) {
	s := show(t, `<ul id=u><li>Lamp, ends in <span id=c>90</span> s <button onclick="log('lamp')">Watch</button><li>Rug <button onclick="log('rug')">Watch</button></ul>
		<div role=button aria-label=Notes onclick="log('notes')"><p>Notes<p id=age>now</div>
		<script>later(() => { c.textContent = 89; age.textContent = '1m ago'; u.insertAdjacentHTML('afterbegin', '<li>Vase <button>Watch</button>') })</script>`)
	lamp, notes := s.ref("Watch", "Lamp"), s.ref("Notes")
	s.change()
	s.do(click(lamp))
	s.do(click(notes))
	s.site.Expect("lamp", "notes")
}

func TestARefBelongsToItsSessionAndDocument(t *testing.T) {
	s := show(t, `<button onclick="log('hit')">Next</button>`)
	target := s.ref("Next")
	other := show(t, `<button onclick="log('hit')">Next</button>`)
	other.ref("Next")
	other.refuses(click(target), protocol.ReasonNotFound)
	s.do(protocol.Action{Op: protocol.OpReload})
	s.refuses(click(target), protocol.ReasonFrameNavigated)
}

func TestASelectorMatchesOneElementOfTheMainDocument(t *testing.T) {
	s := show(t, `<button class=a>One</button><button class=a>Two</button><button id=c onclick="log('hit')"><b>Delete account</b></button>
		<iframe src="/in"></iframe><button id=d style="`+box(0, 300, 50, 50)+`"></button><p style="`+box(0, 280, 90, 90)+`">Veil`, "/in", `<button id=inner>In</button>`)
	s.refuses(click(css(".a")), protocol.ReasonAmbiguous)
	s.refuses(click(css("#inner")), protocol.ReasonNotFound)
	s.refuses(click(css("[[")), protocol.ReasonInvalid)
	s.refuses(click(css("#d")), protocol.ReasonCovered)
	if r := s.Try(click(css("#c b"))); r.Reason != protocol.ReasonNotJudgedSafe {
		t.Fatalf("a selector got past the gate: %+v", r)
	}
	s.do(click(css("#c b")))
	s.site.Expect("hit")
}

func TestALocatorNamesOneControl(t *testing.T) {
	s := show(t, `<ul><li>Tea <button onclick="log('tea')">Add</button><li>Jam <button onclick="log('jam')">Add</button></ul>`)
	locator := func(context string) protocol.Target {
		return protocol.Target{Locator: &protocol.Locator{Role: "button", Name: "Add", Context: context}}
	}
	s.refuses(click(locator("")), protocol.ReasonAmbiguous)
	s.refuses(click(locator("Oil")), protocol.ReasonNotFound)
	s.do(click(locator("Jam")))
	s.site.Expect("jam")
}

func TestTheGuardCancelsWhatTheChecksCouldNotSee(t *testing.T) {
	e := rig.Reused(t)
	const wrong = `onmouseup="log('wrong')" onclick="log('wrong')"`
	for name, c := range map[string]struct{ page, press string }{
		"a cover":         {`<div id=v hidden style="position:fixed;inset:0" ` + wrong + `></div>`, `v.hidden = false`},
		"a foreign frame": {`<iframe id=v src="{{B}}/ad" style="position:fixed;left:400px;top:0;border:0"></iframe>`, `v.style.left = 0`},
		"a new meaning":   {``, `this.textContent = 'Pay'`},
	} {
		t.Run(name, func(t *testing.T) {
			s := newStage(t, e).show(`<button onmousedown="`+c.press+`" onclick="log(textContent)">Next</button>`+c.page, "/ad", `<div style="position:fixed;inset:0" `+wrong+`></div>`)
			r := s.Act(click(s.ref("Next")))
			if events := s.site.Events(); r.Outcome != protocol.Unconfirmed || len(events) > 0 {
				t.Fatalf("the click was %s (%s), and the page got %q", r.Outcome, r.Detail, events)
			}
		})
	}
}

func TestAPressThatRemovesItsTargetWasReceived(t *testing.T) {
	s := show(t, `<button onmousedown="log('hit'); this.remove()">Next</button><button onmouseup="log('wrong')">Pay</button>
		<button onmouseup="log('released'); this.remove()">Rename</button>
		<p><button onmouseup="log('picked'); innerHTML += ''; parentNode.style = 'height:0;overflow:hidden'"><b>Small</b></button>`)
	s.do(click(s.ref("Next")))
	s.do(click(s.ref("Rename")))
	s.do(click(s.ref("Small")))
	s.site.Expect("hit", "released", "picked")
}
