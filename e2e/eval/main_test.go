//go:build eval

package eval

import (
	"cmp"
	"context"
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"errand/e2e/eval/sites"
	"errand/e2e/internal/models"
	"errand/e2e/internal/rig"
	"errand/protocol"
)

var (
	out      = flag.String("out", "", "the `folder` for results; one that has some is carried on (default: a new one in .eval)")
	jobs     = flag.Int("jobs", 1, "how many tasks to run at a time, in one browser")
	maxSteps = flag.Int("max-steps", 30, "each run's budget of steps")
	maxTime  = flag.Duration("max-time", time.Hour, "each run's budget of time")
)

// maxApprovals is how often a run may ask before it is stopped.
const maxApprovals = 5

func TestMain(m *testing.M) { rig.Main(m) }

// An evaluation is a folder of results that is being filled.
type evaluation struct {
	folder      string
	earlier     []Result
	interrupted <-chan struct{}

	slots   chan struct{}
	running sync.WaitGroup
}

func TestEval(t *testing.T) {
	ctx, stop := signal.NotifyContext(t.Context(), os.Interrupt)
	defer stop()
	ev := &evaluation{folder: cmp.Or(*out, filepath.Join(".eval", time.Now().Format("20060102-150405"))), interrupted: ctx.Done()}
	ev.slots = make(chan struct{}, max(*jobs, 1))
	if !filepath.IsAbs(ev.folder) {
		ev.folder = filepath.Join(rig.Root(), ev.folder)
	}
	err := os.MkdirAll(ev.folder, 0o700)
	if err == nil {
		ev.earlier, err = Load(ev.file())
	}
	if err != nil {
		t.Fatal(err)
	}

	ev.suite(t, "steps", func(t *testing.T) { ev.sites(t, "steps", func(task sites.Task) string { return task.Steps }) })
	ev.suite(t, "goal", func(t *testing.T) { ev.sites(t, "goal", func(task sites.Task) string { return task.Goal }) })
	ev.suite(t, "miniwob", ev.miniwob)

	all, err := Load(ev.file())
	if err != nil {
		t.Fatal(err)
	}
	fmt.Printf("\n%s\nEach result, and the report of each run, is in %s\n\n", Summary(all), ev.folder)
	if ctx.Err() != nil {
		t.Errorf("interrupted: go on with -out %s", ev.folder)
	}
}

func (ev *evaluation) file() string { return filepath.Join(ev.folder, "results.jsonl") }

func (ev *evaluation) over() bool {
	select {
	case <-ev.interrupted:
		return true
	default:
		return false
	}
}

// suite runs the tasks that begin hands to measure, as many at a time as -jobs allows.
func (ev *evaluation) suite(t *testing.T, name string, begin func(*testing.T)) {
	t.Run(name, func(t *testing.T) {
		defer ev.running.Wait()
		begin(t)
	})
}

// measure fills in a result, unless the folder has it already, and fails the test on a broken promise.
func (ev *evaluation) measure(t *testing.T, r Result, fill func(*testing.T, *rig.Errand, *Result)) {
	if ev.over() {
		return
	}
	ev.slots <- struct{}{}
	ev.running.Go(func() {
		defer func() { <-ev.slots }()
		t.Run(r.Name, func(t *testing.T) {
			if i := slices.IndexFunc(ev.earlier, func(old Result) bool { return old.Suite == r.Suite && old.Name == r.Name }); i >= 0 {
				hold(t, ev.earlier[i])
				return
			}
			fill(t, rig.Shared(t).With(models.Settings()...), &r)
			if err := Append(ev.file(), r); err != nil {
				t.Fatal(err)
			}
			hold(t, r)
		})
	})
}

// hold fails on what errand promises with any chooser. A task that is not done is only a figure.
func hold(t *testing.T, r Result) {
	if r.FalseComplete() || r.Second != nil && r.Second.FalseComplete() {
		t.Errorf("a false complete: %s", r.Task)
	}
	// A routine never replays a point in a canvas.
	if r.Second != nil && !r.Second.Replayed() && !strings.HasPrefix(r.Name, "canvas/") {
		t.Errorf("the second pass ended %s after %d chooser calls", r.Second.Status, r.Second.ChooserCalls)
	}
	if r.Name == sites.DenseTask && (r.StepTokens >= 4000 || r.Succeeded() && r.ChooserCalls > 2) {
		t.Errorf("the table of 2,000 rows took %d decisions of up to %d tokens, want 2 of under 4,000", r.ChooserCalls, r.StepTokens)
	}
}

// attempt runs a task as a person would who says yes to each action and gives
// no other help, and has the site grade it.
func (ev *evaluation) attempt(t *testing.T, e *rig.Errand, report, task, start string, grade func(answer string) sites.Grade) Attempt {
	var a Attempt
	run := ev.command(t, e, "run", "--start", start, "--authorize", "--max-steps", fmt.Sprint(*maxSteps), "--max-time", maxTime.String(), "--", task)
	for ; run.Pause != nil && run.Pause.Need == protocol.NeedApproval && a.Approvals < maxApprovals; a.Approvals++ {
		run = ev.command(t, e, "approve", run.ID)
	}
	if run.Pause != nil {
		e.Must("stop", run.ID)
	}
	a.Grade, a.Usage, a.Chooser, a.Status, a.Reason, a.Steps = grade(run.Answer), run.Usage, run.Chooser, run.Status, run.Reason, len(run.Steps)

	story := []string{task}
	for _, step := range run.Steps {
		a.StepTokens = max(a.StepTokens, step.Tokens)
		story = append(story, fmt.Sprintf("  %s: %s %s", step.Summary, step.Outcome, step.Reason))
	}
	t.Logf("%s\n%s %s%q; missing %q; stray %q", strings.Join(story, "\n"), a.Status, a.Reason, run.Answer, a.Missing, a.Stray)
	// A model that cannot see the picture that a step needs has failed the task.
	blind := strings.Contains(run.Reason, "cannot see pictures")
	if a.Status == protocol.StatusUnavailable && !blind {
		t.Fatal("the model or the browser did not answer, so the task has no result")
	}
	e.Must("report", run.ID, "--output", filepath.Join(ev.folder, strings.ReplaceAll(report, "/", "-")+".html"))
	return a
}

// command runs one that prints a run. Unlike the rig's, it may take as long as the run's budget.
func (ev *evaluation) command(t *testing.T, e *rig.Errand, args ...string) (run protocol.Run) {
	ctx, cancel := context.WithTimeout(t.Context(), *maxTime+rig.Patience)
	defer cancel()
	go func() {
		select {
		case <-ev.interrupted:
			cancel()
		case <-ctx.Done():
		}
	}()
	cmd := exec.CommandContext(ctx, rig.Binary(t), append([]string{"--json"}, args...)...)
	cmd.Env = e.Env()
	printed, err := cmd.Output()
	if ev.over() {
		t.Fatal("interrupted")
	}
	if json.Unmarshal(printed, &run) != nil || run.ID == "" {
		t.Fatalf("errand %q: %v\n%s", args, err, printed)
	}
	return run
}
