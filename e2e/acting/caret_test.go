package acting

import (
	"testing"

	"errand/e2e/internal/rig"
	"errand/protocol"
)

func typeIn(target protocol.Target, text string) protocol.Action {
	return protocol.Action{Op: protocol.OpType, Target: target, Text: text}
}

// cellGrid selects the cell that is clicked, and passes each key on a cell to a function.
func cellGrid(onKey string) string {
	return `<input id=chat oninput="log('leaked')"><input id=over hidden oninput="log(value)" style="position:absolute;width:70px">
		<table role=grid><tr><td id=a tabindex=-1 width=80>1<td id=b tabindex=-1 width=80>2</table><script>let cell = a;
		const lay = () => { const { left, top } = cell.getBoundingClientRect(); over.hidden = false; Object.assign(over.style, { left: left + 'px', top: top + 'px' }); over.focus() };
		onmousedown = (e) => cell = e.target;
		onkeydown = (e) => { if (e.target.localName === 'td') { ` + onKey + ` } }</script>`
}

func TestTypeGoesWhereTheCaretIs(t *testing.T) {
	e := rig.Reused(t)
	for _, c := range []struct{ name, page, text, want string }{
		{"a field", `<input id=b value=Ada oninput="log(value)">`, " L.", "Ada L."},
		{"an email", `<input id=b type=email value=a@b oninput="log(value)">`, ".example", "a@b.example"},
		{"also lines, without Enter", `<textarea id=b onkeydown="event.key=='Enter'&&event.preventDefault()" oninput="log(value)">a</textarea>`, "\nb\n", "a\nb\n"},
		{"also a cell that takes keys", cellGrid(`log(cell.id + (cell.textContent += e.key))`), "50", "b250"},
		{"a cell that opens an editor", cellGrid(`cell.innerHTML = '<input oninput="log(parentNode.id + value)">'; cell.firstChild.focus()`), "250", "b250"},
		{"also an editor that is laid over a cell", cellGrid(`e.preventDefault(); setTimeout(() => { over.value = e.key; lay() }, 30)`), "250", "250"},
	} {
		t.Run(c.name, func(t *testing.T) {
			s := newStage(t, e).show(c.page)
			s.do(typeIn(css("#b"), c.text))
			s.last(c.want)
		})
	}
}

func TestTypeWithNoControlReplacesTheSelection(t *testing.T) {
	s := show(t, `<form onsubmit="log('sent');return false"><input id=f value="one two" maxlength=8 oninput="log(value)"></form><script>f.focus(); f.setSelectionRange(0, 3)</script>`)
	s.refuses(typeIn(protocol.Target{}, "\n"), protocol.ReasonUnsuitable)
	s.refuses(typeIn(protocol.Target{}, "seven"), protocol.ReasonUnsuitable)
	s.refuses(typeIn(protocol.Target{}, ""), protocol.ReasonInvalid)
	s.do(typeIn(protocol.Target{}, "six"))
	s.last("six two")
}

func TestACellThatOpensItsEditorOnThePressTakesTheClick(t *testing.T) {
	s := show(t, `<div role=grid><div role=row><div role=gridcell tabindex=0 style="width:150px"
		onfocus="innerHTML = '<input style=width:100% onchange=log(value)>'; firstChild.focus()">Lima</div></div></div>`)
	s.do(click(s.ref("Lima")))
	s.do(protocol.Action{Op: protocol.OpType, Text: "Cusco"})
	s.do(protocol.Action{Op: protocol.OpPress, Key: "Enter"})
	s.site.Expect("Cusco")
}

func TestTypedKeysReachNoOtherControl(t *testing.T) {
	e := rig.Reused(t)
	for name, c := range map[string]struct {
		page   string
		target protocol.Target
		reason protocol.Reason
	}{
		"a cell hands the focus away":  {cellGrid(`chat.focus()`), css("#b"), protocol.ReasonFocusLost},
		"a click hands the focus away": {cellGrid(``) + `<script>onclick = () => chat.focus()</script>`, css("#b"), protocol.ReasonFocusLost},
		"a shortcut opens a search":    {`<input id=chat hidden oninput="log('leaked')"><script>onkeydown = () => { chat.hidden = false; chat.focus() }</script>`, protocol.Target{}, protocol.ReasonFocusLost},
		"the field drops the keys":     {`<input id=b value=250 onkeydown="return false">`, css("#b"), protocol.ReasonValueDiffers},
	} {
		t.Run(name, func(t *testing.T) {
			s := newStage(t, e).show(c.page)
			s.expect(typeIn(c.target, "250"), protocol.Unconfirmed, c.reason)
			s.site.Expect()
		})
	}
}

func TestAFieldMayRenameItselfButNotBeRecycled(t *testing.T) {
	e := rig.Reused(t)
	row := func(handler string) string {
		return `<ul><li><b id=who>Ada</b><input aria-label=Field oninput="log(value);` + handler + `"><li><b>Bo</b><input aria-label=Other></ul>`
	}
	for name, c := range map[string]struct {
		page string
		last string
	}{
		"it says what was typed":     {`<input aria-label=Field oninput="log(value); ariaLabel = 'Go to line ' + value">`, "8:99"},
		"also it counts its results": {`<input type=search aria-label=Field oninput="log(value); ariaLabel = 'No results'">`, "8:99"},
		"in a row":                   {row(`ariaLabel = 'Line ' + value`), "8:99"},
		"its row is recycled":        {row(`ariaLabel = 'Line ' + value; who.textContent = 'Cy'`), "8"},
		"it is named for another":    {row(`ariaLabel = 'Cy'`), "8"},
		"it gets another's value":    {`<input aria-label=Field oninput="log(value); ariaLabel = 'Line 5'; value = 5">`, "8"},
		"it is put to another use":   {`<input aria-label=Field oninput="log(value); ariaLabel = 'Message'">`, "8"},
	} {
		t.Run(name, func(t *testing.T) {
			s := newStage(t, e).show(c.page)
			if action := fill(s.ref("Field"), "8:99"); c.last == "8" {
				s.expect(action, protocol.Unconfirmed, protocol.ReasonStale)
			} else {
				s.do(action)
			}
			s.last(c.last)
		})
	}
}
