package popup

import (
	"fmt"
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

	// Nor are the words of a checklist, a finding or a fact.
	p.restate(`{ended: undefined, status: 'running', checklist: [{text: hostile, done: true}, {text: 'tell Ann', done: false}]}`, markup)
	p.sees(".checklist", markup, "Tell Ann")
	p.restate(`{ended: run.started, status: 'unverified', answer: '7', proof: {}, caution: hostile, evidence: [{kind: 'picture', fact: hostile, url: run.start, link: ''}],
		findings: [{text: hostile, result: 'not_met', reason: hostile, evidence: [0]}]}`, markup)
	p.sees(".result", markup, "Not met", "the weakest evidence")
	p.require(`!document.querySelector('.checklist')`, `!/may have worked|See it on/.test(document.body.innerText)`)
	harmless("hostile-findings")
}

// restate draws the newest run with some fields changed, which may use run and hostile.
func (p popup) restate(fields, hostile string) {
	p.t.Helper()
	p.Eval(fmt.Sprintf(`import('./store.js').then(({app, update}) => {
		const [run] = app.state.runs, hostile = %q;
		Object.assign(run, %s);
		update();
	})`, hostile, fields), nil)
}
