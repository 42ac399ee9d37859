package journal

import (
	"encoding/json"
	"os"
	"strings"
	"testing"

	"errand/protocol"
)

func TestAFullDiskIsNamedAndSpoilsNoLaterLine(t *testing.T) {
	full, err := os.OpenFile("/dev/full", os.O_WRONLY, 0)
	if err != nil {
		t.Skip("this system has no /dev/full")
	}
	defer full.Close()
	run := protocol.Run{ID: "a", Reason: "the disk is full"}
	w, err := Create(t.TempDir(), protocol.Run{ID: run.ID})
	if err != nil {
		t.Fatal(err)
	}
	log := w.log
	defer log.Close()
	if _, err := log.WriteString(`{"step":{"op":"cli`); err != nil {
		t.Fatal(err)
	}
	w.log = full
	if err := w.Intend("k", "e", "Click Pay"); err == nil || !strings.Contains(err.Error(), "no space left") {
		t.Fatalf("Intend = %v", err)
	}
	w.log = log
	if err := w.State(run); err != nil {
		t.Fatal(err)
	}
	text, _ := os.ReadFile(log.Name())
	lines := strings.Split(strings.TrimSpace(string(text)), "\n")
	var last Entry
	if err := json.Unmarshal([]byte(lines[len(lines)-1]), &last); err != nil || last.State.Reason != run.Reason {
		t.Errorf("the log is %s: %v", text, err)
	}
}
