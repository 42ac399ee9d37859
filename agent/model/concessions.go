package model

import (
	"crypto/sha256"
	"net/http"
	"sync"
)

// Concessions are the changes to a request for a server that does not take it
// as it is. The caller checks every reply, so none of them is a risk.
type concessions uint32

const (
	noThinking concessions = 1 << iota
	noTemperature
	otherLimitName // max_tokens for max_completion_tokens, or the reverse
	noTokenLimit
	largeContext
	noEnums    // long enums go
	noSchema   // the schema is described in the prompt, and any JSON is asked for
	noJSONMode // only the prompt asks for JSON
)

func (c concessions) has(one concessions) bool { return c&one != 0 }

// wants returns the next concession that could satisfy the server, or zero.
func (r *refusal) wants(req Request, made concessions) concessions {
	if r.remedy != 0 {
		return r.remedy &^ made
	}
	if r.status != http.StatusBadRequest && r.status != http.StatusUnprocessableEntity {
		return 0
	}
	if !hasLongEnum(req.Schema) {
		made |= noEnums // it would change nothing
	}
	for _, c := range []struct {
		concessions
		words []string
	}{
		{noThinking, []string{"thinking", "effort"}},
		{noTemperature, []string{"temperature"}},
		{otherLimitName, []string{"max_completion_tokens"}},
		// Some servers count the limit against the context, whatever the reply needs.
		{noTokenLimit, []string{"max_tokens", "max_completion_tokens", "in the completion", "in the output"}},
		// Gemini may say no more of a schema than "invalid argument".
		{noEnums, []string{"enum", "too many states", "too complex", "invalid argument"}},
		{noSchema, []string{"schema", "response_format", "grammar", "output format", "invalid argument"}},
		{noJSONMode, []string{"response_format", "json_object"}},
	} {
		if !made.has(c.concessions) && r.mentions(c.words...) {
			return c.concessions
		}
	}
	return 0
}

// lessons are the concessions that a server has needed, so that no request is refused twice.
// That one schema is too much for it says nothing of another.
type lessons struct {
	mu       sync.Mutex
	always   concessions
	bySchema map[[sha256.Size]byte]concessions
}

func (l *lessons) recall(req Request) concessions {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.always | l.bySchema[sha256.Sum256(req.Schema)]
}

func (l *lessons) learn(req Request, made concessions) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.always |= made &^ noSchema
	if made.has(noSchema) {
		if l.bySchema == nil {
			l.bySchema = map[[sha256.Size]byte]concessions{}
		}
		l.bySchema[sha256.Sum256(req.Schema)] = noSchema
	}
}
