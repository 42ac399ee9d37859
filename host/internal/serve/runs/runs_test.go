package runs

import (
	"context"
	"crypto/rand"
	"fmt"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"errand/agent"
	"errand/protocol"
)

// pausing returns work that pauses once for each need, for a minute at most,
// and ends with the values that it was given as its answer.
func pausing(needs ...protocol.Need) Work {
	return func(ctx context.Context, c Config) protocol.Run {
		run := Blank(c)
		for i, need := range needs {
			paused := run
			paused.Status, paused.Pause = need.Status(), &protocol.Pause{ID: fmt.Sprint("p", i), Need: need}
			waiting, cancel := context.WithTimeout(ctx, time.Minute)
			answer, err := c.Ask(waiting, paused)
			cancel()
			if err != nil || !answer.Yes {
				run.Status, run.Reason = protocol.StatusCancelled, fmt.Sprint(context.Cause(ctx))
				return run
			}
			run.Answer += answer.Value
		}
		run.Status, run.Ended = protocol.StatusComplete, time.Now()
		return run
	}
}

func bubble(t *testing.T, test func(*testing.T, *Manager)) {
	synctest.Test(t, func(t *testing.T) {
		var m Manager
		defer m.Close()
		test(t, &m)
	})
}

func start(t *testing.T, m *Manager, work Work) string {
	t.Helper()
	id := rand.Text()
	if err := m.Start("", Config{Config: agent.Config{ID: id, Task: "task"}}, work); err != nil {
		t.Fatal(err)
	}
	synctest.Wait()
	return id
}

func find(t *testing.T, m *Manager, id string) *Entry {
	t.Helper()
	e, err := m.Find(id)
	if err != nil {
		t.Fatal(err)
	}
	return e
}

func follow(t *testing.T, m *Manager, id string) protocol.Run {
	t.Helper()
	run, err := find(t, m, id).Follow(t.Context(), "", func(protocol.Run) {})
	if err != nil {
		t.Fatal(err)
	}
	return run
}

func answer(t *testing.T, m *Manager, reply Reply, want protocol.Reason) {
	t.Helper()
	e, err := m.Find(reply.Run)
	if err == nil {
		_, err = e.Answer(reply)
	}
	if protocol.ReasonOf(err) != want {
		t.Fatalf("%+v: got %v, want %q", reply, err, want)
	}
	synctest.Wait()
}

func TestARunThatHasNotBegunShowsNoPassword(t *testing.T) {
	if got := Blank(Config{Config: agent.Config{Task: "sign in with password hunter2"}}).Task; got != "sign in with password ••••" {
		t.Errorf("the task is shown as %q", got)
	}
}

func TestEachPauseTakesOnlyItsOwnKindOfAnswer(t *testing.T) {
	bubble(t, func(t *testing.T, m *Manager) {
		var statuses []protocol.Status
		m.OnChange = func(run protocol.Run) { statuses = append(statuses, run.Status) }
		id := start(t, m, pausing(protocol.NeedApproval, protocol.NeedValue))
		answer(t, m, Reply{Run: id, Verb: Resume}, protocol.ReasonInvalid)
		answer(t, m, Reply{Run: id}, protocol.ReasonInvalid)
		answer(t, m, Reply{Run: id, Verb: Approve}, "")
		answer(t, m, Reply{Run: id, Verb: Approve}, protocol.ReasonInvalid)
		answer(t, m, Reply{Run: id, Verb: Resume}, protocol.ReasonInvalid)
		answer(t, m, Reply{Run: id, Verb: Resume, Value: "14C"}, "")
		answer(t, m, Reply{Run: id, Verb: Approve}, protocol.ReasonUnsuitable)

		want := []protocol.Status{"running", "needs_confirmation", "running", "needs_input", "running", "complete"}
		if run := follow(t, m, id); run.Answer != "14C" || !slices.Equal(statuses, want) {
			t.Errorf("answer %q after %v", run.Answer, statuses)
		}
	})
}

func TestAnApprovalNeverLandsOnALaterPause(t *testing.T) {
	bubble(t, func(t *testing.T, m *Manager) {
		id := start(t, m, pausing(protocol.NeedApproval, protocol.NeedApproval))
		first := follow(t, m, id).Pause.ID
		answer(t, m, Reply{Run: id, Pause: first, Verb: Approve}, "") // in the popup
		answer(t, m, Reply{Run: id, Pause: first, Verb: Approve}, protocol.ReasonStale)
		answer(t, m, Reply{Run: id, Verb: Approve}, protocol.ReasonStale) // a shell that saw only the first
		follow(t, m, id)
		answer(t, m, Reply{Run: id, Verb: Approve}, "")
	})
}

func TestAnExpiredPauseCannotBeApproved(t *testing.T) {
	bubble(t, func(t *testing.T, m *Manager) {
		id := start(t, m, pausing(protocol.NeedApproval))
		run, err := find(t, m, id).Follow(t.Context(), "p0", func(protocol.Run) {})
		if err != nil || run.Status != protocol.StatusCancelled {
			t.Errorf("got %+v, %v", run, err)
		}
		answer(t, m, Reply{Run: id, Verb: Approve}, protocol.ReasonUnsuitable)
	})
}

func TestAStoppedRunStaysEnded(t *testing.T) {
	bubble(t, func(t *testing.T, m *Manager) {
		id := start(t, m, pausing(protocol.NeedApproval))
		for range 2 {
			if run := find(t, m, id).Stop("enough"); run.Status != protocol.StatusCancelled || run.Reason != "enough" {
				t.Errorf("got %+v", run)
			}
		}
		answer(t, m, Reply{Run: id, Verb: Approve}, protocol.ReasonUnsuitable)
	})
}

func TestOldEndedRunsAreForgottenAndLiveOnesNever(t *testing.T) {
	bubble(t, func(t *testing.T, m *Manager) {
		live, oldest := start(t, m, pausing(protocol.NeedLogin)), start(t, m, pausing())
		for range keepEnded {
			time.Sleep(time.Second)
			start(t, m, pausing())
		}
		answer(t, m, Reply{Run: oldest, Verb: Deny}, protocol.ReasonNotFound)
		if list := m.List(); len(list) != keepEnded+1 || list[keepEnded].ID != live {
			t.Errorf("%d runs are listed", len(list))
		}
	})
}
