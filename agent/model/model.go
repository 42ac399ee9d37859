// Package model talks to language models: Gemini, and any server that speaks
// OpenAI's chat completions. Every reply is JSON that follows a schema.
package model

import (
	"context"
	"encoding/json"
)

// A Model answers one request at a time with one JSON value.
type Model interface {
	// Name is the provider and the model, such as "gemini/gemini-3.8-flash".
	Name() string
	Generate(context.Context, Request) (Reply, error)
}

// A Request is one question to a model.
type Request struct {
	// System is the part of the prompt that stays the same from step to step.
	System string
	Prompt string
	// JPEG is a picture that goes with the prompt, if any.
	JPEG []byte
	// Schema is the JSON Schema of the reply. The order of its properties is kept.
	Schema json.RawMessage
}

// A Reply is a model's answer: valid JSON, but not yet checked against the schema.
type Reply struct {
	JSON         json.RawMessage
	InputTokens  int
	OutputTokens int
}

// Settings choose a model. The zero Settings choose none.
type Settings struct {
	// Provider is "gemini" or "openai".
	Provider string `json:"provider,omitempty"`
	Model    string `json:"model,omitempty"`
	BaseURL  string `json:"base_url,omitempty"`
	Key      string `json:"key,omitempty"`
}
