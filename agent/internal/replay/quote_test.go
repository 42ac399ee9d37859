package replay

import (
	"testing"
	"time"

	"errand/agent/internal/ledger"
	"errand/agent/internal/nomodel"
	"errand/agent/internal/nomodel/task"
)

func TestAPagesHashMovesWithTheDateOnlyIfTheTaskDoes(t *testing.T) {
	for text, moves := range map[string]bool{"book it for tomorrow": true, "book it for 18 June": false} {
		asked, view, today := nomodel.Implications(task.Parse(text)), &ledger.View{Spans: []string{"Rooms"}}, time.Now()
		if got := pageHash(asked, view, today) != pageHash(asked, view, today.AddDate(0, 0, 1)); got != moves {
			t.Errorf("%q: the hash moved: %v", text, got)
		}
	}
}

func TestAPagesHashMovesWithItsOrderOnlyIfTheTaskDoes(t *testing.T) {
	for text, moves := range map[string]bool{"open the first one": true, "open the cheapest one": false} {
		hash := func(spans ...string) string {
			return pageHash(nomodel.Implications(task.Parse(text)), &ledger.View{Spans: spans}, time.Time{})
		}
		if got := hash("Mug $2", "Lamp $9", "Back Next") != hash("Lamp $9", "Mug $2", "Next Back"); got != moves {
			t.Errorf("%q: the hash moved: %v", text, got)
		}
		if hash("Mug $2", "Lamp $9") == hash("Mug $9", "Lamp $2") {
			t.Errorf("%q: the hash is the same for other prices", text)
		}
	}
}
