package cli

import (
	"bytes"
	"image/jpeg"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"errand/e2e/internal/rig"
	"errand/extension"
	"errand/protocol"
)

func runID(result event) string {
	return regexp.MustCompile(`run (\d\S+),`).FindStringSubmatch(result.Text)[1]
}

func kill(t *testing.T, pid int) {
	t.Helper()
	if process, err := os.FindProcess(pid); pid <= 0 || err != nil || process.Kill() != nil {
		t.Fatalf("cannot kill process %d: %v", pid, err)
	}
}

func TestMCPListsItsToolsWithNoBrowser(t *testing.T) {
	e := rig.NewHome(t)
	c := connect(t, e, "plain")
	var names []string
	for _, tool := range c.ready.Tools {
		names = append(names, tool.Name)
		if tool.Description == "" || regexp.MustCompile(`"(authorize|approve|allow\w*)":`).Match(tool.InputSchema) {
			t.Errorf("%s has no description, or takes authority: %s", tool.Name, tool.InputSchema)
		}
	}
	if want := []string{"act", "batch", "borrow", "log", "observe", "pdf", "read", "resume", "routines", "run", "screenshot", "tabs"}; !slices.Equal(names, want) {
		t.Errorf("the tools are %v, want %v", names, want)
	}
	if result := c.call("observe", object{}, "no browser is connected"); !result.IsError || !strings.Contains(result.Text, e.Home+"; if errand has another, set ERRAND_HOME") {
		t.Errorf("the failure is not marked as one, or does not say where errand looked: %s", result.Text)
	}
}

func TestMCPOutlivesItsHostAndRepeatsNothing(t *testing.T) {
	rig.Also(t)
	e, site := rig.NewHome(t), rig.NewSite(t)
	stall(site, "/slow")
	open := object{"op": "open", "url": site.Page("/", `<a href=/slow>Details</a>`)}
	c := connect(t, e, "plain", "--allow-site", site.A)
	e.StartBrowser(rig.Options{})
	c.begin("act", object{"op": "click", "ref": refIn(t, c.call("act", open, "confirmed").Text, "Details")})
	site.WaitFor("stalled")

	first := e.HostPID()
	kill(t, first)
	c.expect("result", "unconfirmed click")
	rig.Eventually(t, "another host", func() bool { pid := e.HostPID(); return pid != 0 && pid != first })
	c.call("act", open, `link "Details"`)
	site.Expect("stalled")
}

func TestMCPTakesAStepInOneCallAndOnlyOnAllowedSites(t *testing.T) {
	e, site := rig.Shared(t), rig.NewSite(t)
	e.Page(site.Page("/private", `<title>Private</title>`))
	url := site.Page("/", `<button onclick="log('more'); $('p').textContent = 'Second part'">Show more</button><p>First part</p>
		<a href={{B}}/other>Elsewhere</a>`)
	site.Handle("/other", func(http.ResponseWriter, *http.Request) { site.Log("the other site") })
	c := connect(t, e, "plain", "--allow-site", site.A)

	page := c.call("act", object{"op": "open", "url": url}, "| First part").Text
	if step := c.call("act", object{"op": "click", "ref": refIn(t, page, "Show more")}, "| Second part"); step.IsError || !strings.HasPrefix(step.Text, "confirmed click") {
		t.Errorf("the step gave:\n%s", step.Text)
	}
	c.call("observe", object{"query": "Elsewhere"}, `link "Elsewhere"`)
	c.call("read", object{}, "| Second part")
	if _, err := jpeg.Decode(bytes.NewReader(c.call("screenshot", object{"marks": true}, "").Data)); err != nil {
		t.Errorf("the screenshot: %v", err)
	}

	if tabs := c.call("tabs", object{}, url).Text; strings.Contains(tabs, "Private") {
		t.Errorf("the person's tab is listed:\n%s", tabs)
	}
	tabs := e.Tabs()
	private := tabs[slices.IndexFunc(tabs, func(tab protocol.Tab) bool { return tab.Title == "Private" })]
	c.call("read", object{"tab": private.ID}, "out_of_scope")
	c.call("act", object{"op": "click", "ref": refIn(t, page, "Elsewhere")}, "not allowed")
	c.call("act", object{"op": "open", "url": site.B + "/other"}, "popup")
	c.call("act", object{"op": "open", "url": "file://" + e.Home}, "refused")
	site.Expect("more")
}

func TestMCPAsksThePersonByElicitation(t *testing.T) {
	e := rig.Shared(t)
	site, start := account(t)
	c := connect(t, e, "elicit")

	open := object{"op": "open", "url": start}
	c.begin("act", open)
	c.answer(strings.TrimPrefix(site.A, "http://"), false)
	c.expect("result", "declined")
	c.begin("act", open)
	c.answer("signed in as you", true)
	click := object{"op": "click", "ref": refIn(t, c.expect("result", "confirmed open").Text, "Cancel subscription")}

	c.call("act", object{"op": "click", "ref": click["ref"], "authorize": true}, "authorize")
	c.begin("act", click)
	c.expect("question", "Cancel subscription")
	time.Sleep(time.Second) // as a person reads it
	c.order(object{"answer": object{"action": "decline"}})
	c.expect("result", "the person declined")
	site.Expect()

	c.begin("act", click)
	c.answer("Cancel subscription", true)
	c.expect("result", "| Your subscription is cancelled.")
	site.Expect("cancellation")
}

func TestMCPApprovalIsVoidOnceTheAmountChanges(t *testing.T) {
	e, site := rig.Shared(t), rig.NewSite(t)
	raise := make(chan struct{})
	site.Handle("/raise", func(_ http.ResponseWriter, r *http.Request) {
		select {
		case <-raise:
		case <-r.Context().Done():
		}
	})
	url := site.Page("/", `<form method=post onsubmit="log('paid'); return false"><p>Total: $5.00</p><button>Pay now</button></form>
		<script>onload = () => setTimeout(() => fetch('/raise').then(() => { document.querySelector('p').textContent = 'Total: $500.00'; log('raised') }), 500)</script>`)
	c := connect(t, e, "elicit", "--allow-site", site.A)
	c.begin("act", object{"op": "click", "ref": refIn(t, c.call("act", object{"op": "open", "url": url}, "confirmed").Text, "Pay now")})
	c.expect("question", "$5.00")
	close(raise)
	site.WaitFor("raised")
	c.order(object{"answer": object{"action": "accept", "content": object{"approve": true}}})
	c.expect("result", "refused")
	site.Expect("raised")
}

func TestMCPAnUploadAlwaysNeedsThePerson(t *testing.T) {
	e, site := rig.Shared(t), rig.NewSite(t)
	file := filepath.Join(t.TempDir(), "notes.txt")
	if err := os.WriteFile(file, []byte("notes"), 0o600); err != nil {
		t.Fatal(err)
	}
	c := connect(t, e, "elicit", "--allow-site", site.A)
	c.call("act", object{"op": "open", "url": site.Page("/", `<input type=file aria-label=Preview onchange="log(files[0].name)">`)}, "confirmed")
	c.begin("act", object{"op": "upload", "css": "input", "files": []string{file}})
	c.answer(file, true)
	c.expect("result", "confirmed upload")
	site.Expect("notes.txt")
}

func TestMCPWithoutElicitationThePersonApprovesInThePopup(t *testing.T) {
	e := rig.Shared(t)
	site, start := account(t)
	c := connect(t, e, "plain", "--allow-site", site.A)
	click := object{"op": "click", "ref": refIn(t, c.call("act", object{"op": "open", "url": start}, "confirmed").Text, "Cancel subscription")}
	c.call("act", click, "asked in errand's popup")
	site.Expect()

	approveInPopup(e)
	c.call("act", click, "confirmed click")
	site.Expect("cancellation")
}

func approveInPopup(e *rig.Errand) {
	popup := e.Page(extension.Origin + "/popup/popup.html")
	const approve = "[...document.querySelectorAll('button')].find((b) => b.textContent === 'Approve')"
	popup.WaitFor("(" + approve + "?.ariaDisabled ?? 'false') === 'false' && " + approve)
	popup.Eval(approve+".click()", nil)
	popup.WaitFor("!" + approve)
}

func TestMCPAFormThatTheClientDeclinesLeavesTheQuestionToThePopup(t *testing.T) {
	rig.Also(t)
	e := rig.Shared(t)
	site, start := account(t)
	c := connect(t, e, "screenless", "--allow-site", site.A)
	id := runID(c.call("run", object{"task": cancelTask, "start": start}, "needs_confirmation"))
	c.call("resume", object{"run": id, "stop": true}, "cancelled")

	click := object{"op": "click", "ref": refIn(t, c.call("act", object{"op": "open", "url": start}, "confirmed").Text, "Cancel subscription")}
	for range 3 {
		c.call("act", click, "asked in errand's popup")
	}
	site.Expect()
	approveInPopup(e)
	c.call("act", click, "confirmed click")
	site.Expect("cancellation")
}

func TestMCPARunOutlivesTheTimeThatItsClientWaits(t *testing.T) {
	rig.Also(t)
	e := rig.Shared(t)
	site, start := account(t)
	load := make(chan struct{})
	site.Handle("/slow", func(w http.ResponseWriter, r *http.Request) {
		site.Log("start")
		select {
		case <-load:
			http.Redirect(w, r, start, http.StatusSeeOther)
		case <-r.Context().Done():
		}
	})
	c := connect(t, e, "plain", "--allow-site", site.A)
	task := object{"task": cancelTask, "start": site.A + "/slow"}
	c.order(object{"name": "run", "arguments": task, "timeout": 1000})
	c.expect("failure", "timed out")
	c.call("routines", object{}, "") // the server has heard of the timeout

	again := c.call("run", task, "Call resume to wait")
	if id := runID(c.call("resume", object{}, "running")); again.IsError || id != runID(again) {
		t.Errorf("the last run is %s, after:\n%s", id, again.Text)
	}
	close(load)
	resumeUntil := func(status string) {
		rig.Eventually(t, status, func() bool { return strings.HasPrefix(c.call("resume", object{}, "").Text, status) })
	}
	resumeUntil("needs_confirmation")
	e.Must("approve", runID(again))
	resumeUntil("complete")
	site.Expect("start", "cancellation")
}

func TestMCPOnlyThePopupAsksForATabWhoseSiteTheAgentDidNotName(t *testing.T) {
	e, site := rig.Shared(t), rig.NewSite(t)
	popup := e.Page(extension.Origin + "/popup/popup.html")
	e.Page(site.Page("/", `<title>Private</title>`))
	c := connect(t, e, "elicit")
	c.begin("borrow", object{})
	popup.WaitFor("document.querySelector('.card')?.innerText.includes('Private')")
	popup.Eval("document.querySelector('.card button').click()", nil)
	c.expect("result", "no tab was lent")
}

func TestMCPRunsATaskWithProgressAndApproval(t *testing.T) {
	rig.Also(t)
	e := rig.Shared(t)
	site, start := account(t)
	c := connect(t, e, "elicit", "--allow-site", site.A)
	c.begin("run", object{"task": cancelTask, "start": start})
	c.expect("question", "Cancel subscription")
	site.Expect()
	c.order(object{"answer": object{"action": "accept", "content": object{"approve": true}}})
	result := c.expect("result", `evidence: "Your subscription is cancelled."`)
	if result.IsError || !strings.Contains(strings.Join(result.Progress, "\n"), "Cancel subscription") {
		t.Errorf("the progress was %q, before:\n%s", result.Progress, result.Text)
	}
	site.Expect("cancellation")
}

func TestMCPResumeWaitsForThePersonAndCannotApprove(t *testing.T) {
	e := rig.Shared(t)
	site, start := account(t)
	c := connect(t, e, "plain", "--allow-site", site.A)
	id := runID(c.call("run", object{"task": cancelTask, "start": start}, "needs_confirmation"))
	c.begin("resume", object{"run": id, "value": "yes"})
	c.call("tabs", object{}, "no tabs")
	site.Expect()
	e.Must("approve", id)
	c.expect("result", "complete")
	site.Expect("cancellation")
}

func TestMCPCancellingACallEndsItsRun(t *testing.T) {
	e := rig.Shared(t)
	site, start := account(t)
	stall(site, "/v1/chat/completions")
	c := connect(t, e.With("ERRAND_BASE_URL="+site.A+"/v1", "ERRAND_MODEL=silent"), "plain", "--allow-site", site.A)
	c.begin("run", object{"task": cancelTask, "start": start})
	site.WaitFor("stalled")
	c.order(object{"cancel": true})
	c.expect("failure", "")
	browser := e.Browser()
	rig.Eventually(t, "the run's window to close", func() bool { return !isOpen(browser, site) })
	c.call("tabs", object{}, "no tabs")
}

func TestMCPAKilledServerGivesBackItsTabAndEndsItsRun(t *testing.T) {
	e, site := rig.Shared(t), rig.NewSite(t)
	paused, start := account(t)
	page := e.Page(site.Page("/", `<title>Draft</title><input aria-label=Note>`))
	page.Type("input", "half written")
	isThePersons := func() bool {
		return slices.ContainsFunc(e.Tabs(), func(tab protocol.Tab) bool { return tab.Title == "Draft" && tab.Owner == "person" })
	}
	c := connect(t, e, "elicit", "--allow-site", paused.A)
	c.begin("borrow", object{"site": site.A})
	c.answer("Lend this agent your open tab on "+strings.TrimPrefix(site.A, "http://"), true)
	if c.expect("result", `"Note" = "half written"`); isThePersons() {
		t.Error("the tab was not borrowed")
	}
	c.begin("run", object{"task": cancelTask, "start": start})
	c.expect("question", "Cancel subscription")

	kill(t, c.ready.PID)
	rig.Eventually(t, "the tab to come back", isThePersons)
	page.WaitFor("$('input').value === 'half written'")
	browser := e.Browser()
	rig.Eventually(t, "the run's window to close", func() bool { return !isOpen(browser, paused) })
	paused.Expect()
}

func TestMCPReplaysASavedRoutineAndStillAsks(t *testing.T) {
	rig.Also(t)
	e := rig.Shared(t) // no other test saves a routine by name
	site, start := account(t)
	first := runJSON(t, e, 0, protocol.StatusComplete, "run", cancelTask, "--start", start, "--authorize")
	e.Must("routine", "save", first.ID, "leave")
	site.Take()

	c := connect(t, e, "elicit", "--allow-site", site.A)
	if list := c.call("routines", object{}, "leave on 127.0.0.1").Text; strings.Contains(list, "\n") {
		t.Errorf("more is listed than the saved routine:\n%s", list)
	}
	c.begin("run", object{"routine": "leave"})
	c.expect("question", "Cancel subscription")
	var list struct{ Runs []protocol.Run }
	e.JSON(&list, "runs")
	e.Must("approve", list.Runs[0].ID) // elsewhere, so the client's form is taken away
	c.expect("withdrawn", "")
	c.expect("result", "complete")
	site.Expect("cancellation")
}
