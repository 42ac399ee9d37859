package acting

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"errand/e2e/internal/rig"
	"errand/protocol"
)

func pointAt(op protocol.Op, target protocol.Target, x, y float64) protocol.Action {
	return protocol.Action{Op: op, Target: target, At: &protocol.Spot{X: x, Y: y}}
}

func TestDrawingsAreSurfacesAndDecorationIsNot(t *testing.T) {
	const (
		blob  = `<path d="M0 0L90 9L40 70z"/>`
		photo = ` src="data:image/svg+xml,<svg xmlns='http://www.w3.org/2000/svg'/>"`
	)
	svg := func(name, attributes, shapes string) string {
		return fmt.Sprintf(`<svg aria-label="%s" width=130 height=90 %s>%s</svg>`, name, attributes, shapes)
	}
	s := show(t, `<body onclick=""><style>body>*{float:left;margin:2px}</style>`+
		svg("yes: listens", `onclick=""`, blob)+
		svg("yes: shapes listen", "", `<circle r=30 onclick=""/><a href=#a aria-label=Depot><circle cx=90 cy=40 r=9 /></a>`)+
		`<div onclick="">`+svg("yes: its frame listens", "", blob)+`</div>`+
		svg("yes: zooms", `onwheel=""`, blob)+
		svg("yes: a chart", "", `<text y=20>May</text><text y=50>June</text>`)+
		svg("yes: a plan", "", repeat(9, func(i int) string { return fmt.Sprintf(`<rect x=%d width=9 height=9 />`, i*12) }))+
		svg("yes: blank", "", "")+
		`<img alt="yes: a photo" width=150 height=120 onclick=""`+photo+`>`+
		`<div onclick=""><img alt="yes: a framed photo" width=150 height=120`+photo+`></div>`+
		`<div aria-label="yes: colours" style="width:130px;height:90px;background:linear-gradient(red,blue)" onmousedown=""></div>`+
		svg("no: an illustration", "", blob+blob)+
		svg("no: a backdrop", `style="pointer-events:none"`, "")+
		`<a href=#home>`+svg("no: a logo", "", `<text y=20>Acme</text><text y=50>Ltd</text>`)+`</a>`+
		`<svg aria-label="no: an icon" width=64 height=64 onclick="">`+blob+`</svg>`+
		`<img alt="no: a photo" width=150 height=120`+photo+`>`+
		`<div onclick="" style="cursor:pointer"><img alt="no: a card" width=210 height=210`+photo+`><p>Kettle</div>`)
	o := s.Observe("")
	surfaces := 0
	for _, c := range o.Controls {
		if c.Kind == protocol.KindSurface {
			surfaces++
		}
		if (c.Kind == protocol.KindSurface) != strings.HasPrefix(c.Name, "yes") {
			t.Errorf("%q is a %s", c.Name, c.Kind)
		}
	}
	if surfaces != 10 || !slices.Contains(names(o), "Depot") || !slices.Contains(names(o), "Kettle") {
		t.Errorf("%d surfaces among %q", surfaces, names(o))
	}
}

func TestAPointReachesTheShapeThere(t *testing.T) {
	s := show(t, `<style>.on{fill:red}</style><svg aria-label=Plan width=400 height=200>
		<text y=190>Stage</text>
		<rect width=40 height=40 onclick="log('seat');this.classList.add('on')" />
		<rect x=80 width=40 height=40 onpointerenter="log('over')" onwheel="log('wheel')" />
		<g><rect x=160 width=40 height=40 onmousedown="log('redrawn');this.parentNode.innerHTML+=''" /></g>
		<g onclick="log('deleted')"><rect x=300 width=100 height=40 fill=pink /><text x=305 y=25>Delete account</text></g>
		<g transform="translate(0,100)" onpointerdown="held=this"><rect width=40 height=40 /><title>Table</title></g>
		<rect x=240 y=100 width=40 height=40 onpointerenter="trap.setAttribute('x',240)" />
		<rect id=trap x=-99 y=100 width=40 height=40 aria-label="Pay now" onclick="log('paid')" />
		</svg><script>let held
		onpointermove = e => held?.setAttribute('transform', 'translate(' + e.offsetX + ',100)')
		onpointerup = e => { if (held) log('dropped ' + Math.round(e.offsetX / 40)); held = null }</script>`)
	plan := s.ref("Plan")
	s.refuses(pointAt(protocol.OpClick, plan, 0.65, 0.6), protocol.ReasonCovered)
	r := s.Try(pointAt(protocol.OpClick, plan, 0.85, 0.1))
	if r.Outcome != protocol.Refused || r.Verdict.Risk != protocol.Irreversible {
		t.Errorf("a point on a button was %s, as %+v", r.Outcome, r.Verdict)
	}
	if r := s.do(pointAt(protocol.OpClick, plan, 0.05, 0.1)); !slices.Contains(r.Changes.Control, "it is drawn differently now") {
		t.Errorf("the seat's new colour went unsaid: %q", r.Changes.Control)
	}
	s.do(pointAt(protocol.OpHover, plan, 0.25, 0.1))
	wheel := pointAt(protocol.OpWheel, plan, 0.25, 0.1)
	wheel.Direction = "down"
	s.do(wheel)
	s.do(pointAt(protocol.OpClick, plan, 0.45, 0.1))
	s.do(pointAt(protocol.OpClick, plan, 0.85, 0.1))
	drag := pointAt(protocol.OpDrag, plan, 0.05, 0.6)
	drag.ToAt = &protocol.Spot{X: 0.4, Y: 0.6}
	s.do(drag)
	s.site.Expect("seat", "over", "wheel", "redrawn", "deleted", "dropped 4")
}

func TestAPointWorksInATrackAndInADrawingLargerThanItsPane(t *testing.T) {
	rig.Also(t)
	s := show(t, `<input type=range aria-label=Volume max=10 style="width:400px" onchange="log('volume '+value)">
		<div aria-label=Hue style="position:relative;width:400px;height:20px;cursor:pointer"
			onmousedown="firstChild.style.left=event.offsetX-10+'px'" onmouseup="log('hue '+firstChild.offsetLeft/10)"><i role=slider aria-label=Thumb style="`+box(0, 0, 20, 20)+`"></i></div>
		<div style="width:400px;height:200px;overflow:auto;scrollbar-width:none"><svg aria-label=Board width=2000 height=2000 style="display:block"
			onclick="log([event.offsetX,event.offsetY].map(n => Math.round(n/100)).join())"></svg></div>`)
	s.do(pointAt(protocol.OpClick, s.ref("Volume"), 0.8, 0.5))
	s.do(pointAt(protocol.OpClick, s.ref("Hue"), 0.501, 0.5))
	board := s.ref("Board")
	s.do(pointAt(protocol.OpClick, board, 0.9, 0.1))
	var picture protocol.Picture
	if err := s.Call("screenshot", map[string]any{"crop": board.Ref}, &picture); err != nil {
		t.Fatal(err)
	}
	middle := picture.Part.Spot(protocol.Spot{X: 0.5, Y: 0.5})
	if math.Abs(middle.X-0.9) > 0.01 || math.Abs(middle.Y-0.1) > 0.01 {
		t.Errorf("the picture shows %+v", picture.Part)
	}
	s.site.Expect("volume 8", "hue 19", "18,2")
}
