package daemon

import (
	"context"

	"errand/host/internal/api"
	"errand/protocol"
)

type asks struct{}

// actForRemote takes another agent's action only if it is judged safe.
func (d *daemon) actForRemote(ctx context.Context, s *seat, _ api.Call, p api.ActParams) (protocol.Receipt, error) {
	if p.Authorize || len(p.Action.Files) > 0 {
		return protocol.Receipt{}, errRemoteAuthority
	}
	return s.door.Act(ctx, p.Action, func(ctx context.Context, proposal protocol.Proposal) (protocol.Verdict, bool) {
		verdict := d.judge(ctx, p, proposal)
		return verdict, verdict.Risk == protocol.Safe
	}), nil
}
