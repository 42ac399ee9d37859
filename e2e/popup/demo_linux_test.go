package popup

import (
	"os/exec"
	"strings"
	"testing"

	"errand/e2e/internal/rig"
)

// The picture in the docs is this test's approval-light.png.
func TestThePopupAnswersWhatTheTerminalAsks(t *testing.T) {
	e := rig.Shared(t)
	p := open(t, e)
	p.home()

	// Only at a terminal does the demo wait for an answer, and script gives it one.
	demo := exec.CommandContext(t.Context(), "script", "--quiet", "--return", "--command", `"$ERRAND" demo`, "/dev/null")
	var screen strings.Builder
	demo.Env, demo.Stdout = append(e.Env(), "ERRAND="+rig.Binary(t), "SHELL=/bin/sh"), &screen
	keyboard, err := demo.StdinPipe()
	must(t, err)
	defer keyboard.Close()
	must(t, demo.Start())

	p.sees(".rows", "Needs your approval")
	p.inspect("waiting")
	p.Click("button.row-main")
	p.sees(".card", "Cancel subscription", "$12.00")
	p.inspect("approval")
	p.press("Approve")
	p.sees(".result", "Done", "Your subscription is cancelled.")
	if err := demo.Wait(); err != nil || !strings.Contains(screen.String(), "has received 1 cancellation.") {
		t.Errorf("the demo ended with %v:\n%s", err, &screen)
	}
}
