package installer

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
)

// A debugPipe loads extensions into a browser that ignores --load-extension.
// It is used for nothing else: pages are reached through the extension.
type debugPipe struct {
	commands, replies *os.File
	browserEnds       [2]*os.File
}

// newDebugPipe sets cmd up with a debugging pipe. It must come before any other inherited file.
func newDebugPipe(cmd *exec.Cmd) (*debugPipe, error) {
	var p debugPipe
	var errIn, errOut error
	p.browserEnds[0], p.commands, errIn = os.Pipe()
	p.replies, p.browserEnds[1], errOut = os.Pipe()
	err := errors.Join(errIn, errOut)
	if err == nil {
		// The browser quits when the pipe closes. Given our ends too, it keeps the pipe open itself.
		err = inherit(cmd, p.browserEnds[0], p.browserEnds[1], p.commands, p.replies)
	}
	if err != nil {
		p.close()
		return nil, err
	}
	cmd.Args = append(cmd.Args, "--remote-debugging-pipe", "--enable-unsafe-extension-debugging")
	cmd.Args = append(cmd.Args, pipeFlags(p.browserEnds[0], p.browserEnds[1])...)
	return &p, nil
}

// load loads each folder as an unpacked extension, unless the browser exits first.
func (p *debugPipe) load(ctx context.Context, dirs []string, exited <-chan error) error {
	done := make(chan error, 1)
	go func() {
		replies := bufio.NewReader(p.replies)
		for i, dir := range dirs {
			if err := p.loadUnpacked(replies, i+1, dir); err != nil {
				done <- fmt.Errorf("the browser did not load the extension in %s: %w; set %s to Chromium or Chrome for Testing, or use `errand install`",
					dir, err, programVariable)
				return
			}
		}
		done <- nil
	}()
	select {
	case err := <-done:
		return err
	case err := <-exited:
		return err
	case <-ctx.Done():
		return fmt.Errorf("the browser did not answer on its debugging pipe, which a policy may forbid: %w", ctx.Err())
	}
}

func (p *debugPipe) loadUnpacked(replies *bufio.Reader, id int, dir string) error {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return err
	}
	command, err := json.Marshal(map[string]any{"id": id, "method": "Extensions.loadUnpacked", "params": map[string]string{"path": dir}})
	if err != nil {
		return err
	}
	if _, err := p.commands.Write(append(command, 0)); err != nil {
		return err
	}
	for {
		message, err := replies.ReadBytes(0)
		if err != nil {
			return err
		}
		var reply struct {
			ID    int
			Error *struct{ Message string }
		}
		switch err := json.Unmarshal(message[:len(message)-1], &reply); {
		case err != nil:
			return err
		case reply.ID != id:
		case reply.Error != nil:
			return errors.New(reply.Error.Message)
		default:
			return nil
		}
	}
}

// close closes this process's copies of the pipe.
func (p *debugPipe) close() {
	// The writing ends go first, to end a read that is under way.
	for _, f := range []*os.File{p.browserEnds[1], p.commands, p.browserEnds[0], p.replies} {
		f.Close()
	}
}
