package cli

import (
	"context"
	"fmt"
	"net"
	"net/http"
	"time"

	"github.com/spf13/cobra"

	"errand/host/internal/front/demo"
	"errand/host/internal/front/render"
	"errand/host/internal/serve/api"
	"errand/host/internal/serve/runs"
	"errand/protocol"
)

func (a *app) demoCommand() *cobra.Command {
	var headless bool
	cmd := &cobra.Command{
		Use:   "demo",
		Short: "Watch errand cancel a subscription on a made-up site",
		Long: `Serve a small account site on this machine, and run a task on it as "errand run" would.
It needs no model and no installation: with no browser connected, it starts
errand's own and stops it afterwards.`,
		Example: "  errand demo",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			stop, err := a.ensureBrowser(cmd.Context(), headless || !a.installation().HasDisplay())
			if err != nil {
				return err
			}
			defer stop()
			return a.demo(cmd.Context())
		},
	}
	cmd.Flags().BoolVar(&headless, "headless", false, "show no window, even if there is a display")
	return cmd
}

func (a *app) demo(ctx context.Context) error {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return err
	}
	site := demo.New()
	server := &http.Server{Handler: site, ReadHeaderTimeout: time.Minute}
	go func() { _ = server.Serve(listener) }() // if it fails, the run reports the site as unavailable
	defer server.Close()

	start := "http://" + listener.Addr().String() + "/"
	a.note("A made-up account site is at %s. The demo does this:\n\n  errand run %q --start %[1]s\n", start, demo.Task)
	received := func() string {
		return "The site has received " + render.Count(site.Cancellations(), "cancellation") + "."
	}
	ask := a.terminalAsker()
	if ask == nil {
		ask = func(_ context.Context, pause protocol.Pause) (runs.Reply, bool) {
			if pause.Need != protocol.NeedApproval {
				return runs.Reply{Verb: runs.Deny}, true
			}
			a.note("%s There is no terminal to ask at, so the demo approves in your place.\n", received())
			return runs.Reply{Verb: runs.Approve}, true
		}
	}
	err = a.finish(a.startRun(ctx, api.RunParams{Task: demo.Task, Start: start, Show: true}, ask))
	a.note("\n%s", received())
	return err
}

// ensureBrowser starts errand's own browser if none is connected, and returns what undoes that.
func (a *app) ensureBrowser(ctx context.Context, headless bool) (stop func(), err error) {
	if hosts, err := api.Hosts(a.home); err != nil || len(hosts) > 0 || a.browser != "" {
		return func() {}, err
	}
	a.note("Starting errand's own browser, which has none of your logins.")
	quiet := []string{"--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"}
	started, err := a.startBrowser(ctx, headless, quiet)
	return func() {
		if !started {
			return
		}
		if _, err := a.installation().Stop(context.WithoutCancel(ctx)); err != nil {
			fmt.Fprintln(a.stderr, "errand:", err)
		}
	}, err
}
