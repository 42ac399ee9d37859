// Package cli is errand's command line. Each command is a method of app that
// returns a cobra command, and is listed in commands.go.
//
// A command prints its result with app.print and fails by returning an error,
// whose protocol.Reason decides the exit code.
package cli

import (
	"context"
	"io"
	"os"

	"github.com/spf13/cobra"

	"errand/host/internal/serve/api"
	"errand/host/internal/state/home"
	"errand/protocol"
)

// The environment variables that stand in for global flags, or have none.
const (
	envScope   = "ERRAND_SCOPE"
	envSession = "ERRAND_SESSION"
	envBrowser = "ERRAND_BROWSER"
)

// An app is one invocation: its streams and its global flags.
type app struct {
	stdin          io.Reader
	stdout, stderr io.Writer

	json    bool
	session string
	browser string
	caller  api.Caller
	home    home.Dir

	// started is set once the command line is accepted; any error before is one of usage.
	started bool
}

// Main carries out a command line and returns its exit code.
func Main(ctx context.Context, args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	a := &app{stdin: stdin, stdout: stdout, stderr: stderr}
	root := a.root()
	root.SetArgs(escapeArguments(root, args))
	cmd, err := root.ExecuteContextC(ctx)
	if err != nil && !a.started {
		a.json = asksForJSON(args)
		err = usageError(cmd, err)
	}
	return a.exit(err)
}

// begin runs before every command.
func (a *app) begin(cmd *cobra.Command, _ []string) (err error) {
	if err := cmd.ValidateRequiredFlags(); err != nil {
		return err
	}
	if err := cmd.ValidateFlagGroups(); err != nil {
		return err
	}
	a.started = true
	switch scope := os.Getenv(envScope); scope {
	case "", string(api.Local):
		a.caller = api.Local
	case string(api.Remote):
		a.caller = api.Remote
	default:
		return protocol.ReasonInvalid.Errorf("%s is %q; it must be local or remote", envScope, scope)
	}
	if !isOurs(cmd) {
		return nil
	}
	if a.caller == api.Remote && !isForAnyone(cmd) {
		return protocol.ReasonOutOfScope.Errorf("`%s` is for the person alone, and %s is remote", cmd.CommandPath(), envScope)
	}
	a.home, err = home.Find()
	return err
}

// client returns a client of the browser that the command line selects.
func (a *app) client() (api.Client, error) {
	host, err := api.Find(a.home, a.browser)
	return api.Client{Host: host, Caller: a.caller, Session: a.session}, err
}

// call makes one call to the browser that the command line selects.
func call[P, R any](ctx context.Context, a *app, m api.Method[P, R], params P) (result R, err error) {
	client, err := a.client()
	if err != nil {
		return result, err
	}
	return m.Call(ctx, client, params)
}
