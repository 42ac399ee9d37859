package model

import (
	"strings"
	"testing"
	"time"
)

func TestGeminiRequest(t *testing.T) {
	elsewhere := serve(t, response{status: 500})
	t.Setenv("GOOGLE_GEMINI_BASE_URL", elsewhere.URL)
	t.Setenv("GOOGLE_GENAI_USE_VERTEXAI", "true")
	t.Setenv("GOOGLE_GENAI_API_VERSION", "v9")
	t.Setenv("GOOGLE_API_KEY", "another")
	s := serve(t, success(Gemini, `{}`))
	c, _ := connect(t, Gemini, s.URL)
	req := question
	req.JPEG = []byte("jpeg")
	if _, err := c.Generate(t.Context(), req); err != nil {
		t.Fatal(err)
	}
	got := s.requests()[0]
	if got.path != "/v1beta/models/m1:generateContent" || got.header.Get("X-Goog-Api-Key") != testKey {
		t.Errorf("sent to %s with key %q", got.path, got.header.Get("X-Goog-Api-Key"))
	}
	wantJSON(t, got.body, `{
		"store": false,
		"systemInstruction": {"role":"user","parts":[{"text":"Choose a step."}]},
		"contents": [{"role":"user","parts":[{"text":"Task: open Billing"},{"inlineData":{"mimeType":"image/jpeg","data":"anBlZw=="}}]}],
		"generationConfig": {"maxOutputTokens":16384,"responseMimeType":"application/json","thinkingConfig":{"thinkingLevel":"LOW"},
			"responseJsonSchema": {"type":"object","properties":{"why":{"type":"string"},"op":{"enum":["click","done"]}},
				"required":["why","op"],"additionalProperties":false,"propertyOrdering":["why","op"]}}}`)
}

func geminiQuota(id, delay string) response {
	return response{status: 429, body: `{"error":{"code":429,"message":"You exceeded your current quota.","status":"RESOURCE_EXHAUSTED","details":[
		{"@type":"type.googleapis.com/google.rpc.QuotaFailure","violations":[{"quotaId":"` + id + `"}]},
		{"@type":"type.googleapis.com/google.rpc.RetryInfo","retryDelay":"` + delay + `"}]}}`}
}

func TestGeminiWaitsAsLongAsRetryInfoSays(t *testing.T) {
	s := serve(t, geminiQuota("GenerateRequestsPerMinutePerProjectPerModel-FreeTier", "26.5s"), success(Gemini, `{}`))
	c, waits := connect(t, Gemini, s.URL)
	if _, err := c.Generate(t.Context(), question); err != nil {
		t.Fatal(err)
	}
	if len(*waits) != 1 || (*waits)[0] != 26500*time.Millisecond {
		t.Errorf("waited %v", *waits)
	}
}

func TestGeminiIsAskedAgainWithoutLongEnums(t *testing.T) {
	tooMany := response{status: 400, body: `{"error":{"code":400,"message":"The specified schema produces a constraint that has too many states for serving.","status":"INVALID_ARGUMENT"}}`}
	s := serve(t, tooMany, success(Gemini, `{}`))
	c, _ := connect(t, Gemini, s.URL)
	req := Request{Prompt: "p", Schema: []byte(`{"properties":{"op":{"enum":["click"]},"ref":{"type":"string","enum":[` + strings.Repeat(`"e1",`, 80) + `"e2"]}}}`)}
	for range 2 {
		if _, err := c.Generate(t.Context(), req); err != nil {
			t.Fatal(err)
		}
	}
	for i, wantRefs := range []bool{true, false, false} {
		body := s.requests()[i].body
		if strings.Contains(body, `"e2"`) != wantRefs || !strings.Contains(body, `"click"`) {
			t.Errorf("request %d: %s", i, body)
		}
	}
}

func TestGeminiFailures(t *testing.T) {
	testFailures(t, Gemini, []failureCase{
		{"bad key", response{status: 400, body: `{"error":{"code":400,"message":"API key not valid. Please pass a valid API key.","status":"INVALID_ARGUMENT","details":[{"@type":"type.googleapis.com/google.rpc.ErrorInfo","reason":"API_KEY_INVALID"}]}}`}, ErrBadKey, "GEMINI_API_KEY", 1},
		{"suspended key", response{status: 403, body: `{"error":{"code":403,"message":"Permission denied: Consumer 'api_key:` + testKey + `' has been suspended.","status":"PERMISSION_DENIED"}}`}, ErrBadKey, "suspended", 1},
		{"quota for the day", geminiQuota("GenerateRequestsPerDayPerProjectPerModel-FreeTier", "9s"), ErrUnavailable, "quota for the day", 1},
		{"the free tier", geminiQuota("GenerateRequestsPerDayPerProjectPerModel-FreeTier", "9s"), ErrUnavailable, "turn on billing", 1},
		{"too long", response{status: 400, body: `{"error":{"code":400,"message":"The input token count exceeds the maximum number of tokens allowed.","status":"INVALID_ARGUMENT"}}`}, ErrUnavailable, "model.name", 1},
		{"overloaded", response{status: 503, body: `{"error":{"code":503,"message":"The model is overloaded.","status":"UNAVAILABLE"}}`}, ErrUnavailable, "overloaded", 7},
		{"no such model", response{status: 404, body: `{"error":{"code":404,"message":"models/m1 is not found for API version v1beta","status":"NOT_FOUND"}}`}, ErrUnavailable, "model's name", 1},
		{"no vision", response{status: 400, body: `{"error":{"code":400,"message":"Image input modality is not enabled for models/m1","status":"INVALID_ARGUMENT"}}`}, ErrNoVision, "with vision", 1},
		{"never satisfied", response{status: 400, body: `{"error":{"code":400,"message":"Request contains an invalid argument.","status":"INVALID_ARGUMENT"}}`}, ErrUnavailable, "invalid argument", 2},
		{"blocked prompt", response{status: 200, body: `{"promptFeedback":{"blockReason":"PROHIBITED_CONTENT"}}`}, ErrBadReply, "blocked (PROHIBITED_CONTENT)", 1},
		{"blocked reply", response{status: 200, body: `{"candidates":[{"finishReason":"SAFETY"}]}`}, ErrBadReply, "blocked (SAFETY)", 1},
		{"no candidates", response{status: 200, body: `{}`}, ErrBadReply, "empty", 1},
		{"no content", response{status: 200, body: `{"candidates":[{"finishReason":"STOP"}]}`}, ErrBadReply, "empty", 1},
		{"wrong shape", response{status: 200, body: `{"candidates":[7,null]}`}, ErrBadReply, "Gemini's format", 1},
		{"truncated", response{status: 200, body: `{"candidates":[{"content":{"parts":[{"text":"{\"why\":\"be"}]},"finishReason":"MAX_TOKENS"}]}`}, ErrBadReply, "cut short", 1},
	})
}
