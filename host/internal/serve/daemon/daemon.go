// Package daemon is the host process. The browser starts one for each profile;
// it links up with the extension, wires sessions, doors and runs together, and
// serves the calls of package api until the browser goes away.
package daemon

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"runtime/debug"
	"strings"
	"time"

	"github.com/rs/zerolog"
	"golang.org/x/sync/errgroup"

	"errand/extension"
	"errand/host/internal/chrome/browser"
	"errand/host/internal/chrome/relay"
	"errand/host/internal/scope/consent"
	"errand/host/internal/scope/session"
	"errand/host/internal/serve/api"
	"errand/host/internal/serve/runs"
	"errand/host/internal/state/home"
	"errand/host/internal/state/hostlog"
	"errand/host/internal/state/vault"
	"errand/host/internal/state/version"
	"errand/installer"
)

// envName is set by the launcher that a browser's manifest points at.
const envName = "ERRAND_HOST_NAME"

// restAfter is longer than most agents think between two steps.
const restAfter = 10 * time.Second

// A daemon is what the handlers of the API share.
type daemon struct {
	home     home.Dir
	log      zerolog.Logger
	vault    *vault.Vault
	link     *relay.Link
	browser  *browser.Browser
	desk     *consent.Desk
	sessions *session.Manager
	seats    seats
	models   models
	runs     runs.Manager
	popup    *popup
	table    api.Table
	// rest gives the heap's free pages back. Go's own collector would keep them for minutes.
	rest *time.Timer
}

// worked puts off the host's rest.
func (d *daemon) worked() { d.rest.Reset(restAfter) }

// Run is the host. The origin is that of the extension that asked for it, and
// the streams are the native port.
func Run(ctx context.Context, origin string, stdin io.Reader, stdout io.Writer) (err error) {
	if strings.TrimSuffix(origin, "/") != extension.Origin {
		return fmt.Errorf("%s is not errand's extension", origin)
	}
	dir, err := home.Find()
	if err != nil {
		return err
	}
	d := &daemon{home: dir, log: hostlog.Open(dir), vault: vault.Open(dir), desk: consent.NewDesk(consent.NewStore(dir))}
	hostlog.Reached(d.log, hostlog.Started).Str("version", version.String()).Msg("host started")
	defer func() { d.log.Err(err).Msg("host stopped") }()

	if d.link, err = relay.Open(ctx, stdin, stdout, relay.Options{Version: version.String(), Log: d.log}); err != nil {
		if refusal, ok := errors.AsType[relay.Mismatch](err); ok {
			hostlog.Reached(d.log, hostlog.Refused).Err(refusal).Msg("extension refused")
		}
		return err
	}
	d.browser = browser.New(d.link)
	d.sessions = session.NewManager(d.browser, session.Config{Desk: d.desk, Policy: d.policy, Log: d.log})
	d.link.OnRequest(func(ctx context.Context, method string, params json.RawMessage) (any, error) {
		return d.table.Dispatch(ctx, api.Call{Caller: api.Popup}, method, params)
	})
	d.rest = time.AfterFunc(restAfter, debug.FreeOSMemory)
	defer d.rest.Stop()
	d.table.Answered = d.worked
	d.register()
	return d.serve(ctx)
}

// register fills the method table, a line for each family of methods.
func (d *daemon) register() {
	d.registerSessions()
	d.registerPages()
	d.registerRuns()
	d.registerCheckup()
	d.registerPopup()
}

// serve takes calls from when the extension has connected until the link dies.
func (d *daemon) serve(ctx context.Context) error {
	defer d.runs.Close()
	ctx, cancel := context.WithCancel(ctx)
	var parts errgroup.Group
	parts.Go(func() error {
		defer cancel()
		return d.link.Serve(ctx)
	})
	parts.Go(func() error {
		defer cancel()
		if err := d.link.Ready(ctx); err != nil {
			return err
		}
		hostlog.Reached(d.log, hostlog.Connected).Msg("extension connected")
		listener, err := api.Listen(d.home, hostName(os.Getenv(envName), d.link.Hello))
		if err != nil {
			return err
		}
		return d.table.Serve(ctx, listener)
	})
	parts.Go(func() error { return d.popup.serve(ctx) })
	return parts.Wait()
}

// hostName is the same for a profile whichever others are connected, so that
// --browser never comes to mean another one.
func hostName(registered string, hello relay.Hello) string {
	if registered == installer.OwnName {
		return registered
	}
	brand := strings.ToLower(strings.Join(strings.Fields(hello.Browser), "-"))
	profile := strings.ReplaceAll(hello.Profile, "-", "")
	return fmt.Sprintf("%s-%.4s", cmp.Or(registered, installer.NameOf(hello.Browser), brand, "browser"), strings.ToLower(profile))
}

// warn logs a failure that nothing waits for.
func (d *daemon) warn(err error, doing string) {
	if err != nil {
		d.log.Warn().Err(err).Msg(doing)
	}
}
