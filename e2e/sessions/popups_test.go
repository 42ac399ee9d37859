package sessions

import (
	"strconv"
	"testing"

	"errand/e2e/internal/rig"
)

// The browser's own blocker allows one popup a click, unless the person has turned it off for the site.
func TestAPageThatOpensTabsWithoutEnd(t *testing.T) {
	rig.Also(t)
	e := rig.Start(t, rig.Options{Flags: []string{"--disable-popup-blocking"}})
	p := newPerson(t, e)
	s := signedInSite(t, p)
	open := func() (count int) {
		count, _ = strconv.Atoi(p.do("return (await chrome.tabs.query({})).length"))
		return count
	}
	before := open()
	e.Open(s.Page("/flood", `<button onclick="log('clicked'); let opened = 0;
		(function flood() { open(); if (++opened === 60) log('flooded'); setTimeout(flood, 30) })()">More</button>`))
	click(t, e, "More")
	s.WaitFor("flooded")
	if count := open() - before; count > 55 {
		t.Errorf("%d of the tabs are open", count)
	}

	endSession(t, e)
	rig.Eventually(t, "the page's tabs to close", func() bool { return open() == before })
	e.Open(s.A + "/account")
	wantExit(t, e.Run("observe"), 0, "Signed in as Sam")
	s.Expect("clicked", "flooded", "loaded")
}
