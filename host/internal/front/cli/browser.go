package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"time"

	"github.com/spf13/cobra"

	"errand/host/internal/serve/api"
	"errand/installer"
	"errand/protocol"
)

// startLimit is how long errand's own browser may take to connect.
const startLimit = 40 * time.Second

func (a *app) browserCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "browser",
		Short: "Start or stop errand's own browser, or list the connected ones",
		Long: `errand's own browser has a separate profile under ERRAND_HOME, with the extension
loaded. It needs no installation and has none of your logins.`,
		Example: examples("browser start --headless", "browser list", "browser stop"),
	}
	cmd.AddCommand(a.browserStartCommand(), a.browserStopCommand(), a.browserListCommand())
	return cmd
}

func (a *app) browserStartCommand() *cobra.Command {
	var headless bool
	cmd := &cobra.Command{
		Use:   "start [-- CHROME_FLAGS]",
		Short: "Start errand's own browser and leave it running",
		Long: `Start errand's own browser, wait until it has connected, and leave it running.
It is the first of Chromium, Chrome, Edge, Brave and Vivaldi that is installed,
or the program that ERRAND_CHROME names.`,
		Example: `  errand browser start
  errand browser start --headless -- --window-size=1280,800`,
		Args: func(cmd *cobra.Command, args []string) error {
			if len(args) > 0 && cmd.ArgsLenAtDash() != 0 {
				return fmt.Errorf("%q is not for errand: put the browser's own flags after --", args[0])
			}
			return nil
		},
		RunE: func(cmd *cobra.Command, flags []string) error {
			started, err := a.startBrowser(cmd.Context(), headless, flags)
			if err != nil {
				return err
			}
			text := fmt.Sprintf("errand's browser is connected, as %q.", installer.OwnName)
			if !started {
				text = "errand's browser was already running. To change its flags, run `errand browser stop` first."
			}
			return a.print(map[string]any{"name": installer.OwnName, "started": started}, text)
		},
	}
	cmd.Flags().BoolVar(&headless, "headless", false, "show no window")
	return cmd
}

// startBrowser starts errand's own browser, unless it is running, and waits until it has connected.
func (a *app) startBrowser(ctx context.Context, headless bool, flags []string) (started bool, err error) {
	in := a.installation()
	if err := a.home.Make(); err != nil {
		return false, err
	}
	binary, err := os.Executable()
	if err != nil {
		return false, err
	}
	waiting, cancel := context.WithTimeout(ctx, startLimit)
	defer cancel()
	process, err := in.Start(waiting, installer.Launch{Binary: binary, Headless: headless, Flags: flags})
	started = err == nil
	if started || errors.Is(err, installer.ErrRunning) {
		_, err = a.awaitHost(waiting, process.Exited, func(h api.Host) bool { return h.Name == installer.OwnName })
	}
	if err == nil {
		return started, nil
	}
	if started {
		_, _ = in.Stop(context.WithoutCancel(ctx)) // the first failure is the one to report
	}
	switch {
	case ctx.Err() != nil:
		return false, ctx.Err()
	case errors.Is(err, context.DeadlineExceeded) && !started:
		err = fmt.Errorf("errand's browser has not connected (%w): run `errand browser stop` and start it again", err)
	case errors.Is(err, context.DeadlineExceeded):
		err = fmt.Errorf("%s started, but the extension did not connect within %s. A policy may forbid unpacked extensions or native messaging; see %s and %s",
			process.Browser.Program, startLimit, in.BrowserLog(), a.home.Log())
	}
	return false, protocol.ReasonUnavailable.Errorf("%v", err)
}

// awaitHost waits for a host that matches, until ctx ends or abort gives an error.
func (a *app) awaitHost(ctx context.Context, abort <-chan error, match func(api.Host) bool) (api.Host, error) {
	for pause := 10 * time.Millisecond; ; pause = min(pause+time.Millisecond, 250*time.Millisecond) {
		hosts, err := api.Hosts(a.home)
		if err != nil {
			return api.Host{}, err
		}
		for _, h := range hosts {
			if match(h) {
				return h, nil
			}
		}
		select {
		case <-time.After(pause):
		case err := <-abort:
			return api.Host{}, err
		case <-ctx.Done():
			return api.Host{}, ctx.Err()
		}
	}
}

func (a *app) browserStopCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "stop",
		Short:   "Stop errand's own browser; its profile stays",
		Example: examples("browser stop"),
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			stopped, err := a.installation().Stop(cmd.Context())
			if err != nil {
				return err
			}
			text := "errand's browser has stopped."
			if !stopped {
				text = "errand's browser was not running."
			}
			return a.print(map[string]bool{"stopped": stopped}, text)
		},
	}
}

func (a *app) browserListCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "list",
		Short:   "List the connected browsers, by the names that --browser takes",
		Example: examples("browser list"),
		Args:    cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			hosts, err := api.Hosts(a.home)
			if err != nil {
				return err
			}
			type browser struct {
				Name string `json:"name"`
			}
			browsers, rows := []browser{}, [][]string{}
			for _, h := range hosts {
				browsers, rows = append(browsers, browser{h.Name}), append(rows, []string{h.Name})
			}
			return a.printList(map[string]any{"browsers": browsers}, rows, "No browser is connected. `errand doctor` finds the cause.")
		},
	}
}
