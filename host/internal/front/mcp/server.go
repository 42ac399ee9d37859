// Package mcp serves errand to other agents over the Model Context Protocol.
//
// Every tool calls the host as a remote caller, so nothing that an agent sends
// can authorize anything. Only what the person answers to an elicitation is
// passed on as their own word, in elicit.go.
package mcp

import (
	"context"
	_ "embed"
	"io"
	"sync"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"errand/agent/model"
	"errand/host/internal/front/render"
	"errand/host/internal/serve/api"
	"errand/host/internal/state/home"
	"errand/host/internal/state/version"
)

//go:embed instructions.txt
var instructions string

// Options are the person's set-up of a server.
type Options struct {
	Home home.Dir
	// Browser names the browser to use, when several are connected.
	Browser string
	Session string
	// Sites may be visited without asking.
	Sites []string
	Model model.Settings
}

type server struct {
	Options

	mu       sync.Mutex
	attended api.Host
	leave    func()
}

// Serve speaks MCP on the streams until the client goes away or ctx ends. The
// browser is looked for at each call, so it may start and restart meanwhile.
func Serve(ctx context.Context, in io.Reader, out io.Writer, options Options) error {
	s := &server{Options: options, leave: func() {}}
	defer func() { s.leave() }()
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

// client returns the agent's client, once the host knows to end the session
// when this process goes, however it goes.
func (s *server) client() (api.Client, error) {
	host, err := api.Find(s.Home, s.Browser)
	client := api.Client{Host: host, Caller: api.Remote, Session: s.Session, Sites: s.Sites}
	if err != nil {
		return client, err
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if host == s.attended {
		return client, nil
	}
	s.leave()

	ctx, cancel := context.WithCancel(context.Background())
	var attending sync.WaitGroup
	s.leave = func() { cancel(); attending.Wait() }
	ready := make(chan error, 2)
	attending.Go(func() {
		_, err := api.Stream(ctx, client, api.Attend, api.None{}, func(api.None) { ready <- nil })
		ready <- err
	})
	if err := <-ready; err != nil {
		return client, err
	}
	s.attended = host
	return client, nil
}

// A turn is one call of a tool.
type turn struct {
	request *sdk.CallToolRequest
	client  api.Client
}

// addTool adds a tool that needs the browser.
func addTool[In any](s *server, to *sdk.Server, tool *sdk.Tool, fn func(context.Context, turn, In) (*sdk.CallToolResult, error)) {
	sdk.AddTool(to, tool, func(ctx context.Context, request *sdk.CallToolRequest, in In) (result *sdk.CallToolResult, _ any, err error) {
		client, err := s.client()
		if err == nil {
			result, err = fn(ctx, turn{request: request, client: client}, in)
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
func (t turn) progress(ctx context.Context, done int, message string) {
	if token := t.request.Params.GetProgressToken(); token != nil {
		params := &sdk.ProgressNotificationParams{ProgressToken: token, Progress: float64(done), Message: message}
		_ = t.request.Session.NotifyProgress(ctx, params) // a client that is gone has cancelled the call
	}
}
