package cli

import (
	"context"
	"fmt"
	"io"
	"os"
	"strings"
	"unicode/utf8"

	"golang.org/x/term"

	"errand/host/internal/state/config"
	"errand/host/internal/state/vault"
	"errand/protocol"
)

// readHidden reads one value: at a terminal without showing it, and otherwise all of stdin.
func (a *app) readHidden(ctx context.Context, prompt string) (string, error) {
	// Room for the longest value in UTF-16, and for telling that one is longer.
	read := func() ([]byte, error) { return io.ReadAll(io.LimitReader(a.stdin, 4*vault.MaxValue)) }
	if isTerminal(a.stdin) {
		fd := int(a.stdin.(*os.File).Fd())
		state, err := term.GetState(fd)
		if err != nil {
			return "", err
		}
		defer func() {
			_ = term.Restore(fd, state) // after Ctrl-C the echo is still off
			a.note("")
		}()
		fmt.Fprintf(a.stderr, "%s (not shown): ", prompt)
		read = func() ([]byte, error) { return term.ReadPassword(fd) }
	}
	data, err := readUntilDone(ctx, read)
	value := strings.TrimRight(string(config.UTF8(data)), "\r\n")
	if strings.ContainsRune(value, utf8.RuneError) {
		return "", protocol.ReasonInvalid.Errorf("the value has a character that cannot be read: give it as UTF-8")
	}
	return value, err
}

// readUntilDone makes a read that cannot be interrupted, and gives it up when ctx ends.
func readUntilDone(ctx context.Context, read func() ([]byte, error)) ([]byte, error) {
	var data []byte
	done := make(chan error, 1)
	go func() {
		var err error
		data, err = read()
		done <- err
	}()
	select {
	case err := <-done:
		return data, err
	case <-ctx.Done():
		return nil, protocol.ReasonCancelled.Errorf("stopped; nothing was changed")
	}
}
