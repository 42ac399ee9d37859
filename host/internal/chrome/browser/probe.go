package browser

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
)

// Probe makes a round trip through the debugger, on a blank tab that it then closes.
func (b *Browser) Probe(ctx context.Context) (err error) {
	window := Window{Holder: "probe-" + rand.Text(), Label: "errand"}
	defer func() { err = errors.Join(err, b.CloseWindow(context.WithoutCancel(ctx), window.Holder)) }()
	id, err := b.OpenTab(ctx, window)
	if err != nil {
		return fmt.Errorf("opening a blank tab: %w", err)
	}
	debugger := b.Debugger(id)
	if err := debugger.Attach(ctx, func(string, string, json.RawMessage) {}); err != nil {
		return fmt.Errorf("attaching the debugger: %w", err)
	}
	if _, err := debugger.Send(ctx, "", "Page.getFrameTree", nil)(); err != nil {
		return fmt.Errorf("reading the blank tab: %w", err)
	}
	return nil
}
