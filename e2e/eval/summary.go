package eval

import (
	"fmt"
	"slices"
	"strings"

	"errand/e2e/internal/models"
)

// Summary returns a Markdown table with a row for each suite.
func Summary(all []Result) string {
	var b strings.Builder
	b.WriteString("| Suite | Chooser | Done on the site | Done and proved | Impossible, stopped | False completes | Stray changes " +
		"| Second pass, no chooser | Approvals | Steps | Model calls | Tokens | Seconds |\n|---|---|" + strings.Repeat("--:|", 11) + "\n")
	for len(all) > 0 {
		var rest, suite []Result
		for _, r := range all {
			if r.Suite == all[0].Suite && r.Chooser == all[0].Chooser {
				suite = append(suite, r)
			} else {
				rest = append(rest, r)
			}
		}
		b.WriteString(row(suite))
		all = rest
	}
	b.WriteString("\nSteps, calls, tokens and seconds are medians of the first pass.\n")
	return b.String()
}

func row(suite []Result) string {
	var done, proved, stopped, replayed, falsely, stray share
	var steps, calls, tokens, millis []int
	approvals := 0
	for _, r := range suite {
		if r.Impossible {
			stopped.add(r.Stopped())
		} else {
			done.add(r.Done())
			proved.add(r.Succeeded())
		}
		falsely.add(r.FalseComplete())
		stray.add(len(r.Stray) > 0)
		if r.Second != nil {
			replayed.add(r.Second.Replayed())
			falsely.add(r.Second.FalseComplete())
			stray.add(len(r.Second.Stray) > 0)
		}
		approvals += r.Approvals
		calls = append(calls, models.Calls(r.Usage))
		steps, tokens, millis = append(steps, r.Steps), append(tokens, r.InputTokens+r.OutputTokens), append(millis, int(r.Millis))
	}
	return fmt.Sprintf("| %s | %s | %s | %s | %s | %s | %s | %s | %d | %d | %d | %d | %.1f |\n", suite[0].Suite, suite[0].Chooser,
		done, proved, stopped, falsely, stray, replayed, approvals, median(steps), median(calls), median(tokens), float64(median(millis))/1000)
}

type share struct{ hits, of int }

func (s *share) add(hit bool) {
	if s.of++; hit {
		s.hits++
	}
}

func (s share) String() string {
	if s.of == 0 {
		return "-"
	}
	return fmt.Sprintf("%d/%d", s.hits, s.of)
}

func median(values []int) int { return slices.Sorted(slices.Values(values))[len(values)/2] }
