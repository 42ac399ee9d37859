package lists

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"errand/agent"
	"errand/host/internal/serve/runs"
	"errand/internal/versioned"
	"errand/protocol"
)

// start runs a list to its end, and returns the payees that were run. The row of "Gone" fails
// before it sends, that of "Look" only looks, and the list is stopped once "Stop" was sent.
func start(t *testing.T, dir, payees string, again bool) (ran string, _ protocol.Run, _ error) {
	t.Helper()
	list, err := Open(dir, pay, nil, Params{Name: "may.csv", CSV: []byte("payee\n" + strings.ReplaceAll(payees, " ", "\n")), Again: again})
	if err != nil {
		return "", protocol.Run{}, err
	}
	ctx, stop := context.WithCancelCause(t.Context())
	defer stop(nil)
	run := list.Run(ctx, runs.Config{Config: agent.Config{Progress: func(protocol.Run) {}}}, func(_ context.Context, row *Row) protocol.Run {
		payee := row.Values["payee"]
		ran += payee + " "
		if payee != "Look" {
			withdraw, err := row.Sending()
			if err != nil {
				t.Error(err)
			}
			if payee == "Gone" {
				withdraw()
				return protocol.Run{Status: protocol.StatusStuck}
			}
		}
		if payee == "Stop" {
			stop(errors.New("stopped"))
			return protocol.Run{Status: protocol.StatusCancelled}
		}
		return protocol.Run{Status: protocol.StatusComplete}
	})
	return strings.TrimSpace(ran), run, nil
}

func TestWhichRowsAListRunsWhenItIsStartedAgain(t *testing.T) {
	type attempt struct {
		rows   string
		again  bool
		ran    string
		status protocol.Status
	}
	const complete, cancelled = protocol.StatusComplete, protocol.StatusCancelled
	for name, attempts := range map[string][]attempt{
		"after a stop":  {{"Look Gone Ann Stop Bob", false, "Look Gone Ann Stop", cancelled}, {"Look Gone Ann Stop Bob", false, "Gone Bob", protocol.StatusStuck}},
		"after its end": {{"Look Ann", false, "Look Ann", complete}, {"Look Ann", false, "Look", complete}, {"Look Ann", true, "Look Ann", complete}},
		"when edited":   {{"Ann Gone Bob", false, "Ann Gone Bob", protocol.StatusStuck}, {"Cy Bob Ann Ann", false, "Cy Ann", complete}},
		"with --again twice": {
			{"Ann", false, "Ann", complete}, {"Ann Stop Bob", true, "Ann Stop", cancelled}, {"Ann Stop Bob", true, "Bob", protocol.StatusUnverified},
			{"Ann Stop Bob", true, "", protocol.StatusUnverified},
		},
	} {
		dir := t.TempDir()
		for i, a := range attempts {
			if ran, run, err := start(t, dir, a.rows, a.again); err != nil || ran != a.ran || run.Status != a.status {
				t.Errorf("%s, start %d ran %q and ended %s, %v", name, i+1, ran, run.Status, err)
			}
		}
	}
}

func TestAListThatCompletedLongAgoIsNeitherRepeatedNorPassedOver(t *testing.T) {
	dir := t.TempDir()
	if _, _, err := start(t, dir, "Ann", false); err != nil {
		t.Fatal(err)
	}
	var j journal
	path := filepath.Join(dir, digest("pay", "may.csv")+".json")
	err := journalFormat.Read(path, &j)
	if j.Ended = j.Ended.Add(-48 * time.Hour); errors.Join(err, versioned.Write(path, j)) != nil {
		t.Fatal(err)
	}
	if ran, _, err := start(t, dir, "Bob Ann", false); ran != "" || err == nil || !strings.Contains(err.Error(), "row 3 was sent then; add --again") {
		t.Errorf("it ran %q, %v", ran, err)
	}
	if err := os.WriteFile(path, []byte("{"), 0o600); err != nil {
		t.Fatal(err)
	}
	if ran, _, err := start(t, dir, "Ann", true); ran != "" || err == nil {
		t.Errorf("with a damaged journal it ran %q, %v", ran, err)
	}
}
