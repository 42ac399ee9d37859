package door

import (
	"context"

	"errand/internal/texts"
)

// longestCopied is how many characters of a copied text a receipt holds.
const longestCopied = 2000

// copied returns what the page wrote to the clipboard, with its passwords masked, or else a note on why it is left out.
func (w *watch) copied(ctx context.Context) (text, note string) {
	written := w.activity.Seen().Copied
	if written == nil {
		return "", ""
	}
	ctx, cancel := context.WithTimeout(ctx, followLimit)
	defer cancel()
	if text = written.Text; maskPasswords(ctx, w.tab, written.Frame, w.documents, &text) != nil {
		return "", "the page copied a text, which is left out because it could not be checked for passwords"
	}
	// The secrets are masked later, and the ellipsis lets one that is cut short be found.
	return texts.Cut(text, longestCopied), ""
}
