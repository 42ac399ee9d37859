package doctor

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"errand/agent/model"
	"errand/host/internal/state/config"
	"errand/host/internal/state/home"
	"errand/internal/seq"
)

// serverWith answers as Ollama's compatible endpoint does, which cuts a prompt to its context.
func serverWith(t *testing.T, context int) model.Settings {
	s := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		var request struct{ Messages []struct{ Content string } }
		if err := json.NewDecoder(r.Body).Decode(&request); err != nil {
			t.Error(err)
		}
		tokens := len(request.Messages[0].Content+request.Messages[1].Content) * 2 / 7
		fmt.Fprintf(w, `{"system_fingerprint":"fp_ollama","choices":[{"message":{"content":"{\"ready\":true}"}}],"usage":{"prompt_tokens":%d}}`, min(tokens, context))
	}))
	t.Cleanup(s.Close)
	return model.Settings{BaseURL: s.URL}
}

func TestEachRolesModelGetsAPromptOfRealSize(t *testing.T) {
	small, large := serverWith(t, 4096), serverWith(t, 16384)
	for name, c := range map[string]struct {
		env  config.Env
		want []string // the leg, its state, and words of its detail
	}{
		"shared":             {config.Env{Model: large}, []string{"model ok (chooser, judge, verifier)"}},
		"a role lacks a key": {config.Env{Model: large, Verifier: model.Settings{Provider: "anthropic"}}, []string{"model ok (chooser, judge)", "verifier broken ERRAND_VERIFIER_API_KEY"}},
		"too small":          {config.Env{Model: small}, []string{"model broken set model.provider to ollama"}},
		"enough to judge":    {config.Env{Model: large, Judge: small}, []string{"model ok (chooser, verifier)", "judge ok (judge)"}},
		"but not to check":   {config.Env{Model: large, Judge: small, Verifier: small}, []string{"model ok (chooser)", "judge broken cut the prompt to 4096"}},
	} {
		e := &exam{Options: Options{Home: home.Dir(t.TempDir()), Env: c.env}}
		e.settings(t.Context())
		got := seq.Filter(e.findings[1:], func(f Finding) bool { return f.State != Note })
		if len(got) != len(c.want) {
			t.Fatalf("%s: got %+v", name, got)
		}
		for i, f := range got {
			if words, ok := strings.CutPrefix(c.want[i], fmt.Sprintf("%s %s ", f.Leg, f.State)); !ok || !strings.Contains(f.Detail, words) {
				t.Errorf("%s: got %+v, want %q", name, f, c.want[i])
			}
		}
	}
}
