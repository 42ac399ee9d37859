// Package index reads pages, and remembers what it read as refs.
//
// The cost of a reading follows what is offered, not the size of the page: a
// script finds the candidates near the viewport or named by the query, Chrome's
// accessibility tree is asked about those alone, and its answers are kept until
// the page changes them.
package index

import (
	"context"
	"fmt"
	"maps"
	"sync"
	"sync/atomic"

	"errand/host/internal/chrome/tab"
	"errand/protocol"
)

// An Index holds one session's refs.
type Index struct {
	refs refs

	mu       sync.Mutex
	memories map[*tab.Document]*memory
}

// New returns an empty index.
func New() *Index { return &Index{memories: map[*tab.Document]*memory{}} }

var lastObservation atomic.Int64

// Observe reads the controls and text of a tab.
func (x *Index) Observe(ctx context.Context, t *tab.Tab, q protocol.Query) (protocol.Observation, error) {
	page, err := x.read(ctx, t, q, false)
	if err != nil {
		return protocol.Observation{}, err
	}
	state := t.State()
	o := protocol.Observation{
		ID: NewObservationID(), Tab: t.ID, URL: page.URL, Title: page.Title, HTTPStatus: state.Status,
		MoreAbove: page.MoreAbove, MoreBelow: page.MoreBelow, Frames: page.origins, Notes: page.notes,
		Text: fitText(page.Lines), Controls: []protocol.Control{},
	}
	if state.Main.Failed {
		o.URL = state.Main.URL
	}
	if o.SignIn = state.SignIn; o.SignIn != "" {
		o.Notes = append(o.Notes, state.NeedsLogin().Error())
	} else if state.Main.Failed {
		o.Notes = append(o.Notes, "the page could not be loaded; this is the browser's error page")
	}
	offered := fitControls(page.Controls, q, &page.Omitted)
	targets, err := x.name(ctx, offered)
	if err != nil {
		return protocol.Observation{}, err
	}
	for _, target := range targets {
		o.Controls = append(o.Controls, x.refs.issue(target).Control)
	}
	o.Omitted = page.Omitted
	return o, nil
}

// NewObservationID returns an id that no other observation has.
func NewObservationID() string { return fmt.Sprintf("o%d", lastObservation.Add(1)) }

// memoryOf returns what is remembered of a document, and forgets the documents that are gone.
func (x *Index) memoryOf(d *tab.Document) *memory {
	x.mu.Lock()
	defer x.mu.Unlock()
	if x.memories[d] == nil {
		maps.DeleteFunc(x.memories, func(old *tab.Document, _ *memory) bool { return old.Check() != nil })
		x.memories[d] = &memory{answers: map[int]answer{}}
	}
	return x.memories[d]
}
