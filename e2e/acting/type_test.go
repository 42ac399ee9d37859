package acting

import (
	"strings"
	"testing"

	"errand/e2e/internal/rig"
	"errand/protocol"
)

func TestFillReplacesAndReadsBack(t *testing.T) {
	e := rig.Reused(t)
	input := func(attributes string) string {
		return `<input id=f aria-label=Field oninput="log(value)" ` + attributes + `>`
	}
	for _, c := range []struct{ name, page, text, want string }{
		{"also over old text", input(`value=Old`), "Crème 東京 🙂 <b>", "Crème 東京 🙂 <b>"},
		{"with nothing", input(`value=Old`), "", ""},
		{"also a long text", input(``), strings.Repeat("ab ", 50) + "c", strings.Repeat("ab ", 50) + "c"},
		{"also a number", input(`type=number value=7`), "-12.5", "-12.5"},
		{"also a field that falls back to zero", `<input id=f aria-label=Field value=3 oninput="value ||= '0'; log(value)">`, "12", "12"},
		{"a date", input(`type=date`), "2027-03-04", "2027-03-04"},
		{"also a time", input(`type=time`), "14:30", "14:30"},
		{"a range", input(`type=range`), "73", "73"},
		{"lines, without Enter", `<textarea aria-label=Field onkeydown="event.key=='Enter'&&log('sent')" oninput="log(value)">Old</textarea>`, "one\ntwo", "one\ntwo"},
		{"also an editor", `<div contenteditable aria-label=Field onkeydown="event.key=='Enter'&&log('sent')" oninput="log(innerText)"><p>Old<p>text</div>`, "New words", "New words"},
		{"a mask", `<input aria-label=Field oninput="value=value.replace(/\D/g,'').replace(/(....)(?=.)/g,'$1 ');log(value)">`, "40001234", "4000 1234"},
		{"a field that goes by keys", `<input id=f aria-label=Field value=99><script>let d='99';f.onkeydown=e=>{e.preventDefault();d=e.key=='Backspace'?d.slice(0,-1):d+e.key;log(f.value=d)}</script>`, "123", "123"},
		{"code boxes", `<p id=p><input aria-label=Field maxlength=1 value=8><input maxlength=1 value=8><input maxlength=1></p><script>p.oninput=e=>{e.target.nextSibling?.focus();log([...p.children].map(i=>i.value).join(''))}</script>`, "407", "407"},
		{"also layout that moves as it is typed", `<div id=d></div><input aria-label=Field oninput="d.style.height=value.length*40+'px';log(value)">`, "abcd", "abcd"},
		{"also in a closed shadow root", `<div id=h></div><script>h.attachShadow({mode:'closed'}).innerHTML='<input aria-label=Field oninput="log(value)">'</script>`, "in", "in"},
		{"in a foreign frame", space(1500) + `<iframe src="{{B}}/in"></iframe>`, "EC1 4AB", "EC1 4AB"},
	} {
		t.Run(c.name, func(t *testing.T) {
			s := newStage(t, e).show(c.page, "/in", input(""))
			if r := s.do(fill(s.ref("Field"), c.text)); r.Value != c.want {
				t.Errorf("the receipt has the value %q", r.Value)
			}
			s.last(c.want)
			if strings.Contains(strings.Join(s.site.Events(), " "), "sent") {
				t.Error("Enter was pressed")
			}
		})
	}
}

func TestFillRefusesBeforeItTouchesTheField(t *testing.T) {
	e := rig.Reused(t)
	for _, c := range []struct {
		name, attributes, text string
		reason                 protocol.Reason
	}{
		{"read-only", `readonly value=Kept`, "x", protocol.ReasonReadOnly},
		{"also disabled", `disabled`, "x", protocol.ReasonDisabled},
		{"also too long", `maxlength=3`, "abcd", protocol.ReasonUnsuitable},
		{"two lines", ``, "a\nb", protocol.ReasonUnsuitable},
		{"not a date", `type=date`, "4 March", protocol.ReasonUnsuitable},
		{"also not a number", `type=number`, "ten", protocol.ReasonUnsuitable},
		{"a checkbox", `type=checkbox`, "x", protocol.ReasonUnsuitable},
		{"also the focus is taken", `onfocus="chat.focus()"`, "x", protocol.ReasonFocusLost},
		{"the focus is taken into a frame", `onfocus="frames[0].focus()"`, "x", protocol.ReasonFocusLost},
	} {
		t.Run(c.name, func(t *testing.T) {
			s := newStage(t, e).show(`<body oninput="log('typed')"><input aria-label=Field `+c.attributes+`><input id=chat><iframe src="{{B}}/in"></iframe>`, "/in", `<body onkeydown="log('typed')">`)
			s.refuses(fill(s.ref("Field"), c.text), c.reason)
		})
	}
}

func TestFillSaysWhenTheTextDidNotStay(t *testing.T) {
	e := rig.Reused(t)
	for name, c := range map[string]struct {
		handler string
		reason  protocol.Reason
	}{
		"reverted":                    {`oninput="value='1'"`, protocol.ReasonValueDiffers},
		"also reverted in a moment":   {`oninput="setTimeout(()=>value='1',20)"`, protocol.ReasonValueDiffers},
		"cut short":                   {`oninput="value=value.slice(0,3)"`, protocol.ReasonValueDiffers},
		"also made another amount":    {`oninput="value=(value.replace(/\D/g,'')/100).toFixed(2)"`, protocol.ReasonValueDiffers},
		"also the focus taken midway": {`oninput="value.length==2&&chat.focus()"`, protocol.ReasonFocusLost},
		"the focus taken by key":      {`onkeydown="value.length==2&&chat.focus()"`, protocol.ReasonFocusLost},
	} {
		t.Run(name, func(t *testing.T) {
			s := newStage(t, e).show(`<input aria-label=Field ` + c.handler + `><input id=chat oninput="log('leaked')">`)
			s.expect(fill(s.ref("Field"), "1234"), protocol.Unconfirmed, c.reason)
			s.site.Expect()
		})
	}
}

func TestPressSendsOneKeyWithItsModifiers(t *testing.T) {
	s := show(t, `<form onsubmit="log('submit');return false"><input aria-label=Find></form>
		<script>const held=new Set;onkeydown=e=>{held.add(e.code);e.key=='K'&&log(e.ctrlKey+' '+e.shiftKey)};onkeyup=e=>{held.delete(e.code);held.size||log('all up')}</script>`)
	s.do(protocol.Action{Op: protocol.OpPress, Key: "ctrl+shift+k"})
	s.site.Expect("true true", "all up")
	s.site.Take()
	s.refuses(protocol.Action{Op: protocol.OpPress, Key: "Control+v"}, protocol.ReasonInvalid)
	s.refuses(protocol.Action{Op: protocol.OpPress, Key: "Entre"}, protocol.ReasonInvalid)
	s.do(protocol.Action{Op: protocol.OpPress, Key: "Enter", Target: s.ref("Find")})
	s.site.Expect("submit", "all up")
}

func TestSelectPicksTheOptionOfThatName(t *testing.T) {
	const report = `onchange="log([...selectedOptions].map(o => o.value).join())"`
	s := show(t, `<select aria-label=Land `+report+`><option value=ng>Nigeria<option value=ne>Niger<option disabled>Mali</select>
		<select multiple aria-label=Days `+report+`><option selected>Mon<option>Tue<option>Wed</select>
		<ul role=listbox aria-label=Size aria-multiselectable=true onclick="const o=event.target;o.ariaSelected=o.ariaSelected!='true';log(o.textContent+o.ariaSelected)">
			<li role=option aria-selected=true>S</li><li role=option>M</li></ul>`)
	s.refuses(choose(s.ref("Land"), "Nige"), protocol.ReasonNotFound)
	s.refuses(choose(s.ref("Land"), "Mali"), protocol.ReasonDisabled)
	s.refuses(choose(s.ref("Land"), "Niger", "Nigeria"), protocol.ReasonUnsuitable)
	s.do(choose(s.ref("Land"), "Niger"))
	s.do(choose(s.ref("Days"), "Tue", "Wed"))
	s.do(choose(s.ref("Size"), "S", "M"))
	s.site.Expect("ne", "Tue,Wed", "Mtrue")
}

func TestSelectSearchesInThePopupsOwnBox(t *testing.T) {
	rig.Also(t)
	s := show(t, `<input aria-label=Other oninput="log('wrong')">
		<span id=c role=combobox aria-label=Town aria-owns=towns onclick="popup.hidden = false">none</span>
		<div id=popup hidden><input oninput="towns.innerHTML = '<li role=option><p>' + value + '<p>A town'"><ul id=towns role=listbox
			onclick="log(c.textContent = querySelector('p').textContent); popup.hidden = true"><li role=option>Aarau</ul></div>`)
	s.do(choose(s.ref("Town"), "Zug"))
	s.site.Expect("Zug")
}

func TestFillReachesAnEditorThatDrawsItsOwnText(t *testing.T) {
	s := show(t, `<div style="position:relative;height:90px">
			<textarea id=keys aria-label=Code autocorrect=off spellcheck=false style="position:absolute;opacity:0;width:1px"></textarea>
			<div aria-hidden=true>1</div><div id=drawn style="position:absolute;inset:0;line-height:20px">
				<div style="position:absolute;top:40px">text</div><div style="position:absolute;top:0">old</div></div></div>
		<script>
		let selected = false;
		keys.onkeydown = (e) => { selected = e.ctrlKey && e.key === 'a' || selected && !/^(Home|End|Arrow)/.test(e.key) };
		keys.oninput = () => { log(drawn.textContent = (selected ? '' : drawn.textContent) + keys.value); keys.value = ''; selected = false };
		</script>`)
	var reading protocol.Reading
	if s.JSON(&reading, "read", string(s.ref("Code").Ref)); reading.Text != "old\n\ntext" {
		t.Errorf("the editor reads as %q", reading.Text)
	}
	s.do(fill(s.ref("Code"), "new text"))
	s.last("new text")
}

func TestCheckSetsAStateAndDoesNotFlipIt(t *testing.T) {
	s := show(t, `<label><input type=checkbox style="opacity:0;position:absolute" onchange="log(checked)">News</label>
		<div role=switch aria-checked=false onclick="log('stuck')">Alarm</div>`)
	for _, op := range []protocol.Op{protocol.OpCheck, protocol.OpCheck, protocol.OpUncheck} {
		s.do(protocol.Action{Op: op, Target: s.ref("News")})
	}
	s.expect(protocol.Action{Op: protocol.OpCheck, Target: s.ref("Alarm")}, protocol.Unconfirmed, protocol.ReasonValueDiffers)
	s.site.Expect("true", "false", "stuck")
}
