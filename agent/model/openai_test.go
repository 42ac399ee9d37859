package model

import (
	"errors"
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

// openAIItself returns a client in OpenAI's own dialect for a server on this machine.
func openAIItself(t *testing.T, url string) *client {
	c, _ := connect(t, OpenAI, "")
	c.settings.BaseURL = url
	return c
}

func TestOpenAIsReasoningModelsTakeTheFirstRequest(t *testing.T) {
	s := standIn(t, func(_ string, body object) response {
		switch {
		case body["max_tokens"] != nil:
			return refuse("Unsupported parameter: 'max_tokens' is not supported with this model. Use 'max_completion_tokens' instead.")
		case body["temperature"] != nil:
			return refuse("Unsupported value: 'temperature' does not support 0 with this model. Only the default (1) value is supported.")
		}
		return success(OpenAI, `{}`)
	})
	got := s.ask(t, openAIItself(t, s.URL), Request{Prompt: "p"})
	wantJSON(t, got.body, `{"model":"m1","messages":[{"role":"user","content":"p"}],"max_completion_tokens":16384,"reasoning_effort":"low","store":false}`)
	if len(s.requests()) != 1 {
		t.Errorf("%d requests", len(s.requests()))
	}

	behindAProxy, _ := connect(t, OpenAI, s.URL)
	wantJSON(t, s.ask(t, behindAProxy, Request{Prompt: "p"}).body, `{"model":"m1","messages":[{"role":"user","content":"p"}],"max_completion_tokens":4096}`)
}

func TestOpenAIsOtherModelsGetNoEffort(t *testing.T) {
	s := serve(t, refuse("Unrecognized request argument supplied: reasoning_effort"), success(OpenAI, `{}`))
	got := s.ask(t, openAIItself(t, s.URL), Request{Prompt: "p"})
	wantJSON(t, got.body, `{"model":"m1","messages":[{"role":"user","content":"p"}],"max_completion_tokens":4096,"temperature":0,"store":false}`)
}

func TestAServerThatRefusesJSONModeTooIsAskedInWords(t *testing.T) {
	s := standIn(t, func(_ string, body object) response {
		switch format, _ := body["response_format"].(object); format["type"] {
		case "json_schema":
			return refuse("The compiled grammar is too large")
		case "json_object":
			return refuse("response_format.type: Input should be 'json_schema'")
		}
		return success(OpenAI, `{}`)
	})
	c, _ := connect(t, OpenAI, s.URL)
	if got := s.ask(t, c, question, question); !strings.Contains(got.body, "fits this JSON Schema") || len(s.requests()) != 4 {
		t.Errorf("after %d requests: %s", len(s.requests()), got.body)
	}
}

func TestOpenRouterRequest(t *testing.T) {
	s := serve(t, success(OpenAI, `{}`))
	c, _ := connect(t, openRouter, s.URL)
	c.settings.Model = "anthropic/m1"
	got := s.ask(t, c, Request{System: "s", Prompt: "p"})
	if got.path != "/api/v1/chat/completions" {
		t.Errorf("sent to %s", got.path)
	}
	wantJSON(t, got.body, `{"model":"anthropic/m1","max_completion_tokens":16384,"reasoning_effort":"low",
		"messages":[{"role":"system","content":[{"type":"text","text":"s","cache_control":{"type":"ephemeral"}}]},{"role":"user","content":"p"}],
		"plugins":[{"id":"context-compression","enabled":false}],"provider":{"data_collection":"deny"}}`)
}

func TestOpenRouterIsAskedAgainByWhatItsUpstreamSaid(t *testing.T) {
	s := serve(t, response{status: 400, body: `{"error":{"code":400,"message":"Provider returned error","metadata":{"raw":"{\"error\":{\"message\":\"The compiled grammar is too large\"}}"}}}`},
		success(OpenAI, `{}`))
	c, _ := connect(t, openRouter, s.URL)
	if got := s.ask(t, c, question); !strings.Contains(got.body, "json_object") {
		t.Errorf("got %s", got.body)
	}
}

func TestAzureTakesABareEndpoint(t *testing.T) {
	s := serve(t, success(OpenAI, `{}`))
	for _, path := range []string{"", "/", "/openai", "/openai/v1/", "/openai/v1/chat/completions"} {
		c, _ := connect(t, azure, s.URL+path)
		if got := s.ask(t, c, question); got.path != "/openai/v1/chat/completions" || got.header.Get("Api-Key") != testKey {
			t.Errorf("%q: sent to %s with %v", path, got.path, got.header)
		}
	}
	for base, want := range map[string]string{
		"https://r.openai.azure.com/":                                   "https://r.openai.azure.com/openai/v1/chat/completions",
		"https://r.openai.azure.com/openai/deployments/d?api-version=1": "https://r.openai.azure.com/openai/deployments/d/chat/completions?api-version=1",
	} {
		if got := (chat{Settings: Settings{BaseURL: base}}).endpoint().url.String(); got != want {
			t.Errorf("with the openai provider, %s gives %s", base, got)
		}
	}
}

func TestLMStudioNamesItsContextSetting(t *testing.T) {
	c, _ := connect(t, lmStudio, serve(t, response{status: 400, body: `{"error":"Cannot truncate prompt with n_keep (4270) >= n_ctx (4096)"}`}).URL)
	if _, err := c.Generate(t.Context(), question); !errors.Is(err, ErrUnavailable) || !strings.Contains(err.Error(), "Context Length") {
		t.Errorf("got %v", err)
	}
}

func TestOpenAIReadsContentInParts(t *testing.T) {
	c, _ := connect(t, OpenAI, serve(t, response{status: 200,
		body: `{"choices":[{"message":{"content":[{"type":"thinking","text":"{"},{"type":"text","text":"{\"a\":"},{"type":"text","text":"1}"}]}}]}`}).URL)
	if reply, err := c.Generate(t.Context(), question); err != nil || string(reply.JSON) != `{"a":1}` {
		t.Errorf("got %s, %v", reply.JSON, err)
	}
}

func TestOpenAIFailures(t *testing.T) {
	testFailures(t, OpenAI, []failureCase{
		{"bad key", response{status: 401, body: `{"error":{"message":"Incorrect API key provided: ` + testKey + `.","type":"invalid_request_error","code":"invalid_api_key"}}`}, ErrBadKey, "ERRAND_API_KEY", 1},
		{"no credit", response{status: 429, body: `{"error":{"message":"You exceeded your current quota.","code":"insufficient_quota"}}`}, ErrUnavailable, "quota", 1},
		{"still loading", response{status: 503, body: `{"error":{"code":503,"message":"Loading model","type":"unavailable_error"}}`}, ErrUnavailable, "Loading model", 4},
		{"upstream failed after 200", response{status: 200, body: `{"error":{"code":502,"message":"Provider returned error"}}`}, ErrUnavailable, "HTTP 502", 4},
		{"upstream's cause", response{status: 429, body: `{"error":{"code":429,"message":"Provider returned error","metadata":{"raw":"m1 is rate-limited upstream"}}}`}, ErrUnavailable, "error: m1 is rate-limited upstream", 4},
		{"upstream's cause as JSON", response{status: 404, body: `{"error":{"code":404,"message":"Provider returned error","metadata":{"raw":{"error":{"message":"retired"}}}}}`}, ErrUnavailable, "error: retired;", 1},
		{"upstream failed in a choice", response{status: 200, body: `{"choices":[{"message":{"content":"{}"},"finish_reason":"error","error":{"code":502,"message":"Upstream hung up"}}]}`}, ErrUnavailable, "HTTP 502 Upstream hung up", 4},
		{"too long for llama.cpp", response{status: 400, body: `{"error":{"code":400,"message":"request (4463 tokens) exceeds the available context size (4096 tokens), try increasing it","type":"exceed_context_size_error"}}`}, ErrUnavailable, "--ctx-size", 1},
		{"no room for the reply", response{status: 200, body: `{"choices":[{"message":{"content":"{"},"finish_reason":"length"}],"usage":{"prompt_tokens":4090,"completion_tokens":6}}`}, ErrBadReply, "--ctx-size", 1},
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
