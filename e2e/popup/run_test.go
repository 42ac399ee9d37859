package popup

import (
	"fmt"
	"net/http"
	"testing"
	"time"

	"errand/e2e/internal/rig"
)

func TestATaskIsTypedApprovedAndProven(t *testing.T) {
	e, a := sharedWithoutAlerts(t), newAccount(t)
	tab := a.signIn(e)
	tab.Type("[name=note]", "half-filled")
	p, worker := open(t, e), e.Worker()
	place := fmt.Sprintf(`chrome.tabs.query({url: %q}).then(([tab]) => tab.windowId)`, a.A+"/*")
	var window int
	p.Eval(place, &window)

	p.runHere(a.A, cancelTask)
	p.sees(".card", "Needs your approval", a.host(), "“Cancel subscription” button", "Reason", "half-filled")
	p.WaitFor(`document.querySelector('.card img').naturalWidth > 0`)
	p.require(fmt.Sprintf("await %s !== %d", place, window))
	alerted(worker, "1", 1)
	a.Expect()

	p.press("Approve")
	p.sees(".result", "Done", "Your subscription is cancelled.", "Effect proven")
	p.sees(".steps", "Click “Cancel subscription”", "You approved this")
	p.sees("footer", "Built-in chooser")
	a.Expect("cancelled half-filled")
	p.require(
		fmt.Sprintf(`document.querySelector('.quote a').href.startsWith(%q)`, a.url+"#:~:text="),
		fmt.Sprintf("await %s === %d", place, window),
	)
	alerted(worker, "", 0)
	p.inspect("done")
}

func TestDenyingSendsNothingAndTheTaskRunsAgain(t *testing.T) {
	e, a := rig.Shared(t), newAccount(t)
	a.signIn(e)
	p := open(t, e)
	p.runHere(a.A, cancelTask)
	p.press("Deny")
	p.sees(".result", "Stopped")
	a.Expect()
	p.inspect("denied")

	p.press("New task")
	p.sees("section:has(#history)", cancelTask, "Stopped", a.host())
	p.require(`document.querySelector('#task').value === ''`)
	p.inspect("home")
	p.press("Run again: " + cancelTask)
	p.press("Approve")
	p.sees(".result", "Done")
	a.Expect("cancelled")
}

func TestStopEndsARunWithinASecond(t *testing.T) {
	e, s := rig.Shared(t), rig.NewSite(t)
	s.Handle("/slow", func(_ http.ResponseWriter, r *http.Request) {
		s.Log("asked")
		<-r.Context().Done()
	})
	p := open(t, e)
	// A busy machine can hold up one try, but a stop that waits for the page would miss every time.
	for try := range 3 {
		began := time.Now()
		p.runAt(s.A+"/slow", "click Next")
		s.WaitFor("asked")
		// Where even starting takes over a second, stopping is held to that.
		limit := max(time.Second, time.Since(began))
		if s.Take(); try == 0 {
			p.inspect("working")
		}
		began = time.Now()
		p.press("Stop")
		p.sees(".result", "Stopped")
		took := time.Since(began)
		if t.Logf("stopped in %v, of %v allowed", took, limit); took < limit {
			return
		}
	}
	t.Error("stopping was too slow each time")
}

func TestThePopupReopensOnTheRunAndAlertsLeadToIt(t *testing.T) {
	e, a := sharedWithoutAlerts(t), newAccount(t)
	a.signIn(e)
	first, worker := open(t, e), e.Worker()
	worker.Eval(`globalThis.stays = {};
		void (chrome.notifications.create = new Proxy(chrome.notifications.create, {apply: (create, api, [id, options]) => (stays[id] = options.requireInteraction, create.call(api, id, options))}))`, nil)
	first.runAt(a.url, cancelTask)
	first.sees("[data-page=run]", cancelTask)
	first.Close()
	alerted(worker, "1", 1)

	second := open(t, e)
	second.sees(".card", "Cancel subscription")
	var id string
	second.Eval(`chrome.notifications.getAll().then(all => Object.keys(all)[0])`, &id)
	second.Close()
	worker.WaitFor(fmt.Sprintf("stays[%q] === true", id))
	e.Must("approve", id)
	alerted(worker, "•", 1)
	worker.WaitFor(fmt.Sprintf("stays[%q] === false", id))

	// No test can click the desktop's notification, so this sends the event that a click would.
	worker.Eval(fmt.Sprintf(`chrome.notifications.onClicked.dispatch(%q)`, id), nil)
	third := adopt(t, e.Browser().Attach("page", popupURL+"#"+id))
	defer third.Close()
	third.sees(".result", "Done", "Your subscription is cancelled.")
	alerted(worker, "", 0)
	a.Expect("cancelled")
}

func TestARunWaitsWhileThePersonSignsIn(t *testing.T) {
	e, a := rig.Shared(t), newAccount(t)
	p := open(t, e)
	p.runAt(a.url, cancelTask)
	p.sees(".card", "Needs you on the page", a.host())
	p.inspect("sign-in")
	p.press("Show the tab")
	p.WaitFor(fmt.Sprintf(`(await chrome.tabs.query({active: true, lastFocusedWindow: true}))[0].url === %q`, a.url))

	tab := e.Browser().Attach("page", a.url)
	tab.Click("button")
	tab.WaitFor(`document.title === 'Account'`)
	p.press("Resume")
	p.press("Approve")
	p.sees(".result", "Done")
	a.Expect("cancelled")
}

func TestARunAsksForAMissingValue(t *testing.T) {
	e, s := rig.Shared(t), rig.NewSite(t)
	p := open(t, e)
	p.runAt(parcels(s), "fill in the order number, click Track and confirm the page says on its way")
	p.sees(".card", "Needs an answer", "Order number")
	p.write("18")
	p.inspect("value")

	p.Eval(`import('./host.js').then(host => host.call('popup.refresh'))`, nil)
	p.write("73")
	p.key("Enter")
	p.sees(".result", "Done")
	s.Expect("1873")
}

func TestTheKeyboardAloneIsEnoughAndNoStrayKeyApproves(t *testing.T) {
	e, a := rig.Shared(t), newAccount(t)
	a.signIn(e)
	p := open(t, e)
	p.sees(".place", a.host())
	// The press comes from the page, the moment that the card does, so that no delay of the test's can miss it.
	p.Eval(`new MutationObserver((_, observer) => {
		const approve = `+button("Approve")+`;
		if (approve) approve.click(), observer.disconnect();
	}).observe(document.body, {childList: true, subtree: true})`, nil)
	p.write(cancelTask)
	p.key("Enter")

	p.WaitFor(button("Approve") + "?.ariaDisabled === null")
	p.require(`document.activeElement.matches('.card')`)
	p.sees(".card", "That press did not count")
	p.key("Enter")
	p.key(" ")
	p.tabTo("Approve")
	p.keyDown("Enter", true)
	p.Eval(`document.activeElement.dispatchEvent(new MouseEvent('click', {detail: 2}))`, nil)
	p.Eval(`import('./host.js').then(host => host.call('popup.refresh'))`, nil)
	p.require("document.activeElement === " + button("Approve"))
	a.Expect()

	p.key("Enter")
	p.sees(".result", "Done")
	a.Expect("cancelled")
	p.tabTo("New task")
	p.key(" ")
	p.WaitFor(`document.activeElement.id === 'task'`)
}
