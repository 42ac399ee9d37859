package popup

import (
	"net/http"
	"net/http/httptest"
	"regexp"
	"testing"

	"errand/agent/model"
	"errand/host/internal/state/config"
	"errand/host/internal/state/home"
	"errand/host/internal/state/vault"
)

func TestNoErrorOfAModelSpeaksOfTheTerminal(t *testing.T) {
	t.Setenv(vault.KeychainEnv, "off")
	dir := home.Dir(t.TempDir())
	var errs []error
	for _, provider := range append(model.Providers(), "") {
		for _, s := range []model.Settings{{}, {Key: "k"}, {Model: "sk-1"}, {BaseURL: "ftp://"}, {BaseURL: "https://ann:pw@a.example"}} {
			s.Provider = provider
			_, unusable := model.New(s)
			_, unstorable := config.SetModel(dir, vault.Open(dir), s)
			errs = append(errs, unusable, unstorable)
		}
	}
	for status, body := range map[int]string{401: "no", 400: "the context length is exceeded", 404: "data policy", 200: `{"models":[{"name":"a"},{"name":"b"}]}`} {
		server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { http.Error(w, body, status) }))
		defer server.Close()
		for _, provider := range []string{"gemini", "openai", "ollama", "anthropic"} {
			m, err := model.New(model.Settings{Provider: provider, BaseURL: server.URL, Key: "k"})
			if err == nil {
				_, err = m.Generate(t.Context(), model.Request{Prompt: "hello", Schema: []byte(`{"type":"object"}`)})
			}
			errs = append(errs, err)
		}
	}

	terminal, reworded := regexp.MustCompile("ERRAND_|_KEY|`errand|model\\.[a-z]|base_url|controls setting"), 0
	for _, err := range errs {
		if err != nil && terminal.MatchString(err.Error()) {
			if reworded++; terminal.MatchString(plain(err.Error())) {
				t.Errorf("the popup would say: %s", plain(err.Error()))
			}
		}
	}
	if reworded < 20 {
		t.Errorf("only %d errors needed rewording, so this test has lost its cases", reworded)
	}
}
