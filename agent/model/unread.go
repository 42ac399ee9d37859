package model

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"
)

// checkAllWasRead fails if a server answered without reading all of the request. Ollama's
// compatible endpoint does so with a prompt that overflows, whose start it drops, and with a
// picture for a model that has no vision.
func (c chat) checkAllWasRead(ctx context.Context, req Request, made concessions, got completion) error {
	isOllama := got.Fingerprint == "fp_ollama"
	if isOllama && len(req.JPEG) > 0 {
		// Behind a proxy there may be no way to ask.
		if err := (ollama{c.Settings}).checkVision(ctx, c.Model); errors.Is(err, errBlind) {
			return err
		}
	}
	if !mayBeCut(req, got.Usage.Prompt, isOllama) {
		return nil
	}
	// A longer prompt counts the same only if both were cut.
	req.Prompt += strings.Repeat(" and so on", 8)
	longer := c.body(req, made)
	longer[c.limitName(made)] = 16 // only the count matters
	again, err := c.post(ctx, longer)
	if err == nil && again.Usage.Prompt == got.Usage.Prompt {
		return &refusal{message: fmt.Sprintf("the server cut the prompt to %d tokens to fit its context size", got.Usage.Prompt), final: true}
	}
	return err
}

// mayBeCut reports whether a server's count of a prompt's tokens is worth a second request. A
// cut prompt counts about as much as the context or half of it, which is a round number, or too
// little for its length. Ollama is known to cut, so there one sign is enough.
func mayBeCut(req Request, tokens int, isOllama bool) bool {
	const mostRunesPerToken, slack = 6, 4
	if tokens <= slack {
		return false
	}
	nearMultipleOf := func(n int) bool { return (tokens+slack)%n <= 2*slack }
	tooFew := utf8.RuneCountInString(req.System+req.Prompt) > mostRunesPerToken*tokens
	if isOllama {
		return tooFew || nearMultipleOf(512) || nearMultipleOf(500)
	}
	return tooFew && nearMultipleOf(512)
}
