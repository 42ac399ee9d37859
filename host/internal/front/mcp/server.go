// Package mcp serves errand to other agents over the Model Context Protocol.
//
// Every tool calls the host as a remote caller, so nothing that an agent sends
// can authorize anything. Only what the person answers to an elicitation is
// sent as a local call, in elicit.go.
package mcp

import (
	"context"
	_ "embed"
	"io"
	"sync"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"errand/host/internal/front/render"
	"errand/host/internal/serve/api"
	"errand/host/internal/state/config"
	"errand/host/internal/state/home"
	"errand/host/internal/state/version"
)

//go:embed instructions.txt
var instructions string

// Options are what the person started the server with.
type Options struct {
	Home home.Dir
	// Browser names the browser to use, when several are connected.
	Browser string
	Session string
	// Sites may be visited without asking.
	Sites []string
	// Env is what the environment says of the models.
	Env config.Env
}

type server struct {
	Options

	mu        sync.Mutex
	watched   api.Host
	stopWatch func()
}

// Serve speaks MCP on the streams until the client goes away or ctx ends. The
// browser is looked for at each call, so it may start and restart meanwhile.
func Serve(ctx context.Context, in io.Reader, out io.Writer, options Options) error {
	s := &server{Options: options, stopWatch: func() {}}
	defer func() { s.stopWatch() }()
	impl := sdk.NewServer(&sdk.Implementation{Name: "errand", Version: version.String()}, &sdk.ServerOptions{
		Instructions: instructions,
		Capabilities: &sdk.ServerCapabilities{Tools: &sdk.ToolCapabilities{}},
		// Later versions do not let a server ask, and withdraw the question, in the middle of a call.
		SupportedProtocolVersions: []string{"2025-11-25", "2025-06-18", "2025-03-26", "2024-11-05"},
	})
	s.addPageTools(impl)
	s.addRunTools(impl)
	return impl.Run(ctx, newTransport(in, out))
}

// client returns the agent's client. It first opens a WatchCaller call to the host,
// so that the session ends when this process does, even if it is killed.
func (s *server) client() (api.Client, error) {
	host, err := api.Find(s.Home, s.Browser)
	client := api.Client{Host: host, Caller: api.Remote, Session: s.Session, Sites: s.Sites}
	if err != nil {
		return client, err
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if host == s.watched {
		return client, nil
	}
	s.stopWatch()

	ctx, cancel := context.WithCancel(context.Background())
	var watching sync.WaitGroup
	s.stopWatch = func() { cancel(); watching.Wait() }
	ready := make(chan error, 2)
	watching.Go(func() {
		_, err := api.Stream(ctx, client, api.WatchCaller, api.None{}, func(api.None) { ready <- nil })
		ready <- err
	})
	if err := <-ready; err != nil {
		return client, err
	}
	s.watched = host
	return client, nil
}

// A toolCall is one call of a tool.
type toolCall struct {
	request *sdk.CallToolRequest
	client  api.Client
}

// addTool adds a tool that needs the browser.
func addTool[In any](s *server, to *sdk.Server, tool *sdk.Tool, fn func(context.Context, toolCall, In) (*sdk.CallToolResult, error)) {
	sdk.AddTool(to, tool, func(ctx context.Context, request *sdk.CallToolRequest, in In) (result *sdk.CallToolResult, _ any, err error) {
		client, err := s.client()
		if err == nil {
			result, err = fn(ctx, toolCall{request: request, client: client}, in)
		}
		if err != nil {
			return failure(err), nil, nil
		}
		return result, nil, nil
	})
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

// progress tells a client that asked for it how a call is going.
func (t toolCall) progress(ctx context.Context, done int, message string) {
	if token := t.request.Params.GetProgressToken(); token != nil {
		params := &sdk.ProgressNotificationParams{ProgressToken: token, Progress: float64(done), Message: message}
		_ = t.request.Session.NotifyProgress(ctx, params) // a client that is gone has cancelled the call
	}
}
