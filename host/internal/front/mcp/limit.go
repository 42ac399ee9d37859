package mcp

import (
	"cmp"
	"context"
	"slices"
	"sync/atomic"
	"time"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"errand/internal/texts"
)

// usualPatience is within the 60 seconds after which the official SDKs, and so most clients, give up a call.
const usualPatience = 50 * time.Second

// A timeLimit is what is known of how long the client waits for a call. The protocol has no way to say so.
type timeLimit struct {
	// given is the person's word, if any.
	given time.Duration
	// learned is from the last call that timed out.
	learned atomic.Int64
}

// patience returns how long a call may take, or zero if the client can wait.
func (l *timeLimit) patience(client *sdk.Implementation) time.Duration {
	known := cmp.Or(time.Duration(l.learned.Load()), l.given)
	if known != 0 || client != nil && slices.Contains([]string{"claude-code", "gemini-cli-mcp-client"}, client.Name) {
		return known
	}
	return usualPatience
}

// learn takes note of a request that has ended.
func (l *timeLimit) learn(ctx context.Context, began time.Time) {
	if timedOut(ctx) {
		l.learned.Store(int64(max(time.Since(began)*3/4, 100*time.Millisecond)))
	}
}

var saysTimeout = texts.Pattern(`(?i)timed? ?out|deadline`)

// timedOut tells a call that the client gave up waiting for from one that somebody stopped. Only the reason's words do.
func timedOut(ctx context.Context) bool {
	return ctx.Err() != nil && saysTimeout().MatchString(context.Cause(ctx).Error())
}
