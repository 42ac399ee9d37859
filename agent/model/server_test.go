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

// A server gives its responses in turn, and the last one from then on. Its Ollama models have vision.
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
		if r.URL.Path == "/api/show" {
			s.mu.Unlock()
			_, _ = io.WriteString(w, `{"capabilities":["completion","vision"]}`)
			return
		}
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

// standIn starts a server that answers each request as behave says.
func standIn(t *testing.T, behave func(path string, body object) response) *server {
	s := &server{}
	s.Server = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		text, _ := io.ReadAll(r.Body)
		s.mu.Lock()
		defer s.mu.Unlock()
		s.received = append(s.received, received{r.URL.RequestURI(), r.Header, string(text)})
		var body object
		_ = json.Unmarshal(text, &body)
		next := behave(r.URL.Path, body)
		w.WriteHeader(next.status)
		_, _ = io.WriteString(w, next.body)
	}))
	t.Cleanup(s.Close)
	return s
}

func refuse(message string) response {
	return response{status: 400, body: `{"error":{"type":"invalid_request_error","message":` + string(encode(message)) + `}}`}
}

// ask requires an answer to each request, and returns the last request that the server got.
func (s *server) ask(t *testing.T, c *client, requests ...Request) received {
	t.Helper()
	for _, req := range requests {
		if _, err := c.Generate(t.Context(), req); err != nil {
			t.Fatal(err)
		}
	}
	return s.requests()[len(s.requests())-1]
}

func withPicture(req Request) Request {
	req.JPEG = []byte("jpeg")
	return req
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
	switch provider {
	case anthropicName:
		return response{status: 200, body: `{"type":"message","content":[{"type":"thinking","thinking":"{hm}"},{"type":"text","text":` + string(encode(text)) +
			`}],"stop_reason":"end_turn","usage":{"input_tokens":6,"cache_creation_input_tokens":5,"cache_read_input_tokens":20,"output_tokens":7}}`}
	case ollamaName:
		return response{status: 200, body: `{"message":{"role":"assistant","thinking":"{hm}","content":` + string(encode(text)) +
			`},"done":true,"done_reason":"stop","prompt_eval_count":31,"eval_count":7}`}
	case Gemini:
		return response{status: 200, body: `{"candidates":[{"content":{"role":"model","parts":[{"text":"{hm}","thought":true},{"text":` + string(encode(text)) +
			`}]},"finishReason":"STOP","index":0}],"usageMetadata":{"promptTokenCount":31,"cachedContentTokenCount":20,"candidatesTokenCount":5,"thoughtsTokenCount":2,"totalTokenCount":38}}`}
	}
	return response{status: 200, body: `{"id":"chatcmpl-1","object":"chat.completion","choices":[{"index":0,"message":{"role":"assistant","content":` + string(encode(text)) +
		`,"refusal":null},"finish_reason":"stop"}],"usage":{"prompt_tokens":31,"prompt_tokens_details":{"cached_tokens":20},"completion_tokens":7,"total_tokens":38}}`}
}

func eachProvider(t *testing.T, test func(t *testing.T, provider string)) {
	for _, provider := range []string{Gemini, OpenAI, anthropicName, ollamaName} {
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
