package mcp

import (
	"context"
	"crypto/rand"
	"errors"
	"sync"
	"time"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"errand/protocol"
)

const (
	// roundsVersion is the first in which a server cannot ask in the middle of a
	// request. It returns its form, and the client calls again with the answer.
	roundsVersion = "2026-07-28"
	// longestGap is how long a call is kept for a client that has not come back.
	longestGap = time.Hour
	formKey    = "approval"
)

// rounds holds the calls whose client is away with a form. Their work goes on meanwhile, so that the popup can answer too.
type rounds struct {
	// parked maps a request state, which is random and good once, to its form.
	parked sync.Map
}

// A spread is a call that may be spread over several requests.
type spread struct {
	*toolCall
	forms  chan *form
	result chan *sdk.CallToolResult
	cancel context.CancelCauseFunc
}

type form struct {
	call   *spread
	params *sdk.ElicitParams
	answer chan *sdk.ElicitResult
	expiry *time.Timer
}

func (r *rounds) begin(ctx context.Context, t *toolCall, work func(context.Context) *sdk.CallToolResult) *sdk.CallToolResult {
	working, cancel := context.WithCancelCause(context.WithoutCancel(ctx))
	call := &spread{toolCall: t, forms: make(chan *form), result: make(chan *sdk.CallToolResult, 1), cancel: cancel}
	t.show = call.handOut
	go func() {
		defer cancel(nil)
		call.result <- work(working)
	}()
	return r.await(ctx, call)
}

// handOut has the form returned to the client, and waits for the answer that it comes back with.
func (call *spread) handOut(ctx context.Context, params *sdk.ElicitParams) (*sdk.ElicitResult, error) {
	f := &form{call: call, params: params, answer: make(chan *sdk.ElicitResult, 1)}
	for out := call.forms; ; {
		select {
		case out <- f:
			out = nil
		case answer := <-f.answer:
			if answer == nil {
				return nil, errors.New("the client came back with no answer")
			}
			return answer, nil
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}
}

// await ends a request with the call's result, or with its next form.
func (r *rounds) await(ctx context.Context, call *spread) *sdk.CallToolResult {
	select {
	case result := <-call.result:
		return result
	case <-ctx.Done():
		call.cancel(context.Cause(ctx))
		return <-call.result
	case f := <-call.forms:
		call.serve(nil)
		state := rand.Text()
		f.expiry = time.AfterFunc(longestGap, func() {
			r.parked.Delete(state)
			call.cancel(context.DeadlineExceeded)
		})
		r.parked.Store(state, f)
		return &sdk.CallToolResult{RequestState: state, InputRequests: sdk.InputRequestMap{formKey: f.params}}
	}
}

// goOn serves a request that comes back with an answer. The call keeps the arguments that the person was asked about.
func (r *rounds) goOn(ctx context.Context, request *sdk.CallToolRequest) *sdk.CallToolResult {
	found, ok := r.parked.LoadAndDelete(request.Params.RequestState)
	if !ok {
		return failure(protocol.ReasonStale.Errorf("that question is no longer open; observe the page before you call again"))
	}
	f := found.(*form)
	f.expiry.Stop()
	f.call.serve(request)
	answer, _ := request.Params.InputResponses[formKey].(*sdk.ElicitResult)
	f.answer <- answer
	return r.await(ctx, f.call)
}
