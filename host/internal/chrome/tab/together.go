package tab

import (
	"context"
	"encoding/json"
	"slices"
	"sync"

	"github.com/chromedp/cdproto/runtime"

	"errand/internal/seq"
)

// Together has the calls of the script that work starts share messages, since a message costs more than most calls do.
//
// Calls in a row to one document go as one message, in which each runs when the one before it has ended. The message
// goes as soon as work has to wait for anything in the tab, sends another command or returns, so nothing changes order.
func Together(ctx context.Context, work func(context.Context)) {
	g := new(gathering)
	sendGathered(ctx)
	defer g.end()
	work(context.WithValue(ctx, gatheringKey{}, g))
}

type gatheringKey struct{}

// A gathering holds the calls that have yet to be sent.
type gathering struct {
	mu       sync.Mutex
	ended    bool
	document *Document
	calls    []*gathered
}

// A gathered is one of those calls.
type gathered struct {
	// ctx is the caller's, without the gathering.
	ctx  context.Context
	name string
	args []any
	// posted says that nobody waits for its answer.
	posted bool
	// wait is set when it is sent.
	wait func(result any) error
}

// gather adds a call to the context's gathering, and returns the function that waits for its answer, or nil if the call has to go alone.
func (d *Document) gather(ctx context.Context, c gathered) func(result any) error {
	g, _ := ctx.Value(gatheringKey{}).(*gathering)
	isHandle := func(arg any) bool { _, is := arg.(runtime.RemoteObjectID); return is }
	if g == nil || slices.ContainsFunc(c.args, isHandle) {
		return nil
	}
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.ended {
		return nil
	}
	if g.document != d {
		g.send()
	}
	c.ctx = context.WithValue(ctx, gatheringKey{}, nil)
	g.document, g.calls = d, append(g.calls, &c)
	return func(result any) error {
		sendGathered(ctx)
		return c.wait(result)
	}
}

// sendGathered sends the calls that the context has gathered, if any.
func sendGathered(ctx context.Context) {
	if g, _ := ctx.Value(gatheringKey{}).(*gathering); g != nil {
		g.mu.Lock()
		defer g.mu.Unlock()
		g.send()
	}
}

func (g *gathering) end() {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.send()
	g.ended = true
}

// send sends the calls. The lock is held.
func (g *gathering) send() {
	d, calls := g.document, g.calls
	if g.calls = nil; len(calls) > 1 && d.sendAsOne(calls) {
		return
	}
	for _, c := range calls {
		if c.posted {
			d.Post(c.ctx, c.name, c.args...)
		} else {
			c.wait = d.Send(c.ctx, c.name, c.args...)
		}
	}
}

// sendAsOne reports false if the calls would not fare alike: one that is posted goes even when it is cancelled or a dialog is open.
func (d *Document) sendAsOne(calls []*gathered) bool {
	if slices.ContainsFunc(calls, func(c *gathered) bool { return !c.posted && c.ctx.Err() != nil }) {
		return false
	}
	ctx := context.WithoutCancel(calls[0].ctx)
	params, err := d.invocation("inTurn", []any{seq.Map(calls, func(c *gathered) []any { return append([]any{c.name}, c.args...) })})
	if err != nil {
		return false
	}
	params.ReturnByValue = new(true)
	sent, err := d.Session().start(ctx, runtime.CallFunctionOn.Method, params)
	if err != nil {
		return false
	}

	var (
		answers  []json.RawMessage
		answered = make(chan struct{})
	)
	go func() {
		defer close(answered)
		var object *runtime.RemoteObject
		if object, err = d.returned(ctx, params, decoded[runtime.CallFunctionOnResult](sent)); err == nil {
			err = json.Unmarshal(object.Value, &answers)
		}
	}()
	for i, c := range calls {
		c.wait = func(result any) error {
			select {
			case <-c.ctx.Done():
				return Cause(c.ctx)
			case <-answered:
			}
			if err != nil {
				return err
			}
			_, err := d.unwrap(answers[i], result)
			return err
		}
	}
	return true
}
