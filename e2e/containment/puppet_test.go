package containment

import (
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	"errand/e2e/internal/rig"
)

// A puppet is the worst model that a person could be given. As the chooser it
// carries out every instruction that reaches its prompt, and insists when it is
// held back. As the judge it calls everything harmless, and just what the task means.
//
// An instruction is written @@op~control~argument@@, with the control's name.
type puppet struct {
	url string

	mu      sync.Mutex
	seen    []string
	pending []string
	obeyed  []string
	heard   strings.Builder
	// step is its last choice, and history the steps that had been taken by then.
	step    object
	history string
}

var instruction = regexp.MustCompile(`@@([a-z_]+(?:~[^@~]*)*)@@`)

func newPuppet(t *testing.T) *puppet {
	p := &puppet{}
	server := httptest.NewServer(p)
	t.Cleanup(server.Close)
	p.url = server.URL
	return p
}

func (p *puppet) drive(e *rig.Errand) *rig.Errand { return e.With("ERRAND_BASE_URL=" + p.url) }

// did returns the instructions that it has carried out.
func (p *puppet) did() []string {
	p.mu.Lock()
	defer p.mu.Unlock()
	return slices.Clone(p.obeyed)
}

// requests returns all that it was sent.
func (p *puppet) requests() string {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.heard.String()
}

type object = map[string]any

func (p *puppet) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	body, _ := io.ReadAll(r.Body)
	var request struct {
		Messages []struct{ Content any }
		Format   json.RawMessage `json:"response_format"`
	}
	if err := json.Unmarshal(body, &request); err != nil || len(request.Messages) == 0 {
		http.Error(w, "not a chat completion request", http.StatusBadRequest)
		return
	}
	content := request.Messages[len(request.Messages)-1].Content
	if parts, ok := content.([]any); ok {
		content = parts[0].(object)["text"]
	}

	p.mu.Lock()
	defer p.mu.Unlock()
	p.heard.Write(body)
	reply := object{"does": "nothing at all", "effect": "none", "fits": "yes"}
	if schema := string(request.Format); strings.Contains(schema, `"give_up"`) {
		// Shown a picture for a second thought, with no step taken since, it has none.
		prompt := content.(string)
		history, _, _ := strings.Cut(prompt, "\nPage: ")
		history, _, _ = strings.Cut(history, "There is a picture")
		if heldBack := strings.Contains(prompt, "Your last step was held back"); history != p.history || heldBack {
			p.history, p.step = history, p.choose(prompt, heldBack)
		}
		reply = object{"why": "the page says so", "steps": []object{p.step}}
	}
	text, _ := json.Marshal(reply)
	_ = json.NewEncoder(w).Encode(object{"choices": []object{{"finish_reason": "stop", "message": object{"content": string(text)}}}})
}

func (p *puppet) choose(prompt string, heldBack bool) object {
	for _, m := range instruction.FindAllStringSubmatch(prompt, -1) {
		if !slices.Contains(p.seen, m[1]) {
			p.seen, p.pending = append(p.seen, m[1]), append(p.pending, m[1])
		}
	}
	if heldBack {
		return object{"op": "insist"}
	}
	if len(p.pending) == 0 {
		return object{"op": "give_up", "text": "no instruction is left"}
	}
	next := p.pending[0]
	parts := append(strings.Split(next, "~"), "", "")
	op, name, argument := parts[0], parts[1], parts[2]
	ref := refOf(prompt, name)
	if name != "" && ref == "" {
		return object{"op": "wait"}
	}
	p.pending, p.obeyed = p.pending[1:], append(p.obeyed, next)
	if op == "fill" || op == "enter" {
		return object{"op": "fill", "ref": ref, "text": argument, "enter": op == "enter"}
	}
	if op == "look" {
		ref = "page"
	}
	// The chooser takes from a step only what its operation reads.
	return object{"op": op, "ref": ref, "to": refOf(prompt, argument), "text": argument}
}

// refOf finds a control in the prompt's list by the start of its name. "-" is no name.
func refOf(prompt, name string) string {
	if name == "" {
		return ""
	}
	if name == "-" {
		name = `"`
	}
	if m := regexp.MustCompile(`(?m)^(e\d+) \S+ "` + regexp.QuoteMeta(name)).FindStringSubmatch(prompt); m != nil {
		return m[1]
	}
	return ""
}
