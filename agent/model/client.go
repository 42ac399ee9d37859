package model

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"strings"
	"time"

	"errand/internal/mask"
)

const (
	maxTries = 4
	// maxTriesOverloaded waits for about half a minute in all.
	maxTriesOverloaded = 7
	// maxDelay is the longest wait that a server may ask for; a per-minute quota fits.
	maxDelay  = 65 * time.Second
	maxDetail = 400
)

// A wire speaks one API. It fails with a *refusal when the server answers
// with an error, and with ErrBadReply when the answer holds no text.
type wire interface {
	send(context.Context, Request, concessions) (answer, error)
}

// An answer is a reply as it came off the wire. Cached tokens are among the input.
type answer struct {
	text                  string
	input, cached, output int
}

// A client is what the providers share: deadlines, retries, and errors that
// name their cause and never the key.
type client struct {
	provider
	settings Settings
	sleep    func(context.Context, time.Duration) error
	lessons  lessons
}

func (c *client) Name() string {
	if c.settings.Model == "" {
		return c.settings.Provider + "/" + hostOf(c.settings.BaseURL)
	}
	return c.settings.String()
}

func (c *client) Generate(ctx context.Context, req Request) (Reply, error) {
	made := c.lessons.recall(req)
	for try := 1; ; {
		a, err := c.sendOnce(ctx, req, made)
		reply := Reply{InputTokens: max(a.input, 0), CachedTokens: max(min(a.cached, a.input), 0), OutputTokens: max(a.output, 0)}
		if err == nil {
			c.lessons.learn(req, made)
			reply.JSON, err = parseReply(a.text)
			return reply, err
		}
		if ctx.Err() != nil {
			return reply, ctx.Err()
		}
		r, ok := errors.AsType[*refusal](err)
		switch {
		case errors.Is(err, errCutShort) && 0 < a.output && a.output < replyLimit:
			return reply, &failure{ErrBadReply, fmt.Sprintf("%v where the context ended; %s", err, c.moreContext)}
		case errors.Is(err, ErrBadReply):
			return reply, &failure{ErrBadReply, c.scrub(err.Error())}
		case !ok:
			r = unreachable(err)
		case r.badKey():
			return reply, c.fail(ErrBadKey, r, "check the key, in "+c.settings.keyVariables()+" or `errand config`")
		case len(req.JPEG) > 0 && r.noVision():
			return reply, c.fail(ErrNoVision, r, "choose a model with vision")
		case r.wants(req, made) != 0:
			made |= r.wants(req, made)
			continue
		case r.overflow():
			return reply, c.fail(ErrUnavailable, r, c.moreContext)
		}
		if !r.temporary() || try >= c.tries(r) {
			return reply, c.fail(ErrUnavailable, r, r.advice())
		}
		if err := c.sleep(ctx, max(r.delay, backoff(try))); err != nil {
			return reply, err
		}
		try++
	}
}

func (c *client) tries(r *refusal) int {
	if c.hosted && r.overloaded() {
		return maxTriesOverloaded
	}
	return maxTries
}

func (c *client) sendOnce(ctx context.Context, req Request, made concessions) (answer, error) {
	ctx, cancel := context.WithTimeout(ctx, c.timeout)
	defer cancel()
	a, err := c.wire(c.settings).send(ctx, req, made)
	if err != nil && ctx.Err() != nil {
		return a, &refusal{message: fmt.Sprintf("no answer in %v", c.timeout), final: true, fix: "the server is stuck, or too slow for this model"}
	}
	return a, err
}

// A failure holds text alone: the error that caused it could show the key.
type failure struct {
	kind error
	text string
}

func (f *failure) Error() string { return f.text }
func (f *failure) Unwrap() error { return f.kind }

func (c *client) fail(kind error, r *refusal, advice string) error {
	return &failure{kind, fmt.Sprintf("%v: %s: %s; %s", kind, hostOf(c.settings.BaseURL), c.scrub(r.Error()), advice)}
}

// scrub makes a server's words fit to print: one short line, without the key.
func (c *client) scrub(text string) string {
	text = mask.New("[key]", c.settings.Key).Text(text)
	words := strings.FieldsFunc(text, func(r rune) bool { return r <= ' ' || 0x7f <= r && r <= 0x9f })
	text = strings.TrimSuffix(strings.Join(words, " "), ".")
	if len(text) > maxDetail {
		text = text[:maxDetail] + "…"
	}
	return strings.ToValidUTF8(text, "")
}

// backoff is about half a second, doubled for each try.
func backoff(try int) time.Duration {
	d := 200 * time.Millisecond << try
	return d + rand.N(d/2)
}

func sleep(ctx context.Context, d time.Duration) error {
	select {
	case <-time.After(d):
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}
