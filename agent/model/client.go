package model

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"net/url"
	"strings"
	"sync/atomic"
	"time"

	"errand/internal/mask"
)

const (
	maxTries = 4
	// maxDelay is the longest wait that a server may ask for; a per-minute quota fits.
	maxDelay  = 65 * time.Second
	maxDetail = 400
)

// A provider speaks one wire format. It fails with a *refusal when the server
// answers with an error, and with ErrBadReply when the answer holds no text.
type provider interface {
	send(context.Context, Request, concessions) (answer, error)
}

// An answer is a reply as it came off the wire.
type answer struct {
	text          string
	input, output int
}

// A client is what the providers share: deadlines, retries, and errors that
// name their cause and never the key.
type client struct {
	settings Settings
	provider provider
	timeout  time.Duration
	sleep    func(context.Context, time.Duration) error
	// learned are the concessions that this server needs for every request.
	learned atomic.Uint32
}

func newClient(s Settings, p provider, timeout time.Duration) *client {
	return &client{settings: s, provider: p, timeout: timeout, sleep: sleep}
}

func (c *client) Name() string {
	if c.settings.Model == "" {
		return c.settings.Provider + "/" + c.host()
	}
	return c.settings.String()
}

func (c *client) Generate(ctx context.Context, req Request) (Reply, error) {
	made := concessions(c.learned.Load())
	for try := 1; ; {
		a, err := c.sendOnce(ctx, req, made)
		reply := Reply{InputTokens: a.input, OutputTokens: a.output}
		if err == nil {
			c.learned.Or(uint32(made &^ noEnums))
			reply.JSON, err = parseReply(a.text)
			return reply, err
		}
		if ctx.Err() != nil {
			return reply, ctx.Err()
		}
		r, ok := errors.AsType[*refusal](err)
		switch {
		case errors.Is(err, ErrBadReply):
			return reply, &failure{ErrBadReply, c.scrub(err.Error())}
		case !ok:
			r = unreachable(err)
		case r.badKey():
			return reply, c.fail(ErrBadKey, r, "check the key, in GEMINI_API_KEY, ERRAND_API_KEY or `errand config`")
		case len(req.JPEG) > 0 && r.noVision():
			return reply, c.fail(ErrNoVision, r, "choose a model with vision")
		case r.wants(made) != 0:
			made |= r.wants(made)
			continue
		}
		if !r.temporary() || try == maxTries {
			return reply, c.fail(ErrUnavailable, r, r.advice())
		}
		if err := c.sleep(ctx, max(r.delay, backoff(try))); err != nil {
			return reply, err
		}
		try++
	}
}

func (c *client) sendOnce(ctx context.Context, req Request, made concessions) (answer, error) {
	ctx, cancel := context.WithTimeout(ctx, c.timeout)
	defer cancel()
	a, err := c.provider.send(ctx, req, made)
	if err != nil && ctx.Err() != nil {
		return a, &refusal{message: fmt.Sprintf("no answer in %v", c.timeout), final: true}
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
	return &failure{kind, fmt.Sprintf("%v: %s: %s; %s", kind, c.host(), c.scrub(r.Error()), advice)}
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

func (c *client) host() string {
	u, err := url.Parse(c.settings.BaseURL)
	if err != nil {
		return c.settings.Provider
	}
	return u.Host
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
