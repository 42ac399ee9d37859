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
	"runtime"
	"runtime/debug"
	"strings"
	"sync"
	"time"

	"github.com/rs/zerolog"
	"golang.org/x/sync/errgroup"

	"errand/host/internal/chrome/browser"
	"errand/host/internal/chrome/relay"
	"errand/host/internal/scope/consent"
	"errand/host/internal/scope/session"
	"errand/host/internal/serve/api"
	"errand/host/internal/serve/recording"
	"errand/host/internal/serve/runs"
	"errand/host/internal/serve/schedule"
	"errand/host/internal/state/home"
	"errand/host/internal/state/hostlog"
	"errand/host/internal/state/vault"
	"errand/host/internal/state/version"
	"errand/installer"
	"errand/internal/launch"
)

// freeMemoryAfter is how long the host must be idle before it returns unused memory
// to the system. Most agents take less than this between two steps.
const freeMemoryAfter = 10 * time.Second

// A Daemon is the host's state. The exported part is for its Front.
type Daemon struct {
	Home    home.Dir
	Vault   *vault.Vault
	Link    *relay.Link
	Browser *browser.Browser
	Consent *consent.Queue
	Runs    runs.Manager
	Table   api.Table
	// Scheduler starts the routines that are due.
	Scheduler *schedule.Scheduler
	// Recorder learns a routine from what the person does.
	Recorder *recording.Manager

	log      zerolog.Logger
	sessions *session.Manager
	models   models
	kept     keptSession
	// lists maps the id of each list's run to its heldList.
	lists sync.Map
	// freeMemory fires when the host is idle. Go's own collector would keep the memory for minutes.
	freeMemory *time.Timer

	directMu sync.Mutex
	direct   map[sessionKey]*directSession
}

// resetIdleTimer is called whenever a call or a run ends.
func (d *Daemon) resetIdleTimer() { d.freeMemory.Reset(freeMemoryAfter) }

// A Front is a front end that lives in the host process, as the popup's does. It adds
// its methods to the table, and returns a function that runs until the host stops.
type Front func(*Daemon) (serve func(context.Context))

// Run is the host. The origin is that of the extension that asked for it, and
// the streams are the native port.
func Run(ctx context.Context, origin string, stdin io.Reader, stdout io.Writer, front Front) (err error) {
	if program, err := os.Executable(); err == nil && runtime.GOOS == "windows" {
		for name, value := range launch.WithoutScript(program, os.Getenv) {
			_ = os.Setenv(name, value) // it fails only for a malformed name
		}
	}
	dir, err := home.Find()
	if err != nil {
		return err
	}
	if origin = strings.TrimSuffix(origin, "/"); !installer.At(string(dir)).Admits(origin) {
		return fmt.Errorf("%s is not errand's extension", origin)
	}
	d := &Daemon{Home: dir, log: hostlog.Open(dir), Vault: vault.Open(dir), Consent: consent.NewQueue(consent.NewStore(dir))}
	hostlog.Reached(d.log, hostlog.Started).Str("version", version.String()).Msg("host started")
	defer func() { d.log.Err(err).Msg("host stopped") }()

	if d.Link, err = relay.Open(ctx, stdin, stdout, version.String(), d.log); err != nil {
		if refusal, ok := errors.AsType[relay.Mismatch](err); ok {
			hostlog.Reached(d.log, hostlog.Refused).Err(refusal).Msg("extension refused")
		}
		return err
	}
	d.Link.Origin = origin
	d.Browser = browser.New(d.Link)
	d.sessions = session.NewManager(d.Browser, session.Config{Consent: d.Consent, Policy: d.policy, Log: d.log})
	d.direct = map[sessionKey]*directSession{}
	d.Link.OnRequest = func(ctx context.Context, method string, params json.RawMessage) (any, error) {
		return d.Table.Dispatch(ctx, api.Call{Caller: api.Popup}, method, params)
	}
	d.freeMemory = time.AfterFunc(freeMemoryAfter, func() {
		debug.FreeOSMemory()
		unmapCode()
	})
	defer d.freeMemory.Stop()
	d.Table.Answered = d.resetIdleTimer
	d.Scheduler = d.newScheduler()
	d.register()
	return d.serve(ctx, front(d))
}

// register gives each method of package api its handler.
func (d *Daemon) register() {
	handleInSession(d, api.Observe, observe)
	handleInSession(d, api.Read, read)
	handleInSession(d, api.Screenshot, screenshot)
	handleInSession(d, api.Log, pageLog)
	handleInSession(d, api.PDF, pdf)
	handleInSession(d, api.Tabs, tabs)
	handleInSession(d, api.Borrow, borrow)
	handleInSession(d, api.Act, d.act)

	api.Handle(&d.Table, api.RunStart, d.startAndFollow)
	api.Handle(&d.Table, api.RunFollow, d.followRun)
	api.Handle(&d.Table, api.RunGet, d.getRun)
	api.Handle(&d.Table, api.RunAnswer, d.answerRun)
	api.Handle(&d.Table, api.RunStop, d.stopRun)
	api.Handle(&d.Table, api.ListStart, d.startAndFollow)
	api.Handle(&d.Table, api.ListResults, d.listResults)

	api.Handle(&d.Table, api.EndSession, d.endSession)
	api.Handle(&d.Table, api.WatchCaller, d.watchCaller)
	api.Handle(&d.Table, api.Consent, d.answerRequest)
	api.Handle(&d.Table, api.Checkup, d.checkup)
	api.Handle(&d.Table, api.SchedulesChanged, d.schedulesChanged)
	d.serveRecording()
}

// serve takes calls from when the extension has connected until the link dies.
func (d *Daemon) serve(ctx context.Context, serveFront func(context.Context)) error {
	defer d.Runs.Close()
	ctx, cancel := context.WithCancel(ctx)
	var group errgroup.Group
	group.Go(func() error {
		defer cancel()
		return d.Link.Serve(ctx)
	})
	group.Go(func() error {
		defer cancel()
		if err := d.Link.Ready(ctx); err != nil {
			return err
		}
		hostlog.Reached(d.log, hostlog.Connected).Msg("extension connected")
		listener, err := api.Listen(d.Home, hostName(os.Getenv(launch.Name), d.Link.Hello))
		if err != nil {
			return err
		}
		group.Go(func() error { return d.Scheduler.Serve(ctx) })
		return d.Table.Serve(ctx, listener)
	})
	serveFront(ctx)
	return group.Wait()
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

// Warn logs a failure that nothing waits for.
func (d *Daemon) Warn(err error, doing string) {
	if err != nil {
		d.log.Warn().Err(err).Msg(doing)
	}
}
