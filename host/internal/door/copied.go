package door

import (
	"context"
	"slices"

	"errand/host/internal/chrome/tab"
	"errand/internal/texts"
	"errand/protocol"
)

// longestCopied is how many characters of a copied text a receipt holds.
const longestCopied = 2000

// copied returns what the page wrote to the clipboard, with its passwords masked, or else a note on why it is left out.
func (w *watch) copied(ctx context.Context) (text, note string) {
	written := w.activity.Seen().Copied
	if written == nil {
		return "", ""
	}
	text, err := w.maskPasswords(ctx, written)
	if err != nil {
		return "", "the page copied a text, which is left out because it could not be checked for passwords"
	}
	// The secrets are masked later, and the ellipsis lets one that is cut short be found.
	return texts.Cut(text, longestCopied), ""
}

// maskPasswords passes a text through the documents that it may have come from: those of its origin, and those that were acted on.
func (w *watch) maskPasswords(ctx context.Context, written *tab.Copy) (string, error) {
	ctx, cancel := context.WithTimeout(ctx, followLimit)
	defer cancel()
	text, stillThere := written.Text, false
	for _, frame := range w.tab.Frames() {
		watched := slices.ContainsFunc(w.documents, func(d *tab.Document) bool { return d.Frame.ID == frame.ID })
		if frame.Origin != written.Frame.Origin && !watched {
			continue
		}
		document := w.tab.Document
		if frame.Page == written.Frame.Page {
			document, stillThere = w.tab.Readable, true
		}
		d, err := document(ctx, frame.ID)
		if err == nil {
			err = d.Call(ctx, &text, "maskPasswords", text)
		}
		if err != nil {
			return "", err
		}
	}
	if !stillThere {
		return "", protocol.ReasonFrameNavigated.Errorf("the document that copied it is gone")
	}
	return text, nil
}
