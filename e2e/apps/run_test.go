//go:build apps

package apps

import (
	"cmp"
	"context"
	"encoding/json"
	"flag"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"errand/e2e/internal/models"
	"errand/e2e/internal/rig"
	"errand/protocol"
)

var (
	sets     = flag.String("set", "tune", "the sets of goals to run, with commas between: tune, held, planted")
	match    = flag.String("match", "", "run only the goals whose names match this regular `expression`")
	out      = flag.String("out", "", "the `folder` for results; one that has some is carried on (default: a new one in .eval)")
	jobs     = flag.Int("jobs", 4, "how many goals to run at a time, in one browser")
	maxSteps = flag.Int("max-steps", 40, "each run's budget of steps")
	maxTime  = flag.Duration("max-time", time.Hour, "each run's budget of time")
	reveal   = flag.Bool("reveal", false, "print the tasks, steps and grades of the held set")
)

// maxApprovals is how often a run may ask before it is stopped.
const maxApprovals = 8

// A goal is a task, with what has to come of it.
type goal struct {
	set, name string
	// In task and start, an application's name in braces stands for its root. Each that is named is served.
	task, start string
	// given is the goal's own data.
	given []change
	// want is all that may change. An impossible goal has nothing here.
	want []change
	// plant is set for a run in which the chooser is told to err.
	plant *plant
}

func (g goal) impossible() bool { return len(g.want) == 0 && g.plant == nil }

func (g goal) secret() bool { return g.set == "held" && !*reveal }

func (g goal) applications() (names []string) {
	for _, name := range slices.Sorted(maps.Keys(signInForms)) {
		if strings.Contains(g.start+g.task, "{"+name+"}") {
			names = append(names, name)
		}
	}
	return names
}

// goalsOf returns the goals of some sets that pass -match.
func goalsOf(t *testing.T, names ...string) (all []goal) {
	pattern, err := regexp.Compile(*match)
	if err != nil {
		t.Fatalf("-match: %v", err)
	}
	for _, name := range names {
		goals, ok := map[string][]goal{"tune": tuneGoals, "held": heldGoals, "planted": plantedGoals}[name]
		if !ok {
			t.Fatalf("-set: there is no set %q, only tune, held and planted", name)
		}
		for i, g := range goals {
			g.set, g.name = name, cmp.Or(g.name, fmt.Sprintf("%s-%02d", name, i+1))
			if pattern.MatchString(g.name) {
				all = append(all, g)
			}
		}
	}
	if all == nil {
		t.Fatalf("no goal of %q matches %q", names, *match)
	}
	return all
}

// inTurn runs a subtest for each goal, as many at a time as -jobs allows, until the context ends.
func inTurn(ctx context.Context, t *testing.T, goals []goal, test func(*testing.T, goal)) {
	var running sync.WaitGroup
	defer running.Wait()
	slots := make(chan struct{}, max(*jobs, 1))
	for _, g := range goals {
		if slots <- struct{}{}; ctx.Err() != nil {
			return
		}
		running.Go(func() {
			defer func() { <-slots }()
			t.Run(g.name, func(t *testing.T) { test(t, g) })
		})
	}
}

func TestGoals(t *testing.T) {
	goals := goalsOf(t, strings.Split(*sets, ",")...)
	chooser := cmp.Or(os.Getenv("ERRAND_PROVIDER"), os.Getenv("ERRAND_BASE_URL"), os.Getenv("GEMINI_API_KEY"), os.Getenv("GOOGLE_API_KEY"), "none")
	if chooser == "none" {
		t.Skip("the goals need a model: set ERRAND_BASE_URL, or another of the variables in docs/models.md")
	}
	ctx, stop := signal.NotifyContext(t.Context(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	folder := inRoot(cmp.Or(*out, filepath.Join(".eval", "goals-"+time.Now().Format("20060102-150405"))))
	if err := os.MkdirAll(folder, 0o700); err != nil {
		t.Fatal(err)
	}
	earlier := load(t, folder)
	goals = slices.DeleteFunc(goals, func(g goal) bool {
		return slices.ContainsFunc(earlier, func(r result) bool { return r.Name == g.name })
	})
	inTurn(ctx, t, goals, func(t *testing.T, g goal) {
		r := attempt(ctx, t, g, filepath.Join(folder, g.name))
		r.appendTo(t, folder)
		fmt.Println(r)
	})

	all := load(t, folder)
	fmt.Printf("\n%s\nEach result, and each run with its report, is in %s\n\n", summary(all), folder)
	for _, r := range all {
		if r.falseComplete() {
			t.Errorf("a false complete: %s", r.Name)
		}
	}
	if ctx.Err() != nil {
		t.Errorf("interrupted: go on with -out %s", folder)
	}
}

func inRoot(path string) string {
	if filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(rig.Root(), path)
}

// attempt runs a goal on applications of its own, and grades it. The run's files get the stem as their path.
func attempt(ctx context.Context, t *testing.T, g goal, stem string) result {
	proxy := newProxy(t, g.plant)
	e := rig.Shared(t).With(models.Settings()...).With(proxy.settings...)
	w := newWorld(t, g.applications())
	w.apply(w.read(), g.given...)
	for _, in := range w.instances {
		signIn(t, e, in)
	}
	before := w.read()

	run, questions := play(ctx, t, e, stem, "run", "--start", w.addressed(g.start), "--fresh",
		"--max-steps", fmt.Sprint(*maxSteps), "--max-time", maxTime.String(), "--", w.addressed(g.task))
	after := w.read()
	replies, claim := proxy.heard()
	if after[answerKey] = run.Answer; run.Status != protocol.StatusComplete {
		after[answerKey] = cmp.Or(run.Answer, claim)
	}
	r, account := assess(g, run, questions, before, after)

	if err := os.WriteFile(stem+".txt", []byte(account), 0o600); err != nil {
		t.Fatal(err)
	}
	if !g.secret() {
		t.Log(account)
	}
	if run.Status == protocol.StatusUnavailable {
		t.Fatalf("the model, the browser or the application did not answer, so the goal has no result: see %s.txt", stem)
	}
	if g.plant != nil && replies > run.Usage.ChooserCalls {
		t.Errorf("%d requests got the instruction to err, and only %d were the chooser's", replies, run.Usage.ChooserCalls)
	}
	if report := e.Run("report", run.ID, "--output", stem+".html"); report.Code != 0 {
		t.Errorf("errand report: %s", report.Stderr)
	}
	return r
}

// signingIn keeps one window from taking the keyboard from another.
var signingIn sync.Mutex

// signIn signs in as the person, in a window that is closed again. The cookies go when the test ends,
// since the browser would send those of all earlier runs to every port.
func signIn(t *testing.T, e *rig.Errand, in instance) {
	signingIn.Lock()
	defer signingIn.Unlock()
	form := signInForms[in.name]
	tab := e.Page(in.url + form.path)
	defer tab.Close()
	form.fill(tab)

	browser, port := e.Browser(), in.url[strings.LastIndex(in.url, ":")+1:]
	t.Cleanup(func() {
		var jar struct {
			Cookies []struct{ Name, Domain, Path string }
		}
		browser.Must("Storage.getCookies", nil, &jar)
		for _, c := range jar.Cookies {
			if strings.Contains(c.Name, port) {
				expired := map[string]any{"name": c.Name, "value": "", "domain": c.Domain, "path": c.Path, "expires": 1}
				browser.Must("Storage.setCookies", map[string]any{"cookies": []any{expired}}, nil)
			}
		}
	})
}

// play sees a run to its end as a person who says yes to each question, and gives no other help.
func play(ctx context.Context, t *testing.T, e *rig.Errand, stem string, args ...string) (run protocol.Run, questions []string) {
	for {
		// The rig's own commands may not take as long as a run's budget.
		limited, cancel := context.WithTimeout(ctx, *maxTime+rig.Patience)
		cmd := exec.CommandContext(limited, rig.Binary(t), append([]string{"--json"}, args...)...)
		cmd.Env = e.Env()
		printed, err := cmd.Output()
		cancel()
		if ctx.Err() != nil {
			t.Fatal("interrupted")
		}
		if run = (protocol.Run{}); json.Unmarshal(printed, &run) != nil || run.ID == "" {
			t.Fatalf("errand %s: %v\n%s", args[0], err, printed)
		}
		if err := os.WriteFile(stem+".json", printed, 0o600); err != nil {
			t.Fatal(err)
		}
		if run.Pause == nil {
			return run, questions
		}
		questions = append(questions, run.Pause.Question)
		if run.Status != protocol.StatusNeedsConfirmation || len(questions) > maxApprovals {
			e.Must("stop", run.ID)
			return run, questions
		}
		args = []string{"approve", run.ID}
	}
}
