package cli

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"os"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"errand/host/internal/front/mcp"
	"errand/host/internal/serve/api"
	"errand/host/internal/state/config"
	"errand/host/internal/state/site"
	"errand/protocol"
)

func (a *app) mcpCommand() *cobra.Command {
	var sites []string
	var maxWait time.Duration
	cmd := &cobra.Command{
		Use:   "mcp",
		Short: "Serve another agent over MCP, on stdin and stdout",
		Long: `Serve another agent over the Model Context Protocol, on stdin and stdout.

The agent sees only the tabs that it opened or was lent, on sites that you have
allowed. It cannot approve anything: you do, in the popup or in its client.`,
		Example: `  errand mcp
  errand mcp --allow-site github.com --allow-site localhost:3000`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if a.caller == api.Remote && len(sites) > 0 {
				return protocol.ReasonOutOfScope.Errorf("only the person can allow a site, and %s is remote", envScope)
			}
			for _, name := range sites {
				if site.Parse(name) == "" || strings.Contains(name, "*") {
					return protocol.ReasonInvalid.Errorf("--allow-site takes a site such as example.com or localhost:3000, not %q", name)
				}
			}
			if cmd.Flags().Changed("max-wait") && maxWait <= 0 {
				return protocol.ReasonInvalid.Errorf("--max-wait takes a time such as 25s or 1h, not %s", maxWait)
			}
			if isTerminal(a.stdin) {
				a.note("errand is speaking MCP on stdin and stdout. An MCP client starts this command for you; Ctrl-C ends it.")
			}
			err := mcp.Serve(cmd.Context(), a.stdin, a.stdout, mcp.Options{
				Home: a.home, Browser: a.browser, Sites: sites, MaxWait: maxWait, Env: config.ReadEnv(os.Getenv),
				Session: cmp.Or(a.session, "mcp-"+strings.ToLower(rand.Text()[:6])),
			})
			if errors.Is(err, context.Canceled) {
				return nil // a signal is how many clients end a server
			}
			return err
		},
	}
	cmd.Flags().StringSliceVar(&sites, "allow-site", nil, "let the agent use this `site` without asking; repeat it for more")
	cmd.Flags().DurationVar(&maxWait, "max-wait", 0, "answer \"running\" when a run has taken this `time`, which is less than the client waits for a call")
	return forAnyone(cmd)
}
