package sessions

import (
	"fmt"
	"testing"

	"errand/e2e/internal/rig"
	"errand/extension"
)

// notices counts the notifications of requests.
const notices = "Object.keys(await chrome.notifications.getAll()).filter(id => id.startsWith('consent')).length"

// answer waits for a request to raise the badge and a notification, and presses a button on its card.
func (p person) answer(popup *rig.Target, label string) {
	p.t.Helper()
	p.WaitFor("await chrome.action.getBadgeText({}) === '1' && " + notices + " === 1")
	button := fmt.Sprintf("[...document.querySelectorAll('button')].find(b => b.textContent === %q && b.ariaDisabled !== 'true')", label)
	popup.WaitFor(button)
	popup.Eval(button+".click()", nil)
	// A dot stands for another test's ended run.
	p.WaitFor("['', '•'].includes(await chrome.action.getBadgeText({})) && " + notices + " === 0")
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

func TestARequestsNotificationGoesWithItsHost(t *testing.T) {
	rig.Also(t)
	e := rig.Shared(t)
	p := newPerson(t, e)
	w := p.window(signedInSite(t, p, "news").A + "/news")
	_, wait := e.Background("borrow", fmt.Sprint(w.Tabs[0]))
	p.WaitFor(notices + " === 1")
	killHost(t, e)
	wait()
	// Waiting for it to go would prove nothing, since it also expires.
	rig.Eventually(t, "the next host", func() bool { return e.Run("tabs").Code == 0 })
	var left int
	if p.Eval("(async () => "+notices+")()", &left); left != 0 {
		t.Error("a request that nobody can answer still has its notification")
	}
}
