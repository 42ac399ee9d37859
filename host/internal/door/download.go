package door

import (
	"cmp"
	"context"
	"net/http"
	"time"

	"errand/host/internal/chrome/tab"
	"errand/host/internal/door/index"
	"errand/protocol"
)

const (
	downloadStart = 10 * time.Second
	downloadLimit = 2 * time.Minute
)

// planDownload turns a download without a target into saving the PDF that the tab shows, which gives the page no input.
func (a *attempt) planDownload(ctx context.Context) error {
	if a.target != nil {
		return nil
	}
	viewer, err := index.ThePDF(ctx, a.tab)
	if err != nil {
		return protocol.ReasonOf(err).Errorf("%v, and no control was named to download", err)
	}
	a.op = operation{unjudged: true, confirm: a.op.confirm, send: func(a *attempt, ctx context.Context) error {
		a.delivered = true
		return saveShown(ctx, viewer)
	}}
	return nil
}

// download clicks, and has the browser save a file that it would show.
func (a *attempt) download(ctx context.Context) error {
	a.saveFiles()
	// The debugger would get to a new tab only after its request, which may not bear repeating.
	a.target.Node.Document.Post(ctx, "keepInTab", a.target.Node.ID)
	defer a.target.Node.Document.Post(ctx, "restoreTarget")
	return a.click(ctx)
}

// saveFiles has the browser save the files that the action leads to. If their site has first to be allowed, opening that address goes on with it.
func (a *attempt) saveFiles() {
	a.watch.savesFiles = true
	a.undo = append(a.undo, a.tab.SaveFiles(), func() { a.door.blockedDownload = a.watch.activity.Seen().Blocked })
}

// saveShown has the browser save the file that a document shows, from errand's copy if there is one.
func saveShown(ctx context.Context, d *tab.Document) error {
	if pdf := d.Copy(); pdf != nil && pdf.Data != nil {
		return d.Call(ctx, nil, "saveOwnFile", pdf.Data, index.PDFName(d))
	}
	return d.Call(ctx, nil, "saveOwnFile", nil, "")
}

// saveArrived saves a file that the click brought up without a request that errand could see: in a new tab, or made
// by the page's script. It returns the new tab, if that was where.
func (a *attempt) saveArrived(ctx context.Context) (opened protocol.TabID) {
	a.watch.mu.Lock()
	if n := len(a.watch.tabs); n > 0 {
		opened = a.watch.tabs[n-1].ID
	}
	a.watch.mu.Unlock()
	if opened == 0 && a.target.Node.Document.Check() == nil {
		return 0
	}
	saved, _ := look(ctx, a.door, cmp.Or(opened, a.tab.ID), func(t *tab.Tab) (bool, error) { // without it no download begins, which is reported
		t.AwaitWaiting(ctx)
		t.Arrived(ctx)
		main, err := t.Main(ctx)
		if err != nil || !tab.IsFile(contentType(ctx, t)) || t.State().Status >= http.StatusBadRequest {
			return false, err
		}
		return true, saveShown(ctx, main)
	})
	if !saved {
		return 0
	}
	return opened
}

func (a *attempt) confirmDownload(ctx context.Context) error {
	w := a.watch
	begun := func() bool { return len(w.downloads) > 0 }
	if blocked := w.activity.Seen().Blocked; blocked != "" && !w.await(ctx, 0, begun) {
		return protocol.ReasonNoEffect.Errorf("the file is at %s, which this session may not visit yet; once it may, open that address", blocked)
	}
	if a.target != nil && !w.await(ctx, 0, begun) {
		if opened := a.saveArrived(ctx); opened != 0 && w.await(ctx, downloadStart, begun) {
			defer w.closeOpened(ctx, opened)
		}
	}
	if !w.await(ctx, downloadStart, begun) {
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

// contentType returns that of a tab's main document, or "" if it does not say.
func contentType(ctx context.Context, t *tab.Tab) (kind string) {
	if main, err := t.Main(ctx); err == nil && main.Call(ctx, &kind, "contentType") == nil {
		return kind
	}
	return ""
}
