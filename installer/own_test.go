package installer

import (
	"errors"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"syscall"
	"testing"
)

func TestTheBrowsersCommandLine(t *testing.T) {
	m := newMachine(t, "linux")
	args, extensions, err := m.arguments(Launch{Headless: true, Flags: []string{"--lang=de", "--load-extension=/a,/b"}})
	if err != nil || !slices.Contains(args, "--headless") || !slices.Equal(args[len(args)-2:], []string{"--lang=de", "about:blank"}) {
		t.Errorf("got %q, %v", args, err)
	}
	if !slices.Equal(extensions, []string{m.ownExtension(), "/a", "/b"}) {
		t.Errorf("the extensions are %q", extensions)
	}
	if slices.Contains(args, "--no-sandbox") != (os.Geteuid() == 0) {
		t.Errorf("user %d gets %q", os.Geteuid(), args)
	}
	_, _, err = m.arguments(Launch{})
	wantError(t, err, "add --headless")
	_, _, err = m.arguments(Launch{Headless: true, Flags: []string{"--user-data-dir=/x"}})
	wantError(t, err, "ERRAND_HOME")
}

func TestOneBrowserRunsAtATimeAndStops(t *testing.T) {
	m := newMachine(t, "linux")
	m.put("usr/bin/chromium", "#!/bin/sh\nexec sleep 120\n")
	p, err := m.Start(t.Context(), Launch{Headless: true})
	if err != nil {
		t.Fatal(err)
	}
	if _, err := m.Start(t.Context(), Launch{Headless: true}); !errors.Is(err, ErrRunning) {
		t.Errorf("a second start gives %v", err)
	}
	if stopped, err := m.Stop(t.Context()); !stopped || err != nil {
		t.Fatalf("stopped: %v, %v", stopped, err)
	}
	wantError(t, <-p.Exited, "terminated")
}

func TestStopNeverSignalsAProcessThatReusedTheID(t *testing.T) {
	other := exec.Command("sleep", "120")
	if err := other.Start(); err != nil {
		t.Fatal(err)
	}
	m := newMachine(t, "linux")
	m.put("errand/browser/lock", `{"version":1,"pid":`+strconv.Itoa(other.Process.Pid)+`}`)
	stopped, err := m.Stop(t.Context())
	_ = other.Process.Signal(syscall.SIGKILL)
	wantError(t, other.Wait(), "killed")
	if stopped || err != nil {
		t.Errorf("stopped: %v, %v", stopped, err)
	}
}

func TestABrowserThatDiesIsQuoted(t *testing.T) {
	for _, program := range []string{"chromium", "google-chrome"} {
		m := newMachine(t, "linux")
		m.put("usr/bin/"+program, "#!/bin/sh\necho libnss3.so is missing >&2\nexit 127\n")
		p, err := m.Start(t.Context(), Launch{Headless: true})
		if err == nil {
			err = <-p.Exited
		}
		wantError(t, err, "libnss3.so is missing")
	}
}

func TestTheOwnBrowserLeavesASharedRegistrationAlone(t *testing.T) {
	m := newMachine(t, "windows")
	chosen := m.choose("", "chrome")
	m.install("1", chosen)
	brand, _ := brandNamed("chrome")
	if err := m.at(m.path("scratch")).prepare(Browser{brand: brand}, "errand.exe"); err != nil {
		t.Fatal(err)
	}
	if _, err := m.CheckManifest(chosen[0]); err != nil {
		t.Error(err)
	}
}
