package tab

import (
	"context"
	"maps"
	"mime"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/fetch"

	"errand/protocol"
)

// The browser's viewer gives nobody the PDF that it shows. So a PDF is copied as it arrives, since asking for it
// again may repeat a form or spend a link that works once. Only one that came before the debugger is fetched anew.

const (
	// PDFType is the content type of a document that the viewer shows.
	PDFType = "application/pdf"
	// MaxPDF is the most bytes that fit into one message of the link.
	MaxPDF = 40 << 20
	// pdfLimit is how long a PDF has to arrive.
	pdfLimit = time.Minute
	// viewerLimit is how long its viewer then has to start.
	viewerLimit = 5 * time.Second
)

// A PDF is the file that a frame shows.
type PDF struct {
	loader cdp.LoaderID
	// Name is the one that the site gives it, if any. Data is nil if Err says why.
	Name string
	Data []byte
	Err  error

	mu   sync.Mutex
	text *protocol.Reading
}

// Text returns what read makes of the file. Once that has succeeded, it is not called again.
func (p *PDF) Text(read func() (protocol.Reading, error)) (protocol.Reading, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.text == nil {
		text, err := read()
		if err != nil {
			return text, err
		}
		p.text = &text
	}
	return *p.text, nil
}

var errPDFTooLarge = &protocol.Error{Reason: protocol.ReasonUnsuitable, Detail: "it is larger than the limit of 40 MiB"}

// Copy returns the PDF that the document shows, if it has been copied or fetched.
func (d *Document) Copy() *PDF {
	d.Tab.mu.Lock()
	defer d.Tab.mu.Unlock()
	if p := d.Tab.pdfs[d.Frame.ID]; p != nil && p.loader == d.Frame.Loader {
		return p
	}
	return nil
}

// PDF returns the file of a document whose type is PDFType.
func (d *Document) PDF(ctx context.Context) (*PDF, error) {
	if p := d.Copy(); p != nil {
		return p, nil
	}
	p := &PDF{loader: d.Frame.Loader}
	if d.Tab.Recorder != nil {
		p.Err = protocol.ReasonUnsuitable.Errorf("errand sends no request of its own from a tab that it records")
		return p, nil
	}
	var fetched struct {
		Data        []byte `json:"data"`
		Disposition string `json:"disposition"`
	}
	p.Err = d.send(ctx, d.Session().Within(pdfLimit), "fetchOwnFile", MaxPDF, (pdfLimit - time.Second).Milliseconds())(&fetched)
	if p.Err != nil && protocol.ReasonOf(p.Err) != protocol.ReasonUnsuitable {
		return nil, p.Err
	}
	p.Data, p.Name = fetched.Data, fileName(fetched.Disposition)
	d.Tab.keepPDF(d.Frame.ID, p)
	return p, nil
}

func (t *Tab) keepPDF(frame cdp.FrameID, p *PDF) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.pdfs == nil {
		t.pdfs = map[cdp.FrameID]*PDF{}
	}
	t.pdfs[frame] = p
}

// forgetPDFs drops all but that of a new main document. The lock is held.
func (t *Tab) forgetPDFs(current cdp.LoaderID) {
	maps.DeleteFunc(t.pdfs, func(_ cdp.FrameID, p *PDF) bool { return p.loader != current })
}

// ViewerDue reports whether a PDF has come up since the tab was last attached. The viewer is an extension,
// whose frame throws the debugger off as it starts to load, as any other extension's does.
func (t *Tab) ViewerDue() bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.viewerDue != ""
}

// awaitViewer waits for that, so that it does not happen in the middle of a reading or an action.
func (t *Tab) awaitViewer(ctx context.Context) {
	if t.ViewerDue() {
		t.await(ctx, viewerLimit, func() bool { return t.viewerDue == "" })
		t.update(func() { t.viewerDue = "" })
	}
}

// SaveFiles has the browser save the files that it would show in the tab, until stop is called.
func (t *Tab) SaveFiles() (stop func()) {
	t.update(func() { t.saving = true })
	return func() { t.update(func() { t.saving = false }) }
}

// An answered is the part of a paused request that it has once its answer has begun.
type answered struct {
	Status int `json:"status"`
	// Loader is that of the document which it would become.
	Loader cdp.LoaderID `json:"loader"`
	// Headers leave out the cookies.
	Headers []*fetch.HeaderEntry `json:"headers"`
}

func (a answered) header(name string) string {
	if i := slices.IndexFunc(a.Headers, func(h *fetch.HeaderEntry) bool { return strings.EqualFold(h.Name, name) }); i >= 0 {
		return a.Headers[i].Value
	}
	return ""
}

// onAnswerPaused lets a document's answer go on, as a download if files are to be saved, and after copying it if it is a PDF.
func (t *Tab) onAnswerPaused(session string, p Paused) {
	a, saving, top := *p.Answer, t.saving, p.Frame == t.tree.Main()
	kind, _, _ := mime.ParseMediaType(a.header("Content-Type"))
	disposition := a.header("Content-Disposition")
	shown := a.Status == http.StatusOK && !strings.HasPrefix(strings.ToLower(disposition), "attachment")
	go func() {
		ctx, s := context.Background(), t.session(session)
		switch {
		case shown && saving && (kind == PDFType || top && IsFile(kind)):
			Post(ctx, s, fetch.ContinueResponse, a.asAttachment(p.ID, fileName(disposition)))
			return
		case shown && kind == PDFType:
			pdf := &PDF{loader: a.Loader, Name: fileName(disposition)}
			pdf.Data, pdf.Err = copyBody(ctx, s, p.ID, a.header("Content-Length"))
			t.keepPDF(p.Frame, pdf)
		}
		Post(ctx, s, fetch.ContinueRequest, fetch.ContinueRequestParams{RequestID: p.ID})
	}()
}

// IsFile reports whether a content type is that of a file, as against a page.
func IsFile(kind string) bool { return kind != "" && !strings.Contains(kind, "html") }

func (a answered) asAttachment(id fetch.RequestID, name string) fetch.ContinueResponseParams {
	disposition := "attachment"
	if name != "" {
		disposition = mime.FormatMediaType(disposition, map[string]string{"filename": name})
	}
	headers := slices.DeleteFunc(a.Headers, func(h *fetch.HeaderEntry) bool { return strings.EqualFold(h.Name, "Content-Disposition") })
	return fetch.ContinueResponseParams{
		RequestID: id, ResponseCode: int64(a.Status), ResponseHeaders: append(headers, &fetch.HeaderEntry{Name: "Content-Disposition", Value: disposition}),
	}
}

func fileName(disposition string) string {
	_, params, _ := mime.ParseMediaType(disposition) // without one, the browser takes the name from the address
	return params["filename"]
}

func copyBody(ctx context.Context, s Session, id fetch.RequestID, length string) ([]byte, error) {
	if n, _ := strconv.Atoi(length); n > MaxPDF {
		return nil, errPDFTooLarge
	}
	body, err := Call(ctx, s.Aside().Within(pdfLimit), fetch.GetResponseBody, fetch.GetResponseBodyParams{RequestID: id})
	if protocol.ReasonOf(err) == protocol.ReasonInvalid {
		return nil, errPDFTooLarge // for the link
	} else if err != nil {
		return nil, protocol.ReasonUnsuitable.Errorf("it did not arrive whole: %v", err)
	}
	return body.Body, nil
}
