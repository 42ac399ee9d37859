package model

import (
	"context"
	"errors"
	"net/http"
	"slices"
	"strings"
)

// Ollama loads the model anew for each size of context, so every request asks for the same:
// room for a step's prompt and the longest reply, and more only once that has proved too little.
const (
	ollamaContext      = 16384
	ollamaLargeContext = 32768
)

var errBlind = &refusal{status: http.StatusBadRequest, message: "the model does not support images"}

// ollama speaks Ollama's own API which, unlike its compatible one, can set the context's size.
type ollama struct{ Settings }

func (o ollama) endpoint(path string) endpoint {
	root := rootOf(o.BaseURL, "/completions", "/chat", "/v1", "/api")
	return endpoint{url: root.JoinPath("api", path), header: bearer(o.Key), gives: "in Ollama's format"}
}

func (o ollama) send(ctx context.Context, req Request, made concessions) (answer, error) {
	name, err := o.modelName(ctx)
	if err == nil && len(req.JPEG) > 0 {
		err = o.checkVision(ctx, name)
	}
	if err != nil {
		return answer{}, err
	}
	var got struct {
		Message    struct{ Content string }
		DoneReason string `json:"done_reason"`
		Input      int    `json:"prompt_eval_count"`
		Output     int    `json:"eval_count"`
	}
	err = o.endpoint("chat").call(ctx, ollamaBody(name, req, made), &got)
	if r, ok := errors.AsType[*refusal](err); ok && r.overflow() {
		r.remedy = largeContext
	}
	a := answer{text: got.Message.Content, input: got.Input, output: got.Output}
	if got.DoneReason == "length" {
		return a, errCutShort
	}
	return a, err
}

func ollamaBody(name string, req Request, made concessions) object {
	system, schema := systemAndSchema(req, made)
	user := object{"role": "user", "content": req.Prompt}
	if len(req.JPEG) > 0 {
		user["images"] = [][]byte{req.JPEG}
	}
	options := object{"num_ctx": ollamaContext, "num_predict": replyLimit, "temperature": 0}
	if made.has(largeContext) {
		options["num_ctx"] = ollamaLargeContext
	}
	body := object{
		"model": name, "messages": []object{{"role": "system", "content": system}, user},
		"format": "json", "options": options, "stream": false, "think": false,
		// Otherwise it drops the start of a prompt that does not fit, or that the reply pushes out.
		"truncate": false, "shift": false,
	}
	if schema != nil {
		body["format"] = schema
	}
	return body
}

// modelName returns the model that is set, or else the only one on Ollama's own machine.
func (o ollama) modelName(ctx context.Context) (string, error) {
	if o.Model != "" {
		return o.Model, nil
	}
	var got struct {
		Models []struct {
			Name       string
			RemoteHost string `json:"remote_host"`
		}
	}
	if err := o.endpoint("tags").call(ctx, nil, &got); err != nil {
		return "", err
	}
	var names []string
	for _, m := range got.Models {
		if m.RemoteHost == "" {
			names = append(names, m.Name)
		}
	}
	switch len(names) {
	case 0:
		return "", &refusal{message: "Ollama has no model", final: true, fix: "get one with `ollama pull`"}
	case 1:
		return names[0], nil
	}
	return "", &refusal{message: "Ollama has " + strings.Join(names, ", "), final: true, fix: "set model.name (ERRAND_MODEL) to one of them"}
}

// checkVision asks first, since a model without vision answers as if it had seen the picture.
func (o ollama) checkVision(ctx context.Context, name string) error {
	var got struct{ Capabilities []string }
	err := o.endpoint("show").call(ctx, object{"model": name}, &got)
	if err == nil && !slices.Contains(got.Capabilities, "vision") {
		return errBlind
	}
	return err
}
