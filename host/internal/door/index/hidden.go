package index

import (
	"context"

	"errand/host/internal/chrome/tab"
	"errand/internal/mask"
	"errand/protocol"
)

// Hidden names something in a tab that errand may not show, if there is anything. It
// searches what is not drawn too, since another layout, such as that for print, may draw it.
func Hidden(ctx context.Context, t *tab.Tab, secrets *mask.Masker) (string, error) {
	if _, err := t.Main(ctx); err != nil {
		return "", err
	}
	for _, frame := range t.Frames() {
		var held struct {
			Text     string `json:"text"`
			Password bool   `json:"password"`
			Type     string `json:"type"`
		}
		d, err := t.Readable(ctx, frame.ID)
		if err == nil {
			err = unseal(ctx, d, &held, "everything")
		}
		if err == nil && held.Type == tab.PDFType {
			var pdf protocol.Reading
			pdf, err = pdfText(ctx, d)
			held.Text = pdf.Text
		}
		switch {
		case err != nil && frame.Parent == "":
			return "", err
		case err != nil:
			return "a frame that cannot be read", nil //nolint:nilerr // it may hold anything, so it counts as hidden
		case held.Password:
			return "a password or a card's number", nil
		case secrets.Text(held.Text) != held.Text:
			return "a stored secret or a password", nil
		}
	}
	return "", nil
}
