// Package daemon is the host process. The browser starts one for each profile;
// it links up with the extension, wires sessions, doors and runs together, and
// serves the calls of package api until the browser goes away.
package daemon

import (
	"context"
	"io"
	"os"

	"github.com/rs/zerolog"

	"errand/host/internal/api"
	"errand/host/internal/home"
	"errand/host/internal/version"
)

// A daemon is what the handlers of the API share.
type daemon struct {
	home  home.Dir
	log   zerolog.Logger
	table api.Table
}

// Run is the host. The origin is that of the extension that asked for it, and
// the streams are the native port.
func Run(ctx context.Context, origin string, stdin io.Reader, _ io.Writer) error {
	dir, err := home.Find()
	if err != nil {
		return err
	}
	file := &logFile{path: dir.Log(), limit: maxLog}
	d := &daemon{home: dir, log: zerolog.New(file).With().Timestamp().Int("pid", os.Getpid()).Logger()}
	d.log.Info().Str("version", version.String()).Str("origin", origin).Msg("host started")
	d.register()

	listener, err := api.Listen(dir, "browser")
	if err != nil {
		return err
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	go func() {
		_, _ = io.Copy(io.Discard, stdin)
		cancel()
	}()
	return d.table.Serve(ctx, listener)
}

// register fills the method table, a line for each family of methods.
func (d *daemon) register() {
}
