package index

import (
	"context"
	"reflect"
	"slices"

	"github.com/chromedp/cdproto/domdebugger"

	"errand/host/internal/chrome/tab"
	"errand/protocol"
)

// A keptScan is a document's last scan, which is given out again for as long as nothing has changed.
type keptScan struct {
	request request
	// redraws were counted before the scan began, so that one which came in between cannot be missed.
	redraws tab.Redraws
	scan    scan
}

// ReadAhead scans a tab for a query that is likely to come. It gives out no ref, and never attaches the debugger.
func (x *Index) ReadAhead(ctx context.Context, t *tab.Tab, q protocol.Query) {
	main, err := t.Document(ctx, t.State().Main.ID)
	if err != nil {
		return
	}
	r := requestFor(q)
	r.Ahead = true
	if p, err := x.readFrom(ctx, main, r, nil); err == nil {
		_, _ = x.name(ctx, fitControls(p.Controls, q, &p.Omitted)) // the reading itself asks again
	}
}

// ForgetScans spares the next reading from checking scans that an action has surely outdated.
func (x *Index) ForgetScans() {
	x.mu.Lock()
	defer x.mu.Unlock()
	for _, m := range x.memories {
		m.kept = nil
	}
}

// scan reads one document, or finds that its last scan still holds.
func (x *Index) scan(ctx context.Context, d *tab.Document, r request) (scan, error) {
	m := x.memoryOf(d)
	kept := m.kept
	if m.kept = nil; kept != nil && reflect.DeepEqual(kept.request, r) && m.holds(ctx, d, kept) {
		m.kept = kept
		return kept.scan.clone(), nil
	}
	counted := d.CountRedraws(ctx)
	s, err := m.scanAfresh(ctx, d, r)
	if redraws := counted(); err == nil {
		r.Ahead = false
		m.kept = &keptScan{request: r, redraws: redraws, scan: s.clone()}
	}
	return s, err
}

// holds asks the script, Chrome's counts and the listeners, all in one round trip. Any doubt is a no.
func (m *memory) holds(ctx context.Context, d *tab.Document, kept *keptScan) bool {
	checked, counted := d.Send(ctx, "scanHolds"), d.CountRedraws(ctx)
	var (
		listeners []*domdebugger.EventListener
		unheard   error
		unchanged bool
	)
	due := m.listenersAreDue()
	if due {
		listeners, unheard = m.fetchListeners(ctx, d)
	}
	err, redraws := checked(&unchanged), counted()
	if err != nil || unheard != nil || !unchanged || !redraws.Unchanged(kept.redraws) {
		return false
	}
	return !due || len(m.tell(ctx, d, listeners)) == 0
}

// clone returns a copy that a reading may sort and add to.
func (s scan) clone() scan {
	s.Controls, s.Lines, s.Frames = slices.Clone(s.Controls), slices.Clone(s.Lines), slices.Clone(s.Frames)
	return s
}
