package model

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"google.golang.org/genai"
)

// gemini speaks to the Gemini API.
type gemini struct{ Settings }

func (g gemini) send(ctx context.Context, req Request, made concessions) (answer, error) {
	var t transport
	// Every field is given, or genai would take it from a GOOGLE_* variable.
	api, err := genai.NewClient(ctx, &genai.ClientConfig{
		APIKey:      g.Key,
		Backend:     genai.BackendGeminiAPI,
		HTTPClient:  t.client(),
		HTTPOptions: genai.HTTPOptions{BaseURL: strings.TrimSuffix(strings.TrimRight(g.BaseURL, "/"), "/v1beta"), APIVersion: "v1beta"},
	})
	if err != nil {
		return answer{}, &refusal{message: err.Error(), final: true}
	}
	parts := []*genai.Part{genai.NewPartFromText(req.Prompt)}
	if len(req.JPEG) > 0 {
		parts = append(parts, genai.NewPartFromBytes(req.JPEG, "image/jpeg"))
	}
	contents := []*genai.Content{genai.NewContentFromParts(parts, genai.RoleUser)}
	resp, err := api.Models.GenerateContent(ctx, g.Model, contents, geminiConfig(req, made))
	if e, ok := errors.AsType[genai.APIError](err); ok {
		return answer{}, geminiRefusal(e, t.retryAfter)
	}
	if r, ok := errors.AsType[*refusal](err); ok {
		return answer{}, r
	}
	if err != nil {
		return answer{}, fmt.Errorf("%w: the response is not in Gemini's format", ErrBadReply)
	}
	return geminiAnswer(resp)
}

func geminiConfig(req Request, made concessions) *genai.GenerateContentConfig {
	system, schema := systemAndSchema(req, made)
	config := &genai.GenerateContentConfig{
		ResponseMIMEType: "application/json", MaxOutputTokens: thinkingLimit,
		// Newer projects log every request otherwise, and these hold the text of signed-in pages.
		Store: new(false),
	}
	if system != "" {
		config.SystemInstruction = genai.NewContentFromText(system, genai.RoleUser)
	}
	if schema != nil {
		config.ResponseJsonSchema = forGemini(schema)
	}
	if !made.has(noThinking) {
		config.ThinkingConfig = &genai.ThinkingConfig{ThinkingLevel: genai.ThinkingLevelLow}
	}
	return config
}

func geminiAnswer(resp *genai.GenerateContentResponse) (answer, error) {
	var a answer
	if u := resp.UsageMetadata; u != nil {
		a.input, a.output = int(u.PromptTokenCount), int(u.CandidatesTokenCount+u.ThoughtsTokenCount)
		a.cached = int(u.CachedContentTokenCount)
	}
	if f := resp.PromptFeedback; f != nil && f.BlockReason != "" {
		return a, fmt.Errorf("%w: the prompt was blocked (%s)", ErrBadReply, f.BlockReason)
	}
	if len(resp.Candidates) == 0 || resp.Candidates[0] == nil {
		return a, nil
	}
	candidate := resp.Candidates[0]
	switch candidate.FinishReason {
	case "", genai.FinishReasonStop:
	case genai.FinishReasonMaxTokens:
		return a, errCutShort
	default:
		return a, fmt.Errorf("%w: it was blocked (%s)", ErrBadReply, candidate.FinishReason)
	}
	if candidate.Content != nil {
		for _, part := range candidate.Content.Parts {
			if part != nil && !part.Thought {
				a.text += part.Text
			}
		}
	}
	return a, nil
}

func geminiRefusal(e genai.APIError, retryAfter time.Duration) *refusal {
	r := &refusal{status: e.Code, message: cmp.Or(e.Message, e.Status), delay: retryAfter}
	for _, detail := range e.Details {
		if text, ok := detail["retryDelay"].(string); ok {
			if delay, err := time.ParseDuration(text); err == nil {
				r.delay = delay
			}
		}
		// A quota for the day comes with a retryDelay of seconds, which misleads.
		if strings.Contains(fmt.Sprint(detail["violations"]), "PerDay") {
			r.message, r.final = "the quota for the day is spent", true
			if strings.Contains(fmt.Sprint(detail["violations"]), "FreeTier") {
				r.fix = "the free tier allows only a few runs a day: turn on billing for the key's project, or set model.name to another model"
			}
		}
	}
	return r
}
