package popup

import (
	"strings"
	"testing"

	"errand/e2e/internal/rig"
	"errand/protocol"
)

func wantExit(t *testing.T, r rig.Result, code int) {
	t.Helper()
	if r.Code != code {
		t.Errorf("exit code %d, want %d\n%s%s", r.Code, code, r.Stdout, r.Stderr)
	}
}

func TestARequestToBorrowWaitsForThePerson(t *testing.T) {
	e, a := sharedWithoutAlerts(t), newAccount(t)
	a.signIn(e)
	p, worker := open(t, e), e.Worker()
	p.home()
	p.Type("#task", "half a tas")

	_, denied := e.Background("borrow", a.host())
	p.sees(".card", "Lend this tab?", "Account", a.host(), "Your shell")
	alerted(worker, "1", 1)
	p.write("k")
	p.require(`document.querySelector('#task').value === 'half a task'`)
	p.inspect("borrow")
	p.press("Deny")
	wantExit(t, denied(), 6)
	alerted(worker, "", 0)

	_, allowed := e.Background("borrow", a.host())
	p.press("Allow once")
	wantExit(t, allowed(), 0)
	if tab := e.Tabs()[0]; tab.Owner != "borrowed" || tab.URL != a.url {
		t.Errorf("the session has %+v", tab)
	}
	if standing := e.Must("consent", "list"); strings.Contains(standing, a.host()) {
		t.Errorf("consent that was given once stands:\n%s", standing)
	}
	p.WaitFor(`!document.querySelector('#use-tab')`)
}

// answered presses a card's button, and waits until the host has taken the answer.
func (p popup) answered(label string) {
	p.t.Helper()
	p.press(label)
	p.WaitFor(`!document.querySelector('.card')`)
}

func TestAnotherAgentsActionNeedsTheApprovalCard(t *testing.T) {
	e, a := rig.Shared(t), newAccount(t)
	a.signIn(e)
	p, agent := open(t, e), e.Remote()
	defer agent.Must("close")
	p.home()
	wantExit(t, agent.Run("open", a.url), 6)
	p.answered("Allow once")
	agent.Must("open", a.url)

	wantExit(t, agent.Run("click", "--css", "button"), 3)
	p.sees(".card", "Needs your approval", "“Cancel subscription” button", "Another program")
	p.require("!"+button("Always allow"), `document.querySelector('.card img')`)
	p.inspect("remote-approval")
	p.answered("Approve")
	a.Expect()
	agent.Must("click", "--css", "button")
	a.Expect("cancelled")
}

func TestStandingConsentIsGivenAndTakenBack(t *testing.T) {
	e, a := rig.Shared(t), newAccount(t)
	p, agent := open(t, e), e.Remote()
	defer agent.Must("close")
	p.home()
	wantExit(t, agent.Run("open", a.url), 6)
	p.sees(".card", "Allow this site?", a.host(), "Another program")
	p.inspect("site")
	p.answered("Always allow")
	agent.Must("close")
	agent.Must("open", a.url)

	p.press("Settings")
	p.sees(".rows", a.host(), "May open it")
	p.inspect("consents")
	p.press("Take back " + a.host())
	p.sees("main", "No sites")
	wantExit(t, agent.Run("open", a.url), 6)
}

func TestARunAsksBeforeItFollowsALinkToAnotherSite(t *testing.T) {
	e, s := rig.Shared(t), rig.NewSite(t)
	s.Page("/partner", `<h1>Welcome to the partner</h1><script>log('arrived')</script>`)
	partner := strings.TrimPrefix(s.B, "http://")
	p := open(t, e)
	p.runAt(s.Page("/", `<h1>Links</h1><a href="{{B}}/partner">Partner</a>`), "click Partner and confirm the page says welcome")
	p.sees(".card", "Needs your consent", partner)
	p.inspect("run-site")
	s.Expect()
	p.press("Always allow")
	s.WaitFor("arrived")
	p.press("Settings")
	p.press("Take back " + partner)
	p.sees("main", "No sites")
}

func TestOnlyThePageLendsATabAndOnlyTheOneItShowed(t *testing.T) {
	e, a := rig.Shared(t), newAccount(t)
	a.signIn(e)
	p := open(t, e)
	p.home()
	p.sees(".place", a.host())
	// As if the tab had left for the account between the drawing of the box and Run.
	var refusal string
	p.Eval(`(async () => {
		const [{app}, {call}] = await Promise.all([import('./store.js'), import('./host.js')]);
		return call('popup.start', {task: 'a task', tab: app.tab.id, start: '`+a.B+`'}).then(() => '', e => e.message);
	})()`, &refusal)
	if !strings.Contains(refusal, "gone to another site") {
		t.Errorf("the host said %q", refusal)
	}
	for _, method := range []string{"popup.start", "popup.consent", "popup.always", "popup.configure"} {
		if err := e.Call(method, nil, nil); protocol.ReasonOf(err) != protocol.ReasonOutOfScope {
			t.Errorf("%s over the socket: %v", method, err)
		}
	}
}
