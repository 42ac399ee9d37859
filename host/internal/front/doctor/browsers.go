package doctor

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"errand/host/internal/serve/api"
	"errand/host/internal/state/version"
	"errand/installer"
)

// grace is how long a running browser gets to connect, in case it has only just started.
const grace = 3 * time.Second

// browsers examines each registration, and then each connected browser.
func (e *exam) browsers(ctx context.Context) {
	registered, err := e.Installation.Registrations()
	if err != nil {
		e.check("manifest", "", "", err)
	}
	registered = slices.DeleteFunc(registered, func(r installer.Registration) bool {
		return e.Browser != "" && e.Browser != r.Name && !strings.HasPrefix(e.Browser, r.Name+"-")
	})
	working := e.installed(ctx, registered)

	own := e.Installation.Running() && (e.Browser == "" || e.Browser == installer.OwnName)
	hosts := e.hosts(ctx, func(hosts []api.Host) bool {
		return own && !connected(hosts, isOwn) ||
			slices.ContainsFunc(working, func(r installer.Registration) bool { return r.Running() && !connected(hosts, r.Starts) })
	})
	for _, r := range working {
		if !connected(hosts, r.Starts) {
			e.notConnected(r, len(hosts) > 0)
		}
	}
	switch {
	case own && !connected(hosts, isOwn):
		e.broken("extension", installer.OwnName, "errand's own browser is running, but has not connected", restartOwn)
	case len(hosts) == 0 && len(registered) == 0 && err == nil:
		e.check("browser", e.Browser, "", e.unregistered())
	}
	for _, h := range hosts {
		e.checkHost(ctx, h)
	}
}

// installed examines what `errand install` wrote, and returns the registrations that can start the host.
func (e *exam) installed(ctx context.Context, registered []installer.Registration) (working []installer.Registration) {
	in := e.Installation
	for _, r := range registered {
		program, err := in.CheckManifest(r)
		if e.check("manifest", r.Name, r.Manifest, err) &&
			e.check("binary", r.Name, in.Binary()+" starts", in.CheckBinary(ctx, r, program, version.String())) {
			working = append(working, r)
		}
	}
	// With no working binary, the files may be another version's, which has been reported already.
	if len(working) > 0 && !e.check("extension", "", in.Extension()+" is complete", in.CheckExtension()) {
		return nil
	}
	return working
}

// hosts lists the connected browsers in question, after a short wait if one is awaited.
func (e *exam) hosts(ctx context.Context, awaited func([]api.Host) bool) []api.Host {
	for end := time.Now().Add(grace); ; time.Sleep(50 * time.Millisecond) {
		hosts, err := api.Hosts(e.Home)
		if err != nil {
			e.check("websocket", "", "", err)
			return nil
		}
		if !awaited(hosts) || time.Now().After(end) || ctx.Err() != nil {
			return slices.DeleteFunc(hosts, func(h api.Host) bool {
				return e.Browser != "" && h.Name != e.Browser && !strings.HasPrefix(h.Name, e.Browser+"-")
			})
		}
	}
}

func connected(hosts []api.Host, match func(name string) bool) bool {
	return slices.ContainsFunc(hosts, func(h api.Host) bool { return match(h.Name) })
}

func isOwn(name string) bool { return name == installer.OwnName }

// unregistered says what to do when there is neither a registration nor a connection.
func (e *exam) unregistered() error {
	if e.Browser != "" {
		return &installer.Fault{
			Problem: fmt.Sprintf("no browser named %q is registered or connected", e.Browser),
			Fix:     "Run `errand doctor` with no browser named, to see those that are.",
		}
	}
	if _, err := e.Installation.Find(); err != nil {
		return err
	}
	return &installer.Fault{
		Problem: "errand is not installed in any browser",
		Fix:     "Run `errand install` for the browser that you use, or `errand browser start` for a separate one.",
	}
}

// notConnected finds out why a working registration has no connection. A browser that
// is merely closed is no failure while another is connected.
func (e *exam) notConnected(r installer.Registration, others bool) {
	loaded := e.Installation.CheckLoaded(r)
	if !r.Running() {
		f := Finding{Leg: "browser", Browser: r.Name, State: Broken, Detail: r.Title() + " is not running", Fix: "Open it."}
		if fault, ok := errors.AsType[*installer.Fault](loaded); ok {
			f.Fix += " " + fault.Fix
		}
		if others {
			f.State = Note
		}
		e.add(f)
		return
	}
	if leg, fault := failedStartup(e.Home); fault != nil {
		e.check(leg, r.Name, "", fault)
		return
	}
	if loaded == nil {
		loaded = &installer.Fault{
			Problem: "the extension is loaded, but has not started the host",
			Fix: "Open a window of the profile that has the extension, and open errand's popup, which says why. " +
				"On a managed computer, look at chrome://policy for NativeMessagingBlocklist and NativeMessagingUserLevelHosts.",
		}
	}
	e.check("extension", r.Name, "", loaded)
}

const (
	restartOwn = "Run `errand browser stop`, then `errand browser start`."
	reload     = "Reload errand on the browser's extensions page, or restart the browser."
)

// checkHost has a host try the legs that only it can reach.
func (e *exam) checkHost(ctx context.Context, h api.Host) {
	restart := reload
	if isOwn(h.Name) {
		restart = restartOwn
	}
	ctx, cancel := context.WithTimeout(ctx, time.Minute)
	defer cancel()
	health, err := api.Checkup.Call(ctx, api.Client{Host: h, Caller: api.Local}, api.None{})
	switch {
	case err != nil:
		e.broken("binary", h.Name, "the running host does not answer: "+err.Error(), restart)
		return
	case health.Version != version.String():
		e.broken("binary", h.Name, fmt.Sprintf("the running host is errand %s, and this is errand %s", health.Version, version.String()), restart)
	}
	e.check("extension", h.Name, "version "+health.Extension+" is connected", nil)
	if want, err := installer.ExtensionVersion(); err == nil && want != health.Extension {
		e.add(Finding{Leg: "extension", Browser: h.Name, State: Note, Detail: "this errand comes with version " + want, Fix: restart})
	}
	trip := func(leg, what string, t api.Trip, fix string) bool {
		var err error
		if t.Problem != "" {
			err = &installer.Fault{Problem: t.Problem, Fix: fix}
		}
		return e.check(leg, h.Name, fmt.Sprintf("%s in %.1f ms", what, float64(t.Micros)/1000), err)
	}
	if trip("websocket", "answered", health.Websocket, restart) {
		trip("debugger", "opened and read a blank tab", health.Debugger,
			"Look at chrome://policy: DeveloperToolsAvailability and ExtensionSettings can forbid the debugger. If neither is set: "+restart)
	}
	// What is wrong for this shell too is reported once, with the settings.
	if _, err := e.stored(); err == nil && health.Settings.Problem != "" {
		trip("settings", "", health.Settings, "The shell can read them and the host cannot. Store the value again with ERRAND_KEYCHAIN=off.")
	}
}
