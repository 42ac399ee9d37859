package daemon

import (
	"context"

	"errand/host/internal/scope/consent"
	"errand/host/internal/serve/api"
	"errand/host/internal/state/site"
	"errand/protocol"
)

func borrow(ctx context.Context, s *directSession, call api.Call, p api.BorrowParams) (protocol.Tab, error) {
	return s.Borrow(consent.WithListener(ctx, func(r consent.Request) {
		if call.Caller == api.Remote {
			r = withoutTab(r, p.Name)
		}
		call.Progress(r)
	}), p.Name)
}

// withoutTab hides from a remote caller which tab a request is for. It keeps the site if the caller named it.
func withoutTab(r consent.Request, asked string) consent.Request {
	known := consent.Request{ID: r.ID, Kind: r.Kind, Expires: r.Expires}
	if site.Parse(asked) == r.Site {
		known.Site = r.Site
	}
	return known
}
