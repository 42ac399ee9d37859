package acting

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"errand/e2e/internal/rig"
	"errand/protocol"
)

func TestWhatIsOffered(t *testing.T) {
	e := rig.Reused(t)
	for _, c := range []struct {
		name, page string
		want       []string
	}{
		{"a listener", `<div id=d>More</div><script>d.addEventListener('mousedown', () => {})</script>`, []string{"clickable More"}},
		{"also a pointer cursor", `<div style="cursor:pointer"><b>Blue</b> kettle</div>`, []string{"clickable Blue kettle"}},
		{"not what only looks like a button", `<span class=button style="border:1px solid;padding:8px">Sale</span>`, nil},
		{"also the items of a list that listens for them", `<ul onclick=""><li>Red<li>Green</ul>`, []string{"listitem Red", "listitem Green"}},
		{"not an application's root", `<div id=r style="height:95vh"><h1>Shop</h1><button>Go</button></div><script>r.onclick = () => {}</script>`, []string{"button Go"}},
		{"not a framework's root", `<div id=r><h1>Delete</h1></div><script>for (const k in r) if (k.startsWith('on')) r.addEventListener(k.slice(2), () => {})</script>`, nil},
		{"not a toolbar that listens", `<div role=toolbar aria-label=Tools onclick="">&nbsp;</div>`, nil},
		{"also not a wrapper that repeats its button", `<span aria-label=Run style="cursor:pointer" onclick=""><button>Run</button></span>`, []string{"button Run"}},
		{"what opens a menu and has no role", `<div role=menu><div aria-haspopup=true>New</div></div>`, []string{"clickable New"}},
		{"a button that has its menu's role", `<div role=menu aria-label=Account style="cursor:pointer">Me</div>`, []string{"menu Account"}},
		{"also a list not by the name of an option", `<div role=combobox>Labels<div hidden><p role=option title=Bug>Bug</div></div>`, []string{"combobox "}},
		{"also not a hidden list whose options a widget fetches", `<label for=s>Town</label><select id=s hidden><option>Bern</select>`, nil},
		{"a hidden input by its label", `<label><input type=checkbox style="display:none"> Gift wrap</label>`, []string{"checkbox Gift wrap"}},
		{"also a control under a wrong aria-hidden", `<div aria-hidden=true><button>Pay</button></div>`, []string{"button Pay"}},
		{"also an icon by its picture's name", `<button><svg width=9 height=9><title>Print</title></svg></button>`, []string{"button Print"}},
		{"a scroll pane", `<div aria-label=Terms role=region style="height:50px;overflow:auto">` + space(500) + `</div>`, []string{"region Terms"}},
		{"also not what is folded away", `<details><summary>Help</summary><a href=/x>Hidden</a></details><div style="height:0;overflow:hidden"><button>Shut</button></div>`, []string{"DisclosureTriangle Help"}},
		{"also frames in document order", `<button>One</button><iframe src="{{B}}/in"></iframe><button>Three</button>`, []string{"button One", "button Two", "button Three"}},
		{"every input that has a shadow root of the browser's", `<input aria-label=A><textarea aria-label=B></textarea><select aria-label=C><option>x</select><progress></progress><video></video><img alt=x src=/no>`, []string{"textbox A", "textbox B", "combobox C"}},
	} {
		t.Run(c.name, func(t *testing.T) {
			var got []string
			for _, control := range newStage(t, e).show(c.page, "/in", `<button>Two</button>`).Observe("").Controls {
				got = append(got, control.Role+" "+control.Name)
			}
			if diff := cmp.Diff(c.want, got); diff != "" {
				t.Error(diff)
			}
		})
	}
}

func TestTwinsCarryWhatTellsThemApart(t *testing.T) {
	e := rig.Reused(t)
	const b = `<button>Edit</button>`
	for name, page := range map[string]string{
		"rows":       `<table><tr><td>Ada<td>` + b + `<tr><td>Bo<td>` + b + `</table>`,
		"cards":      `<div><div><p>Ada</p><div>` + b + `</div></div><div><p>Bo</p><div>` + b + `</div></div></div>`,
		"headings":   `<h2>Ada</h2><ul><li>Home ` + b + `</ul><h2>Bo</h2><ul><li>Home ` + b + `</ul>`,
		"columns":    `<table><tr><th><th>Ada<th>Bo<tr><td>Monday<td>` + b + `<td>` + b + `</table>`,
		"flex items": `<p style="display:flex"><b>Ada</b><i>x</i>` + b + `<p style="display:flex"><b>Bo</b><i>x</i>` + b,
		"lines":      `Ada ` + b + `<br>Bo ` + b,
	} {
		t.Run(name, func(t *testing.T) {
			twins := newStage(t, e).show(page).Observe("Edit").Controls
			if len(twins) != 2 || !slices.Contains(strings.Fields(twins[0].Context), "Ada") || !slices.Contains(strings.Fields(twins[1].Context), "Bo") ||
				strings.Contains(twins[0].Context, "Bo") || strings.Contains(twins[1].Context, "Ada") {
				t.Errorf("got %+v", twins)
			}
		})
	}
}

func TestAControlIsDescribedByWhatIsNearIt(t *testing.T) {
	e := rig.Reused(t)
	menu := strings.Repeat(`<a href=/x>Menu</a>`, 13)
	for name, c := range map[string]struct{ page, query, text, context string }{
		"a placeholder":       {`<input title="[F]" placeholder=Search>`, "Search", "Search", ""},
		"a picture's file":    {`<img src="/img/larger.gif" width=20 height=20 onclick="">`, "", "", "icon larger"},
		"not line numbers":    {`<p>Notes</p><div><div aria-hidden=true>1<br>2</div><textarea></textarea></div>`, "", "", "Notes"},
		"not its own label":   {`<table><tr><td><label for=a>User</label><td><input id=a></table>`, "User", "", ""},
		"a section's heading": {`<h2>Hours</h2><p>Till six</p><button>Edit</button><h2>Rooms</h2><p>Two</p><button>Edit</button>`, "Edit", "", "Hours · Till six"},
		"not a whole region":  {`<div><p>Shop</p>` + menu + `<p>Placed <button>Today</button></div><div>Calendar <button>Today</button></div>`, "Today", "", "Placed"},
	} {
		t.Run(name, func(t *testing.T) {
			got := newStage(t, e).show(c.page).Observe(c.query).Controls
			if len(got) == 0 || got[0].Text != c.text || got[0].Context != c.context {
				t.Errorf("got %+v", got)
			}
		})
	}
}

func TestWhatIsBehindAModalIsCountedAndNotOffered(t *testing.T) {
	e := rig.Reused(t)
	behind := `<p>Balance</p><button>Top</button>` + space(3000) + `<button>Bottom</button>`
	for name, modal := range map[string]string{
		"dialog":   `<dialog id=d>Sure? <button>Yes</button></dialog><script>d.showModal()</script>`,
		"backdrop": `<div style="position:fixed;inset:0;background:#0008"></div><div style="position:fixed;inset:40%;background:#fff">Sure? <button>Yes</button></div>`,
	} {
		t.Run(name, func(t *testing.T) {
			o := newStage(t, e).show(behind + modal).Observe("")
			if !slices.Equal(names(o), []string{"Yes"}) || o.Omitted.Covered != 2 || o.Text != "Sure? Yes" {
				t.Errorf("got %q, %+v, %q", names(o), o.Omitted, o.Text)
			}
		})
	}
}

func TestTextIsWhatAPersonCanSee(t *testing.T) {
	s := show(t, `<p>Shown <b>he</b>re<i style="margin-left:.5em">too</i></p><table><tr><td>Tea<td>$3</table>
		<p hidden>h1</p><p style="visibility:hidden">h2</p><p style="opacity:0">h3</p><p style="color:#fff">h4</p><p style="color:transparent">h5</p>
		<p style="font-size:1px">h6</p><p style="position:absolute;left:-999px">h7</p><p style="height:0;overflow:hidden">h8</p>
		<p style="position:absolute;width:1px;height:1px;overflow:hidden">h9</p><p style="text-indent:-9999px">h10</p>
		<p style="clip-path:inset(50%)">h11</p><details><summary></summary>h12</details>
		<textarea>f1</textarea><div contenteditable>f2</div><input value=f3><iframe style="opacity:0" src="/in"></iframe>
		<p style="color:#fff;background:#000">Light on dark</p><iframe src="{{B}}/in"></iframe>`, "/in", "Framed")
	const want = "Shown here too\nTea\t$3\nLight on dark\nFramed"
	var reading protocol.Reading
	s.JSON(&reading, "read")
	if observed := s.Observe("").Text; observed != want || reading.Text != want {
		t.Errorf("observed %q and read %q, want %q", observed, reading.Text, want)
	}
}

func TestReadGivesAllThatAControlHolds(t *testing.T) {
	long := "Title\n\n  " + strings.Repeat("word ", 100) + "\n"
	s := show(t, `<textarea aria-label=Page>`+long+`</textarea><select aria-label=Size><option>S<option>M</select>
		<div contenteditable aria-label=Editor><div>One</div><div><br></div><div>Two</div></div>`)
	for name, want := range map[string]string{"Page": long, "Size": "S\nM", "Editor": "One\n\nTwo"} {
		var reading protocol.Reading
		if s.JSON(&reading, "read", string(s.ref(name).Ref)); reading.Text != want {
			t.Errorf("%s holds %q, want %q", name, reading.Text, want)
		}
	}
}

func TestAPasswordNeverLeavesThePage(t *testing.T) {
	s := show(t, `<input id=p type=password aria-label=Password><button onclick="p.type='text'">Show</button>`)
	r := s.do(fill(s.ref("Password"), "hunter22"))
	s.do(click(s.ref("Show")))
	if said := fmt.Sprint(r, s.Observe(""), s.Must("read", string(r.Control.Ref))); strings.Contains(said, "hunter22") {
		t.Error(said)
	}
}

func orders(rows int) string {
	var page strings.Builder
	page.WriteString(`<h1>Orders</h1><table>`)
	for i := range rows {
		fmt.Fprintf(&page, `<tr><td><input type=checkbox aria-label="Pick %[1]d"><td><a href="#%[1]d">Order %[1]d</a><td>Customer %[1]d<td><button onclick="log('edit %[1]d')">Edit</button>`, i)
	}
	return page.String() + `</table><footer>Small print <button style="position:fixed;right:0;bottom:0">Chat</button></footer>`
}

func TestADensePageIsReadWithinBudgetAndSearchedWhole(t *testing.T) {
	s := show(t, orders(2000))
	o := s.Observe("")
	if left := o.Omitted.Below + o.Omitted.Crowded; left+len(o.Controls) != 6001 || !o.MoreBelow || !slices.Contains(names(o), "Chat") {
		t.Errorf("%d controls were offered and %+v left out: %q", len(o.Controls), o.Omitted, names(o))
	}
	if printed := s.Must("observe"); len(printed) > 10_000 {
		t.Errorf("the observation has %d characters", len(printed))
	}
	found := s.Observe("Customer 1873").Controls
	edit := slices.IndexFunc(found, func(c protocol.Control) bool { return c.Name == "Edit" })
	if edit < 0 {
		t.Fatalf("found %+v", found)
	}
	s.do(click(protocol.Target{Ref: found[edit].Ref}))
	s.site.Expect("edit 1873")
}

func TestReadingListenersLeavesThePageAlive(t *testing.T) {
	s := show(t, `<div id=pane style="height:50px;overflow:auto">`+space(500)+`</div><button>Churn</button><script>
		pane.onscroll = () => {};
		$('button').onclick = () => { let kept; for (let i = 0; i < 3e6; i++) kept = [i, {i}]; log('alive') }</script>`)
	for range 3 {
		s.Observe("")
		s.do(click(css("button")))
	}
	s.site.Expect("alive", "alive", "alive")
}
