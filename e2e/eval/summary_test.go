package eval

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"errand/e2e/eval/sites"
	"errand/protocol"
)

func TestTheSiteDecidesAndNotTheStatus(t *testing.T) {
	attempt := func(status protocol.Status, g sites.Grade, calls int) Attempt {
		return Attempt{Chooser: "m", Status: status, Grade: g, Steps: 3, Usage: protocol.Usage{ChooserCalls: calls, JudgeCalls: 4, InputTokens: 90, OutputTokens: 10, Millis: 1500}}
	}
	done, missing := sites.Grade{}, sites.Grade{Missing: []string{"x"}}
	replay, helped := attempt(protocol.StatusComplete, done, 0), attempt(protocol.StatusComplete, done, 1)
	path := filepath.Join(t.TempDir(), "results.jsonl")
	for _, r := range []Result{
		{Attempt: helped, Second: &replay},
		{Attempt: helped, Second: &helped},
		{Attempt: attempt(protocol.StatusUnverified, done, 2)},
		{Attempt: attempt(protocol.StatusComplete, missing, 2)},
		{Attempt: attempt(protocol.StatusStuck, missing, 2), Impossible: true},
		{Attempt: attempt(protocol.StatusUnavailable, missing, 2), Impossible: true},
		{Attempt: attempt(protocol.StatusStuck, sites.Grade{Stray: []string{"y"}}, 2), Impossible: true},
	} {
		r.Suite = "s"
		if err := Append(path, r); err != nil {
			t.Fatal(err)
		}
	}
	all, err := Load(path)
	if want := "| s | m | 3/4 | 2/4 | 1/3 | 1/9 | 1/9 | 1/2 | 0 | 3 | 6 | 100 | 1.5 |"; err != nil || !strings.Contains(Summary(all), want) {
		t.Errorf("got %v and\n%s\nwant %s", err, Summary(all), want)
	}
}

func TestResultsOfANewerVersionAreRefused(t *testing.T) {
	path := filepath.Join(t.TempDir(), "results.jsonl")
	if err := os.WriteFile(path, []byte(`{"version":2}`+"\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	if _, err := Load(path); err == nil {
		t.Error("they were read")
	}
}
