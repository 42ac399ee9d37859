package sessions

import (
	"fmt"
	"testing"

	"errand/e2e/internal/rig"
	"errand/protocol"
)

func TestABorrowedTabIsLiveAndComesBackAsItWas(t *testing.T) {
	e := rig.Shared(t)
	p := newPerson(t, e)
	s := signedInSite(t, p, "news", "mail")
	w := p.window(s.A+"/news", s.A+"/account", s.A+"/mail")
	page := e.Browser().Attach("page", s.A+"/account")
	page.Eval("$('input').value = 'half a thought'", nil)

	borrow(e, s, w.Tabs[1])
	p.awaitStrip(w.ID, "news, mail")
	click(t, e, "Show note")
	endSession(t, e)

	p.awaitStrip(w.ID, "news, Account, mail")
	page.Eval("log('afterwards: ' + $('input').value)", nil)
	s.Expect("loaded", "note: half a thought", "afterwards: half a thought")
}

func TestEveryTabGoesBackToItsPlace(t *testing.T) {
	e := rig.Shared(t)
	p := newPerson(t, e)
	s := signedInSite(t, p, "a", "b", "c", "d", "e", "f", "g", "h")
	w := p.window(s.A+"/a", s.A+"/b", s.A+"/c", s.A+"/d", s.A+"/e", s.A+"/f", s.A+"/g", s.A+"/h")
	p.do(`const tabs = await chrome.tabs.query({windowId: %d}), ids = tabs.map(t => t.id);
		const group = async (tabIds, look) => chrome.tabGroups.update(await chrome.tabs.group({tabIds, createProperties: {windowId: %[1]d}}), look);
		for (const id of ids.slice(0, 2)) await chrome.tabs.update(id, {pinned: true});
		await group(ids.slice(2, 5), {title: 'Work', color: 'blue'});
		await group([ids[6]], {title: 'Alone', color: 'red'});`, w.ID)
	const want = "a pinned, b pinned, c in blue Work, d in blue Work, e in blue Work, f, g in red Alone, h"
	p.awaitStrip(w.ID, want)

	for name, tabs := range map[string][]int{
		"pinned": {0}, "first of a group": {2}, "amid a group": {3}, "last of a group": {4}, "between groups": {5}, "a group's only": {6},
		"a whole group and more": {3, 0, 4, 2, 7},
	} {
		t.Log(name)
		for _, i := range tabs {
			borrow(e, s, w.Tabs[i])
			if p.windowOf(w.Tabs[i]) == w.ID {
				t.Fatal("the tab did not move")
			}
		}
		endSession(t, e)
		p.awaitStrip(w.ID, want)
	}
	if groups := p.do("return (await chrome.tabGroups.query({windowId: %d})).length", w.ID); groups != "2" {
		t.Errorf("the window has %s groups", groups)
	}
}

func TestAWindowOutlivesTheLoanOfItsOnlyTab(t *testing.T) {
	rig.Also(t)
	e := rig.Shared(t)
	p := newPerson(t, e)
	s := signedInSite(t, p, "news")
	w := p.window(s.A + "/account")
	borrow(e, s, w.Tabs[0])
	endSession(t, e)
	p.awaitStrip(w.ID, "Account")

	// The person makes use of the tab that stood in, so it is theirs.
	borrow(e, s, w.Tabs[0])
	p.do("const [tab] = await chrome.tabs.query({windowId: %d}); await chrome.tabs.update(tab.id, {url: %q})", w.ID, s.A+"/news")
	p.awaitStrip(w.ID, "news")
	endSession(t, e)
	p.awaitStrip(w.ID, "Account, news")
}

func TestATabWhoseWindowIsGoneGetsANewOne(t *testing.T) {
	rig.Also(t)
	e := rig.Shared(t)
	p := newPerson(t, e)
	s := signedInSite(t, p, "news")
	w := p.window(s.A+"/news", s.A+"/account")
	borrow(e, s, w.Tabs[1])
	p.do("await chrome.windows.remove(%d)", w.ID)
	endSession(t, e)
	p.awaitStrip(p.windowOf(w.Tabs[1]), "Account")
	s.Expect("loaded")
	p.do("await chrome.tabs.remove(%d)", w.Tabs[1])
}

func TestDraggingATabOutTakesItBack(t *testing.T) {
	e := rig.Shared(t)
	p := newPerson(t, e)
	s := signedInSite(t, p, "news", "own")
	w := p.window(s.A+"/news", s.A+"/account")
	e.Open(s.A + "/own")
	own := current(t, e).ID
	borrow(e, s, w.Tabs[1])
	button := e.Find("Show note")

	p.do("await chrome.tabs.move([%d, %d], {windowId: %d, index: 0})", w.Tabs[1], own, w.ID)
	p.awaitStrip(w.ID, "Account, own, news")
	for _, tab := range []protocol.TabID{0, w.Tabs[1]} {
		if r := e.Act(protocol.Action{Op: protocol.OpClick, Tab: tab, Target: button}); r.Outcome != protocol.Refused {
			t.Errorf("a click in the tab that was taken back: %+v", r)
		}
	}
	endSession(t, e)
	p.awaitStrip(w.ID, "Account, own, news")
	s.Expect("loaded")
}

func TestClosingTheAgentWindowReopensABorrowedPage(t *testing.T) {
	e := rig.Shared(t)
	p := newPerson(t, e)
	s := signedInSite(t, p, "news", "mail", "further")
	w := p.window(s.A+"/news", s.A+"/account", s.A+"/mail")
	borrow(e, s, w.Tabs[1])
	p.do("await chrome.tabs.update(%d, {url: %q})", w.Tabs[1], s.A+"/further")
	p.WaitFor(fmt.Sprintf("(await chrome.tabs.get(%d)).title === 'further'", w.Tabs[1]))

	p.do("await chrome.windows.remove(%d)", p.windowOf(w.Tabs[1]))
	p.awaitStrip(w.ID, "news, further, mail")
	p.WaitFor("(await chrome.notifications.getAll()).reopened")
}

func TestThePersonsTabInAnAgentWindowIsLeftAlone(t *testing.T) {
	e := rig.Shared(t)
	p := newPerson(t, e)
	s := signedInSite(t, p, "own", "mine")
	e.Open(s.A + "/own")
	own := current(t, e).ID
	agentWindow := p.windowOf(own)
	var theirs protocol.TabID
	p.Eval(fmt.Sprintf("chrome.tabs.create({windowId: %d, openerTabId: %d, url: %q}).then(t => t.id)", agentWindow, own, s.A+"/mine"), &theirs)

	wantExit(t, e.Run("reload", "--tab", fmt.Sprint(theirs)), 6, "errand borrow")
	endSession(t, e)
	p.awaitStrip(agentWindow, "mine")
	p.do("await chrome.tabs.remove(%d)", theirs)
}

func TestDiscardedAndRestrictedTabsGetAClearAnswer(t *testing.T) {
	e := rig.Shared(t)
	p := newPerson(t, e)
	s := signedInSite(t, p)
	w := p.window("chrome://version", s.A+"/account")
	wantExit(t, e.Run("borrow", fmt.Sprint(w.Tabs[0])), 1, "only on http and https")
	if r := e.Run("observe", "--tab", fmt.Sprint(w.Tabs[0])); r.Code == 0 {
		t.Errorf("the browser's own page was read:\n%s", r.Stdout)
	}

	var asleep protocol.TabID
	p.Eval(fmt.Sprintf("chrome.tabs.discard(%d).then(t => t.id)", w.Tabs[1]), &asleep)
	wantExit(t, e.Run("observe", "--tab", fmt.Sprint(asleep)), 8, "to sleep")
	borrow(e, s, asleep)
	wantExit(t, e.Run("observe"), 0, "Signed in as Sam")
}
