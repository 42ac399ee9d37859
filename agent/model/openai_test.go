package model

import (
	"strings"
	"testing"
)

func TestOpenAIRequest(t *testing.T) {
	s := serve(t, success(OpenAI, `{}`))
	c, _ := connect(t, OpenAI, s.URL)
	req := question
	req.JPEG = []byte("jpeg")
	if _, err := c.Generate(t.Context(), req); err != nil {
		t.Fatal(err)
	}
	got := s.requests()[0]
	if auth := got.header.Get("Authorization"); auth != "Bearer "+testKey {
		t.Errorf("Authorization: %q", auth)
	}
	if !strings.Contains(got.body, string(question.Schema)) {
		t.Errorf("the schema lost its order: %s", got.body)
	}
	wantJSON(t, got.body, `{"model":"m1","temperature":0,"max_tokens":4096,
		"messages": [{"role":"system","content":"Choose a step."},
			{"role":"user","content":[{"type":"text","text":"Task: open Billing"},{"type":"image_url","image_url":{"url":"data:image/jpeg;base64,anBlZw=="}}]}],
		"response_format": {"type":"json_schema","json_schema":{"name":"reply","strict":true,"schema":`+string(question.Schema)+`}}}`)
}

func TestOpenAITakesTheUsualFormsOfBaseURL(t *testing.T) {
	for base, want := range map[string]string{
		"":                     "/v1/chat/completions",
		"/v1/":                 "/v1/chat/completions",
		"/v1/chat/completions": "/v1/chat/completions",
		"/api/v1?version=2":    "/api/v1/chat/completions?version=2",
	} {
		s := serve(t, success(OpenAI, `{}`))
		m, err := New(Settings{BaseURL: s.URL + base})
		if err != nil {
			t.Fatal(err)
		}
		if _, err := m.Generate(t.Context(), question); err != nil {
			t.Fatal(err)
		}
		if got := s.requests()[0]; got.path != want || got.header.Get("Authorization") != "" {
			t.Errorf("%q: sent to %s with %v", base, got.path, got.header)
		}
	}
}

func TestOpenAILearnsWhatAServerDoesNotTake(t *testing.T) {
	refuse := func(message string) response {
		return response{status: 400, body: `{"error":{"message":"` + message + `","type":"invalid_request_error"}}`}
	}
	s := serve(t,
		refuse("Unsupported parameter: 'max_tokens' is not supported with this model."),
		refuse("Unsupported value: 'temperature' does not support 0 with this model."),
		refuse("This response_format type is unavailable now"),
		success(OpenAI, `{}`))
	c, _ := connect(t, OpenAI, s.URL)
	for range 2 {
		if _, err := c.Generate(t.Context(), question); err != nil {
			t.Fatal(err)
		}
	}
	requests := s.requests()
	if len(requests) != 5 {
		t.Fatalf("%d requests, want 4 and then 1", len(requests))
	}
	system := encode("Choose a step.\n\nAnswer with one JSON object that fits this JSON Schema:\n" + string(question.Schema))
	wantJSON(t, requests[4].body, `{"model":"m1","response_format":{"type":"json_object"},
		"messages":[{"role":"system","content":`+string(system)+`},{"role":"user","content":"Task: open Billing"}]}`)
}

func TestOpenAIReadsContentInParts(t *testing.T) {
	a, err := openAIAnswer([]byte(`{"choices":[{"message":{"content":[{"type":"thinking","text":"{"},{"type":"text","text":"{\"a\":"},{"type":"text","text":"1}"}]}}]}`))
	if err != nil || a.text != `{"a":1}` {
		t.Errorf("got %q, %v", a.text, err)
	}
}

func TestOpenAIFailures(t *testing.T) {
	testFailures(t, OpenAI, []failureCase{
		{"bad key", response{status: 401, body: `{"error":{"message":"Incorrect API key provided: ` + testKey + `.","type":"invalid_request_error","code":"invalid_api_key"}}`}, ErrBadKey, "ERRAND_API_KEY", 1},
		{"no credit", response{status: 429, body: `{"error":{"message":"You exceeded your current quota.","code":"insufficient_quota"}}`}, ErrUnavailable, "quota", 1},
		{"still loading", response{status: 503, body: `{"error":{"code":503,"message":"Loading model","type":"unavailable_error"}}`}, ErrUnavailable, "Loading model", 4},
		{"upstream failed after 200", response{status: 200, body: `{"error":{"code":502,"message":"Provider returned error"}}`}, ErrUnavailable, "HTTP 502", 4},
		{"no such model", response{status: 404, body: `{"error":"model 'm1' not found"}`}, ErrUnavailable, "model 'm1' not found", 1},
		{"no vision in llama.cpp", response{status: 500, body: `{"error":{"code":500,"message":"image input is not supported - hint: you may need to provide the mmproj","type":"server_error"}}`}, ErrNoVision, "with vision", 1},
		{"no vision in Ollama", response{status: 400, body: `{"error":{"message":"this model does not support image input"}}`}, ErrNoVision, "with vision", 1},
		{"no vision in OpenRouter", response{status: 404, body: `{"error":{"message":"No endpoints found that support image input","code":404}}`}, ErrNoVision, "with vision", 1},
		{"refused", response{status: 200, body: `{"choices":[{"message":{"content":null,"refusal":"Not with ` + testKey + `"},"finish_reason":"stop"}]}`}, ErrBadReply, "blocked (Not with [key])", 1},
		{"filtered", response{status: 200, body: `{"choices":[{"message":{"content":""},"finish_reason":"content_filter"}]}`}, ErrBadReply, "blocked", 1},
		{"no choices", response{status: 200, body: `{"choices":[]}`}, ErrBadReply, "empty", 1},
		{"truncated", response{status: 200, body: `{"choices":[{"message":{"content":"{\"why\":\"be"},"finish_reason":"length"}]}`}, ErrBadReply, "cut short", 1},
	})
}
