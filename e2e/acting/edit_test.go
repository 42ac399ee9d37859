package acting

import (
	"fmt"
	"strings"
	"testing"

	"errand/e2e/internal/rig"
	"errand/protocol"
)

func appendTo(target protocol.Target, text string) protocol.Action {
	return protocol.Action{Op: protocol.OpFill, Target: target, Text: text, Append: true}
}

func replaceIn(target protocol.Target, old, text string) protocol.Action {
	return protocol.Action{Op: protocol.OpFill, Target: target, Text: text, Replace: old}
}

func (s *stage) readControl(target protocol.Target) (reading protocol.Reading) {
	s.t.Helper()
	s.JSON(&reading, "read", string(target.Ref))
	return reading
}

func (s *stage) readsWhole(target protocol.Target, want string) {
	s.t.Helper()
	if r := s.readControl(target); r.Text != want || r.Truncated || len(r.Notes) > 0 {
		s.t.Fatalf("it reads as %q, truncated: %t, with the notes %q; want all of %q", r.Text, r.Truncated, r.Notes, want)
	}
}

func richEditor(html string) string {
	return `<div contenteditable aria-label=Field onkeydown="event.key=='Enter'&&log('sent')" oninput="log(innerHTML.replaceAll('&amp;nbsp;',' '))">` + html + `</div>`
}

const contextEditor = `<div id=e role=textbox aria-label=Field tabindex=0 style="height:80px;white-space:pre"></div><script>
	const c = e.editContext = new EditContext({ text: e.textContent = 'one\r\ntwo 🙂 three' });
	c.ontextupdate = () => log(e.textContent = c.text)</script>`

func TestAnEditKeepsTheRest(t *testing.T) {
	e := rig.Reused(t)
	input := func(attributes string) string {
		return `<input aria-label=Field oninput="log(value)" ` + attributes + `>`
	}
	const area = `<textarea aria-label=Field oninput="log(value)">🙂 one&#10;two&nbsp;three&#10;</textarea>`
	for _, c := range []struct{ name, page, old, text, want string }{
		{"also added to an input", input(`value=Ada`), "", " L.", "Ada L."},
		{"also in an email", input(`type=email value=ada@old.example`), "old", "new", "ada@new.example"},
		{"also added to a number", input(`type=number value=12`), "", ".5", "12.5"},
		{"added to a password", input(`type=password value=hunter`), "", "2", "hunter2"},
		{"also added to a text area", area, "", "four\r\n", "🙂 one\ntwo\u00a0three\nfour\n"},
		{"across lines and blanks", area, "one\ntwo three", "", "🙂 \n"},
		{"words that stay keep their looks", richEditor(`<p>Due <i>on</i>  <b>Friday</b>.</p>`), "Due on Friday.", "Due on Monday.", `<p>Due <i>on</i>  <b>Monday</b>.</p>`},
		{"at the end of a link", richEditor(`<p>See <a href="/t">the policy</a>.</p>`), "policy", "terms", `<p>See <a href="/t">the terms</a>.</p>`},
		{"also across blocks", richEditor("<p><b>a</b> b</p>\n <p>c <i>d</i></p>"), "b\nc", "e", `<p><b>a</b> e <i>d</i></p>`},
		{"a line after a picture", richEditor(`<p>a<img width="9" height="9"></p>`), "", "\nb", `<p>a<img width="9" height="9"></p><p>b</p>`},
		{"also in a frame in design mode", `<iframe src="{{B}}/in"></iframe>`, "two", "2", `<p>one <u>2</u></p>`},
		{"in an EditContext", contextEditor, "three", "3", "one\r\ntwo 🙂 3"},
		{"added to an EditContext", contextEditor, "", "\nfour", "one\r\ntwo 🙂 three\nfour"},
	} {
		t.Run(c.name, func(t *testing.T) {
			s := newStage(t, e).show(c.page, "/in", `<script>document.designMode = 'on'; oninput = () => log(document.querySelector('p').outerHTML.replace('&nbsp;', ' '))</script><p>one <u>two</u></p>`)
			action := replaceIn(s.onlyField(), c.old, c.text)
			action.Append = c.old == ""
			if r := s.do(action); r.Replaced != len([]rune(c.old)) || strings.Contains(r.Value, "hunter") {
				t.Errorf("the receipt has %d replaced, and the value %q", r.Replaced, r.Value)
			}
			s.last(c.want)
		})
	}
}

// onlyField waits for the page's one field, which may have no name.
func (s *stage) onlyField() (field protocol.Target) {
	s.t.Helper()
	rig.Eventually(s.t, "a field", func() bool {
		for _, c := range s.Observe("").Controls {
			if c.Kind == protocol.KindField {
				field.Ref = c.Ref
			}
		}
		return field.Ref != ""
	})
	return field
}

func TestAnEditIsRefusedBeforeAnythingChanges(t *testing.T) {
	s := show(t, `<body oninput="log('typed')"><input id=short maxlength=5 value=aaa><input id=secret type=password value=hunter2><input id=sum type=number value=1>
		<div id=rich contenteditable><p>left<img width=9 height=9>right <span contenteditable=false>@Ada</span></div><button id=b>Go</button>`)
	short := css("#short")
	s.refuses(replaceIn(short, "b", "c"), protocol.ReasonNotFound)
	s.refuses(replaceIn(short, "aa", "c"), protocol.ReasonAmbiguous)
	s.refuses(appendTo(short, "bcd"), protocol.ReasonUnsuitable)
	s.refuses(appendTo(short, "\n"), protocol.ReasonUnsuitable)
	s.refuses(appendTo(css("#sum"), "x"), protocol.ReasonUnsuitable)
	s.refuses(appendTo(css("#b"), "x"), protocol.ReasonUnsuitable)
	s.refuses(replaceIn(css("#rich"), "leftright", "x"), protocol.ReasonUnsuitable)
	s.refuses(replaceIn(css("#rich"), "Ada", "Bo"), protocol.ReasonReadOnly)
	s.refuses(protocol.Action{Op: protocol.OpFill, Target: short, Append: true, Replace: "a"}, protocol.ReasonInvalid)
	s.refuses(protocol.Action{Op: protocol.OpClick, Target: short, Append: true}, protocol.ReasonInvalid)
	right := s.refuses(replaceIn(css("#secret"), "hunt", "x"), protocol.ReasonUnsuitable)
	if wrong := s.refuses(replaceIn(css("#secret"), "gather", "x"), protocol.ReasonUnsuitable); right.Detail != wrong.Detail {
		t.Errorf("a right guess at a password gets %q, and a wrong one %q", right.Detail, wrong.Detail)
	}
}

func TestAnEditThatDamagesTheRestIsNotConfirmed(t *testing.T) {
	s := show(t, `<textarea aria-label=Field oninput="value = value.replace('  last', 'last')">first`+strings.Repeat("\nline", 200)+"\n  last</textarea>")
	if r := s.expect(replaceIn(s.ref("Field"), "first", "1st"), protocol.Unconfirmed, protocol.ReasonValueDiffers); !strings.Contains(r.Detail, "line 202") {
		t.Errorf("the receipt says %q", r.Detail)
	}
}

func TestAnEditStaysInOnePieceWhenThePageMovesTheCaret(t *testing.T) {
	s := show(t, `<textarea aria-label=Field oninput="selectionStart = selectionEnd = value.length" onkeyup="log(value)">first and last</textarea>`)
	s.do(replaceIn(s.ref("Field"), "first", "1st"))
	s.last("1st and last")
}

func TestAFillSaysHowMuchItReplaced(t *testing.T) {
	s := show(t, contextEditor+`<input id=p type=password value=hunter2><textarea id=a>é🙂
b</textarea>`)
	for selector, want := range map[string]int{"#p": 0, "#a": 4, "#e": 15} {
		if r := s.do(fill(css(selector), "select 1")); r.Replaced != want {
			t.Errorf("%s: %d replaced, want %d", selector, r.Replaced, want)
		}
	}
	s.last("select 1")
}

func TestAnEditorThatWithholdsItsTextIsPartialAndNotEdited(t *testing.T) {
	s := show(t, `<div style="height:100px;overflow:auto"><div contenteditable aria-label=Field oninput="log('typed')"><div>one</div><div>two</div><div style="height:4000px"></div></div></div>`)
	if r := s.readControl(s.ref("Field")); !r.Truncated || len(r.Notes) != 1 || r.Text != "one\ntwo" {
		t.Errorf("it reads as %+v", r)
	}
	s.refuses(appendTo(s.ref("Field"), "x"), protocol.ReasonUnsuitable)
	s.refuses(replaceIn(s.ref("Field"), "one", "x"), protocol.ReasonUnsuitable)
}

func TestQuillIsEditedInPlace(t *testing.T) {
	s := widget(t, "quill.js", "#html")
	message := s.ref("Message")
	s.readsWhole(message, "Old draft\nSecond line")
	s.do(replaceIn(message, "draft", "text"))
	s.do(appendTo(message, "\nThird"))
	s.do(typeIn(protocol.Target{}, "!"))
	s.last("<p>Old <strong>text</strong></p><p>Second line</p><p>Third!</p>")
}

func TestCodeMirrorIsEditedFarOutsideItsView(t *testing.T) {
	rig.Also(t)
	s := widget(t, "codemirror.js", "#folded")
	code, text := s.ref("Code"), ""
	for i := range 150 {
		text += fmt.Sprintf("if (a%d) {\n  b('🙂', c%d);\n}\n", i, i)
	}
	s.readsWhole(code, text)
	s.refuses(replaceIn(code, "b(", "x"), protocol.ReasonAmbiguous)
	for _, edit := range [][2]string{{"c140", "d(["}, {"c1)", "folded)"}, {"}\nif (a99) {", ""}} {
		s.do(replaceIn(code, edit[0], edit[1]))
		text = strings.Replace(text, edit[0], edit[1], 1)
		s.last(text)
	}
	s.do(appendTo(code, "end({\n}"))
	s.do(protocol.Action{Op: protocol.OpPress, Key: "ArrowUp"})
	s.readsWhole(code, text+"end({\n}")
	s.do(typeIn(protocol.Target{}, "("))
	s.last(text + "e(nd({\n}")
	if r := s.do(fill(code, "x")); r.Replaced != len([]rune(text))+8 {
		t.Errorf("the fill replaced %d characters", r.Replaced)
	}
}

// keyedEditor draws five lines of its text, keeps its own selection, and takes keys through an element that nobody sees.
const keyedEditor = `<input aria-label=Other><div style="position:relative;height:90px;font-family:monospace">%s<pre id=view></pre></div><script>
	let text = Array.from({ length: 60 }, (_, i) => 'line ' + i + ';').join('\n'), anchor = 0, head = 0;
	const draw = () => view.textContent = text.split('\n').slice(0, 5).join('\n'), span = () => [anchor, head].sort((a, b) => a - b);
	const put = (piece) => { const [from, to] = span(); log(text = text.slice(0, from) + piece + text.slice(to)); anchor = head = from + piece.length; draw() };
	keys.onkeydown = (e) => {
		const collapses = !e.shiftKey && anchor !== head, [from, to] = span();
		if (e.ctrlKey && e.key === 'a') [anchor, head] = [0, text.length];
		const next = { Home: 0, End: text.length, ArrowLeft: collapses ? from : head - 1, ArrowRight: collapses ? to : head + 1, ArrowDown: text.indexOf('\n', head) + 1 || text.length }[e.key];
		if (next !== undefined) { head = next; if (!e.shiftKey) anchor = head }
	};
	keys.oncopy = (e) => { e.preventDefault(); e.clipboardData.setData('text/plain', text.slice(...span())) };
	keys.onpaste = (e) => { e.preventDefault(); put(e.clipboardData.getData('text/plain')) };
	if (keys.localName === 'div') keys.editContext = new EditContext();
	draw()</script>`

func TestAnEditorWithAHiddenCaretIsEditedByItsKeys(t *testing.T) {
	for name, keys := range map[string]string{
		"text area":   `<textarea id=keys aria-label=Code autocorrect=off spellcheck=false style="position:absolute;opacity:0"></textarea>`,
		"EditContext": `<div id=keys aria-label=Code role=textbox style="position:absolute;z-index:-1"></div>`,
	} {
		t.Run(name, func(t *testing.T) {
			s := show(t, fmt.Sprintf(keyedEditor, keys))
			var lines []string
			for i := range 60 {
				lines = append(lines, fmt.Sprintf("line %d;", i))
			}
			text := strings.Join(lines, "\n")
			s.do(click(s.ref("Other")))
			s.readsWhole(s.ref("Code"), text)
			if !s.control("Other").Is(protocol.StateFocused) {
				t.Error("reading took the focus")
			}
			s.do(replaceIn(s.ref("Code"), "50", "fifty"))
			s.do(appendTo(s.ref("Code"), "\nend"))
			s.last(strings.Replace(text, "50", "fifty", 1) + "\nend")
		})
	}
}
