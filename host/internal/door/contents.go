package door

import (
	"context"

	"errand/host/internal/index"
	"errand/protocol"
)

// ReadControl returns all that one control holds.
func (d *Door) ReadControl(ctx context.Context, ref protocol.Ref) (protocol.Reading, error) {
	return lookAt(ctx, d, ref, func(target index.Target) (protocol.Reading, error) { return index.ReadControl(ctx, target.Node) })
}
