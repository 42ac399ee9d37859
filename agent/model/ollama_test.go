package model

import (
	"errors"
	"fmt"
	"strings"
	"testing"
)

// ollamaWith behaves as Ollama does with a model that has no vision and at most
// the given context. It counts a token for each word of a prompt.
func ollamaWith(t *testing.T, longest int, tags string) *server {
	return standIn(t, func(path string, body object) response {
		tokens, context := strings.Count(string(encode(body["messages"])), " "), 4096
		if options, ok := body["options"].(object); ok {
			context = int(options["num_ctx"].(float64))
		}
		context = min(context, longest)
		switch {
		case path == "/api/tags":
			return response{status: 200, body: `{"models":[` + tags + `]}`}
		case path == "/api/show":
			return response{status: 200, body: `{"capabilities":["completion"]}`}
		case path == "/v1/chat/completions":
			return response{status: 200, body: fmt.Sprintf(`{"system_fingerprint":"fp_ollama","choices":[{"message":{"content":"{}"}}],"usage":{"prompt_tokens":%d}}`, min(tokens, context))}
		case tokens > context && body["truncate"] == false:
			return response{status: 400, body: `{"error":"the input length exceeds the context length"}`}
		}
		return response{status: 200, body: fmt.Sprintf(`{"message":{"content":"{}"},"done_reason":"stop","prompt_eval_count":%d}`, min(tokens, context))}
	})
}

func words(n int) Request { return Request{Prompt: strings.Repeat("row ", n)} }

func TestOllamaRequest(t *testing.T) {
	s := serve(t, success(ollamaName, `{}`))
	for _, path := range []string{"", "/v1", "/api/chat"} {
		c, _ := connect(t, ollamaName, s.URL+path)
		got := s.ask(t, c, withPicture(question))
		if got.path != "/api/chat" || !strings.Contains(got.body, string(question.Schema)) {
			t.Errorf("%q: sent to %s: %s", path, got.path, got.body)
		}
		wantJSON(t, got.body, `{"model":"m1","stream":false,"think":false,"truncate":false,"shift":false,
			"messages": [{"role":"system","content":"Choose a step."},{"role":"user","content":"Task: open Billing","images":["anBlZw=="]}],
			"options": {"num_ctx":16384,"num_predict":4096,"temperature":0}, "format":`+string(question.Schema)+`}`)
	}
}

func TestOllamaGetsAContextThatFits(t *testing.T) {
	s := ollamaWith(t, 1<<20, "")
	c, _ := connect(t, ollamaName, s.URL)
	for _, n := range []int{5000, 20_000, 20_000} {
		if reply, err := c.Generate(t.Context(), words(n)); err != nil || reply.InputTokens != n {
			t.Errorf("of %d tokens it read %d: %v", n, reply.InputTokens, err)
		}
	}
	if len(s.requests()) != 4 {
		t.Errorf("%d requests, want one more than the prompts", len(s.requests()))
	}
}

func TestAPromptThatOllamaCannotHoldIsAnErrorThatNamesTheSetting(t *testing.T) {
	for _, tc := range []struct {
		provider        string
		context, tokens int
		says            string
	}{
		{ollamaName, 4096, 4200, "model.name"},
		{OpenAI, 4096, 4097, "cut the prompt to 4096 tokens to fit its context size; for Ollama set model.provider to ollama"},
		{OpenAI, 2050, 4200, "cut the prompt to 2050"}, // newer versions keep half
		{OpenAI, 3000, 3100, "cut the prompt to 3000"},
		{OpenAI, 777, 4200, "cut the prompt to 777"},
	} {
		c, _ := connect(t, tc.provider, ollamaWith(t, tc.context, "").URL)
		if reply, err := c.Generate(t.Context(), words(tc.tokens)); reply.JSON != nil || !errors.Is(err, ErrUnavailable) || !strings.Contains(err.Error(), tc.says) {
			t.Errorf("%+v: got %v", tc, err)
		}
	}
}

func TestAWholePromptOfARoundSizeIsNotTakenForCut(t *testing.T) {
	s := ollamaWith(t, 4096, "")
	c, _ := connect(t, OpenAI, s.URL)
	if s.ask(t, c, words(2048), words(2100)); len(s.requests()) != 3 {
		t.Errorf("%d requests, want a second one for the round size alone", len(s.requests()))
	}
}

func TestAPictureThatOllamaWouldDropIsAnError(t *testing.T) {
	for _, provider := range []string{ollamaName, OpenAI} {
		c, _ := connect(t, provider, ollamaWith(t, 4096, "").URL)
		if _, err := c.Generate(t.Context(), withPicture(question)); !errors.Is(err, ErrNoVision) {
			t.Errorf("%s: got %v", provider, err)
		}
	}
}

func TestOllamaWithNoModelNamedUsesItsOnlyLocalOne(t *testing.T) {
	for tags, want := range map[string]string{
		`{"name":"far","remote_host":"https://cloud.example"},{"name":"near"}`: `"model":"near"`,
		`{"name":"a"},{"name":"b"}`: "Ollama has a, b; set model.name",
		``:                          "ollama pull",
	} {
		s := ollamaWith(t, 4096, tags)
		c, _ := connect(t, ollamaName, s.URL)
		c.settings.Model = ""
		_, err := c.Generate(t.Context(), question)
		if got := fmt.Sprint(err, s.requests()[len(s.requests())-1].body); !strings.Contains(got, want) {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestOllamaFailures(t *testing.T) {
	testFailures(t, ollamaName, []failureCase{
		{"no such model", response{status: 404, body: `{"error":"model 'm1' not found"}`}, ErrUnavailable, "model 'm1' not found", 1},
		{"truncated", response{status: 200, body: `{"message":{"content":"{"},"done_reason":"length"}`}, ErrBadReply, "cut short", 1},
	})
}
