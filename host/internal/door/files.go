package door

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/chromedp/cdproto/dom"
	"github.com/chromedp/cdproto/page"

	"errand/host/internal/tab"
	"errand/protocol"
)

const (
	mostFiles     = 50
	largestFile   = 2 << 30
	chooserLimit  = 2 * time.Second
	downloadStart = 10 * time.Second
	downloadLimit = 2 * time.Minute
)

func (a *attempt) planUpload(ctx context.Context) error {
	files := a.action.Files
	if len(files) == 0 || len(files) > mostFiles {
		return invalid("upload needs between 1 and %d files", mostFiles)
	}
	for _, path := range files {
		switch info, err := os.Stat(path); {
		case !filepath.IsAbs(path):
			return invalid("%s is not an absolute path", path)
		case err != nil:
			return invalid("%v", err)
		case !info.Mode().IsRegular() || info.Size() > largestFile:
			return invalid("%s is not a plain file of at most %d GiB", path, largestFile>>30)
		}
	}
	return a.target.Node.Call(ctx, nil, "planUpload", len(files))
}

// upload clicks the control and answers the file chooser that it opens.
func (a *attempt) upload(ctx context.Context) error {
	if err := a.click(ctx); err != nil {
		return err
	}
	chooser := a.watch.activity.Await(ctx, chooserLimit, func(s tab.Seen) bool { return s.Chooser != nil }).Chooser
	d := a.target.Node.Document
	switch {
	case chooser == nil || chooser.BackendNodeID == 0 || chooser.FrameID != d.Frame.ID:
		return protocol.ReasonNoEffect.Errorf("the control received the click, but asked for no file")
	case len(a.action.Files) > 1 && chooser.Mode != page.FileChooserOpenedModeSelectMultiple:
		return protocol.ReasonUnsuitable.Errorf("the control takes one file")
	}
	if err := d.CallOn(ctx, nil, "expectFiles", chooser.BackendNodeID); err != nil {
		return err
	}
	_, err := tab.Call(ctx, d.Session(), dom.SetFileInputFiles, dom.SetFileInputFilesParams{Files: a.action.Files, BackendNodeID: chooser.BackendNodeID})
	if err != nil && strings.Contains(err.Error(), "Not allowed") {
		return protocol.ReasonRestricted.Errorf(`the browser keeps files from errand; turn on "Allow access to file URLs" in the extension's details`)
	} else if err != nil {
		return err
	}
	a.sent("%s", counted(len(a.action.Files), "file", "files"))

	var received []string
	if err := d.Call(ctx, &received, "filesReceived"); err != nil {
		return err
	}
	a.receipt.Value = strings.Join(received, ", ")
	if !slices.EqualFunc(received, a.action.Files, func(name, path string) bool { return name == filepath.Base(path) }) {
		return protocol.ReasonValueDiffers.Errorf("the page holds the files %q", received)
	}
	a.proved("the page holds the files")
	return nil
}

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
