package daemon

import (
	"context"

	"errand/host/internal/api"
	"errand/host/internal/consent"
	"errand/protocol"
)

func borrow(ctx context.Context, s *seat, call api.Call, p api.BorrowParams) (protocol.Tab, error) {
	return s.Borrow(consent.Witness(ctx, func(r consent.Request) {
		if call.Caller == api.Remote {
			r = consent.Request{ID: r.ID, Kind: r.Kind, Expires: r.Expires} // the tab is not yet its to see
		}
		call.Progress(r)
	}), p.Name)
}
