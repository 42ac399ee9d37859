package door

import (
	"context"
	"time"

	"errand/protocol"
)

const (
	downloadStart = 10 * time.Second
	downloadLimit = 2 * time.Minute
)

func (a *attempt) confirmDownload(ctx context.Context) error {
	w := a.watch
	if !w.await(ctx, downloadStart, func() bool { return len(w.downloads) > 0 }) {
		return protocol.ReasonNoEffect.Errorf("the control received the click, but no download began")
	}
	if !w.saved(ctx, downloadLimit) {
		return protocol.ReasonTimeout.Errorf("the download has not ended after %s", downloadLimit)
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	for _, d := range w.downloads {
		if d.Error != "" {
			return protocol.ReasonLoadFailed.Errorf("the download failed: %s", d.Error)
		}
		a.receipt.Value = d.Path
		a.proved("the browser saved %s", d.Path)
	}
	return nil
}
