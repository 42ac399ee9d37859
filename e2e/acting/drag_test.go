package acting

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"errand/e2e/internal/rig"
	"errand/protocol"
)

func drag(from, to protocol.Target) protocol.Action {
	return protocol.Action{Op: protocol.OpDrag, Target: from, To: to}
}

func dragAcross(target protocol.Target) protocol.Action {
	return protocol.Action{Op: protocol.OpDrag, Target: target, At: &protocol.Spot{X: 0.1, Y: 0.5}, ToAt: &protocol.Spot{X: 0.8, Y: 0.5}}
}

const cardAndLane = `<style>div { padding:20px; width:160px; user-select:none } div:hover { background:#eee }</style>
	<main><div id=card>Fix roof</div></main><div id=lane>Done</div>`

func TestADragWaitsForAPageThatNeedsAHold(t *testing.T) {
	t.Parallel()
	for delay, lifted := range map[int]string{250: "card.style.marginBottom = '90px'", 1000: ""} {
		s := show(t, cardAndLane+fmt.Sprintf(`<script>let timer, held, from;
			card.onpointerdown = e => { log('press'); from = e; card.className = 'pending'; timer = setTimeout(() => { held = true; %s }, %d) };
			onpointermove = e => from && (e.x !== from.x || e.y !== from.y) && clearTimeout(timer);
			onpointerup = e => { if (held && e.target === lane) { lane.append(card); log('moved') } from = null }</script>`, lifted, delay))
		s.do(drag(css("#card"), css("#lane")))
		s.site.Expect("press", "moved")
	}
}

func TestAHoldThatOpensAMenuPicksNothingAndIsNotRepeated(t *testing.T) {
	rig.Also(t)
	t.Parallel()
	s := show(t, cardAndLane+`<p id=menu role=menu hidden style="`+box(0, 0, 400, 50)+`margin:0;background:#fff" onpointerup="log('picked')">Remove</p>
		<button onclick="menu.hidden = true">Close</button><script>let timer, down;
		card.onpointerdown = () => { down = true; timer = setTimeout(() => menu.hidden = false, 900) };
		onpointermove = () => clearTimeout(timer);
		lane.onpointerup = () => { if (down) { lane.append(card); log('moved') } }</script>`)
	if r := s.expect(drag(css("#card"), css("#lane")), protocol.Unconfirmed, protocol.ReasonNoEffect); !strings.Contains(r.Detail, "menu") {
		t.Error(r.Detail)
	}
	s.do(click(s.ref("Close")))
	requireNoHold(t, s.do(drag(css("#card"), css("#lane"))))
	s.site.Expect("moved")
}

func requireNoHold(t *testing.T, r protocol.Receipt) {
	t.Helper()
	if slices.ContainsFunc(r.Sent, func(sent string) bool { return strings.Contains(sent, "hold") }) {
		t.Errorf("the press was held: %q", r.Sent)
	}
}

func TestADragThatSnapsBackHadNoEffectThoughThePageTicks(t *testing.T) {
	t.Parallel()
	s := show(t, `<p id=ticks>0</p>`+cardAndLane+`<p id=said aria-live=assertive style="`+box(0, 0, 1, 1)+`overflow:hidden"></p><script>let from, ghost;
		setInterval(() => ticks.textContent++, 200);
		card.setAttribute('aria-haspopup', 'menu');
		card.onpointerdown = e => { from = e; card.className = 'selected'; ghost = document.body.appendChild(card.cloneNode(true)); ghost.style.pointerEvents = 'none' };
		onpointermove = e => from && (card.style.cssText = 'pointer-events:none;transform:translateY(' + (e.y - from.y) + 'px)');
		onpointerup = () => {
			from = null; ghost.remove(); said.textContent = 'Dropped'; card.style.cssText = 'transform:translateY(0);transition:transform .2s';
			lane.replaceWith(lane.cloneNode(true)) }</script>`)
	s.expect(drag(css("#card"), css("#lane")), protocol.Unconfirmed, protocol.ReasonNoEffect)
}

func TestADragThatOnlyTellsTheServerIsConfirmed(t *testing.T) {
	t.Parallel()
	s := show(t, `<div id=card draggable=true>Card</div><div id=bin ondragover="return false" ondrop="navigator.sendBeacon('/_log', 'moved')">Bin</div>`)
	s.do(drag(css("#card"), css("#bin")))
	s.site.Expect("moved")
}

func TestADragArrivesOverAnItemThatMakesWayForIt(t *testing.T) {
	rig.Also(t)
	t.Parallel()
	s := show(t, `<ul id=list onpointerup="log(textContent)" style="user-select:none"><li><b id=a>A</b><li><b id=b onpointermove="event.buttons && list.prepend(parentNode)">B</b></ul>`)
	s.do(drag(css("#a"), css("#b")))
	s.site.Expect("BA")
}

// None of these pages logs during the drag, since a request is an effect by itself.
func TestADragThatWorkedIsConfirmedByWhatChanged(t *testing.T) {
	t.Parallel()
	s := show(t, `<input id=volume type=range value=10>
		<canvas id=sketch width=300 height=40 onpointermove="event.buttons && this.getContext('2d').fillRect(event.offsetX, 9, 1, 1)"></canvas>
		<canvas id=dead width=300 height=40></canvas>
		<div id=map style="width:300px;height:40px;overflow:hidden;cursor:col-resize" onpointermove="if (event.buttons) tiles.style.translate = event.x + 'px'">
			<div id=tiles style="width:0;height:0"><p style="margin:0;width:99px;height:40px;background:green"></div></div>
		<ul id=list></ul><ul id=live><li id=x draggable=true>X<li id=y ondragover="this.after(x)" style="padding:20px">Y</ul>
		<button onclick="log([volume.value > 70, tiles.style.translate !== '', list.textContent, live.textContent])">Report</button><script>
		dead.getContext('2d').fillRect(0, 0, 9, 9);
		const draw = (...names) => list.innerHTML = names.map(name => '<li draggable=true id=' + name + '>' + name).join('');
		draw('a', 'b'); list.ondragover = () => false; list.ondrop = () => { setTimeout(draw, 100, 'b', 'a'); return false }</script>`)
	for _, a := range []protocol.Action{dragAcross(css("#volume")), dragAcross(css("#sketch")), dragAcross(css("#map")), drag(css("#a"), css("#b")), drag(css("#x"), css("#y"))} {
		r := s.do(a)
		if requireNoHold(t, r); len(r.Inspect) > 0 {
			t.Errorf("%s: %q", a.Target.CSS, r.Inspect)
		}
	}
	s.expect(dragAcross(css("#dead")), protocol.Unconfirmed, protocol.ReasonNoEffect)
	s.do(click(s.ref("Report")))
	s.site.Expect("true,true,ba,YX")
}
