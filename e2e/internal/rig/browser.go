package rig

import (
	"bufio"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
)

// An Errand is one test's handle on the product: a home, and the environment
// that commands run in. Its methods fail the test when they cannot do their job.
type Errand struct {
	// Home is ERRAND_HOME.
	Home string

	t       testing.TB
	binary  string
	env     []string
	session string
	remote  bool
	// inherited is true while the tab shows what an earlier test left.
	inherited *atomic.Bool
}

// Options adjust a browser.
type Options struct {
	// Headed opens real windows, on an X server of the test's own.
	Headed bool
	// Flags go to Chromium, after the usual ones.
	Flags []string
	// Env holds NAME=VALUE entries for the browser and every command.
	Env []string
}

// NewHome returns an empty home, with no browser.
func NewHome(t testing.TB) *Errand {
	t.Helper()
	e := newHome(t)
	t.Cleanup(func() {
		e.report(e.races())
		os.RemoveAll(e.Home)
	})
	return e
}

func newHome(t testing.TB) *Errand {
	t.Helper()
	binary := Binary(t)
	home, err := os.MkdirTemp(scratch, "home-")
	if err != nil {
		t.Fatal(err)
	}
	// By default a program built with the race detector lingers for a second at its exit.
	gorace := "GORACE=atexit_sleep_ms=0 log_path=" + filepath.Join(home, "race")
	return &Errand{Home: home, t: t, binary: binary, env: append(cleanEnv(), "ERRAND_HOME="+home, "ERRAND_KEYCHAIN=off", "ERRAND_LOCAL_SERVERS=", gorace)}
}

// Start starts a browser for this test alone, for tests that kill or reconfigure it.
func Start(t testing.TB, options Options) *Errand {
	t.Helper()
	e := NewHome(t).With(options.Env...)
	if options.Headed {
		e = e.With("DISPLAY="+display(t), "WAYLAND_DISPLAY=")
	}
	e.StartBrowser(options)
	return e
}

// StartBrowser runs `errand browser start` in the home, and stops the browser when the test ends.
func (e *Errand) StartBrowser(options Options) {
	e.t.Helper()
	e.t.Cleanup(func() { e.report(e.stopBrowser()) })
	e.Must(startArgs(options)...)
}

// ChromeFlags keep a browser quiet and on loopback, and open the debugging port that Page and Worker use.
func ChromeFlags() []string {
	flags := []string{
		"--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync", "--disable-background-networking",
		"--disable-component-update", "--window-size=1280,800", "--remote-debugging-port=0",
		"--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost",
		// Every window would load the address bar's drop-down as a web page, for a third of the browser's time.
		"--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,PreloadTopChromeWebUI",
		// Animating the tab strip and the debugging bar would take a fifth.
		"--force-prefers-reduced-motion", "--animation-duration-scale=0",
	}
	if os.Geteuid() == 0 {
		flags = append(flags, "--no-sandbox")
	}
	return flags
}

func startArgs(options Options) []string {
	return slices.Concat([]string{"browser", "start", fmt.Sprint("--headless=", !options.Headed), "--"}, ChromeFlags(), options.Flags)
}

func (e *Errand) stopBrowser() error {
	cmd := exec.Command(e.binary, "browser", "stop")
	cmd.Env = e.env
	if out, err := cmd.CombinedOutput(); err != nil {
		return fmt.Errorf("errand browser stop: %w\n%s", err, out)
	}
	return nil
}

// For returns the same handle for use in a subtest.
func (e Errand) For(t testing.TB) *Errand {
	e.t = t
	return &e
}

// With returns a handle whose commands also have these NAME=VALUE entries.
func (e Errand) With(env ...string) *Errand {
	e.env = slices.Concat(e.env, env)
	return &e
}

// Session returns a handle on another named session.
func (e Errand) Session(name string) *Errand {
	e.session = name
	return e.With("ERRAND_SESSION=" + name)
}

// Remote returns a handle that calls as another agent does.
func (e Errand) Remote() *Errand {
	e.remote = true
	return e.With("ERRAND_SCOPE=remote")
}

// Log returns the host's log.
func (e *Errand) Log() string {
	data, _ := os.ReadFile(filepath.Join(e.Home, "logs", "host.log"))
	return string(data)
}

// races returns, once, what the race detector found in the host or a command.
func (e *Errand) races() error {
	reports, err := filepath.Glob(filepath.Join(e.Home, "race.*"))
	for _, path := range reports {
		if text, _ := os.ReadFile(path); len(text) > 0 {
			err = errors.Join(err, fmt.Errorf("a data race in errand:\n%s", text), os.Truncate(path, 0))
		}
	}
	return err
}

func (e *Errand) report(err error) {
	if err != nil {
		e.t.Error(err)
	}
	if log := e.Log(); e.t.Failed() && log != "" {
		e.t.Logf("the end of the host's log:\n%s", log[max(0, len(log)-2000):])
	}
}

// display starts an X server for the test, and returns its name.
func display(t testing.TB) string {
	t.Helper()
	cmd := exec.Command("Xvfb", "-displayfd", "1", "-screen", "0", "1600x1000x24", "-nolisten", "tcp")
	out, err := cmd.StdoutPipe()
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		t.Fatalf("this test needs Xvfb (on Debian: apt-get install xvfb): %v", err)
	}
	t.Cleanup(func() {
		_ = cmd.Process.Signal(os.Interrupt)
		_ = cmd.Wait()
	})
	number, err := bufio.NewReader(out).ReadString('\n')
	if err != nil {
		t.Fatalf("Xvfb did not start: %v", err)
	}
	return ":" + strings.TrimSpace(number)
}
