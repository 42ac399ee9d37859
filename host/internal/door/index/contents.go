package index

import (
	"context"
	"unicode/utf8"

	"errand/host/internal/chrome/tab"
	"errand/internal/texts"
	"errand/protocol"
)

// Contents are what a control holds: a field's value, a list's options or a pane's text.
type Contents struct {
	Title string `json:"title"`
	Text  string `json:"text"`
	// Whole says that the control holds no more than Text.
	Whole bool `json:"whole"`
	// Ask says that it is an editor, which may give the rest when all of it is selected.
	Ask bool `json:"ask"`
}

// ReadContents returns what can be seen of a control's contents without input.
func ReadContents(ctx context.Context, node tab.Node) (c Contents, err error) {
	err = node.Call(ctx, &c, "readControl", longestReading)
	return c, err
}

// Reading returns the contents of a control in a tab as a reading, which says so if it is partial.
func (c Contents) Reading(t *tab.Tab) protocol.Reading {
	r := protocol.Reading{Tab: t.ID, URL: t.State().Main.URL, Title: c.Title, Text: texts.Cut(c.Text, longestReading)}
	if r.Truncated = !c.Whole || utf8.RuneCountInString(c.Text) > longestReading; r.Truncated {
		r.Notes = []string{"this is partial: the control may hold more text than this, and filling it back in would drop the rest"}
	}
	return r
}
