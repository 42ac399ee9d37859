// Package install tests errand as a person sets it up: in a browser that errand
// did not start and that has none of the shell's environment.
package install

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"

	"errand/e2e/internal/rig"
	"errand/installer"
)

func TestMain(m *testing.M) { rig.Main(m) }

// install registers a new data folder with the name, and returns it.
func install(t *testing.T, e *rig.Errand, name string) string {
	t.Helper()
	dir := filepath.Join(e.Home, name)
	e.Must("install", "--user-data-dir", dir)
	return dir
}

func extensionPath(e *rig.Errand) string { return strings.TrimSpace(e.Must("extension", "path")) }

// chromium returns the program of a browser that takes --load-extension.
func chromium(t *testing.T) string {
	t.Helper()
	b, err := installer.At(t.TempDir()).Find()
	if err != nil {
		t.Fatal(err)
	}
	if b.Name == "chrome" {
		t.Fatalf("%s ignores --load-extension: set ERRAND_CHROME to Chromium or Chrome for Testing", b.Program)
	}
	return b.Program
}

// launch starts the person's browser with nothing but HOME in its environment.
// It ends with the test, or when quit is called.
func launch(t *testing.T, dataDir string, flags ...string) (quit func()) {
	t.Helper()
	cmd := exec.Command(chromium(t), slices.Concat(rig.ChromeFlags(), []string{"--headless", "--user-data-dir=" + dataDir}, flags, []string{"about:blank"})...)
	cmd.Env = []string{"HOME=" + rig.UserHome()}
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	quit = sync.OnceFunc(func() {
		_ = cmd.Process.Signal(syscall.SIGTERM)
		_ = cmd.Wait()
	})
	t.Cleanup(quit)
	return quit
}

func connected(e *rig.Errand) []string { return strings.Fields(e.Must("browser", "list")) }

func awaitBrowsers(t *testing.T, e *rig.Errand, n int) {
	t.Helper()
	rig.Eventually(t, "the browsers to connect", func() bool { return len(connected(e)) == n })
}

type finding struct{ Leg, Browser, State, Detail, Fix string }

// doctor returns the broken legs, and the names of the sound ones.
func doctor(t *testing.T, e *rig.Errand, args ...string) (broken []finding, sound []string) {
	t.Helper()
	var report struct {
		OK       bool
		Findings []finding
	}
	code := e.JSON(&report, append([]string{"doctor"}, args...)...)
	for _, f := range report.Findings {
		switch f.State {
		case "broken":
			broken = append(broken, f)
		case "ok":
			sound = append(sound, f.Leg)
		}
	}
	if report.OK != (len(broken) == 0) || code != min(len(broken), 1) {
		t.Errorf("doctor exits with %d and says %+v", code, report)
	}
	return broken, sound
}

// wantBroken waits until doctor names this leg alone, with the words in its detail or fix.
func wantBroken(t *testing.T, e *rig.Errand, leg, words string) {
	t.Helper()
	var last []finding
	rig.Eventually(t, "doctor to blame the "+leg, func() bool {
		broken, _ := doctor(t, e)
		if !slices.Equal(broken, last) {
			t.Logf("broken: %+v", broken)
		}
		last = broken
		return len(broken) == 1 && broken[0].Leg == leg && broken[0].Fix != "" && strings.Contains(broken[0].Detail+" "+broken[0].Fix, words)
	})
}

func wantHealthy(t *testing.T, e *rig.Errand, legs ...string) {
	t.Helper()
	broken, sound := doctor(t, e)
	if len(broken) > 0 || slices.ContainsFunc(legs, func(leg string) bool { return !slices.Contains(sound, leg) }) {
		t.Fatalf("broken: %+v; sound: %q; want %q sound", broken, sound, legs)
	}
}

// edit replaces text in a file, which must hold it.
func edit(t *testing.T, path, from, to string) {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil || !bytes.Contains(data, []byte(from)) {
		t.Fatalf("%s does not hold %q (%v)", path, from, err)
	}
	must(t, os.WriteFile(path, bytes.ReplaceAll(data, []byte(from), []byte(to)), 0o600))
}

// pipe runs a command with the input on its stdin, and returns all that it printed.
func pipe(t *testing.T, e *rig.Errand, input string, args ...string) string {
	t.Helper()
	cmd := e.Command(args...)
	cmd.Stdin = strings.NewReader(input)
	out, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("errand %q: %v\n%s", args, err, out)
	}
	return string(out)
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
