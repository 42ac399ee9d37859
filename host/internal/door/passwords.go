package door

import (
	"context"
	"slices"

	"github.com/chromedp/cdproto/cdp"

	"errand/host/internal/chrome/frames"
	"errand/host/internal/chrome/tab"
	"errand/internal/seq"
	"errand/protocol"
)

// maskPasswords masks the passwords in texts that a frame gave out. It passes them through
// the documents that a password may have come from: those of the frame's origin, and also some others.
func maskPasswords(ctx context.Context, t *tab.Tab, source frames.Frame, also []*tab.Document, texts ...*string) error {
	masked, stillThere := seq.Map(texts, func(text *string) string { return *text }), false
	for _, frame := range t.Frames() {
		if frame.Origin != source.Origin && !isAmong(also, frame.ID) {
			continue
		}
		document := t.Document
		if frame.ID == source.ID && frame.Loader == source.Loader {
			document, stillThere = t.Readable, true
		}
		d, err := document(ctx, frame.ID)
		if err == nil {
			err = d.Call(ctx, &masked, "maskPasswords", masked)
		}
		if err != nil {
			return err
		}
	}
	if !stillThere || len(masked) != len(texts) {
		return protocol.ReasonFrameNavigated.Errorf("the document that it came from is gone")
	}
	for i, text := range texts {
		*text = masked[i]
	}
	return nil
}

func isAmong(documents []*tab.Document, frame cdp.FrameID) bool {
	return slices.ContainsFunc(documents, func(d *tab.Document) bool { return d.Frame.ID == frame })
}
