// Command errand runs tasks in the person's own Chrome. Started by a person it
// is the command line; started by the browser it is the native-messaging host.
// It also starts itself, to read a document.
package main

import (
	"context"
	"fmt"
	"os"
	"os/signal"
	"strings"
	"syscall"

	"errand/host/internal/door/document"
	"errand/host/internal/door/document/parse"
	"errand/host/internal/front/cli"
	"errand/host/internal/front/popup"
	"errand/host/internal/serve/daemon"
)

func main() { os.Exit(run(os.Args[1:])) }

func run(args []string) int {
	if len(args) == 2 && args[0] == document.Argument {
		return parse.Main(args[1], os.Stdin, os.Stdout)
	}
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
