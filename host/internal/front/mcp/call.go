package mcp

import (
	"context"
	"sync"
	"time"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"errand/host/internal/front/render"
	"errand/host/internal/serve/api"
)

// A toolCall is one call of a tool. Where the client asks by rounds, it is served over several requests.
type toolCall struct {
	client api.Client
	// patience is how long a request may take, or zero if the client can wait.
	patience time.Duration
	// show puts a form to the person. It is nil if the client has no forms.
	show func(context.Context, *sdk.ElicitParams) (*sdk.ElicitResult, error)

	mu sync.Mutex
	// request is nil between two rounds.
	request *sdk.CallToolRequest
	began   time.Time
}

// addTool adds a tool that needs the browser.
func addTool[In any](s *server, to *sdk.Server, tool *sdk.Tool, fn func(context.Context, *toolCall, In) (*sdk.CallToolResult, error)) {
	sdk.AddTool(to, tool, func(ctx context.Context, request *sdk.CallToolRequest, in In) (*sdk.CallToolResult, any, error) {
		defer s.limit.learn(ctx, time.Now())
		if request.Params.RequestState != "" {
			return s.rounds.goOn(ctx, request), nil, nil
		}
		client, err := s.client()
		if err != nil {
			return failure(err), nil, nil
		}
		t := &toolCall{client: client, patience: s.limit.patience(request.ClientInfo())}
		t.serve(request)
		work := func(ctx context.Context) *sdk.CallToolResult {
			result, err := fn(ctx, t, in)
			if err != nil {
				return failure(err)
			}
			return result
		}
		switch {
		case !hasForms(request.ClientCapabilities()):
		case request.ProtocolVersion() >= roundsVersion:
			return s.rounds.begin(ctx, t, work), nil, nil
		default:
			t.show = request.Session.Elicit
		}
		return work(ctx), nil, nil
	})
}

// serve says which request the call now answers.
func (t *toolCall) serve(request *sdk.CallToolRequest) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.request, t.began = request, time.Now()
}

// inTime returns a context that ends when the request has to be answered.
func (t *toolCall) inTime(ctx context.Context) (context.Context, context.CancelFunc) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.patience == 0 {
		return context.WithCancel(ctx)
	}
	return context.WithDeadline(ctx, t.began.Add(t.patience))
}

// progress tells a client that asked for it how a call is going.
func (t *toolCall) progress(ctx context.Context, done int, message string) {
	t.mu.Lock()
	request := t.request
	t.mu.Unlock()
	if request != nil && request.Params.GetProgressToken() != nil {
		params := &sdk.ProgressNotificationParams{ProgressToken: request.Params.GetProgressToken(), Progress: float64(done), Message: message}
		_ = request.Session.NotifyProgress(ctx, params) // a client that is gone has cancelled the call
	}
}

func text(s string) *sdk.CallToolResult {
	return &sdk.CallToolResult{Content: []sdk.Content{&sdk.TextContent{Text: s}}}
}

func failure(err error) *sdk.CallToolResult {
	e := api.ErrorOf(err)
	result := text(string(e.Reason) + ": " + render.Text(e.Detail))
	result.IsError = true
	return result
}
