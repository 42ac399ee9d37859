package index

import (
	"bytes"
	"cmp"
	"context"
	"net/url"
	"path"
	"slices"

	"errand/host/internal/chrome/tab"
	"errand/host/internal/door/document"
	"errand/internal/places"
	"errand/protocol"
)

// A viewer is a document that shows a PDF. Its text is read after the frames' own, since that can take longer than a frame is given.
type viewer struct {
	place
	document *tab.Document
}

// asViewer returns the scan of a PDF's document without the browser's own frames in it.
func (s scan) asViewer(d *tab.Document, path []int) scan {
	return scan{URL: s.URL, Title: s.Title, viewers: []viewer{{place: place{Rank: 1, path: path}, document: d}}}
}

// pdfText returns the text of the PDF in a document. If that cannot be read, it has a note and nothing else.
func pdfText(ctx context.Context, d *tab.Document) (protocol.Reading, error) {
	pdf, err := d.PDF(ctx)
	if err != nil {
		return protocol.Reading{}, err
	}
	return pdf.Text(func() (protocol.Reading, error) {
		reply, err := readPDF(ctx, pdf, 0)
		if reply.Reading.Title = PDFName(d); protocol.ReasonOf(err) == protocol.ReasonUnsuitable {
			reply.Reading.Truncated, reply.Reading.Notes, err = true, []string{"the PDF cannot be read: " + err.Error()}, nil
		}
		return reply.Reading, err
	})
}

func readPDF(ctx context.Context, pdf *tab.PDF, page int) (document.Reply, error) {
	if pdf.Err != nil {
		return document.Reply{}, pdf.Err
	}
	return document.Read(ctx, bytes.NewReader(pdf.Data), document.Request{Name: ".pdf", Page: page})
}

// PDFName returns the name of the PDF in a document: the site's, or the end of its address.
func PDFName(d *tab.Document) string {
	if pdf := d.Copy(); pdf != nil && pdf.Name != "" {
		return pdf.Name
	}
	if u, err := url.Parse(d.Frame.URL); err == nil && len(u.Path) > 1 {
		return path.Base(u.Path)
	}
	return "document.pdf"
}

// addPDFs adds the viewers' text to a scan: up to so many bytes of each, and with a query only the lines that match. It returns the notes.
func (s *scan) addPDFs(ctx context.Context, room int, query string) (notes []string, _ error) {
	for _, v := range s.viewers {
		text, err := pdfText(ctx, v.document)
		if err != nil {
			return nil, err
		}
		if len(v.path) == 0 {
			s.Title = cmp.Or(s.Title, text.Title)
		}
		s.Cut, notes = s.Cut || text.Truncated, append(notes, text.Notes...)
		if query != "" {
			text, v.Rank = places.Search(text, query), -1
		}
		n, left := 0, room
		for at, said := range places.Lines(text) {
			if left -= len(said); left < 0 {
				said = gap
			}
			s.Lines = append(s.Lines, line{place: place{Rank: v.Rank, path: append(slices.Clip(v.path), n)}, Text: said, at: at})
			if n++; left < 0 {
				break
			}
		}
	}
	return notes, nil
}

// viewers returns the documents of a tab that show a PDF, of those that a person could see.
func viewers(ctx context.Context, t *tab.Tab) (documents []*tab.Document, _ error) {
	main, err := t.Main(ctx)
	if err != nil {
		return nil, err
	}
	all, err := readText(ctx, main, nil, false)
	for _, v := range all.viewers {
		documents = append(documents, v.document)
	}
	return documents, err
}

// ThePDF returns the one document of a tab that shows a PDF.
func ThePDF(ctx context.Context, t *tab.Tab) (*tab.Document, error) {
	switch found, err := viewers(ctx, t); {
	case err != nil:
		return nil, err
	case len(found) == 0:
		return nil, protocol.ReasonNotFound.Errorf("the tab shows no PDF")
	case len(found) > 1:
		return nil, protocol.ReasonAmbiguous.Errorf("the tab shows %d PDFs; open the one that you mean", len(found))
	default:
		return found[0], nil
	}
}

// PDFPage returns one page of the PDF that a tab shows, with its picture.
func PDFPage(ctx context.Context, t *tab.Tab, page int) (document.Reply, error) {
	d, err := ThePDF(ctx, t)
	if err != nil {
		return document.Reply{}, err
	}
	pdf, err := d.PDF(ctx)
	if err != nil {
		return document.Reply{}, err
	}
	return readPDF(ctx, pdf, page)
}
