package index

import (
	"context"
	"encoding/json"
	"slices"
	"sync"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/domdebugger"

	"errand/host/internal/chrome/tab"
	"errand/host/internal/door/geometry"
	"errand/protocol"
)

// A request is what the script's scan is asked for.
type request struct {
	Query      string         `json:"query"`
	Task       string         `json:"task"`
	Controls   int            `json:"controls"`
	Spare      int            `json:"spare"`
	Characters int            `json:"characters"`
	View       *geometry.Rect `json:"view"`
	Recorded   bool           `json:"recorded"`
	// Ahead says that nobody has asked for the reading yet.
	Ahead bool `json:"ahead"`
}

func requestFor(q protocol.Query) request {
	return request{Query: q.Text, Task: q.Task, Controls: limitOf(q), Spare: spareOf(q), Characters: textRoom}
}

// A scan is the script's reading of one document.
type scan struct {
	URL       string           `json:"url"`
	Title     string           `json:"title"`
	Controls  []candidate      `json:"controls"`
	Lines     []line           `json:"lines"`
	Frames    []owner          `json:"frames"`
	Omitted   protocol.Omitted `json:"omitted"`
	Cut       bool             `json:"cut"`
	MoreAbove bool             `json:"moreAbove"`
	MoreBelow bool             `json:"moreBelow"`
	// Type is the document's content type.
	Type string `json:"type"`

	viewers []viewer
}

// A place says where something stands in the page, and how much it is wanted.
type place struct {
	Order int `json:"order"`
	// Rank is below 0 for what was asked for, up to 1 for what is in view, and 1 more than its distance otherwise.
	Rank float64 `json:"rank"`
	// path holds the Order of each frame on the way to it, then its own.
	path []int
}

// A candidate is a control as the markup describes it.
type candidate struct {
	place
	protocol.Control
	ID int `json:"id"`
	// Side is where it counts if it is left out: "above", "below" or "crowded".
	Side string `json:"side"`
	// Print changes whenever Chrome's answer about the control might.
	Print string `json:"print"`
	// Oversized controls have names too long to ask Chrome for.
	Oversized bool            `json:"oversized"`
	Meaning   json.RawMessage `json:"meaning"`

	document *tab.Document
}

type line struct {
	place
	Text string `json:"text"`
	// at is where it stands in a PDF.
	at protocol.Place
}

// An owner is an element that holds a frame.
type owner struct {
	ID    int `json:"id"`
	Order int `json:"order"`
	// Away is its distance from the view, or negative if it is covered.
	Away float64 `json:"away"`
	// View is its part on screen, as fractions.
	View geometry.Rect `json:"view"`
	Box  geometry.Rect `json:"box"`
}

// A memory is what has been learnt about one document.
type memory struct {
	// listening holds the listeners that the script has been told of.
	listening map[listener]bool
	// listenersDue is when the listeners are worth fetching again for an unchanged page.
	listenersDue time.Time
	answers      map[int]answer
	kept         *keptScan
}

func (m *memory) listenersAreDue() bool { return time.Now().After(m.listenersDue) }

var pointerEvents = []string{"click", "dblclick", "contextmenu", "mousedown", "mouseup", "pointerdown", "pointerup", "mouseenter", "dragstart", "drop"}

// followingEvents make no button of an element, but they tell a drawing from decoration.
var followingEvents = []string{"mousemove", "pointermove", "mouseover", "pointerover", "wheel"}

// A listener is an element that hears the pointer.
type listener struct {
	ID int `json:"id"`
	// Follows says that it hears one of the followingEvents.
	Follows bool `json:"follows"`
}

// rootListeners is how many listeners mark a framework's root, which hears every event for all that is in it.
const rootListeners = 60

// mostPasses bounds how deep closed shadow roots are followed into one another.
const mostPasses = 16

// mostListenerPasses bounds how often a document is scanned again for listeners alone.
const mostListenerPasses = 6

// scanAfresh reads one document. The script cannot see listeners or closed shadow
// roots, so it sends the nodes that are new to it, and is run again when the
// debugger finds either on them.
func (m *memory) scanAfresh(ctx context.Context, d *tab.Document, r request) (scan, error) {
	listeners := sync.OnceValues(func() ([]*domdebugger.EventListener, error) { return m.fetchListeners(ctx, d) })
	// The reading that takes up a scan made ahead asks for the listeners itself.
	due := m.listenersAreDue() && (!r.Ahead || m.listening == nil)
	if due {
		var early sync.WaitGroup
		defer early.Wait()
		early.Go(func() { _, _ = listeners() }) // beside the scan; the answer is taken after it
	}
	for pass := 1; ; pass++ {
		var s scan
		fresh, closed, err := d.CallForNodes(ctx, &s, "scan", r)
		if err != nil {
			return scan{}, err
		}
		if err := enter(ctx, d, closed); err != nil {
			return scan{}, err
		}
		var news []listener
		if due || fresh > 0 {
			nodes, err := listeners()
			if err != nil {
				return scan{}, err
			}
			news = m.tell(ctx, d, nodes)
		}
		// A page that keeps replacing its elements has new listeners at every pass.
		listenersKnown := s.declares(news) || pass >= mostListenerPasses
		if len(closed) == 0 && listenersKnown || pass == mostPasses {
			s.Cut = s.Cut || len(closed) > 0
			return s, nil
		}
	}
}

// declares reports whether all of these elements are controls by their markup, with or without a listener.
func (s scan) declares(listeners []listener) bool {
	return !slices.ContainsFunc(listeners, func(l listener) bool {
		// A list may listen on behalf of items that declare nothing.
		return !slices.ContainsFunc(s.Controls, func(c candidate) bool { return c.ID == l.ID && c.Role != "" && c.Kind != protocol.KindList })
	})
}

// enter lets the script into closed shadow roots.
func enter(ctx context.Context, d *tab.Document, roots []cdp.BackendNodeID) error {
	for _, root := range roots {
		if _, err := d.Node(ctx, root); err != nil && protocol.ReasonOf(err) != protocol.ReasonDetached {
			d.Resurvey()
			return err
		}
	}
	return nil
}

// fetchListeners returns the document's pointer listeners.
func (m *memory) fetchListeners(ctx context.Context, d *tab.Document) ([]*domdebugger.EventListener, error) {
	start := time.Now()
	listeners, err := d.Listeners(ctx)
	// Where there are thousands, fetching them may take a twentieth of the time.
	if m.listenersDue = (time.Time{}); len(listeners) > 500 {
		m.listenersDue = time.Now().Add(20 * time.Since(start))
	}
	counts := map[cdp.BackendNodeID]int{}
	for _, l := range listeners {
		counts[l.BackendNodeID]++
	}
	return slices.DeleteFunc(listeners, func(l *domdebugger.EventListener) bool {
		pointer := slices.Contains(pointerEvents, l.Type) || slices.Contains(followingEvents, l.Type)
		return !pointer || counts[l.BackendNodeID] >= rootListeners
	}), err
}

// tell lets the script know which of its elements have listeners, and returns those that are news to it.
func (m *memory) tell(ctx context.Context, d *tab.Document, found []*domdebugger.EventListener) (news []listener) {
	told := m.listening
	m.listening = map[listener]bool{}
	for _, f := range found {
		id, known := d.IDOf(f.BackendNodeID)
		if l := (listener{id, slices.Contains(followingEvents, f.Type)}); known && !m.listening[l] {
			if m.listening[l] = true; !told[l] {
				news = append(news, l)
			}
		}
	}
	if len(news) > 0 {
		d.Post(ctx, "noteListeners", news)
	}
	return news
}
