package popup

import (
	"strings"
	"testing"

	"errand/e2e/internal/rig"
)

func wantExit(t *testing.T, r rig.Result, code int) {
	t.Helper()
	if r.Code != code {
		t.Errorf("exit code %d, want %d\n%s%s", r.Code, code, r.Stdout, r.Stderr)
	}
}

func TestARequestToBorrowWaitsForThePerson(t *testing.T) {
	e, a := rig.Shared(t), newAccount(t)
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
