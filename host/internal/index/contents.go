package index

import (
	"context"

	"errand/host/internal/tab"
	"errand/protocol"
)

// ReadControl returns all that a control holds: a field's value, a list's options or a pane's text.
func ReadControl(ctx context.Context, node tab.Node) (protocol.Reading, error) {
	t := node.Document.Tab
	r := protocol.Reading{Tab: t.ID, URL: t.State().Main.URL}
	err := node.Call(ctx, &r, "readControl", longestReading)
	return r, err
}
