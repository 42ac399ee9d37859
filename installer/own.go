package installer

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"errand/internal/filelock"
	"errand/internal/launch"
)

// OwnName is what commands call errand's own browser.
const OwnName = launch.OwnName

// ErrRunning says that errand's own browser is running already.
var ErrRunning = errors.New("errand's browser is already running")

// A Launch says how to start errand's own browser.
type Launch struct {
	// Binary is the errand program that the browser starts as its host.
	Binary   string
	Headless bool
	// Flags go to the browser after errand's own.
	Flags []string
}

// A Process is errand's own browser, started and detached.
type Process struct {
	Browser Browser
	// Exited receives, if the browser ends, an error with the end of its output.
	Exited <-chan error
}

// running is the content of the lock file. The browser inherits the lock, so
// the process id in the file is the browser's for exactly as long as it is held.
type running struct {
	Version int `json:"version"`
	PID     int `json:"pid"`
}

// Profile is the data folder of errand's own browser.
func (in Installation) Profile() string { return filepath.Join(in.dir, "browser", "profile") }

// BrowserLog is the file that takes the output of errand's own browser.
func (in Installation) BrowserLog() string { return filepath.Join(in.dir, "browser", "output.log") }

// ownExtension is separate from the installed one, which changes only with the installed binary.
func (in Installation) ownExtension() string { return filepath.Join(in.dir, "browser", "extension") }

func (in Installation) lockFile() string { return filepath.Join(in.dir, "browser", "lock") }

// Start starts errand's own browser, with the extension loaded, and leaves it
// running. It does not wait for the extension to connect.
func (in Installation) Start(ctx context.Context, l Launch) (Process, error) {
	if err := os.MkdirAll(in.Profile(), 0o700); err != nil {
		return Process{}, err
	}
	lock, err := filelock.OpenInheritable(in.lockFile())
	if errors.Is(err, filelock.ErrLocked) {
		return Process{}, ErrRunning
	}
	if err != nil {
		return Process{}, err
	}
	defer lock.Close()

	b, err := in.Find()
	if err != nil {
		return Process{}, err
	}
	args, extensions, err := in.arguments(l)
	if err != nil {
		return Process{}, err
	}
	if err := errors.Join(lock.Truncate(0), in.prepare(b, l.Binary)); err != nil {
		return Process{}, err
	}
	output, err := os.OpenFile(in.BrowserLog(), os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o600)
	if err != nil {
		return Process{}, err
	}
	defer output.Close()

	cmd := exec.Command(b.Program, args...)
	cmd.Env = append(os.Environ(), launch.OwnHome+"="+in.dir)
	cmd.Stdout, cmd.Stderr = output, output
	detach(cmd)
	// Google's own builds ignore --load-extension.
	var pipe *debugPipe
	if b.Name == "chrome" {
		if pipe, err = newDebugPipe(cmd); err != nil {
			return Process{}, err
		}
		defer pipe.close()
	} else {
		cmd.Args = append(cmd.Args, "--load-extension="+strings.Join(extensions, ","))
	}
	if err := inherit(cmd, lock); err != nil {
		return Process{}, err
	}
	if err := cmd.Start(); err != nil {
		return Process{}, fmt.Errorf("cannot start %s: %w", b.Program, err)
	}

	exited := make(chan error, 1)
	go func() {
		_ = cmd.Wait() // the state below says how it ended
		exited <- fmt.Errorf("%s ended (%s)%s", b.Program, cmd.ProcessState, lastLines(in.BrowserLog()))
	}()
	err = json.NewEncoder(lock).Encode(running{Version: 1, PID: cmd.Process.Pid})
	if err == nil && pipe != nil {
		err = pipe.load(ctx, extensions, exited)
	}
	if err != nil {
		_ = kill(cmd.Process.Pid) // it may have ended already
		return Process{}, err
	}
	return Process{Browser: b, Exited: exited}, nil
}

// arguments returns the browser's command line and the extensions to load.
func (in Installation) arguments(l Launch) (args, extensions []string, err error) {
	if strings.Contains(in.dir, ",") {
		return nil, nil, fmt.Errorf("a browser cannot load an extension from a path with a comma in it: set ERRAND_HOME to a folder other than %s", in.dir)
	}
	args = []string{"--user-data-dir=" + in.Profile(), "--no-first-run", "--no-default-browser-check", "--hide-crash-restore-bubble"}
	if l.Headless {
		args = append(args, "--headless")
	}
	if os.Geteuid() == 0 {
		args = append(args, "--no-sandbox") // Chromium refuses to run as root without it
	}
	extensions = []string{in.ownExtension()}
	for _, flag := range l.Flags {
		switch name, value, _ := strings.Cut(flag, "="); name {
		case "--user-data-dir":
			return nil, nil, errors.New("errand's browser keeps its profile under ERRAND_HOME: set that instead of --user-data-dir, or register your folder with `errand install --user-data-dir`")
		case "--load-extension":
			extensions = append(extensions, strings.Split(value, ",")...)
		default:
			args = append(args, flag)
		}
	}
	windowless := func(flag string) bool {
		return strings.HasPrefix(flag, "--headless") || strings.HasPrefix(flag, "--display=") || strings.HasPrefix(flag, "--ozone-platform=")
	}
	if !in.HasDisplay() && !slices.ContainsFunc(args, windowless) {
		return nil, nil, errors.New("there is no display to open a browser window on: add --headless, or set DISPLAY")
	}
	// The New Tab page refuses the debugger, and goes to the network.
	if !slices.ContainsFunc(args, func(arg string) bool { return !strings.HasPrefix(arg, "-") }) {
		args = append(args, "about:blank")
	}
	return args, extensions, nil
}

// prepare unpacks the extension and registers the host with errand's own profile.
func (in Installation) prepare(b Browser, binary string) error {
	if _, err := unpack(in.ownExtension()); err != nil {
		return err
	}
	r, err := in.registration(OwnName, b.brand, in.Profile())
	if err != nil {
		return err
	}
	if r.Shared {
		// The person's everyday browser reads this manifest too: leave a working one alone.
		if path, _ := in.manifestPath(r); path != "" {
			if m, err := readManifest(path); err == nil && m.Path != r.Launcher && in.isProgram(m.Path) {
				return nil
			}
		}
	}
	return in.register(r, binary)
}

// Stop ends errand's own browser, by force if it has not quit after ten
// seconds. It reports whether the browser was running.
func (in Installation) Stop(ctx context.Context) (bool, error) {
	if !in.Running() {
		return false, nil
	}
	var r running
	data, err := os.ReadFile(in.lockFile())
	if err != nil || json.Unmarshal(data, &r) != nil || r.PID <= 1 {
		return true, errors.New("errand's browser is still starting: try again in a moment")
	}
	for _, end := range []func(int) error{quit, kill} {
		if err = end(r.PID); in.awaitExit(ctx, 10*time.Second) {
			awaitHelpers(r.PID)
			return true, nil
		}
		if ctx.Err() != nil {
			return true, ctx.Err()
		}
	}
	return true, errors.Join(fmt.Errorf("errand's browser, process %d, did not end", r.PID), err)
}

// Running reports whether errand's own browser is running.
func (in Installation) Running() bool {
	if _, err := os.Stat(in.lockFile()); err != nil {
		return false
	}
	lock, err := filelock.OpenInheritable(in.lockFile())
	if err == nil {
		lock.Close()
	}
	return errors.Is(err, filelock.ErrLocked)
}

func (in Installation) awaitExit(ctx context.Context, limit time.Duration) bool {
	ctx, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	for in.Running() {
		select {
		case <-ctx.Done():
			return false
		case <-time.After(10 * time.Millisecond):
		}
	}
	return true
}

// lastLines returns the end of a log, ready to follow a sentence.
func lastLines(path string) string {
	data, _ := os.ReadFile(path)
	text := strings.TrimSpace(string(data[max(0, len(data)-2000):]))
	if text == "" {
		return ""
	}
	lines := strings.Split(text, "\n")
	return ", saying:\n  " + strings.Join(lines[max(0, len(lines)-5):], "\n  ")
}
