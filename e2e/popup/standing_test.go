package popup

import (
	"net/http"
	"testing"

	"errand/e2e/internal/rig"
)

func TestLookOnlySendsNothingAndAnApprovalCanStandAndBeTakenBack(t *testing.T) {
	e, s := rig.Shared(t), rig.NewSite(t)
	s.Handle("/api/issues/9", func(_ http.ResponseWriter, r *http.Request) { s.Log(r.Method) })
	start := s.Page("/", `<h1>Wrong logo in the refund mail</h1><p>Opened on 2 May by Ann</p>
		<button onclick="fetch('/api/issues/9', {method: 'DELETE'}).then(() => this.after('Issue deleted'))">Delete issue</button>`)
	const task, toggle = "click Delete issue and confirm the page says Issue deleted", `document.querySelector('#look-only').click()`
	p := open(t, e)
	p.home()
	t.Cleanup(func() { p.Eval(`localStorage.removeItem('look-only')`, nil) })
	p.Eval(toggle, nil)
	p.inspect("look-only")
	p.runAt(start, task)
	p.sees(".result", "may only look")
	s.Expect()

	p.home()
	p.Eval(toggle, nil)
	p.runAt(start, task)
	p.sees(".card", "Wrong logo in the refund mail")
	p.inspect("standing")
	p.press("Approve, and don’t ask again for this on this site")
	p.sees(".steps", "You approved this")
	p.WaitFor(`document.querySelector('.result')`)
	s.Expect("DELETE")

	p.press("Settings")
	p.sees("main", "No question for “Delete issue”")
	p.inspect("standing-list")
	p.press("Take back Delete issue on " + s.A[len("http://"):])
	p.WaitFor(`!document.body.innerText.includes('Delete issue')`)
}
