package door

import (
	"context"
	"time"

	"errand/host/internal/chrome/tab"
	"errand/host/internal/door/index"
	"errand/protocol"
)

// mostReadings is how often a page is read that changes document under each reading.
const mostReadings = 4

// scrollingLimit is how long reading all of a page may scroll, since a feed has no end.
const scrollingLimit = time.Minute

// look runs a reading of a tab that is in scope both before and after it.
func look[T any](ctx context.Context, d *Door, id protocol.TabID, read func(*tab.Tab) (T, error)) (result T, err error) {
	var nothing T
	for range mostReadings {
		var t *tab.Tab
		if t, err = d.scope.Readable(ctx, id); err != nil {
			return nothing, err
		}
		if err = t.Attach(ctx); err == nil {
			if t.SendOn(ctx) && id == 0 && d.scope.CloseTab(ctx, t.ID) == nil {
				continue // it was opened only for a download
			}
			t.Arrived(ctx)
			if err := d.onSite(ctx, t); err != nil {
				return nothing, err
			}
			result, err = read(t)
			d.learnPrivate(t)
			if err := d.onSite(ctx, t); err != nil {
				return nothing, err
			}
		}
		if protocol.ReasonOf(err) != protocol.ReasonFrameNavigated && !tab.Lost(err) {
			break
		}
	}
	return result, err
}

// lookInTurn is look as a whole operation.
func lookInTurn[T any](ctx context.Context, d *Door, id protocol.TabID, read func(*tab.Tab) (T, error)) (T, error) {
	return inTurn(ctx, d, func(secrets) (T, error) { return look(ctx, d, id, read) })
}

// Observe reads the controls and text of a page.
func (d *Door) Observe(ctx context.Context, q protocol.Query) (protocol.Observation, error) {
	if err := checkQuery(q); err != nil {
		return protocol.Observation{}, err
	}
	return lookInTurn(ctx, d, q.Tab, func(t *tab.Tab) (protocol.Observation, error) {
		start := time.Now()
		o, err := d.index.Observe(ctx, t, q)
		if q.Text == "" {
			d.habit = habit{query: q, took: time.Since(start), observes: err == nil}
		}
		if state := t.State(); err != nil && state.Dialog != nil {
			return protocol.Observation{
				ID: index.NewObservationID(), Tab: t.ID, URL: state.Main.URL, Dialog: state.Dialog, Controls: []protocol.Control{},
			}, nil
		}
		return o, err
	})
}

// Read returns the text that a tab has drawn, in view or not.
func (d *Door) Read(ctx context.Context, id protocol.TabID) (protocol.Reading, error) {
	text, err := lookInTurn(ctx, d, id, func(t *tab.Tab) (index.Text, error) { return index.Read(ctx, t) })
	return text.Reading, err
}

// ReadAll scrolls through a tab, and returns all the text that it draws on the way.
func (d *Door) ReadAll(ctx context.Context, id protocol.TabID) (protocol.Reading, error) {
	return lookInTurn(ctx, d, id, func(t *tab.Tab) (protocol.Reading, error) {
		// Scrolling would move the page under the eyes of a person who is using it.
		if _, err := d.scope.Writable(ctx, t.ID); err != nil {
			return protocol.Reading{}, protocol.ReasonOf(err).Errorf("reading all of a page scrolls it, and %v", err)
		}
		defer d.wireOf(t).Scrolling()()
		return index.ReadAll(ctx, t, scrollingLimit)
	})
}

// Locator returns the durable form of a ref.
func (d *Door) Locator(ctx context.Context, ref protocol.Ref) (protocol.Locator, error) {
	return lookAt(ctx, d, ref, func(target index.Target) (protocol.Locator, error) { return d.index.Locator(ctx, target) })
}

// lookAt runs a reading of the control that a ref names.
func lookAt[T any](ctx context.Context, d *Door, ref protocol.Ref, read func(index.Target) (T, error)) (T, error) {
	return inTurn(ctx, d, func(secrets) (nothing T, err error) {
		id, err := d.index.TabOf(ref)
		if err != nil {
			return nothing, err
		}
		return look(ctx, d, id, func(t *tab.Tab) (T, error) {
			target, err := d.index.Resolve(ctx, t, protocol.Target{Ref: ref})
			if err != nil {
				return nothing, err
			}
			return read(target)
		})
	})
}

// Locate finds the one control that a locator matches, and the structure around it.
func (d *Door) Locate(ctx context.Context, l protocol.Locator) (control protocol.Control, structure string, err error) {
	control, err = lookInTurn(ctx, d, 0, func(t *tab.Tab) (protocol.Control, error) {
		target, err := d.index.Locate(ctx, t, l)
		if err == nil {
			structure, err = index.Structure(ctx, target.Node)
		}
		return target.Control, err
	})
	return control, structure, err
}
