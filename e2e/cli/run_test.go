package cli

import (
	"encoding/json"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"errand/e2e/internal/rig"
	"errand/protocol"
)

func runJSON(t *testing.T, e *rig.Errand, code int, status protocol.Status, args ...string) (run protocol.Run) {
	t.Helper()
	if got := e.JSON(&run, args...); got != code || run.Status != status {
		t.Fatalf("errand %s: exit code %d, %s (%s); want %d, %s\n%+v", args[0], got, run.Status, run.Reason, code, status, run.Steps)
	}
	return run
}

func expectCode(t *testing.T, e *rig.Errand, code int, args ...string) rig.Result {
	t.Helper()
	r := e.Run(args...)
	if r.Code != code {
		t.Fatalf("errand %s: exit code %d, want %d\n%s%s", strings.Join(args, " "), r.Code, code, r.Stdout, r.Stderr)
	}
	return r
}

func TestARunStopsBeforeTheCancellationAndSendsItOnceApproved(t *testing.T) {
	e := rig.Shared(t)
	site, start := account(t)

	run := runJSON(t, e, 3, protocol.StatusNeedsConfirmation, "run", cancelTask, "--start", start, "--step-choices")
	if run.Pause.Control.Name != "Cancel subscription" || !isOpen(e.Browser(), site) {
		t.Errorf("paused at %+v, or without its tab", run.Pause.Control)
	}
	expectCode(t, e, 2, "resume", run.ID)
	expectCode(t, e.Remote(), 6, "approve", run.ID)
	expectCode(t, e.Remote(), 1, "stop", run.ID)
	site.Expect()

	run = runJSON(t, e, 0, protocol.StatusComplete, "approve", run.ID)
	expectCode(t, e, 1, "approve", run.ID)
	site.Expect("cancellation")
	if len(run.Evidence) == 0 || run.Evidence[0].Quote != "Your subscription is cancelled." || run.Evidence[0].URL != site.A+"/account" {
		t.Errorf("the evidence is %+v", run.Evidence)
	}
	if !slices.ContainsFunc(run.Steps, func(s protocol.Step) bool {
		return len(s.Choices) == 2 && !s.Choices[0].Picked && s.Choices[1].Picked && s.Choices[1].Name == "Cancel subscription"
	}) {
		t.Errorf("no step shows the pick among its choices: %+v", run.Steps)
	}
	browser := e.Browser()
	rig.Eventually(t, "the run's window to close", func() bool { return !isOpen(browser, site) })
}

func TestAnAuthorizedRunGoesOnFromTheSessionsPage(t *testing.T) {
	e := rig.Shared(t)
	site, start := account(t)
	e.Must("open", start)
	r := expectCode(t, e, 0, "run", "--authorize", cancelTask)
	site.Expect("cancellation")
	if !strings.Contains(r.Stdout, `evidence: "Your subscription is cancelled."`) || !strings.Contains(r.Stdout, "built-in") ||
		!strings.Contains(r.Stderr, "Cancel subscription") {
		t.Errorf("the result and the progress were:\n%s\n%s", r.Stdout, r.Stderr)
	}
}

func TestARunBorrowsThePersonsTabAndGivesItBackLive(t *testing.T) {
	e := rig.Shared(t)
	site, start := account(t)
	page := e.Page(start)
	page.Eval("window.unsaved = 'draft'", nil)
	tabs := e.Tabs()
	tab := tabs[slices.IndexFunc(tabs, func(tab protocol.Tab) bool { return tab.URL == site.A+"/account" })]

	run := runJSON(t, e, 3, protocol.StatusNeedsConfirmation, "run", cancelTask, "--tab", fmt.Sprint(tab.ID))
	if slices.Contains(e.Tabs(), tab) {
		t.Error("the tab was not borrowed")
	}
	runJSON(t, e, 12, protocol.StatusCancelled, "deny", run.ID)
	rig.Eventually(t, "the tab to come back", func() bool { return slices.Contains(e.Tabs(), tab) })
	page.WaitFor("window.unsaved === 'draft'")
	site.Expect()
}

func TestAStoppedRunCannotBeApproved(t *testing.T) {
	e := rig.Shared(t)
	site, start := account(t)
	run := runJSON(t, e, 3, protocol.StatusNeedsConfirmation, "run", cancelTask, "--start", start)
	runJSON(t, e, 0, protocol.StatusCancelled, "stop", run.ID)
	expectCode(t, e, 1, "approve", run.ID)
	runJSON(t, e, 12, protocol.StatusCancelled, "follow", run.ID)
	site.Expect()
}

func TestARunEndsWithItsCommandEvenWhileTheModelHangs(t *testing.T) {
	for _, signal := range []os.Signal{os.Interrupt, os.Kill} {
		t.Run(signal.String(), func(t *testing.T) {
			e := rig.Shared(t)
			site, start := account(t)
			stall(site, "/v1/chat/completions")
			task := cancelTask + " " + signal.String()
			cmd, wait := e.With("ERRAND_BASE_URL="+site.A+"/v1", "ERRAND_MODEL=silent").Background("run", task, "--start", start, "--json")
			site.WaitFor("stalled")
			if err := cmd.Process.Signal(signal); err != nil {
				t.Fatal(err)
			}
			var run protocol.Run
			if r := wait(); signal == os.Interrupt && (r.Code != 12 || json.Unmarshal([]byte(r.Stdout), &run) != nil || run.Status != protocol.StatusCancelled) {
				t.Errorf("exit code %d\n%s", r.Code, r.Stdout)
			}
			browser := e.Browser()
			rig.Eventually(t, "the run's window to close", func() bool { return !isOpen(browser, site) })
			rig.Eventually(t, "the record to say cancelled", func() bool {
				var list struct{ Runs []protocol.Run }
				e.JSON(&list, "runs")
				return slices.ContainsFunc(list.Runs, func(r protocol.Run) bool { return r.Task == task && r.Status == protocol.StatusCancelled })
			})
		})
	}
}

func TestARemoteRunNeedsThePersonForTheSiteAndForTheStep(t *testing.T) {
	person := rig.Shared(t)
	agent := person.Remote()
	site, start := account(t)
	runJSON(t, agent, 6, protocol.StatusBlocked, "run", cancelTask, "--start", start, "--authorize")

	run := runJSON(t, agent, 3, protocol.StatusNeedsConfirmation, "run", cancelTask, "--start", start)
	if run.Pause.Need != protocol.NeedSite || isOpen(person.Browser(), site) {
		t.Fatalf("the run paused for %s, or opened the site unasked", run.Pause.Need)
	}
	expectCode(t, agent, 2, "resume", run.ID)
	if err := agent.Call("run.answer", map[string]string{"run": run.ID, "verb": "approve"}, nil); protocol.ReasonOf(err) != protocol.ReasonOutOfScope {
		t.Errorf("approving over the socket: %v", err)
	}
	runJSON(t, person, 3, protocol.StatusNeedsConfirmation, "approve", run.ID)
	site.Expect()
	runJSON(t, person, 0, protocol.StatusComplete, "approve", run.ID)
	runJSON(t, agent, 0, protocol.StatusComplete, "follow", run.ID)
	site.Expect("cancellation")
}

func TestTheDemoWithNoTerminalShowsTheStopAndApproves(t *testing.T) {
	r := expectCode(t, rig.Shared(t), 0, "demo")
	rest := r.Stderr
	for _, want := range []string{"needs_confirmation", "received 0 cancellations", "approves in your place", "received 1 cancellation."} {
		var found bool
		if _, rest, found = strings.Cut(rest, want); !found {
			t.Fatalf("%q is missing or out of order in:\n%s", want, r.Stderr)
		}
	}
	if !strings.HasPrefix(r.Stdout, "complete") || !strings.Contains(r.Stdout, "evidence:") {
		t.Errorf("the result is:\n%s", r.Stdout)
	}
}
