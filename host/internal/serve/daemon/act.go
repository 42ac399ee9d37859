package daemon

import (
	"context"
	"path/filepath"
	"slices"

	"errand/host/internal/serve/api"
	"errand/protocol"
)

// act takes an action that a caller asked for directly, outside any run.
func (d *Daemon) act(ctx context.Context, s *directSession, call api.Call, p api.ActParams) (receipt protocol.Receipt, err error) {
	if slices.ContainsFunc(p.Action.Files, func(path string) bool { return !filepath.IsAbs(path) }) {
		return receipt, protocol.ReasonInvalid.Errorf("a file to upload must be named by its absolute path")
	}
	if err := checkDestination(call, p); err != nil {
		return receipt, err
	}
	s.scrolledThrough.Store(nil)
	if call.Caller == api.Remote {
		receipt = s.actor.ActForRemote(ctx, p)
	} else {
		receipt = s.actor.ActForPerson(ctx, p)
	}
	if p.Output != "" && receipt.Outcome == protocol.Confirmed {
		s.moveDownload(&receipt, p.Output)
	}
	d.log.Debug().Str("session", s.Name()).Str("op", string(p.Action.Op)).Str("outcome", string(receipt.Outcome)).
		Str("reason", string(receipt.Reason)).Int64("ms", receipt.Millis).Msg("action")
	return receipt, nil
}
