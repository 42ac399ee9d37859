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
	"time"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"errand/host/internal/serve/api"
	"errand/host/internal/state/config"
	"errand/host/internal/state/home"
	"errand/host/internal/state/version"
	"errand/protocol"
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
	// MaxWait is how long a call may wait for a run. Zero goes by the client.
	MaxWait time.Duration
	// Env is what the environment says of the models.
	Env config.Env
}

type server struct {
	Options
	limit  timeLimit
	rounds rounds
	runs   startedRuns

	mu        sync.Mutex
	watched   api.Host
	stopWatch func()
}

// Serve speaks MCP on the streams until the client goes away or ctx ends. The
// browser is looked for at each call, so it may start and restart meanwhile.
func Serve(ctx context.Context, in io.Reader, out io.Writer, options Options) error {
	s := &server{Options: options, limit: timeLimit{given: options.MaxWait}, stopWatch: func() {}}
	defer func() { s.stopWatch() }()
	impl := sdk.NewServer(&sdk.Implementation{Name: "errand", Version: version.String()}, &sdk.ServerOptions{
		Instructions:              instructions,
		Capabilities:              &sdk.ServerCapabilities{Tools: &sdk.ToolCapabilities{}},
		SupportedProtocolVersions: []string{roundsVersion, "2025-11-25", "2025-06-18", "2025-03-26", "2024-11-05"},
	})
	s.addPageTools(impl)
	s.addActionTools(impl)
	s.addRunTools(impl)
	return impl.Run(ctx, newTransport(in, out))
}

// client returns the agent's client. It first opens a WatchCaller call to the host,
// so that the session ends when this process does, even if it is killed.
func (s *server) client() (api.Client, error) {
	host, err := api.Find(s.Home, s.Browser)
	client := api.Client{Host: host, Caller: api.Remote, Session: s.Session, Sites: s.Sites}
	if err != nil {
		// Some clients start a server with next to none of the shell's environment.
		return client, protocol.ReasonOf(err).Errorf("%v. This server's home is %s; if errand has another, set %s in the MCP client's settings", err, s.Home, home.Env)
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
