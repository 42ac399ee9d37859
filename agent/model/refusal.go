package model

import (
	"cmp"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"
)

// A refusal is a server's error, in terms that all wire formats share.
type refusal struct {
	status  int // zero if no response came
	message string
	// delay is how long the server asks us to wait.
	delay time.Duration
	// final says that waiting will not help, as with a quota for the day.
	final bool
	// remedy and fix are what to try next and what to advise, where the wire knows better than the message.
	remedy concessions
	fix    string
}

// unreachable turns a transport's error into a refusal, less its address,
// whose query may hold a key, and less the names of system calls.
func unreachable(err error) *refusal {
	if e, ok := errors.AsType[*url.Error](err); ok {
		err = e.Err
	}
	if e, ok := errors.AsType[*net.DNSError](err); ok {
		return &refusal{message: e.Err}
	}
	if e, ok := errors.AsType[*net.OpError](err); ok {
		err = cmp.Or(errors.Unwrap(e.Err), e.Err)
	}
	return &refusal{message: err.Error()}
}

func (r *refusal) Error() string {
	if r.status == 0 {
		return r.message
	}
	return strings.TrimSpace(fmt.Sprintf("HTTP %d %s", r.status, r.message))
}

func (r *refusal) mentions(words ...string) bool {
	message := strings.ToLower(r.message)
	return slices.ContainsFunc(words, func(w string) bool { return strings.Contains(message, w) })
}

// Gemini answers a wrong key with 400, and one that may not use the API with 403.
func (r *refusal) badKey() bool {
	return r.status == http.StatusUnauthorized ||
		(r.status == http.StatusBadRequest || r.status == http.StatusForbidden) && r.mentions("api key", "api_key")
}

// Servers agree on neither a status nor a code for this: llama.cpp says 500,
// OpenRouter 404 and Ollama 400.
func (r *refusal) noVision() bool {
	return r.status != http.StatusTooManyRequests && r.mentions("image", "vision", "multimodal", "multi-modal") &&
		r.mentions("support", "not enabled", "not a multi", "unknown variant", "missing data")
}

// overflow reports whether the prompt is too long for the model or its server.
func (r *refusal) overflow() bool {
	return r.mentions("context length", "context size", "context window", "n_ctx", "prompt is too long", "input token count")
}

// overloaded reports whether the service has more work than it can do. Anthropic says 529.
func (r *refusal) overloaded() bool {
	return r.status == http.StatusServiceUnavailable || r.status == 529
}

// temporary reports whether waiting may help.
func (r *refusal) temporary() bool {
	busy := r.status == 0 || r.status == http.StatusRequestTimeout || r.status == http.StatusTooManyRequests
	broken := r.status >= 500 && r.status != http.StatusNotImplemented
	return (busy || broken) && !r.final && r.delay <= maxDelay
}

func (r *refusal) advice() string {
	switch {
	case r.fix != "":
		return r.fix
	case r.mentions("data policy"):
		return "set model.name to a model that OpenRouter serves without collecting what it is sent"
	case r.delay > maxDelay:
		return fmt.Sprintf("try again in %v", r.delay.Round(time.Second))
	case r.status == http.StatusTooManyRequests, r.status == http.StatusPaymentRequired:
		return "check the account's quota, or try again later"
	case r.status == 0:
		return "check that the server is running and can be reached"
	case r.status >= 500:
		return "try again later"
	default:
		return "check the model's name and the base URL"
	}
}
