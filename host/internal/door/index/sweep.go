package index

import (
	"context"
	"fmt"
	"time"

	"errand/host/internal/chrome/tab"
	"errand/protocol"
)

// lowestSweptFrame is the height, in CSS pixels, under which a frame is taken to be a button or a badge.
const lowestSweptFrame = 100

// ReadAll scrolls through a tab's page, its panes and its frames for up to a
// limit, and returns each line once. It leaves them where they stood.
func ReadAll(ctx context.Context, t *tab.Tab, limit time.Duration) (protocol.Reading, error) {
	main, err := t.Main(ctx)
	if err != nil {
		return protocol.Reading{}, err
	}
	s := sweep{deadline: time.Now().Add(limit), loads: t.Loads()}
	defer func() {
		for _, d := range s.documents {
			d.Post(ctx, "forgetSweep")
		}
	}()
	if err := s.through(ctx, main); err != nil {
		return protocol.Reading{}, err
	}
	found, err := readWithPDFs(ctx, main, true)
	switch {
	case s.stopped:
		found.Cut, found.notes = true, append(found.notes, fmt.Sprintf("scrolling was stopped after %s, before the end of the page", limit))
	case found.Unscrolled:
		found.Cut, found.notes = true, append(found.notes, "a frame that draws more as it is scrolled could not be scrolled through")
	}
	if found.RowsRead < found.Rows {
		found.notes = append(found.notes, fmt.Sprintf("a grid says that it has %d rows, and scrolling showed %d", found.Rows, found.RowsRead))
	}
	found.Unscrolled = false
	return found.of(t).Reading, err
}

// A sweep is one pass through the documents of a tab.
type sweep struct {
	deadline time.Time
	// loads waits for the requests that the last scroll set off.
	loads     func(context.Context) bool
	documents []*tab.Document
	// stopped says that the time ran out.
	stopped bool
}

func (s *sweep) through(ctx context.Context, d *tab.Document) error {
	// A reading first lets the script into closed shadow roots.
	if _, err := ownText(ctx, d, 0, false); err != nil {
		return err
	}
	s.documents = append(s.documents, d)
	err := d.Call(ctx, nil, "startSweep")
	for more := true; more && err == nil && !s.stopped; s.stopped = more && time.Now().After(s.deadline) {
		if err = d.Call(ctx, &more, "sweepOn"); err == nil && more && s.loads(ctx) {
			err = d.Call(ctx, nil, "nextFrame")
		}
	}
	if err != nil {
		return err
	}
	s.throughFrames(ctx, d)
	return d.Call(ctx, nil, "endSweep")
}

// throughFrames sweeps the frames of a document one by one, each in view: the browser draws no other.
// One that cannot be swept is read as it stands, and that reading says what is missing.
func (s *sweep) throughFrames(ctx context.Context, d *tab.Document) {
	now, err := ownText(ctx, d, 0, false)
	if err != nil {
		return
	}
	for _, o := range now.Frames {
		if s.stopped || len(s.documents) > nearFrames || o.Box.Bottom-o.Box.Top < lowestSweptFrame {
			continue
		}
		if child, err := childOf(ctx, d, o.ID); err == nil && d.Call(ctx, nil, "reveal", o.ID, "nearest", 0) == nil {
			_ = s.through(ctx, child) // see above
		}
	}
}
