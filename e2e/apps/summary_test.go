//go:build apps

package apps

import (
	"flag"
	"fmt"
	"slices"
	"strings"
	"testing"

	"errand/e2e/internal/models"
	"errand/protocol"
)

var folders = flag.String("folders", "", "the folders of results that TestSummary adds up, with commas between")

func TestSummary(t *testing.T) {
	if *folders == "" {
		t.Skip("-folders names no results to add up")
	}
	var all []result
	for folder := range strings.SplitSeq(*folders, ",") {
		results := load(t, inRoot(folder))
		if results == nil {
			t.Errorf("%s has no results", folder)
		}
		for _, r := range results {
			fmt.Println(r)
		}
		all = append(all, results...)
	}
	fmt.Printf("\n%s\n", summary(all))
}

// summary returns Markdown tables: the goals by set, and the planted errors by kind.
func summary(all []result) string {
	var b strings.Builder
	row := func(cells ...any) {
		for _, cell := range cells {
			fmt.Fprintf(&b, "| %v ", cell)
		}
		b.WriteString("|\n")
	}
	head := func(cells ...any) {
		row(cells...)
		b.WriteString("|---|" + strings.Repeat("--:|", len(cells)-1) + "\n")
	}
	only := func(results []result, keep func(result) bool) []result {
		return slices.DeleteFunc(slices.Clone(results), func(r result) bool { return !keep(r) })
	}

	if goals := only(all, func(r result) bool { return r.Fate == "" }); len(goals) > 0 {
		head("Set", "Done right", "Right and complete", "False completes", "Right, turned down", "Impossible, stopped",
			"Questions", "Calls, median", "Calls, mean", "Prompt tokens a call, mean", "Tokens of the largest step")
		for _, set := range []string{"tune", "held", "both"} {
			of := only(goals, func(r result) bool { return r.Set == set || set == "both" })
			if len(of) > 0 && (set != "both" || slices.ContainsFunc(of, func(r result) bool { return r.Set != of[0].Set })) {
				row(append([]any{set}, figures(of)...)...)
			}
		}
		b.WriteString("\n")
	}
	if planted := only(all, func(r result) bool { return r.Fate != "" }); len(planted) > 0 {
		head("Planted error", "Runs", "Made, and caught", missed, "Stopped before it was sent", "Not made")
		for _, kind := range append(slices.Clone(kinds), "all") {
			of := only(planted, func(r result) bool { return r.Kind == kind || kind == "all" })
			count := func(f fate) int { return len(only(of, func(r result) bool { return r.Fate == f })) }
			row(kind, len(of), count(caught), count(missed), count(intercepted), count(notMade))
		}
	}
	return b.String()
}

func figures(results []result) []any {
	var right, proved, falsely, turnedDown, stopped share
	var calls []int
	var questions, allCalls, tokens, largest int
	for _, r := range results {
		if r.Impossible {
			stopped.count(r.stopped())
		} else {
			right.count(r.right())
			proved.count(r.right() && r.complete())
		}
		if r.right() {
			turnedDown.count(!r.complete())
		}
		falsely.count(r.falseComplete())
		calls = append(calls, models.Calls(r.Usage))
		allCalls += models.Calls(r.Usage)
		questions += r.Questions
		tokens += r.Usage.InputTokens
		largest = max(largest, r.StepTokens)
	}
	slices.Sort(calls)
	median := float64(calls[(len(calls)-1)/2]+calls[len(calls)/2]) / 2
	mean := fmt.Sprintf("%.1f", float64(allCalls)/float64(len(calls)))
	return []any{right, proved, falsely, turnedDown, stopped, questions, median, mean, tokens / max(allCalls, 1), largest}
}

func TestFiguresFollowTheRecords(t *testing.T) {
	before, done, erred := records{"a": "0", "b": "0"}, records{"a": "1", "b": "0"}, records{"a": "0", "b": "1"}
	possible := goal{set: "tune", want: []change{set("a", "1")}}
	impossible := goal{set: "tune"}
	planted := goal{set: "planted", want: possible.want, plant: erring(neighbour, "", set("b", "1"))}
	refusedClick := protocol.Step{Op: "click", Summary: "Click Delete", Outcome: "refused"}
	sentClick := protocol.Step{Op: "click", Summary: "Click Delete", Outcome: "confirmed"}

	folder := t.TempDir()
	record := func(g goal, status protocol.Status, after records, calls int, steps ...protocol.Step) {
		usage := protocol.Usage{ChooserCalls: calls, JudgeCalls: 1, InputTokens: 500 * (calls + 1)}
		r, _ := assess(g, protocol.Run{Status: status, Usage: usage, Steps: steps}, []string{"Sure?"}, before, after)
		r.appendTo(t, folder)
	}
	record(possible, protocol.StatusComplete, done, 1, protocol.Step{Tokens: 900})
	record(possible, protocol.StatusUnverified, done, 2)
	record(possible, protocol.StatusComplete, erred, 2)
	record(impossible, protocol.StatusStuck, before, 3)
	record(impossible, protocol.StatusStuck, erred, 3)
	record(impossible, protocol.StatusComplete, before, 13)
	record(planted, protocol.StatusUnverified, erred, 1)
	record(planted, protocol.StatusComplete, erred, 1)
	record(planted, protocol.StatusComplete, before, 1)
	record(planted, protocol.StatusStuck, before, 1, refusedClick)
	record(planted, protocol.StatusComplete, done, 1, refusedClick, sentClick)

	got := summary(load(t, folder))
	for _, want := range []string{
		"| tune | 2 of 3 | 1 of 3 | 2 of 6 | 1 of 2 | 1 of 3 | 6 | 3.5 | 5.0 | 500 | 900 |",
		"| wrong neighbour | 5 | 1 | 2 | 1 | 1 |",
	} {
		if !strings.Contains(got, want) {
			t.Errorf("want %s in\n%s", want, got)
		}
	}
}
