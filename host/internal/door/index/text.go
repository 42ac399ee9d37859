package index

import (
	"context"
	"errors"
	"math"
	"slices"

	"errand/host/internal/chrome/tab"
	"errand/host/internal/door/geometry"
	"errand/protocol"
)

// longestReading is how many characters of one document Read returns.
const longestReading = 1 << 20

// A Text is a reading of a whole tab.
type Text struct {
	protocol.Reading
	// Arrived are some of the lines that were not there when their document was last read or observed.
	Arrived []string
}

// Read returns the text that a tab has drawn, in view or not.
func Read(ctx context.Context, t *tab.Tab) (Text, error) {
	main, err := t.Main(ctx)
	if err != nil {
		return Text{}, err
	}
	s, err := readWithPDFs(ctx, main, false)
	if s.Unscrolled {
		s.notes = append(s.notes, "the page draws more as it is scrolled; read all of it (--all) to get that too")
	}
	return s.of(t), err
}

// A text is the script's reading of one document's text, and then of the frames in it.
type text struct {
	scan
	Arrived    []string `json:"arrived"`
	Unscrolled bool     `json:"unscrolled"`
	// Rows is how many rows the largest grid says it has, and RowsRead how many of them Lines holds.
	Rows     int `json:"rows"`
	RowsRead int `json:"rowsRead"`

	notes []string
}

func (s text) of(t *tab.Tab) Text {
	return Text{Arrived: s.Arrived, Reading: joinLines(s.Lines).Into(protocol.Reading{
		Tab: t.ID, URL: s.URL, Title: s.Title, Truncated: s.Cut, Unscrolled: s.Unscrolled, Rows: s.Rows, Notes: s.notes,
	})}
}

// readWithPDFs is readText for a whole tab, with the PDFs that it shows.
func readWithPDFs(ctx context.Context, main *tab.Document, swept bool) (text, error) {
	t, err := readText(ctx, main, nil, swept)
	if err != nil {
		return t, err
	}
	notes, err := t.addPDFs(ctx, math.MaxInt, "")
	t.notes = append(t.notes, notes...)
	return t, err
}

// readText reads a document and its frames. With swept, each gives what its sweep found, if it had one.
func readText(ctx context.Context, d *tab.Document, path []int, swept bool) (text, error) {
	t, err := ownText(ctx, d, longestReading, swept)
	if err != nil {
		return text{}, err
	}
	if t.Type == tab.PDFType {
		return text{scan: t.asViewer(d, path)}, nil
	}
	for i := range t.Lines {
		t.Lines[i].path = append(slices.Clip(path), t.Lines[i].Order)
	}
	inner, notes := eachFrame(ctx, d, t.Frames, mostFrames, len(path), func(ctx context.Context, child *tab.Document, o owner) (text, error) {
		return readText(ctx, child, append(slices.Clip(path), o.Order), swept)
	})
	t.notes = append(t.notes, notes...)
	for _, f := range inner {
		t.add(f.value)
	}
	return t, d.Check()
}

func (s *text) add(frame text) {
	s.Lines, s.Arrived, s.notes = append(s.Lines, frame.Lines...), append(s.Arrived, frame.Arrived...), append(s.notes, frame.notes...)
	s.Cut, s.Unscrolled, s.viewers = s.Cut || frame.Cut, s.Unscrolled || frame.Unscrolled, append(s.viewers, frame.viewers...)
	if frame.Rows > s.Rows {
		s.Rows, s.RowsRead = frame.Rows, frame.RowsRead
	}
}

// errSealed says that a document has closed shadow roots which were not entered.
var errSealed = protocol.ReasonTimeout.Errorf("the page has closed shadow roots more than %d deep, or keeps making new ones", mostPasses)

// unseal calls a function of the script until the nodes that it sends show no more closed shadow roots.
// With errSealed, the result holds what could be reached.
func unseal(ctx context.Context, d *tab.Document, result any, function string, args ...any) error {
	for range mostPasses {
		_, closed, err := d.CallForNodes(ctx, result, function, args...)
		if err != nil || len(closed) == 0 {
			return err
		}
		if err := enter(ctx, d, closed); err != nil {
			return err
		}
	}
	return errSealed
}

// ownText reads a document without its frames.
func ownText(ctx context.Context, d *tab.Document, characters int, swept bool) (t text, err error) {
	if err = unseal(ctx, d, &t, "readAll", characters, swept); errors.Is(err, errSealed) {
		t.Cut, t.notes, err = true, []string{err.Error()}, nil
	}
	return t, err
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
		Type         string        `json:"type"`
		View         geometry.Rect `json:"view"`
	}
	if err := unseal(ctx, d, &found, "inscriptions"); err != nil {
		return nil, err
	}
	if found.Type == tab.PDFType {
		// Nothing tells where the viewer has put a line, so all of its text is one inscription.
		pdf, err := pdfText(ctx, d)
		return []Inscription{{Text: pdf.Text, Box: found.View, Concealed: pdf.Truncated, Document: d}}, err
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
