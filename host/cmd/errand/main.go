// Command errand runs tasks in the person's own Chrome. Started by a person it
// is the command line; started by the browser it is the native-messaging host.
package main

import (
	"context"
	"fmt"
	"os"
	"os/signal"
	"strings"
	"syscall"

	"errand/host/internal/front/cli"
	"errand/host/internal/front/popup"
	"errand/host/internal/serve/daemon"
)

func main() { os.Exit(run(os.Args[1:])) }

func run(args []string) int {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	context.AfterFunc(ctx, stop) // a second Ctrl-C kills

	// The browser passes the calling extension's origin as the first argument.
	if len(args) == 0 || !strings.HasPrefix(args[0], "chrome-extension://") {
		return cli.Main(ctx, args, os.Stdin, os.Stdout, os.Stderr)
	}
	if err := daemon.Run(ctx, args[0], os.Stdin, os.Stdout, popup.Attach); err != nil {
		fmt.Fprintln(os.Stderr, "errand host:", err)
		return 1
	}
	return 0
}
