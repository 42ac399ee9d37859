package model

import (
	"strings"
	"testing"
)

func TestAnthropicRequest(t *testing.T) {
	s := serve(t, success(anthropicName, `{}`))
	for _, path := range []string{"", "/v1/", "/v1/messages"} {
		c, _ := connect(t, anthropicName, s.URL+path)
		got := s.ask(t, c, withPicture(question))
		if got.path != "/v1/messages" || got.header.Get("X-Api-Key") != testKey || got.header.Get("Anthropic-Version") != "2023-06-01" {
			t.Errorf("%q: sent to %s with %v", path, got.path, got.header)
		}
		if !strings.Contains(got.body, string(question.Schema)) {
			t.Errorf("the schema lost its order: %s", got.body)
		}
		wantJSON(t, got.body, `{"model":"m1","max_tokens":16384,
			"system": [{"type":"text","text":"Choose a step.","cache_control":{"type":"ephemeral"}}],
			"messages": [{"role":"user","content":[{"type":"image","source":{"type":"base64","media_type":"image/jpeg","data":"anBlZw=="}},{"type":"text","text":"Task: open Billing"}]}],
			"output_config": {"effort":"low","format":{"type":"json_schema","schema":`+string(question.Schema)+`}}}`)
	}
}

func TestAnthropicGetsNoBoundsInASchema(t *testing.T) {
	got := forAnthropic([]byte(`{"properties":{"maximum":{"type":"integer","maximum":9},"list":{"minItems":1,"maxItems":5,"items":{"minItems":2}}}}`))
	if want := `{"properties":{"maximum":{"type":"integer"},"list":{"minItems":1,"items":{}}}}`; string(got) != want {
		t.Errorf("got %s", got)
	}
}

func TestASchemaThatIsTooMuchForAnthropicLeavesOthersEnforced(t *testing.T) {
	s := standIn(t, func(_ string, body object) response {
		if strings.Count(string(encode(body["output_config"])), "anyOf") > 16 {
			return refuse("Schemas contains too many parameters with union types (17 parameters with type arrays or anyOf).")
		}
		return success(anthropicName, `{}`)
	})
	var fields members
	for name := range strings.SplitSeq("abcdefghijklmnopq", "") {
		fields = append(fields, member{name, []byte(`{"anyOf":[{"type":"string"},{"type":"null"}]}`)})
	}
	wide := Request{Prompt: "p", Schema: members{{"properties", fields.encode()}}.encode()}
	c, _ := connect(t, anthropicName, s.URL)
	if got := s.ask(t, c, wide, wide); !strings.Contains(got.body, "fits this JSON Schema") || len(s.requests()) != 3 {
		t.Errorf("after %d requests: %s", len(s.requests()), got.body)
	}
	if got := s.ask(t, c, question); !strings.Contains(got.body, "json_schema") {
		t.Errorf("got %s", got.body)
	}
}

func TestAClaudeWithoutEffortIsAskedWithoutIt(t *testing.T) {
	s := serve(t, refuse("This model does not support the effort parameter."), success(anthropicName, `{}`))
	c, _ := connect(t, anthropicName, s.URL)
	if got := s.ask(t, c, question); strings.Contains(got.body, "effort") || !strings.Contains(got.body, "json_schema") {
		t.Errorf("got %s", got.body)
	}
}

func TestAnthropicFailures(t *testing.T) {
	stopped := func(reason string) response {
		return response{status: 200, body: `{"content":[{"type":"text","text":"{}"}],"stop_reason":"` + reason + `"}`}
	}
	testFailures(t, anthropicName, []failureCase{
		{"bad key", response{status: 401, body: `{"type":"error","error":{"type":"authentication_error","message":"invalid x-api-key"}}`}, ErrBadKey, "ERRAND_API_KEY", 1},
		{"too long", refuse("prompt is too long: 210000 tokens > 200000 maximum"), ErrUnavailable, "model.name", 1},
		{"refused", stopped("refusal"), ErrBadReply, "blocked", 1},
		{"truncated", stopped("max_tokens"), ErrBadReply, "cut short", 1},
		{"off the schema", stopped("schema_enforcement_failed"), ErrBadReply, "schema_enforcement_failed", 1},
	})
}
