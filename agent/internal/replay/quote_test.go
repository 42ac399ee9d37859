package replay

import (
	"testing"
	"time"

	"errand/agent/internal/choice"
	"errand/agent/internal/nomodel/proof"
	"errand/agent/internal/nomodel/task"
)

func TestAPagesHashMovesWithTheDateOnlyIfTheTaskDoes(t *testing.T) {
	for text, moves := range map[string]bool{"book it for tomorrow": true, "book it for 18 June": false} {
		today := choice.Situation{Task: task.Parse(text), View: &proof.View{Spans: []string{"Rooms"}}, Today: time.Now()}
		later := today
		later.Today = today.Today.AddDate(0, 0, 1)
		if got := Hash(today) != Hash(later); got != moves {
			t.Errorf("%q: the hash moved: %v", text, got)
		}
	}
}

func TestAPagesHashMovesWithItsOrderOnlyIfTheTaskDoes(t *testing.T) {
	for text, moves := range map[string]bool{"open the first one": true, "open the cheapest one": false} {
		hash := func(spans ...string) string {
			return Hash(choice.Situation{Task: task.Parse(text), View: &proof.View{Spans: spans}})
		}
		if got := hash("Mug $2", "Lamp $9", "Back Next") != hash("Lamp $9", "Mug $2", "Next Back"); got != moves {
			t.Errorf("%q: the hash moved: %v", text, got)
		}
		if hash("Mug $2", "Lamp $9") == hash("Mug $9", "Lamp $2") {
			t.Errorf("%q: the hash is the same for other prices", text)
		}
	}
}
