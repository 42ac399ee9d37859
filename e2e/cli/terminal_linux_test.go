package cli

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"strings"
	"testing"
	"time"

	"golang.org/x/sys/unix"

	"errand/e2e/internal/rig"
	"errand/protocol"
)

// A terminal is the person's side of a command that runs on a pseudo-terminal.
type terminal struct {
	t      *testing.T
	master *os.File
	shown  bytes.Buffer
	wait   func() int
}

func onTerminal(t *testing.T, e *rig.Errand, args ...string) *terminal {
	check := func(err error) {
		if err != nil {
			t.Fatal(err)
		}
	}
	fd, err := unix.Open("/dev/ptmx", unix.O_RDWR|unix.O_NOCTTY|unix.O_NONBLOCK|unix.O_CLOEXEC, 0)
	check(err)
	master := os.NewFile(uintptr(fd), "terminal")
	t.Cleanup(func() { master.Close() })
	check(unix.IoctlSetPointerInt(fd, unix.TIOCSPTLCK, 0))
	number, err := unix.IoctlGetInt(fd, unix.TIOCGPTN)
	check(err)
	tty, err := os.OpenFile(fmt.Sprint("/dev/pts/", number), os.O_RDWR|unix.O_NOCTTY, 0)
	check(err)
	defer tty.Close()

	cmd := e.With("TERM=xterm").Command(args...)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = tty, tty, tty
	check(cmd.Start())
	check(master.SetReadDeadline(time.Now().Add(2 * rig.Patience)))
	term := &terminal{t: t, master: master}
	term.wait = func() int {
		_, _ = io.Copy(&term.shown, master) // ends with an error when the command does
		_ = cmd.Wait()
		return cmd.ProcessState.ExitCode()
	}
	return term
}

func (term *terminal) expect(text string) {
	term.t.Helper()
	for !strings.Contains(term.shown.String(), text) {
		if _, err := io.CopyN(&term.shown, term.master, 1); err != nil {
			term.t.Fatalf("%q never came (%v) after:\n%s", text, err, &term.shown)
		}
	}
}

func TestOnATerminalARunAsksThere(t *testing.T) {
	for _, c := range []struct {
		name, typed, noColor string
		code                 int
		events               []string
	}{
		{name: "yes", typed: "y\n", events: []string{"cancellation"}},
		{name: "just Enter", typed: "\n", noColor: "1", code: 12},
	} {
		t.Run(c.name, func(t *testing.T) {
			site, start := account(t)
			term := onTerminal(t, rig.Shared(t).With("NO_COLOR="+c.noColor), "run", cancelTask, "--start", start)
			term.expect("Approve? [y/N]")
			site.Expect()
			fmt.Fprint(term.master, c.typed)
			if code := term.wait(); code != c.code || strings.Contains(term.shown.String(), "\x1b[") != (c.noColor == "") {
				t.Errorf("exit code %d after %q", code, &term.shown)
			}
			site.Expect(c.events...)
		})
	}
}

func TestTheTerminalsQuestionCanBeAnsweredElsewhere(t *testing.T) {
	e := rig.Shared(t)
	site, start := account(t)
	term := onTerminal(t, e.With("NO_COLOR=1"), "run", cancelTask, "--start", start)
	term.expect("Approve? [y/N]")
	id, _, _ := strings.Cut(strings.TrimPrefix(term.shown.String(), "run "), ",")
	runJSON(t, e, 0, protocol.StatusComplete, "approve", id)
	if code := term.wait(); code != 0 {
		t.Errorf("exit code %d after:\n%s", code, &term.shown)
	}
	site.Expect("cancellation")
}
