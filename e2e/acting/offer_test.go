package acting

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"errand/e2e/internal/rig"
	"errand/protocol"
)

func TestWhatLeadsOnUnderALongListIsOffered(t *testing.T) {
	rig.Also(t)
	s := newStage(t, rig.Reused(t))
	menu := repeat(50, func(i int) string { return fmt.Sprintf(`<a href=#m%d>Menu %[1]d</a> `, i) })
	row := func(i int) string {
		return fmt.Sprintf(`<input type=checkbox aria-label="Tick %d"> <a href=#i%[1]d>Item %[1]d</a> <a href=#t%[1]d>tag</a>`, i)
	}
	pages := repeat(9, func(i int) string { return fmt.Sprintf(`<a href=?p=%d>%[1]d</a> `, i+1) })
	for _, list := range []string{
		repeat(60, func(i int) string { return `<div style="height:40px">` + row(i) + `</div>` }) + `<button>Weiter</button>`,
		`<table width=100%>` + repeat(400, func(i int) string { return `<tr><td>` + row(i) }) + `</table><nav>` + pages + `<a href=?p=2>Weiter</a></nav>`,
		`<ul>` + repeat(400, func(i int) string { return `<li>` + row(i) }) + `</ul>` + space(500) + `<a rel=next href=?p=2>Weiter</a>`,
	} {
		if o := s.show(menu + list).Observe(""); !slices.Contains(names(o), "Weiter") {
			t.Errorf("under %.40s: %q", list, names(o))
		}
	}
}

func TestCellsShapesAndAreasTakeAClick(t *testing.T) {
	rig.Also(t)
	s := newStage(t, rig.Reused(t))
	const hears = ` onmousedown="log(event.target.id)"`
	month := `<div` + hears + `><table><tr><th>Mo<th>Tu<th>We<th>Th<th>Fr<th>Sa<th>Su` + repeat(31, func(i int) string {
		return fmt.Sprintf(`%s<td id=d%d>%[2]d`, map[bool]string{true: "<tr>"}[i%7 == 0], i+1)
	}) + `</table></div>`
	for _, c := range []struct{ page, name, context, want string }{
		{month, "17", "We", "d17"},
		{`<div role=grid` + hears + `><div role=row><b role=columnheader>Name</b> <b role=columnheader aria-colindex=2>Town</b></div>
			<div role=row><i role=gridcell>Ada</i> <i role=gridcell aria-colindex=2 id=t>Lima</i></div></div>`, "Lima", "Ada · Town", "t"},
		{`<svg` + hears + `><polygon id=n points="0,0 90,0 0,90"><title>North</title></polygon><polygon id=s points="90,90 90,0 0,90"><title>South</title></polygon></svg>`, "South", "", "s"},
		{`<svg><g><ellipse id=e cx=50 cy=30 rx=50 ry=30 /><text x=20 y=35 style="pointer-events:none;cursor:move" fill=red>Pump</text></g></svg>
			<script>e.addEventListener('mousedown', () => log('pump'))</script>`, "Pump", "", "pump"},
		{`<svg><a xlink:href="#x" onclick="log('wire')" aria-label=Wire><line x1=0 y1=20 x2=200 y2=20 stroke=red stroke-width=6 /></a><line id=l aria-label=Cable x1=0 y1=60 x2=200 y2=60 stroke=red stroke-width=6` + hears + ` /></svg>`, "Cable", "", "l"},
		{`<img usemap=#m width=300 height=2000 ` + pixel + `><map name=m><area shape=poly coords="0,0,300,0,0,1900" alt=Stalls href=#s>
			<area shape=circle coords="250,1950,20" alt=Box href=#b onclick="log('box')"></map>`, "Box", "", "box"},
	} {
		s.show(c.page)
		if !slices.Contains(names(s.Observe("")), c.name) {
			t.Errorf("%s is not among %q", c.name, names(s.Observe("")))
		}
		s.do(click(s.ref(c.name, c.context)))
		s.site.Expect(c.want)
		s.site.Take()
	}
}

func TestACrowdOfLikeControlsLeavesRoomForTheLinks(t *testing.T) {
	rig.Also(t)
	s := newStage(t, rig.Reused(t))
	links := repeat(15, func(i int) string { return fmt.Sprintf(`<a href=#%d>Project %[1]d</a> `, i) })
	for _, crowd := range []string{
		`<svg width=900 height=110>` + repeat(365, func(i int) string {
			return fmt.Sprintf(`<rect x=%d y=%d width=12 height=12 onclick=""><title>Day %d</title></rect>`, i/7*14, i%7*14, i)
		}) + `</svg>`,
		`<table role=grid>` + repeat(15, func(r int) string {
			return `<tr>` + repeat(15, func(c int) string { return fmt.Sprintf(`<td>Day %d`, r*15+c) })
		}) + `</table>`,
		`<div>` + repeat(200, func(i int) string {
			return fmt.Sprintf(`<button aria-label="Day %d" style="width:24px;height:24px"></button>`, i)
		}) + `</div>`,
	} {
		o := s.show(crowd + `<p>` + links).Observe("")
		if len(o.Controls) > 40 || !slices.Contains(names(o), "Project 14") || o.Omitted.Crowded < 100 {
			t.Errorf("%.30s: %+v left out of %q", crowd, o.Omitted, names(o))
		}
		s.control("Day 199")
	}
}

func TestTwinsInOneRowDiffer(t *testing.T) {
	s := newStage(t, rig.Reused(t))
	const icon = `<button class=icon-filter></button>`
	long := strings.Repeat("word ", 40)
	for _, page := range []string{
		`<div role=grid><div role=row><span role=columnheader>Town ` + icon + `</span><span role=columnheader>Sum ` + icon + `</span></div></div>`,
		`<table><tr><th colspan=2>Notes<th>Town<th>Sum<tr><td>` + long + `<td>` + long + `x<td>` + icon + `<td>` + icon + `</table>`,
		`<ul><li><div>Town ` + icon + `</div><div>Sum ` + icon + `</div></ul>`,
	} {
		twins := slices.DeleteFunc(s.show(page).Observe("").Controls, func(c protocol.Control) bool { return c.Role != "button" })
		if len(twins) != 2 || !strings.HasSuffix(twins[0].Context, "Town") || !strings.HasSuffix(twins[1].Context, "Sum") {
			t.Errorf("%.40s: %+v", page, twins)
		}
	}
}

func TestAWrapperDoesNotTakeItsChildsName(t *testing.T) {
	s := show(t, `<div style="cursor:pointer">Kettle <span onclick="">Remove</span></div>
		<div role=button style="padding:9px"><button aria-label=Close></button></div>
		<div tabindex=0 style="height:40px;overflow:auto"><a href=#a>Alpha</a>`+space(200)+`</div>
		<svg width=300 height=300 onclick=""><circle r=20 aria-label=Depot onclick="" /></svg>`)
	got := names(s.Observe(""))
	for _, name := range []string{"Kettle", "Remove", "Alpha", "Depot"} {
		if n := len(slices.DeleteFunc(slices.Clone(got), func(offered string) bool { return !strings.Contains(offered, name) })); n != 1 {
			t.Errorf("%d controls are named %s: %q", n, name, got)
		}
	}
}

func TestAnIconSaysWhatItIsFor(t *testing.T) {
	rig.Also(t)
	s := newStage(t, rig.Reused(t))
	for page, want := range map[string]string{
		`<button class="btn btn-sm cal-prev-month"></button>`:                                 "icon prev-month",
		`<button class=css-1x9f><svg data-testid=DeleteIcon width=9 height=9></svg></button>`: "icon delete",
		`<button data-action=remove-tag>×</button>`:                                           "icon remove-tag",
		`<button><i class="fa fa-trash">&#xf1f8;</i></button>`:                                "icon trash",
		`<button style="background:url(/img/zoom-in.png)"></button>`:                          "icon zoom-in",
		`<button class="p-2 rounded hover:bg-gray-100"></button>`:                             "",
	} {
		if got := s.show(page).Observe("").Controls; len(got) != 1 || got[0].Context != want {
			t.Errorf("%s: %+v", page, got)
		}
	}
}
