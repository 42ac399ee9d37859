// Package compat checks that errand still offers what its last release offered:
// the exported Go API, the commands with their flags, and the MCP tools with their arguments.
//
// The release is described in testdata/release.txt, one fact a line. At a release, rewrite it:
//
//	go test ./host/internal/compat -update
package compat

import (
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"errand/host/internal/state/version"
)

var update = flag.Bool("update", false, "rewrite the record of the last release from this source")

const recordPath = "testdata/release.txt"

// facts are lines of the form "SUBJECT: STATEMENT". Most state something that users
// may rely on. A statement that begins with "requires" is a demand on users instead.
type facts []string

func (f *facts) add(subject, format string, args ...any) {
	*f = append(*f, subject+": "+fmt.Sprintf(format, args...))
}

func isDemand(fact string) bool { return strings.Contains(fact, ": requires ") }

// breaks lists what would fail a user of the release: a fact that no longer holds,
// or a new demand by something that the release already had.
func breaks(released, current facts) (problems []string) {
	subjects := map[string]bool{}
	for _, fact := range released {
		subject, _, _ := strings.Cut(fact, ": ")
		subjects[subject] = true
		if !isDemand(fact) && !slices.Contains(current, fact) {
			problems = append(problems, "lost or changed: "+fact)
		}
	}
	for _, fact := range current {
		subject, _, _ := strings.Cut(fact, ": ")
		if isDemand(fact) && subjects[subject] && !slices.Contains(released, fact) {
			problems = append(problems, "new demand: "+fact)
		}
	}
	return problems
}

func TestNothingOfTheLastReleaseIsLost(t *testing.T) {
	current := slices.Concat(commandFacts(t), toolFacts(t), goFacts(t))
	if *update {
		header := fmt.Sprintf("# What errand %s offers. Written by: go test ./host/internal/compat -update\n", version.String())
		if err := os.WriteFile(recordPath, []byte(header+strings.Join(current, "\n")+"\n"), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	record, err := os.ReadFile(recordPath)
	if err != nil {
		t.Fatal(err)
	}
	released := strings.Split(strings.TrimSpace(strings.ReplaceAll(string(record), "\r\n", "\n")), "\n")[1:]
	for _, kind := range []string{"cli ", "mcp ", "go "} {
		if !slices.ContainsFunc(released, func(fact string) bool { return strings.HasPrefix(fact, kind) }) {
			t.Errorf("%s has no line that begins with %q", recordPath, kind)
		}
	}
	for _, problem := range breaks(released, current) {
		t.Error(problem)
	}
}

// expectBreak checks that a change is reported by a line that mentions want, or not at all if want is empty.
func expectBreak(t *testing.T, released, current facts, want string) {
	t.Helper()
	got := strings.Join(breaks(released, current), "\n")
	if want == "" && got != "" || !strings.Contains(got, want) {
		t.Errorf("want %q, got %q", want, got)
	}
}
