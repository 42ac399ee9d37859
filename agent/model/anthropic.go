package model

import (
	"context"
	"fmt"
)

// anthropic speaks Anthropic's Messages API.
type anthropic struct{ Settings }

func (a anthropic) send(ctx context.Context, req Request, made concessions) (answer, error) {
	messages := endpoint{
		url:    rootOf(a.BaseURL, "/messages", "/v1").JoinPath("v1/messages"),
		header: map[string]string{"x-api-key": a.Key, "anthropic-version": "2023-06-01"},
		gives:  "in Anthropic's format",
	}
	var got message
	if err := messages.call(ctx, a.body(req, made), &got); err != nil {
		return answer{}, err
	}
	return got.answer()
}

// body sets no temperature, which current models refuse.
func (a anthropic) body(req Request, made concessions) object {
	system, schema := systemAndSchema(req, made)
	var content []object
	if len(req.JPEG) > 0 {
		content = append(content, object{"type": "image", "source": object{"type": "base64", "media_type": "image/jpeg", "data": req.JPEG}})
	}
	content = append(content, object{"type": "text", "text": req.Prompt})
	body := object{"model": a.Model, "max_tokens": thinkingLimit, "messages": []object{{"role": "user", "content": content}}}
	if system != "" {
		body["system"] = cached(system)
	}
	output := object{}
	if schema != nil {
		output["format"] = object{"type": "json_schema", "schema": forAnthropic(schema)}
	}
	if !made.has(noThinking) {
		output["effort"] = "low"
	}
	if len(output) > 0 {
		body["output_config"] = output
	}
	return body
}

// cached marks the end of what stays the same from step to step. Claude caches only up to such a mark.
func cached(system string) []object {
	return []object{{"type": "text", "text": system, "cache_control": object{"type": "ephemeral"}}}
}

type message struct {
	Content    any
	StopReason string `json:"stop_reason"`
	Usage      struct {
		Input   int `json:"input_tokens"`
		Written int `json:"cache_creation_input_tokens"`
		Read    int `json:"cache_read_input_tokens"`
		Output  int `json:"output_tokens"`
	}
}

func (m message) answer() (answer, error) {
	u := m.Usage
	a := answer{text: textOf(m.Content), input: u.Input + u.Written + u.Read, cached: u.Read, output: u.Output}
	switch m.StopReason {
	case "", "end_turn":
		return a, nil
	case "max_tokens", "model_context_window_exceeded":
		return a, errCutShort
	case "refusal":
		return a, fmt.Errorf("%w: it was blocked (refusal)", ErrBadReply)
	}
	return a, fmt.Errorf("%w: it stopped early (%s)", ErrBadReply, m.StopReason)
}
