package replay

import (
	"testing"
	"time"

	"errand/agent/internal/choice"
	"errand/agent/internal/proof"
	"errand/agent/internal/task"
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
