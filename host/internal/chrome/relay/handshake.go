package relay

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"time"

	"github.com/rs/zerolog"

	"errand/extension"
	"errand/host/internal/chrome/native"
	"errand/protocol"
)

const helloTimeout = 30 * time.Second

// Open shakes hands over the native port, which is the host's stdin and
// stdout, and starts listening. The websocket is not accepted until Serve.
// The version is the host's, for the extension to show.
func Open(ctx context.Context, in io.Reader, out io.Writer, version string, log zerolog.Logger) (*Link, error) {
	hello, portClosed, err := awaitHello(ctx, in)
	if err != nil {
		return nil, fmt.Errorf("waiting for the extension's hello: %w", err)
	}
	welcome := Welcome{Protocol: Version, Version: version}
	if welcome.Refusal = mismatch(hello, version); welcome.Refusal != "" {
		return nil, errors.Join(Mismatch(welcome.Refusal), native.Write(out, welcome))
	}
	listener, err := net.Listen("tcp4", "127.0.0.1:0")
	if err != nil {
		return nil, fmt.Errorf("listening on loopback: %w", err)
	}
	welcome.Port, welcome.Secret = listener.Addr().(*net.TCPAddr).Port, rand.Text()
	if err := native.Write(out, welcome); err != nil {
		listener.Close()
		return nil, fmt.Errorf("answering the extension's hello: %w", err)
	}
	return &Link{
		Hello:      hello,
		Origin:     extension.Origin,
		log:        log,
		listener:   listener,
		secret:     welcome.Secret,
		portClosed: portClosed,
		ended:      make(chan struct{}),
		up:         make(chan struct{}),
		OnEvent:    func(Message) {},
		OnConnect:  func() {},
		OnDrop:     func() {},
		OnRequest: func(_ context.Context, method string, _ json.RawMessage) (any, error) {
			return nil, protocol.ReasonInvalid.Errorf("the host has no method %q", method)
		},
	}, nil
}

// awaitHello reads the first message, and then watches for the port to close.
func awaitHello(ctx context.Context, in io.Reader) (Hello, <-chan struct{}, error) {
	var hello Hello
	read, closed := make(chan error, 1), make(chan struct{})
	go func() {
		defer close(closed)
		err := native.Read(in, &hello)
		read <- err
		if err == nil {
			_, _ = io.Copy(io.Discard, in) // an error closes the port as well as EOF does
		}
	}()
	ctx, cancel := context.WithTimeout(ctx, helloTimeout)
	defer cancel()
	select {
	case err := <-read:
		return hello, closed, err
	case <-ctx.Done():
		return Hello{}, nil, ctx.Err()
	}
}

// A Mismatch is Open's error for an extension that speaks another version of the protocol.
type Mismatch string

func (m Mismatch) Error() string { return string(m) }

// mismatch names the side to update, if the two speak different protocols.
func mismatch(hello Hello, hostVersion string) string {
	switch {
	case hello.Protocol < Version:
		return fmt.Sprintf(`The extension (%s) is older than the errand program (%s). `+
			`Update the extension: run "errand install", then reload it on the browser's extensions page.`, hello.Version, hostVersion)
	case hello.Protocol > Version:
		return fmt.Sprintf(`The errand program (%s) is older than the extension (%s). `+
			`Update the program, then run "errand install".`, hostVersion, hello.Version)
	}
	return ""
}
