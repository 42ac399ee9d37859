//go:build apps

package apps

import (
	"flag"
	"fmt"
	"slices"
	"strings"
	"testing"

	"errand/e2e/internal/models"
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
