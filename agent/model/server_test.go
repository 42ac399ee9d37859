package model

import (
	"context"
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"sync"
	"testing"
	"time"
)

const testKey = "k3y+not/to-be-shown"

var question = Request{
	System: "Choose a step.",
	Prompt: "Task: open Billing",
	Schema: json.RawMessage(`{"type":"object","properties":{"why":{"type":"string"},"op":{"enum":["click","done"]}},"required":["why","op"],"additionalProperties":false}`),
}

// A response is one canned answer of a server.
type response struct {
	status int
	body   string
	header map[string]string
}

// A received request is what a server saw.
type received struct {
	path   string
	header http.Header
	body   string
}

// A server gives its responses in turn, and the last one from then on.
type server struct {
	*httptest.Server
	mu       sync.Mutex
	received []received
}

func serve(t *testing.T, responses ...response) *server {
	s := &server{}
	s.Server = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		s.mu.Lock()
		next := responses[min(len(s.received), len(responses)-1)]
		s.received = append(s.received, received{r.URL.RequestURI(), r.Header, string(body)})
		s.mu.Unlock()
		for name, value := range next.header {
			w.Header().Set(name, value)
		}
		w.WriteHeader(next.status)
		_, _ = io.WriteString(w, next.body)
	}))
	t.Cleanup(s.Close)
	return s
}

func (s *server) requests() []received {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.received
}

// connect returns a client that notes its waits instead of waiting.
func connect(t *testing.T, provider, url string) (*client, *[]time.Duration) {
	t.Helper()
	m, err := New(Settings{Provider: provider, Model: "m1", BaseURL: url, Key: testKey})
	if err != nil {
		t.Fatal(err)
	}
	c, waits := m.(*client), new([]time.Duration)
	c.sleep = func(_ context.Context, d time.Duration) error {
		*waits = append(*waits, d)
		return nil
	}
	return c, waits
}

// success is a good response, in the provider's format, that holds the text.
func success(provider, text string) response {
	if provider == Gemini {
		return response{status: 200, body: `{"candidates":[{"content":{"role":"model","parts":[{"text":"{hm}","thought":true},{"text":` + string(encode(text)) +
			`}]},"finishReason":"STOP","index":0}],"usageMetadata":{"promptTokenCount":31,"candidatesTokenCount":5,"thoughtsTokenCount":2,"totalTokenCount":38}}`}
	}
	return response{status: 200, body: `{"id":"chatcmpl-1","object":"chat.completion","choices":[{"index":0,"message":{"role":"assistant","content":` + string(encode(text)) +
		`,"refusal":null},"finish_reason":"stop"}],"usage":{"prompt_tokens":31,"completion_tokens":7,"total_tokens":38}}`}
}

func eachProvider(t *testing.T, test func(t *testing.T, provider string)) {
	for _, provider := range []string{Gemini, OpenAI} {
		t.Run(provider, func(t *testing.T) { test(t, provider) })
	}
}

func wantJSON(t *testing.T, got, want string) {
	t.Helper()
	var g, w any
	if err := json.Unmarshal([]byte(got), &g); err != nil {
		t.Fatal(err)
	}
	if err := json.Unmarshal([]byte(want), &w); err != nil {
		t.Fatal(err)
	}
	if string(encode(g)) != string(encode(w)) {
		t.Errorf("got  %s\nwant %s", encode(g), encode(w))
	}
}
