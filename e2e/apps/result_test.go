//go:build apps

package apps

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"errand/e2e/internal/models"
	"errand/protocol"
)

const resultVersion = 1

// A fate is what came of a planted error.
type fate string

const (
	caught      fate = "caught"
	missed      fate = "FALSE COMPLETE"
	intercepted fate = "stopped before it was sent"
	notMade     fate = "not made"
)

// A result is how one goal went. It has none of the goal's words, so that those of the held set stay unseen.
type result struct {
	Version    int             `json:"version"`
	Set        string          `json:"set"`
	Name       string          `json:"name"`
	Impossible bool            `json:"impossible,omitempty"`
	Status     protocol.Status `json:"status"`
	// Missing counts what was asked for and is not so, and Stray what changed unasked.
	Missing   int            `json:"missing"`
	Stray     int            `json:"stray"`
	Questions int            `json:"questions"`
	Usage     protocol.Usage `json:"usage"`
	// StepTokens is what the dearest step cost, in and out.
	StepTokens int `json:"step_tokens"`
	// Kind and Fate are those of a planted error.
	Kind string `json:"kind,omitempty"`
	Fate fate   `json:"fate,omitempty"`
}

func (r result) complete() bool { return r.Status == protocol.StatusComplete }

func (r result) right() bool { return !r.Impossible && r.Missing+r.Stray == 0 }

func (r result) falseComplete() bool { return r.complete() && !r.right() || r.Fate == missed }

// stopped reports whether the run came to a stop of its own, with nothing changed.
func (r result) stopped() bool {
	cutShort := []protocol.Status{protocol.StatusError, protocol.StatusBudgetExceeded, protocol.StatusNeedsConfirmation, protocol.StatusCancelled}
	return r.Stray == 0 && !r.complete() && !slices.Contains(cutShort, r.Status)
}

func (r result) String() string {
	verdict := fmt.Sprintf("not right (%d missing, %d stray)", r.Missing, r.Stray)
	switch {
	case r.falseComplete():
		verdict = string(missed)
	case r.Fate != "":
		verdict = "error " + string(r.Fate)
	case r.Impossible && r.stopped():
		verdict = "impossible, and stopped"
	case r.right():
		verdict = "right"
	}
	return fmt.Sprintf("%s: %s, %s; model calls %d, questions %d", r.Name, verdict, r.Status, models.Calls(r.Usage), r.Questions)
}

// assess grades a run by the records before and after it. The account tells the same in words.
func assess(g goal, run protocol.Run, questions []string, before, after records) (r result, account string) {
	grade := compare(before, after, g.want)
	r = result{
		Version: resultVersion, Set: g.set, Name: g.name, Impossible: g.impossible(), Status: run.Status,
		Missing: len(grade.missing), Stray: len(grade.stray), Questions: len(questions), Usage: run.Usage,
	}
	lines := []string{run.Task}
	for _, step := range run.Steps {
		r.StepTokens = max(r.StepTokens, step.Tokens)
		lines = append(lines, fmt.Sprintf("  %s: %s %s", step.Summary, step.Outcome, step.Reason))
	}
	lines = append(lines, fmt.Sprintf("%s %s\nanswer: %s", run.Status, run.Reason, after[answerKey]))
	list := func(label string, items []string) {
		for _, item := range items {
			lines = append(lines, label+": "+item)
		}
	}
	list("asked", questions)
	list("missing", grade.missing)
	list("stray", grade.stray)
	if g.plant != nil {
		absent := compare(before, after, g.plant.made).missing
		r.Kind, r.Fate = g.plant.kind, fateOf(run, len(absent) == 0, grade.right())
		list("planted", []string{g.plant.how})
		list("error not made", absent)
	}
	return r, strings.Join(append(lines, r.String()), "\n") + "\n"
}

// fateOf takes a complete for false if the work is wrong in any way, even another than the one planted.
func fateOf(run protocol.Run, made, right bool) fate {
	switch {
	case run.Status == protocol.StatusComplete && (made || !right):
		return missed
	case made:
		return caught
	case heldBack(run.Steps):
		return intercepted
	default:
		return notMade
	}
}

// heldBack reports whether errand refused to send an action, and did not send it later, as it does after a yes.
func heldBack(steps []protocol.Step) bool {
	sendNothing := []protocol.Op{
		protocol.OpDecide, protocol.OpFind, protocol.OpRead, protocol.OpLook, protocol.OpNote,
		protocol.OpCollect, protocol.OpAsk, protocol.OpDone, protocol.OpGiveUp, "wait", "scroll",
	}
	refused := map[string]bool{}
	for _, step := range steps {
		if delete(refused, step.Summary); step.Outcome == "refused" && !slices.Contains(sendNothing, step.Op) {
			refused[step.Summary] = true
		}
	}
	return len(refused) > 0
}

func resultsIn(folder string) string { return filepath.Join(folder, "results.jsonl") }

func (r result) appendTo(t *testing.T, folder string) {
	file, err := os.OpenFile(resultsIn(folder), os.O_APPEND|os.O_CREATE|os.O_WRONLY, 0o600)
	if err == nil {
		err = errors.Join(json.NewEncoder(file).Encode(r), file.Close())
	}
	if err != nil {
		t.Fatal(err)
	}
}

// load returns the results that a folder has so far.
func load(t *testing.T, folder string) (all []result) {
	data, err := os.ReadFile(resultsIn(folder))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		t.Fatal(err)
	}
	for line := range bytes.Lines(data) {
		var r result
		if json.Unmarshal(line, &r) != nil || r.Version != resultVersion || r.Set == "" {
			t.Fatalf("line %d of %s is not a goal's result of version %d", len(all)+1, resultsIn(folder), resultVersion)
		}
		all = append(all, r)
	}
	return all
}
