package popup

import (
	"encoding/json"
	"fmt"
	"net/http"
	"regexp"
	"strings"
	"sync"
	"testing"

	"errand/e2e/internal/rig"
)

const goodKey = "sk-popup-0123456789"

// A modelServer stands in for one on this machine. It logs each test of the connection, with the key
// that came, and passes whatever it is asked to judge or verify.
type modelServer struct {
	*rig.Site

	mu sync.Mutex
	// steps are its next reply as a chooser. In them, #words# is the number of the page's line that has the words.
	steps   string
	prompts []string
}

func newModelServer(t *testing.T) *modelServer {
	m := &modelServer{Site: rig.NewSite(t)}
	m.Handle("/v1/models", func(w http.ResponseWriter, r *http.Request) {
		m.Log(strings.TrimSpace("listed " + r.Header.Get("Authorization")))
		fmt.Fprint(w, `{"data":[{"id":"small"},{"id":"<b id=planted>"}]}`)
	})
	m.Handle("/v1/chat/completions", func(w http.ResponseWriter, r *http.Request) {
		var request struct{ Messages []struct{ Content any } }
		if err := json.NewDecoder(r.Body).Decode(&request); err != nil {
			t.Error(err)
		}
		prompt, key := fmt.Sprint(request.Messages), strings.TrimPrefix(r.Header.Get("Authorization"), "Bearer ")
		if strings.Contains(prompt, "a test of the connection") {
			m.Log(strings.TrimSpace("tried with " + key))
		}
		if key != goodKey {
			http.Error(w, `{"error":{"message":"no such key"}}`, http.StatusUnauthorized)
			return
		}
		message := map[string]string{"content": m.reply(prompt)}
		_ = json.NewEncoder(w).Encode(map[string]any{"choices": []any{map[string]any{"finish_reason": "stop", "message": message}}})
	})
	return m
}

// will sets the chooser's next reply, and forgets the prompts so far.
func (m *modelServer) will(steps string) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.steps, m.prompts = steps, nil
}

func (m *modelServer) asked() []string {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.prompts
}

func (m *modelServer) reply(prompt string) string {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.prompts = append(m.prompts, prompt)
	number := func(line string) string {
		return append(regexp.MustCompile(`(?m)^\[(\d+)\]`+line).FindStringSubmatch(prompt), "", "0")[1]
	}
	switch {
	case strings.Contains(prompt, "<record>\n"):
		return `{"items":[{"asks":"` + regexp.MustCompile(`Task: (.*)`).FindStringSubmatch(prompt)[1] + `","change":` + fmt.Sprint(number(" new: ") != "0" && number(` \* `) == "0") +
			`,"facts":[` + number(` \* `) + "," + number(" new: ") + `],"result":"met"}]}`
	case strings.Contains(prompt, "Steps so far"):
		return `{"steps":[` + regexp.MustCompile(`#[^#]*#`).ReplaceAllStringFunc(m.steps, func(blank string) string {
			return number(".*" + regexp.QuoteMeta(strings.Trim(blank, "#")))
		}) + `]}`
	}
	return `{"ready":true,"does":"it looks harmless","effect":"none","fits":"yes"}`
}
