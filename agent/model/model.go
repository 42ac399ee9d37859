// Package model talks to language models: Gemini, Claude, Ollama's, and any server
// that speaks OpenAI's chat completions. Every reply is JSON that follows a schema.
package model

import (
	"context"
	"encoding/json"
	"errors"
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
	// Schema is the JSON Schema of the reply, an object. The order of its properties is kept.
	Schema json.RawMessage
}

// A Reply is a model's answer: valid JSON, but not yet checked against the schema.
// The tokens are counted with ErrBadReply too.
type Reply struct {
	JSON         json.RawMessage
	InputTokens  int
	OutputTokens int
	// CachedTokens are those of InputTokens that the server read from its cache.
	CachedTokens int
}

// Generate fails with an error that wraps one of these, or with its context's
// error. It has already tried again wherever waiting could help.
var (
	// ErrUnavailable: the server is down, over quota or silent, or refuses the request
	// or cuts its prompt.
	ErrUnavailable = errors.New("the model is unavailable")
	// ErrBadKey: the server does not accept the key, or wants one.
	ErrBadKey = errors.New("the model's server refused the key")
	// ErrNoVision: the request holds a picture and the model takes none.
	ErrNoVision = errors.New("the model cannot see pictures")
	// ErrBadReply: the reply is blocked, empty, cut short or not JSON. Asking again may help.
	ErrBadReply = errors.New("the model's reply cannot be used")
)

// New returns the model that the settings choose, or nil if they choose none.
// It sends nothing.
func New(s Settings) (Model, error) {
	s, err := s.complete()
	if err != nil || s.Provider == None {
		return nil, err
	}
	p, _ := s.service()
	return &client{provider: p, settings: s, sleep: sleep}, nil
}
