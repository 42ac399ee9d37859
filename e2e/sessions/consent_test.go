package sessions

import (
	"fmt"
	"testing"

	"errand/e2e/internal/rig"
	"errand/extension"
)

// answer waits for a request to raise the badge and a notification, and presses a button on its card.
func (p person) answer(popup *rig.Target, label string) {
	p.t.Helper()
	const notices = "Object.keys(await chrome.notifications.getAll()).filter(id => id.startsWith('consent')).length"
	p.WaitFor("await chrome.action.getBadgeText({}) === '1' && " + notices + " === 1")
	button := fmt.Sprintf("[...document.querySelectorAll('button')].find(b => b.textContent === %q && b.ariaDisabled !== 'true')", label)
	popup.WaitFor(button)
	popup.Eval(button+".click()", nil)
	p.WaitFor("await chrome.action.getBadgeText({}) === '' && " + notices + " === 0")
}

func TestARequestToBorrowWaitsInThePopup(t *testing.T) {
	e := rig.Shared(t)
	p := newPerson(t, e)
	s := signedInSite(t, p, "news")
	w := p.window(s.A+"/news", s.A+"/account")
	popup := e.Page(extension.Origin + "/popup/popup.html")

	for _, c := range []struct {
		button, strip, words string
		code                 int
	}{
		{"Deny", "news, Account", "declined", 6},
		{"Allow once", "news", "(borrowed)", 0},
		{"Always allow", "news", "(borrowed)", 0},
	} {
		_, wait := e.Background("borrow", fmt.Sprint(w.Tabs[1]))
		popup.WaitFor("document.body.innerText.includes('Lend this tab?')")
		p.awaitStrip(w.ID, "news, Account")
		p.answer(popup, c.button)
		wantExit(t, wait(), c.code, c.words)
		p.awaitStrip(w.ID, c.strip)
		endSession(t, e)
	}
	e.Must("borrow", fmt.Sprint(w.Tabs[1]))
	endSession(t, e)

	e.Must("consent", "revoke", s.A)
	_, wait := e.Background("borrow", fmt.Sprint(w.Tabs[1]))
	p.answer(popup, "Deny")
	wantExit(t, wait(), 6, "declined")
	s.Expect("loaded")
}
