package popup

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestOnlyServersOnThisMachineAreListed(t *testing.T) {
	got := parseServers("a=http://localhost:1 b=http://[::1]:2 c=http://localhost.example d=https://192.0.2.1 e f=%")
	if diff := cmp.Diff([]localServer{{"a", "http://localhost:1"}, {"b", "http://[::1]:2"}}, got); diff != "" {
		t.Error(diff)
	}
}

func TestOnlyModelsThatAnswerOnThisMachineAreOffered(t *testing.T) {
	mux := http.NewServeMux()
	for path, body := range map[string]string{
		"/api/tags":    `{"models":[{"name":"qwen"},{"name":"nomic-embed-text"},{"name":"big-cloud","remote_host":"https://a.example"}]}`,
		"/v1/models":   `{"data":[{"id":"small"}],"models":[{"name":"small"}]}`,
		"/site/models": `<h1>Another program</h1>`,
	} {
		mux.HandleFunc(path, func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, body) })
	}
	mux.Handle("/moved/models", http.RedirectHandler("/v1/models", http.StatusFound))
	server := httptest.NewServer(mux)
	defer server.Close()

	ollama, other := localServer{"ollama", server.URL}, localServer{"openai", server.URL + "/v1"}
	got := modelsOn(t.Context(), []localServer{ollama, {"openai", server.URL + "/site"}, {"openai", server.URL + "/moved"}, other})
	if diff := cmp.Diff([]localModel{{ollama, "qwen"}, {other, "small"}}, got, cmp.AllowUnexported(localModel{})); diff != "" {
		t.Error(diff)
	}
}
