package acting

import (
	"fmt"
	"strings"
	"testing"

	"errand/e2e/internal/rig"
	"errand/protocol"
)

const pixel = `src="data:image/svg+xml,%3Csvg xmlns='http://www.w3.org/2000/svg' width='16' height='16'/%3E"`

func (s *stage) read(flags ...string) (reading protocol.Reading) {
	s.t.Helper()
	if code := s.JSON(&reading, append([]string{"read"}, flags...)...); code != 0 {
		s.t.Fatalf("read %q exited with %d", flags, code)
	}
	return reading
}

func each[T any](items []T, html func(int, T) string) string {
	var all strings.Builder
	for i, item := range items {
		all.WriteString(html(i, item))
	}
	return all.String()
}

func repeat(n int, html func(int) string) string {
	return each(make([]struct{}, n), func(i int, _ struct{}) string { return html(i) })
}

func TestTextMeansWhatAPersonSees(t *testing.T) {
	s := newStage(t, rig.Reused(t))
	letters := func(word, style string) string {
		return each([]rune(word), func(_ int, r rune) string { return fmt.Sprintf(`<span style="%s">%c</span>`, style, r) })
	}
	const heads = `<table><tr><th>Date<th>Out<th>In`
	for name, c := range map[string]struct{ page, want string }{
		"raised cents":                  {`<p>$24<sup>95</sup> or 1.299<sup>00</sup> €`, "$24.95 or 1.299,00 €"},
		"also cents raised by a style":  {`<p style="display:flex;font-size:30px"><span>$</span><span>24</span><span style="font-size:14px">95</span>`, "$24.95"},
		"cents that are shifted":        {`<p>$24<span style="position:relative;top:-.5em;font-size:.7em">95</span>`, "$24.95"},
		"cents drawn by a style":        {`<style>b::after{content:attr(data-c);vertical-align:super}</style><b data-c=95>$24</b>`, "$24.95"},
		"also small digits":             {`<p style="font-size:30px">24<small style="font-size:12px">95</small>`, "24 95"},
		"a power and a footnote":        {`<p>10<sup>3</sup> m<sup>2</sup> on the 1<sup>st</sup>`, "10^3 m^2 on the 1st"},
		"digits in bold":                {`<p>1<b>2</b>3`, "123"},
		"a sign from a style":           {`<style>b::before{content:"\2212"}b::after{content:" " attr(title)}</style><p>Owed <b title=kr>310</b>`, "Owed −310 kr"},
		"a label from a style":          {`<style>p::before{content:"Due";margin-right:1em}</style><p>4 May`, "Due 4 May"},
		"also counters":                 {`<style>body{counter-reset:n 2}h2::before{counter-increment:n;content:counter(n,upper-roman) ". "}</style><h2>Pay</h2><h2>Ship</h2>`, "III. Pay\nIV. Ship"},
		"also a list's numbers":         {`<ol start=9><li><p>Mix</p><li value=20>Bake</ol><ol type=a><li>Cool</ol><ul><li>Eat</ul>`, "9. Mix\n20. Bake\na. Cool\nEat"},
		"also no hidden generated text": {`<style>p::after{content:"secret"}#a::after{opacity:0}#b::after{display:none}#c::after{position:absolute;left:-9999px}#d::after{content:"\f00c"}#e::after{display:block;transform:scale(0)}</style><p id=a>A<p id=b>B<p id=c>C<p id=d>D<p id=e>E`, "A\nB\nC\nD\nE"},
		"also struck text":              {`<p><del>€<b>48</b></del> €52 <span style="text-decoration:line-through">was dear</span>`, "~~€48~~ €52 ~~was dear~~"},
		"also a letter to a box":        {`<h1>` + letters("Spring", "display:inline-block") + ` sale</h1>`, "Spring sale"},
		"a letter to a flex item":       {`<h1 style="display:flex">` + letters("Big\u00a0day", "") + `</h1>`, "Big day"},
		"also boxes that stand apart":   {`<button>Save</button><button>Close</button><p style="display:flex;gap:9px"><b>Total</b><b>5</b>`, "Save Close\nTotal\n5"},
		"named pictures":                {`<p>Status <img alt=Paid ` + pixel + `> <svg width=9 height=9><title>Late</title></svg> <i title=Online style="display:inline-block;width:9px;height:9px;background:green"></i>`, "Status [image: Paid] [image: Late] [image: Online]"},
		"no needless pictures":          {`<p><img alt=Ada ` + pixel + `> Ada <img alt="" ` + pixel + `><img alt=Hidden style="opacity:0" ` + pixel + `><button><img alt=Print ` + pixel + `></button>`, "Ada"},
		"also icons in cells":           {heads + `<tr><td><svg class=icon-check width=9 height=9></svg><td><svg width=9 height=9></svg><span style="position:absolute;clip:rect(0,0,0,0)">Not included</span><td><input type=checkbox checked disabled></table>`, "Date\tOut\tIn\n[icon: check]\t[icon: Not included]\t[icon: checked]"},
		"also empty cells":              {heads + `<tr><td>3 May<td><td>90<tr><td><td>5<td></table>`, "Date\tOut\tIn\n3 May\t\t90\n\t5\t"},
		"spanning cells":                {heads + `<tr><td rowspan=2>May<td>1<td>2<tr><td>3<td>4<tr><td colspan=2>Total<td>6<tr><td colspan=3>No more</table>`, "Date\tOut\tIn\nMay\t1\t2\nMay\t3\t4\nTotal\t←\t6\nNo more"},
		"a tall record":                 {heads + `<tr><td height=150><p>One<p>Two<td>1<td>2</table>`, "Date\tOut\tIn\nOne Two\t1\t2"},
		"also a table for layout":       {`<table><tr><td width=20><td><table><tr><td>Tea<td>3<tr><td>Jam<td>4</table></table>`, "Tea\t3\nJam\t4"},
		"also rows placed by transform": {`<div style="position:relative"><p style="position:absolute;transform:translateY(60px)">Third<p style="position:absolute">First<p style="position:absolute;transform:translateY(30px)">Second</div>`, "First\nSecond\nThird"},
		"also a reversed column":        {`<div style="display:flex;flex-direction:column-reverse"><p>New<p>Old</div>`, "Old\nNew"},
		"also pinned columns": {`<div role=grid style="display:flex">` + each([]string{"ab", "12"}, func(_ int, column string) string {
			return `<div style="position:relative;width:99px;height:60px">` + each([]rune(column), func(i int, r rune) string {
				return fmt.Sprintf(`<div role=row style="position:absolute;top:%dpx"><span role=gridcell>%c</span></div>`, 30-30*i, r)
			}) + `</div>`
		}) + `</div>`, "b\t2\na\t1"},
		"tables side by side":             {`<div style="display:flex"><table cellspacing=0><tr><td>a<tr><td>b</table><table cellspacing=0><tr><td>1<tr><td>2</table></div>`, "a\t1\nb\t2"},
		"rows that are not drawn":         {`<div role=grid aria-rowcount=9><div role=row aria-rowindex=4><span role=gridcell>Four</span></div></div>`, "[…]\nFour\n[…]"},
		"fields named as the DOM's parts": {`<form><p>Guests <input name=parentNode><input name=parentElement><input name=firstChild><input name=nextSibling><input name=children><input name=shadowRoot></form><p>After`, "Guests\nAfter"},
	} {
		t.Run(name, func(t *testing.T) {
			s.t, s.Errand = t, s.For(t)
			s.show(c.page)
			if read, observed := s.read().Text, s.Observe("").Text; read != c.want || observed != c.want {
				t.Errorf("read %q and observed %q, want %q", read, observed, c.want)
			}
		})
	}
}

func TestTheFiguresAroundAControlReadAsTheyLook(t *testing.T) {
	s := show(t, `<style>.owed::before{content:"-"}</style><ul><li>Kettle $24<sup>95</sup> <del>$30</del> <button>Buy</button><li>Mug <span class=owed>3.00</span> <button>Buy</button></ul>`)
	if twins := s.Observe("Buy").Controls; len(twins) != 2 || twins[0].Context != "Kettle $24.95 · ~~$30~~" || twins[1].Context != "Mug -3.00" {
		t.Errorf("got %+v", twins)
	}
}

func TestAnObservationMarksWhereLinesAreLeftOut(t *testing.T) {
	for _, lines := range []int{300, 3000} {
		s := show(t, repeat(lines, func(i int) string { return fmt.Sprintf(`<p>Line number %d of this long page`, i) }))
		s.do(protocol.Action{Op: protocol.OpScroll, Direction: "down", Pixels: 5000})
		text := strings.Split(s.Observe("").Text, "\n")
		if last := len(text) - 1; last < 10 || text[0] != "[…]" || text[last] != "[…]" || strings.Contains(strings.Join(text[1:last], ""), "[…]") {
			t.Errorf("of %d lines: %q", lines, text)
		}
		if found := s.Observe("number 299").Text; !strings.HasPrefix(found, "[…]\nLine number 299 ") {
			t.Errorf("a search of %d lines gave %q", lines, found)
		}
	}
}

func TestAWaitCountsWhatArrivedSinceTheLastRead(t *testing.T) {
	wait := protocol.Action{Op: protocol.OpWait, Seconds: 0.3}
	s := show(t, `<p>Orders</p><script>later(() => document.body.append('Three found'))</script>`)
	s.Observe("")
	s.expect(wait, protocol.Refused, protocol.ReasonTimeout)
	s.change()
	s.do(wait)
	s.expect(wait, protocol.Refused, protocol.ReasonTimeout)
}

func TestAWaitSeesPastWhatTheReceiptTold(t *testing.T) {
	s := show(t, `<button onclick="o.textContent = 'Loading'; setTimeout(() => log(o.textContent = 'Ready'), 1500)">Go</button><p id=o>`)
	s.do(click(s.ref("Go")))
	s.do(protocol.Action{Op: protocol.OpWait})
	if text := s.read().Text; text != "Go\nReady" {
		t.Errorf("the wait ended at %q", text)
	}
}
