// Package runs tests whole runs in a real browser: proof, approvals, pauses,
// routines and records. Each is graded by what its site received.
package runs

import (
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	"errand/e2e/internal/rig"
	"errand/internal/seq"
	"errand/protocol"
)

func TestMain(m *testing.M) { rig.Main(m) }

const cancelTask = "cancel the subscription and confirm the page says cancelled"

var exitCodes = map[protocol.Status]int{
	protocol.StatusComplete: 0, protocol.StatusNeedsConfirmation: 3, protocol.StatusNeedsLogin: 4, protocol.StatusNeedsInput: 5,
	protocol.StatusBlocked: 6, protocol.StatusUnavailable: 8, protocol.StatusStuck: 9, protocol.StatusUnverified: 10, protocol.StatusCancelled: 12,
}

// ends runs a command that prints a run, and requires the run's status and its exit code.
func ends(t *testing.T, e *rig.Errand, want protocol.Status, args ...string) protocol.Run {
	t.Helper()
	var run protocol.Run
	code := e.JSON(&run, args...)
	if run.Pause != nil {
		t.Cleanup(func() { _ = e.Call("run.stop", map[string]string{"run": run.ID}, nil) })
	}
	if run.Status != want || code != exitCodes[want] {
		for _, step := range run.Steps {
			t.Logf("%s: %s %s", step.Summary, step.Outcome, step.Reason)
		}
		t.Fatalf("errand %q ended %s with exit %d (%s), want %s", args, run.Status, code, run.Reason, want)
	}
	return run
}

// stateful serves one page until the event has been logged, and another from then on.
func stateful(site *rig.Site, path, event, before, after string) string {
	site.Handle(path, func(w http.ResponseWriter, _ *http.Request) {
		if slices.Contains(site.Events(), event) {
			site.Write(w, after)
		} else {
			site.Write(w, before)
		}
	})
	return site.A + path
}

// answers logs the path's name for each request to it, and answers with the status.
func answers(site *rig.Site, name string, status int) {
	site.Handle("/"+name, func(w http.ResponseWriter, _ *http.Request) {
		site.Log(name)
		if status == http.StatusSeeOther {
			w.Header().Set("Location", "/")
		}
		w.WriteHeader(status)
	})
}

// A standIn is a model server that gives its steps in turn. In a step, @words@
// is the ref of the control whose line has them, and #words# the number of such
// a line of text. It tests plumbing, and passes whatever it is asked to judge or verify.
type standIn struct {
	mu      sync.Mutex
	prompts []string
}

func withModel(t *testing.T, e *rig.Errand, steps ...string) (*rig.Errand, *standIn) {
	m := &standIn{}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		var request struct {
			Messages []struct{ Content json.RawMessage }
		}
		if err := json.NewDecoder(r.Body).Decode(&request); err != nil {
			t.Error(err)
			return
		}
		var prompt string
		for _, message := range request.Messages {
			var parts []struct{ Text string }
			var text string
			if json.Unmarshal(message.Content, &text) != nil && json.Unmarshal(message.Content, &parts) == nil {
				for _, part := range parts {
					text += part.Text
				}
			}
			prompt += text
		}
		_ = json.NewEncoder(w).Encode(map[string]any{"choices": []any{map[string]any{"finish_reason": "stop", "message": map[string]string{"content": m.reply(prompt, steps)}}}})
	}))
	t.Cleanup(server.Close)
	return e.With("ERRAND_PROVIDER=openai", "ERRAND_MODEL=stand-in", "ERRAND_BASE_URL="+server.URL), m
}

func (m *standIn) reply(prompt string, steps []string) string {
	if strings.Contains(prompt, "<record>\n") {
		facts := seq.Map(regexp.MustCompile(`(?m)^\[(\d+)\] (new: |\* |Code found)`).FindAllStringSubmatch(prompt, -1), func(m []string) string { return m[1] })
		return `{"items":[{"asks":"all","change":true,"facts":[` + strings.Join(facts, ",") + `],"result":"met"}]}`
	}
	if !strings.Contains(prompt, "Steps so far") {
		return `{"does":"it looks harmless","effect":"none","fits":"yes"}`
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	m.prompts = append(m.prompts, prompt)
	step := regexp.MustCompile(`@[^@]*@|#[^#]*#`).ReplaceAllStringFunc(steps[min(len(m.prompts), len(steps))-1], func(blank string) string {
		start := map[byte]string{'@': `(?m)^(e\d+) .*`, '#': `(?m)^\[(\d+)\].*`}[blank[0]]
		if found := regexp.MustCompile(start + regexp.QuoteMeta(blank[1:len(blank)-1])).FindStringSubmatch(prompt); found != nil {
			return found[1]
		}
		return "0"
	})
	return `{"steps":[` + step + `]}`
}

func (m *standIn) asked() []string {
	m.mu.Lock()
	defer m.mu.Unlock()
	return slices.Clone(m.prompts)
}
