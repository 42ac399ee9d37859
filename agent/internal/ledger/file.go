package ledger

import (
	"slices"

	"errand/internal/places"
	"errand/protocol"
)

// shortDocument is the most bytes of a document in a tab that an observation is sure to show whole.
const shortDocument = 3000

// Opened says that a file was read. Its text is kept apart from the pages': it never shows what came of a move.
type Opened struct{ File protocol.Reading }

func (Opened) isEvent() {}

func (l *Ledger) addFile(e Opened) {
	e.File.Text = l.Mask(e.File.Text)
	file := NewView(e.File)
	file.Moves, file.acts = len(l.moves), true
	if len(l.views) > 0 {
		file.Page.ID = l.views[len(l.views)-1].Page.ID
	}
	l.files = append(l.files, file)
}

// Files returns the text of each file that was read.
func (l *Ledger) Files() []*View { return l.files }

// FileAtHand returns the last file that was read, unless a chooser has made a move since.
func (l *Ledger) FileAtHand() *View {
	if len(l.files) == 0 {
		return nil
	}
	file := l.files[len(l.files)-1]
	if slices.ContainsFunc(l.moves[file.Moves:], func(m *Move) bool { return m.Of.By != ByErrand }) {
		return nil
	}
	return file
}

// Downloads returns the paths of the files that the run has saved, oldest first.
func (l *Ledger) Downloads() (paths []string) {
	for _, sent := range All[Sent](l) {
		for _, file := range sent.Receipt.Changes.Downloads {
			if file.Path != "" && file.Error == "" {
				paths = append(paths, file.Path)
			}
		}
	}
	return paths
}

// Document returns the file at hand or, if there is none, the page.
func (o Offer) Document() *View {
	if o.File != nil {
		return o.File
	}
	return o.View
}

// OfFile returns the offer with the file at hand in place of the page.
func (o Offer) OfFile() Offer {
	o.View, o.Page = o.File, protocol.Observation{}
	return o
}

// FromFile reports whether a decision takes its data from the file at hand, as it does unless it cites only the page.
func (d *Decided) FromFile() bool {
	return d.File != nil && (len(d.Quotes) == 0 || slices.ContainsFunc(d.Quotes, Quote.InFile))
}

// Source returns what a decision takes its data from.
func (d *Decided) Source() Offer {
	if d.FromFile() {
		return d.OfFile()
	}
	return d.Offer
}

// InFile reports whether a quote is from a file, and not from a page.
func (q Quote) InFile() bool { return q.View.File != "" }

// ShowsPart reports whether the page has text that only reading all of it shows: it draws more as it is scrolled, or holds a long PDF.
func (v *View) ShowsPart() bool {
	return v.Unscrolled || v.holdsLongPDF() && !v.Scrolled
}

func (v *View) holdsLongPDF() bool {
	return v.File == "" && len(v.Sections) > 0 && len(v.Text) > shortDocument
}

// Place returns where a quote first stands in a document, or the zero Place.
func (q Quote) Place() protocol.Place {
	if len(q.View.Sections) == 0 {
		return protocol.Place{}
	}
	return q.View.places()[q.Text]
}

func placesIn(r protocol.Reading) map[string]protocol.Place {
	first := map[string]protocol.Place{}
	for at, line := range places.Lines(r) {
		for _, span := range Spans(line) {
			if _, seen := first[span]; !seen {
				first[span] = at
			}
		}
	}
	return first
}
