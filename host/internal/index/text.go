package index

import (
	"context"
	"slices"

	"errand/host/internal/geometry"
	"errand/host/internal/tab"
	"errand/protocol"
)

// longestReading is how many characters of one document Read returns.
const longestReading = 1 << 20

// Read returns the text that a person could see by scrolling through a whole tab.
func Read(ctx context.Context, t *tab.Tab) (protocol.Reading, error) {
	main, err := t.Main(ctx)
	if err != nil {
		return protocol.Reading{}, err
	}
	s, err := readText(ctx, main, nil)
	return protocol.Reading{Tab: t.ID, URL: s.URL, Title: s.Title, Text: joinLines(s.Lines), Truncated: s.Cut, Notes: s.notes}, err
}

type text struct {
	scan
	notes []string
}

func readText(ctx context.Context, d *tab.Document, path []int) (text, error) {
	var t text
	if err := unseal(ctx, d, &t.scan, "readAll", longestReading); err != nil {
		return text{}, err
	}
	for i := range t.Lines {
		t.Lines[i].path = append(slices.Clip(path), t.Lines[i].Order)
	}
	inner, notes := eachFrame(ctx, d, t.Frames, mostFrames, len(path), func(ctx context.Context, child *tab.Document, o owner) (text, error) {
		return readText(ctx, child, append(slices.Clip(path), o.Order))
	})
	t.notes = notes
	for _, f := range inner {
		t.Lines, t.notes, t.Cut = append(t.Lines, f.value.Lines...), append(t.notes, f.value.notes...), t.Cut || f.value.Cut
	}
	return t, d.Check()
}

// unseal calls a function of the script until the nodes that it sends show no more closed shadow roots.
func unseal(ctx context.Context, d *tab.Document, result any, function string, args ...any) error {
	for pass := 1; ; pass++ {
		_, closed, err := d.CallForNodes(ctx, result, function, args...)
		if err != nil || len(closed) == 0 || pass == mostPasses {
			return err
		}
		if err := enter(ctx, d, closed); err != nil {
			return err
		}
	}
}

// An Inscription is a line of text or a field that is in view.
type Inscription struct {
	Text string        `json:"text"`
	Box  geometry.Rect `json:"box"`
	// Concealed marks a filled password field, and a frame that could not be read.
	Concealed bool          `json:"concealed"`
	Document  *tab.Document `json:"-"`
}

// Inscriptions returns all that is written in a document's viewport, frames included.
func Inscriptions(ctx context.Context, d *tab.Document) ([]Inscription, error) {
	return inscriptions(ctx, d, 0)
}

func inscriptions(ctx context.Context, d *tab.Document, depth int) ([]Inscription, error) {
	var found struct {
		Inscriptions []Inscription `json:"inscriptions"`
		Frames       []owner       `json:"frames"`
	}
	if err := unseal(ctx, d, &found, "inscriptions"); err != nil {
		return nil, err
	}
	inner, notes := eachFrame(ctx, d, found.Frames, mostFrames, depth, func(ctx context.Context, child *tab.Document, _ owner) ([]Inscription, error) {
		return inscriptions(ctx, child, depth+1)
	})
	all := found.Inscriptions
	for _, o := range found.Frames {
		if len(notes) > 0 && !slices.ContainsFunc(inner, func(f framed[[]Inscription]) bool { return f.owner.ID == o.ID }) {
			all = append(all, Inscription{Box: o.Box, Concealed: true})
		}
	}
	for i := range all {
		all[i].Document = d
	}
	for _, f := range inner {
		all = append(all, f.value...)
	}
	return all, nil
}
