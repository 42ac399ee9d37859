package acting

import (
	"fmt"
	"strings"
	"testing"
)

func TestAReceiptHoldsWhatThePageCopied(t *testing.T) {
	const handler = `document.addEventListener('copy', e => { e.stopImmediatePropagation(); e.clipboardData.setData('text', 'by handler'); %s }, {once: true});`
	cases := []struct{ script, want string }{
		{`navigator.clipboard.writeText('/s/' + 7 * 613)`, "/s/4291"},
		{`navigator.clipboard.write([new ClipboardItem({'text/plain': Promise.resolve(new Blob(['an item'], {type: 'text/plain'}))})])`, "an item"},
		{`const t = document.body.appendChild(document.createElement('textarea')); t.value = 'two\nlines'; t.select(); document.execCommand('copy'); t.remove()`, "two\nlines"},
		{`getSelection().selectAllChildren($('p')); document.execCommand('Copy')`, "Shown text"},
		{fmt.Sprintf(handler, "e.preventDefault()") + `document.execCommand('copy')`, "by handler"},
		{fmt.Sprintf(handler, "") + `getSelection().selectAllChildren($('p')); document.execCommand('copy')`, "Shown text"},
		{`navigator.clipboard.writeText('é'.repeat(1e6))`, strings.Repeat("é", 2000) + "…"},
		{`navigator.clipboard.writeText('x'.repeat(1997) + pw.value)`, strings.Repeat("x", 1997) + "•••…"},
		{`navigator.clipboard.writeText('key: ' + $('x-box').shadowRoot.firstChild.value)`, "key: ••••••"},
		{`navigator.clipboard.writeText('ann:' + pw.value); pw.value = ''; pw.remove()`, "ann:••••••"},
		{`navigator.clipboard.write([]).catch(() => {})`, ""},
	}
	page := `<p>Shown text</p><input id=pw type=password value=hunter2><iframe allow=clipboard-write src="{{B}}/far"></iframe>
		<x-box></x-box><script>$('x-box').attachShadow({mode: 'open'}).innerHTML = '<input type=password value=swordfish>'</script>`
	for i, c := range cases {
		page += fmt.Sprintf(`<button id=b%d onclick="%s">Copy</button>`, i, c.script)
	}
	s := show(t, page, "/far", `<button onclick="navigator.clipboard.writeText('from afar')">Copy far</button>`)
	for i, c := range cases {
		if got := s.do(click(css(fmt.Sprint("#b", i)))).Changes.Copied; got != c.want {
			t.Errorf("%s: copied %.80q, want %.80q", c.script, got, c.want)
		}
	}
	if got := s.do(click(s.ref("Copy far"))).Changes.Copied; got != "from afar" {
		t.Errorf("copied %q in the frame", got)
	}

	s.do(click(css("#b0")))
	s.Browser().Must("Browser.grantPermissions", map[string]any{"origin": s.site.A, "permissions": []string{"clipboardReadWrite"}}, nil)
	person, held := s.Browser().Attach("page", s.site.A+"/page"), ""
	person.Click("p")
	if person.Eval(`navigator.clipboard.readText()`, &held); held != "/s/4291" {
		t.Errorf("the clipboard holds %q", held)
	}
}

func TestACopiedSecretIsMasked(t *testing.T) {
	s := show(t, `<button onclick="navigator.clipboard.writeText('token tangerine-42')">Copy</button>`)
	set := s.Command("secret", "set", "copied-token", "--origin", s.site.A)
	set.Stdin = strings.NewReader("tangerine-42\n")
	if out, err := set.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	defer s.Must("secret", "delete", "copied-token")
	if got := s.do(click(css("button"))).Changes.Copied; got != "token ••••••" {
		t.Errorf("copied %q", got)
	}
}

// A binding is a native function without a name, which no global of the browser's is.
func TestAPageFindsNoBindingToReportThrough(t *testing.T) {
	const search = `<script>const bindings = () => Object.entries(Object.getOwnPropertyDescriptors(window))
		.filter(([name, {value}]) => typeof value === 'function' && value.name === '' && /native code/.test(value)).map(([name]) => name);
		log('at the start: ' + bindings())</script>`
	s := show(t, search+`<button onclick="log('in an action: ' + bindings())">Search</button>`)
	s.do(click(css("button")))
	s.site.Expect("at the start: ", "in an action: ")
}
