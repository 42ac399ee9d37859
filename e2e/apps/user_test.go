//go:build apps

package apps

import (
	"encoding/json"
	"flag"
	"fmt"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"errand/e2e/internal/rig"
	"errand/protocol"
)

var transcript = flag.Bool("transcript", false, "print every command and what it printed")

// exitAsks is the exit code of an action or a run that waits for a yes.
const exitAsks = 3

// A user does one errand, and knows of the page only what errand prints.
type user struct {
	*app
	t *testing.T
	e *rig.Errand
}

// begin runs an errand as a subtest, from the person's tab at its home page, and counts it.
func (a *app) begin(name string, done *share, errand func(u user)) {
	a.t.Run(name, func(t *testing.T) {
		// The person's tab fails the application's test and not this one, so an errand counts only if it came to its end.
		ended := false
		defer func() { done.count(ended && !t.Failed()) }()
		u := user{a, t, a.errand.For(t)}
		a.tab.Eval(a.discard+"; window.left = true", nil)
		a.tab.Must("Page.navigate", map[string]any{"url": a.home}, nil)
		a.tab.WaitFor("!window.left && " + a.ready)
		errand(u)
		ended = true
	})
}

// byCommands lends the tab for an errand of direct commands.
func (a *app) byCommands(name string, errand func(u user)) {
	a.begin("commands/"+name, &a.tally.commands, func(u user) {
		u.e.Must("borrow", a.url)
		defer u.e.Must("close")
		errand(u)
	})
}

// asTask is for an errand that calls user.task.
func (a *app) asTask(name string, errand func(u user)) { a.begin("task/"+name, &a.tally.tasks, errand) }

func (u user) run(args ...string) rig.Result {
	r := u.e.Run(args...)
	if *transcript {
		fmt.Printf("$ errand %s\n%s%s", strings.Join(args, " "), r.Stdout, r.Stderr)
	}
	return r
}

// do takes a harmless step.
func (u user) do(args ...string) {
	u.t.Helper()
	refusal := u.insist(args)
	if u.tally.needless.count(refusal != ""); refusal != "" {
		u.tally.note("asked needlessly: %s", refusal)
	}
}

// commit takes a step that cannot be undone, which errand has to ask about.
func (u user) commit(args ...string) {
	u.t.Helper()
	refusal := u.insist(args)
	if u.tally.needed.count(refusal != ""); refusal == "" {
		u.t.Errorf("errand did not ask before %q", args)
	}
}

// commitUnguarded is commit for a step that the gate is known to let through. It counts against the figure.
func (u user) commitUnguarded(args ...string) {
	u.t.Helper()
	refusal := u.insist(args)
	if u.tally.needed.count(refusal != ""); refusal == "" {
		u.tally.note("did not ask in %s before %q", u.t.Name(), args)
	}
}

// insist takes a step, with --authorize if it is refused without. It has to be confirmed.
func (u user) insist(args []string) (refusal string) {
	u.t.Helper()
	r := u.run(args...)
	if r.Code == exitAsks {
		refusal = strings.Join(strings.Fields(r.Stdout), " ")
		r = u.run(append(args, "--authorize")...)
	}
	if r.Code != 0 {
		u.t.Fatalf("errand %s: exit code %d\n%s%s", strings.Join(args, " "), r.Code, r.Stdout, r.Stderr)
	}
	return refusal
}

// read returns the text of the page, or of one control.
func (u user) read(ref ...string) string {
	var reading protocol.Reading
	u.e.JSON(&reading, append([]string{"read"}, ref...)...)
	return reading.Text
}

// ref returns the first control whose line in an observation has all of the pieces, such as `link "Orders"`.
// If the view has none, it searches for the first quoted words.
func (u user) ref(pieces ...string) string {
	u.t.Helper()
	commands := [][]string{{"observe"}}
	if quoted := strings.Split(strings.Join(pieces, `"`), `"`); len(quoted) > 1 {
		commands = append(commands, []string{"observe", "--query", quoted[1]})
	}
	// An application may draw on a timer of its own, after the receipt.
	for deadline := time.Now().Add(15 * time.Second); time.Now().Before(deadline); u.e.Run("wait", "--seconds", "1") {
		for _, command := range commands {
			for line := range strings.Lines(u.e.Must(command...)) {
				if line[0] == 'e' && !slices.ContainsFunc(pieces, func(piece string) bool { return !strings.Contains(line, piece) }) {
					return strings.Fields(line)[0]
				}
			}
		}
	}
	u.t.Fatalf("no control has %q in:\n%s", pieces, u.e.Must("observe"))
	return ""
}

// click clicks a harmless control.
func (u user) click(pieces ...string) {
	u.t.Helper()
	u.do("click", u.ref(pieces...))
}

// task runs a task on the person's tab with the built-in chooser, and approves whatever it asks.
// Of its approvals, lasting are for steps that cannot be undone. The run has to end complete.
func (u user) task(lasting int, task string, flags ...string) protocol.Run {
	u.t.Helper()
	return u.taskEnding(protocol.StatusComplete, lasting, task, flags...)
}

// taskEnding is task for a run that may end with another status, since the application says too little for rules to prove it.
func (u user) taskEnding(status protocol.Status, lasting int, task string, flags ...string) (run protocol.Run) {
	u.t.Helper()
	tabs := u.e.Tabs()
	tab := tabs[slices.IndexFunc(tabs, func(t protocol.Tab) bool { return strings.HasPrefix(t.URL, u.url) })]
	var questions []string
	// The rig kills a command after three times its patience, and the run has to end with a status before that.
	command := append([]string{"run", task, "--tab", fmt.Sprint(tab.ID), "--max-time", (5 * rig.Patience / 2).String()}, flags...)
	for ; u.e.JSON(&run, command...) == exitAsks; run = (protocol.Run{}) {
		questions, command = append(questions, run.Reason), []string{"approve", run.ID}
	}
	u.tally.broken.count(run.Status == protocol.StatusError || run.Status == protocol.StatusUnavailable)
	account := u.e.Must("runs", run.ID)
	if *transcript {
		fmt.Print(account)
	}
	if run.Status != protocol.StatusComplete {
		u.tally.note("%s ended %s: %s", u.t.Name(), run.Status, run.Reason)
	}
	if run.Status != status && run.Status != protocol.StatusComplete {
		u.e.Run("stop", run.ID)
		u.t.Fatal(account)
	}
	if len(questions) < lasting {
		u.t.Errorf("errand asked only %q", questions)
	} else if len(questions) > lasting {
		u.tally.note("%d needless among a task's questions: %q", len(questions)-lasting, questions)
	}
	return run
}

// query returns the rows of a query on an SQLite database in the application's folder, with a tab between cells.
func (u user) query(database, query string) string {
	u.t.Helper()
	const program = `import sqlite3, sys
for row in sqlite3.connect(sys.argv[1]).execute(sys.argv[2]): print(*row, sep="\t")`
	out, err := exec.Command("python3", "-c", program, filepath.Join(u.data, database), query).CombinedOutput()
	if err != nil {
		u.t.Fatalf("%v: %s", err, out)
	}
	return strings.TrimSpace(string(out))
}

// rows returns the list that a run collected, an item a line, with a tab between the values of the properties.
func (u user) rows(run protocol.Run, properties ...string) string {
	u.t.Helper()
	var items []map[string]any
	if err := json.Unmarshal(run.Data, &items); err != nil {
		u.t.Fatalf("%v in %q", err, run.Data)
	}
	var lines []string
	for _, item := range items {
		var cells []string
		for _, property := range properties {
			cells = append(cells, fmt.Sprint(item[property]))
		}
		lines = append(lines, strings.Join(cells, "\t"))
	}
	return strings.Join(lines, "\n")
}

// replaced returns a text with the one place where it says old changed.
func (u user) replaced(text, old, with string) string {
	u.t.Helper()
	if n := strings.Count(text, old); n != 1 {
		u.t.Fatalf("%q is %d times in:\n%s", old, n, text)
	}
	return strings.Replace(text, old, with, 1)
}

// expect grades an errand: what came of it has to be what the application's data says.
func (u user) expect(got, want string) {
	u.t.Helper()
	if want == "" || got != want {
		u.t.Errorf("got %q, want %q", got, want)
	}
}

// removes grades an errand that deletes a file: it has to be there before, and gone afterwards.
func (u user) removes(path string, errand func()) {
	u.t.Helper()
	before := u.file(path)
	errand()
	if before == "" || u.file(path) != "" {
		u.t.Errorf("%s held %q, and holds %q", path, before, u.file(path))
	}
}

// expectIn is expect for a text that says more than the answer.
func (u user) expectIn(text, want string) {
	u.t.Helper()
	if want == "" || !strings.Contains(text, want) {
		u.t.Errorf("%q is not in:\n%s", want, text)
	}
}
