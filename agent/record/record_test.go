package record

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"errand/agent/internal/journal"
	"errand/protocol"
)

func must(t *testing.T, errs ...error) {
	t.Helper()
	if err := errors.Join(errs...); err != nil {
		t.Fatal(err)
	}
}

func begin(t *testing.T, d Dir, id string) (*journal.Writer, protocol.Run) {
	t.Helper()
	run := protocol.Run{ID: id, Task: "pay", Status: protocol.StatusRunning, Started: time.Now()}
	w, err := journal.Create(string(d), run)
	must(t, err)
	t.Cleanup(func() { _ = w.Close() })
	return w, run
}

func TestALogIsReadableWhereverItIsCutOff(t *testing.T) {
	d := Dir(t.TempDir())
	w, run := begin(t, d, "a")
	run.Status, run.Ended = protocol.StatusComplete, time.Now()
	must(t, w.Step(protocol.Step{Op: protocol.OpFill}, Scene{}, nil), w.Intend("k", "e", "Click Pay"), w.Step(protocol.Step{Op: protocol.OpClick}, Scene{}, nil), w.State(run), w.Close())
	path := filepath.Join(string(d), "a", journal.LogName)
	whole, err := os.ReadFile(path)
	must(t, err)

	for n := strings.Index(string(whole), "\n"); n <= len(whole); n++ {
		must(t, os.WriteFile(path, whole[:n], 0o600))
		r, err := d.Read("a")
		ended := n >= len(whole)-1
		if err != nil || r.Run.Task != "pay" || ended != (r.Run.Status == protocol.StatusComplete) || !ended && r.Run.Status != protocol.StatusError {
			t.Fatalf("cut at %d: %+v, %v", n, r.Run, err)
		}
		if warned := strings.Contains(r.Run.Reason, "Click Pay"); warned != (len(r.Intents) == 1 && !ended) {
			t.Fatalf("cut at %d: %q with %d intents", n, r.Run.Reason, len(r.Intents))
		}
	}
}

func TestARunThatIsBeingWrittenIsNotTakenForDead(t *testing.T) {
	d := Dir(t.TempDir())
	begin(t, d, "a")
	if r, err := d.Read("a"); err != nil || r.Run.Status != protocol.StatusRunning {
		t.Errorf("%s, %v", r.Run.Status, err)
	}
}

func TestPruneKeepsTheNewestTheLiveAndWhatItCannotUnderstand(t *testing.T) {
	d := Dir(t.TempDir())
	begin(t, d, "1-live")
	must(t, os.Mkdir(filepath.Join(string(d), "0-newer"), 0o700), os.WriteFile(filepath.Join(string(d), "0-newer", journal.LogName), []byte(`{"version":2}`), 0o600))
	for i := 2; i <= 5; i++ {
		w, _ := begin(t, d, fmt.Sprint(i))
		must(t, w.Close())
	}
	old := time.Now().AddDate(0, 0, -31)
	must(t, os.Chtimes(filepath.Join(string(d), "5", journal.LogName), old, old), d.Prune(Retention{Runs: 2}))
	if ids, _ := d.ids(); strings.Join(ids, " ") != "4 1-live 0-newer" {
		t.Errorf("kept %q", ids)
	}
	if _, err := d.Read("0-newer"); !errors.Is(err, errNewer) {
		t.Errorf("Read = %v", err)
	}
	if runs, _ := d.List(1); len(runs) != 1 || runs[0].ID != "4" {
		t.Errorf("List = %+v", runs)
	}
}

func TestAnIDCannotNameAnotherFolder(t *testing.T) {
	for _, id := range []string{"", "..", "../a", "a/b", ".intents"} {
		if _, err := Dir(t.TempDir()).Read(id); protocol.ReasonOf(err) != protocol.ReasonNotFound {
			t.Errorf("Read(%q) = %v", id, err)
		}
	}
}

func TestExplain(t *testing.T) {
	r := Record{
		Run: protocol.Run{Steps: []protocol.Step{{URL: "https://a.test/", Summary: "Click “Help”", Choices: []protocol.Choice{
			{Name: "Help", Picked: true}, {Name: "Cancel", Context: "Subscription"},
		}}}, Findings: []protocol.Finding{{Text: "open the help page", Result: "not_met", Reason: "it is blank"}}},
		Scenes: []Scene{{Text: "Invoices are sent monthly", Omitted: protocol.Omitted{Covered: 3}}},
	}
	for text, want := range map[string][2]string{
		"help": {Picked, "Step 1 picked it"}, "cancel the subscription": {NotPicked, "chose: Click “Help”"},
		"invoices": {NeverOffered, "as text"}, "export": {NeverOffered, "3 controls were covered"},
	} {
		if e := r.Explain(text); e.Finding != want[0] || !strings.Contains(e.Reasons[0], want[1]) {
			t.Errorf("Explain(%q) = %+v", text, e)
		}
	}
	if got := r.Explain("help").Reasons; len(got) != 2 || !strings.HasSuffix(got[1], "not met: it is blank") {
		t.Errorf("the verifier's finding is not among %q", got)
	}
}
