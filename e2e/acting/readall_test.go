package acting

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"errand/e2e/internal/rig"
	"errand/protocol"
)

// recycler draws a list of 60 rows in a pool of nodes that it reuses. Its arguments are scripts: the
// element that scrolls, the text of row n, and the function that is given the drawing to do.
func recycler(scroller, text, schedule string) string {
	return fmt.Sprintf(`<script>const pool = Array.from({length: 30}, () => list.appendChild(document.createElement('div')));
		const draw = () => { const first = Math.max(0, Math.min(30, (%[1]s.scrollTop / 40 | 0) - 2));
			for (let n = first; n < first + 30; n++) Object.assign(pool[n %% 30], {style: 'position:absolute;transform:translateY(' + n * 40 + 'px)', textContent: %[2]s}) };
		addEventListener('scroll', () => (%[3]s)(draw), true); draw()</script>`, scroller, text, schedule)
}

func TestReadingAllGivesEachLineOnceAndInOrder(t *testing.T) {
	t.Parallel()
	const (
		list = `<div id=list style="position:relative;height:2400px"></div>`
		pane = `<div id=pane style="height:400px;overflow:auto">` + list + `</div>`
		now  = `draw => draw()`
	)
	numbered := repeat(60, func(n int) string { return fmt.Sprintf("Row %d\n", n) })
	for name, c := range map[string]struct{ page, want string }{
		"a pane that reuses its rows": {pane + recycler("pane", "'Row ' + n", now), numbered},
		"rows that are drawn late":    {`<div id=pane style="height:700px;overflow:auto">` + list + `</div>` + recycler("pane", "'Row ' + n", `draw => { clearTimeout(window.timer); window.timer = setTimeout(draw, 150) }`), numbered},
		"rows that say the same":      {pane + recycler("pane", "n % 2 ? 'Tea' : 'Jam'", now), strings.Repeat("Jam\nTea\n", 30)},
		"a page under a fixed bar":    {`<p style="position:fixed;top:0;right:0">Bar</p>` + list + recycler("document.scrollingElement", "'Row ' + n", now), "Bar\n" + numbered},
		"a frame":                     {space(1000) + `<iframe src="{{B}}/in" height=450></iframe>`, numbered},
		"text that fades in": {space(1500) + `<p id=p style="opacity:0;transition:opacity .2s">Team</p>` + space(1500) +
			`<script>new IntersectionObserver(([e]) => p.style.opacity = +e.isIntersecting).observe(p)</script>`, "Team\n"},
		"a feed": {`<div id=feed></div><p id=more>Loading</p><script>let n = 0; new IntersectionObserver(([e]) => e.isIntersecting && fetch('/slow').then(() => {
			for (let i = 0; i < 30; i++) feed.insertAdjacentHTML('beforeend', '<p>Row ' + n++); if (n === 60) more.remove() })).observe(more)</script>`, numbered},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := newStage(t, rig.Reused(t))
			s.site.Handle("/slow", func(http.ResponseWriter, *http.Request) {})
			s.show(`<h1>Top</h1>`+c.page+`<p>End`, "/in", pane+recycler("pane", "'Row ' + n", now))
			all := s.read("--all")
			if diff := cmp.Diff("Top\n"+c.want+"End", all.Text); diff != "" || all.Truncated || len(all.Notes) > 0 {
				t.Errorf("%+v\n%s", all.Notes, diff)
			}
			if o := s.Observe(""); o.MoreAbove || !strings.HasPrefix(o.Text, "Top") {
				t.Errorf("the page was left scrolled, at %q", o.Text)
			}
		})
	}
}

func TestAPlainReadSaysThatScrollingBringsMore(t *testing.T) {
	s := newStage(t, rig.Reused(t))
	for page, want := range map[string]bool{
		`<div id=pane style="height:200px;overflow:auto"><div id=list style="position:relative;height:2400px"></div></div>` + recycler("pane", "n", "draw => draw()"): true,
		space(1500) + `<p style="opacity:0">Team`: true,
		space(1500) + `<p style="opacity:0;position:absolute">Tooltip</p><button style="opacity:0">Edit</button>`: false,
		`<div style="height:200px;overflow:auto">` + strings.Repeat("<p>Line", 99) + `</div>`:                     false,
	} {
		if r := s.show(page).read(); r.Unscrolled != want || (len(r.Notes) > 0) != want {
			t.Errorf("%.80s: unscrolled is %v, with the notes %q", page, r.Unscrolled, r.Notes)
		}
	}
}

func TestReadingAllOfAGridWithPinnedAndUndrawnColumns(t *testing.T) {
	rig.Also(t)
	t.Parallel()
	s := widget(t, "widegrid.js", "")
	rig.Eventually(t, "the grid", func() bool { return strings.Contains(s.read().Text, "Part 0") })
	want := "Part" + repeat(8, func(c int) string { return fmt.Sprint("\tC", c) }) + repeat(40, func(r int) string {
		return fmt.Sprint("\nPart ", r) + repeat(8, func(c int) string { return fmt.Sprintf("\t%d.%d", r, c) })
	})
	all := s.read("--all")
	if diff := cmp.Diff(want, all.Text); diff != "" || all.Rows != 40 {
		t.Errorf("%d rows\n%s", all.Rows, diff)
	}
	s.do(click(s.ref("3.1", "Part 3")))
	s.site.Expect("3.1")
}

func TestAHeadingBelongsToTheColumnUnderIt(t *testing.T) {
	s := show(t, `<table role=grid><tr><th aria-colindex=1>Town<th aria-colindex=2>Year
		<tr><td aria-colindex=5>Lima<td aria-colindex=6>1535</table>`)
	if text := s.read().Text; text != "Town\tYear\nLima\t1535" {
		t.Errorf("read %q", text)
	}
}

func TestHeadingsThatMoveWithTheColumnsAreAllRead(t *testing.T) {
	const cells = `<div role=row style="display:grid;grid-template-columns:300px 300px"><i role=%[1]s>%s</i><i role=%[1]s>%[3]s</i></div>`
	s := show(t, fmt.Sprintf(`<div role=grid style="width:200px"><div style="overflow:hidden">`+cells+`</div>`, "columnheader", "Town", "Year")+
		fmt.Sprintf(`<div style="overflow:auto">`+cells+`</div></div>`, "gridcell", "Lima", "1535"))
	if text := s.read().Text; text != "Town\tYear\nLima\t1535" {
		t.Errorf("read %q", text)
	}
}

func TestAFramesTextStandsWhereTheFrameDoes(t *testing.T) {
	s := show(t, `<table><tr><td valign=top>Before<td><div style="display:flex"><iframe src="/in"></iframe>After</div></table>`, "/in", "Framed")
	if text := s.read().Text; text != "Before\nFramed\nAfter" {
		t.Errorf("read %q", text)
	}
}

func TestClearTextIsReadOnlyWhereItStandsForACanvas(t *testing.T) {
	const layer = `<div style="position:absolute;inset:0"><span style="position:absolute;color:transparent">%s</span></div>`
	s := show(t, fmt.Sprintf(`<div style="position:relative;width:300px;height:150px"><canvas></canvas>`+layer+`</div>
		<div style="position:relative;width:300px;height:150px"><canvas width=20 height=20></canvas>`+layer+`</div>
		<div style="position:relative;width:300px;height:150px">`+layer+`</div>`, "Total 84.20", "h1", "h2"))
	if text := s.read().Text; text != "Total 84.20" {
		t.Errorf("read %q", text)
	}
}

func TestReadingSaysWhenClosedShadowRootsGoTooDeep(t *testing.T) {
	s := newStage(t, rig.Reused(t))
	for depth, whole := range map[int]bool{10: true, 40: false} {
		r := s.show(fmt.Sprintf(`<x-box id=h style="display:block"></x-box><script>let at = h
			for (let i = 0; i < %d; i++) { const root = at.attachShadow({mode: 'closed'}); root.innerHTML = '<x-box style="display:block"></x-box>'; at = root.firstChild }
			at.textContent = 'Core'</script>`, depth)).read()
		if (r.Text == "Core") != whole || r.Truncated == whole {
			t.Errorf("%d deep: read %q, truncated %v", depth, r.Text, r.Truncated)
		}
	}
}

func TestReadingAllTakesNoRef(t *testing.T) {
	s := show(t, `<input aria-label=Name>`)
	var failure struct{ Error protocol.Error }
	if s.JSON(&failure, "read", "--all", string(s.ref("Name").Ref)); failure.Error.Reason != protocol.ReasonInvalid {
		t.Errorf("got %+v", failure)
	}
}
