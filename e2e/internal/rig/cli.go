package rig

import (
	"bytes"
	"context"
	"encoding/json"
	"os/exec"
	"slices"
	"strings"
	"time"
)

// A Result is how a command ended.
type Result struct {
	Code           int
	Stdout, Stderr string
}

// Env returns the environment that commands run in.
func (e *Errand) Env() []string { return slices.Clone(e.env) }

// Command returns an errand command that is not yet started. It is killed when
// the test ends, or if it hangs.
func (e *Errand) Command(args ...string) *exec.Cmd {
	// Not the test's own context, which has ended by the time its cleanups run.
	ctx, cancel := context.WithTimeout(context.Background(), 3*Patience)
	e.t.Cleanup(cancel)
	cmd := exec.CommandContext(ctx, e.binary, args...)
	cmd.Env = e.env
	cmd.WaitDelay = time.Second
	return cmd
}

// Background starts a command, and returns it with the function that waits for its result.
func (e *Errand) Background(args ...string) (cmd *exec.Cmd, wait func() Result) {
	e.t.Helper()
	cmd = e.Command(args...)
	var stdout, stderr bytes.Buffer
	cmd.Stdout, cmd.Stderr = &stdout, &stderr
	if err := cmd.Start(); err != nil {
		e.t.Fatal(err)
	}
	return cmd, func() Result {
		_ = cmd.Wait() // the exit code says it
		return Result{Code: cmd.ProcessState.ExitCode(), Stdout: stdout.String(), Stderr: stderr.String()}
	}
}

// Run runs a command to its end, with no terminal.
func (e *Errand) Run(args ...string) Result {
	e.t.Helper()
	_, wait := e.Background(args...)
	return wait()
}

// Must runs a command that has to succeed, and returns its stdout.
func (e *Errand) Must(args ...string) string {
	e.t.Helper()
	r := e.Run(args...)
	if r.Code != 0 {
		e.t.Fatalf("errand %s: exit code %d\n%s%s", strings.Join(args, " "), r.Code, r.Stdout, r.Stderr)
	}
	return r.Stdout
}

// JSON runs a command with --json, decodes the one object that it prints, and returns its exit code.
func (e *Errand) JSON(into any, args ...string) int {
	e.t.Helper()
	r := e.Run(append([]string{"--json"}, args...)...)
	if err := json.Unmarshal([]byte(r.Stdout), into); err != nil {
		e.t.Fatalf("errand %s: exit code %d, and %v in:\n%s%s", strings.Join(args, " "), r.Code, err, r.Stdout, r.Stderr)
	}
	return r.Code
}
