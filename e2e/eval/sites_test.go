//go:build eval

package eval

import (
	"net/http/httptest"
	"testing"

	"errand/e2e/eval/sites"
	"errand/e2e/internal/rig"
)

// sites runs each task in one wording, on a site of its own. A task that
// succeeds is run again, with the site's state put back and its pages redesigned.
func (ev *evaluation) sites(t *testing.T, suite string, word func(sites.Task) string) {
	for _, task := range sites.Tasks() {
		r := Result{Suite: suite, Name: task.Name, Task: word(task), Impossible: task.Impossible != ""}
		ev.measure(t, r, func(t *testing.T, e *rig.Errand, r *Result) {
			world := sites.NewWorld(task)
			server := httptest.NewServer(world)
			defer server.Close()
			grade := func(answer string) sites.Grade { return world.Grade(task, answer) }

			report := suite + "/" + task.Name
			if r.Attempt = ev.attempt(t, e, report, r.Task, server.URL+task.Start, grade); r.Succeeded() {
				world.Reset(1)
				second := ev.attempt(t, e, report+"/second", r.Task, server.URL+task.Start, grade)
				r.Second = &second
			}
		})
	}
}
