package popup

import (
	"html"
	"strings"
	"testing"

	"errand/e2e/internal/rig"
)

func TestAPagesTextIsOnlyEverText(t *testing.T) {
	const markup = `<img id=planted src=x><a id=planted href=javascript:1>`
	e, s := rig.Shared(t), rig.NewSite(t)
	hostile := html.EscapeString(markup) + "\u202e" + strings.Repeat("W", 90)
	e.Page(s.Page("/", `<title>`+hostile+`</title><form onsubmit="log('deleted'); $('p').hidden = false; return false">
		<label>`+hostile+`<input value="`+hostile+`"></label><button>Delete account `+hostile+`</button></form>
		<p hidden style="overflow-wrap: anywhere">Account deleted `+hostile+`</p>`))
	p := open(t, e)
	harmless := func(state string) {
		t.Helper()
		p.require(`!document.querySelector('#planted')`, `!document.body.textContent.includes('\u202e')`,
			`[...document.links].every(a => a.protocol === 'http:')`)
		p.inspect(state)
	}
	p.sees(".place", markup)
	harmless("hostile-tab")

	p.runHere(s.A, "click Delete account and confirm the page says deleted")
	p.sees(".card", "<img id=planted")
	harmless("hostile-card")
	p.press("Approve")
	p.sees(".quote", markup)
	harmless("hostile-quote")
	s.Expect("deleted")

	// A record is a file, so its links are not trusted either.
	p.Eval(`import('./store.js').then(({app, update}) => {
		app.state.runs[0].evidence[0].link = 'javascript:alert(1)';
		update();
		return document.links.length;
	}).then(links => globalThis.links = links)`, nil)
	p.require(`links === 0`)
}
