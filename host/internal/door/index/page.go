package index

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"sync"
	"time"

	"errand/host/internal/chrome/frames"
	"errand/host/internal/chrome/tab"
	"errand/protocol"
)

const (
	// mostFrames is how many frames of one document a search reads, and nearFrames how many any other reading does.
	mostFrames, nearFrames = 250, 20
	deepestFrame           = 12
	// frameLimit keeps a stuck frame from holding up the page around it.
	frameLimit = 3 * time.Second
)

// A page is the scans of a document and the frames in it, merged.
type page struct {
	scan
	origins, notes []string
}

func (x *Index) read(ctx context.Context, t *tab.Tab, q protocol.Query, recorded bool) (page, error) {
	main, err := t.Main(ctx)
	if err != nil {
		return page{}, err
	}
	r := requestFor(q)
	r.Recorded = recorded
	p, err := x.readFrom(ctx, main, r, nil)
	if err != nil {
		return page{}, err
	}
	notes, err := p.addPDFs(ctx, textRoom, q.Text)
	p.notes = append(p.notes, notes...)
	return p, err
}

func (x *Index) readFrom(ctx context.Context, d *tab.Document, r request, path []int) (page, error) {
	s, err := x.scan(ctx, d, r)
	if err != nil {
		return page{}, err
	}
	if s.Type == tab.PDFType {
		return page{scan: s.asViewer(d, path)}, nil
	}
	p := page{scan: s}
	for i := range p.Controls {
		p.Controls[i].document, p.Controls[i].path = d, append(slices.Clip(path), p.Controls[i].Order)
	}
	for i := range p.Lines {
		p.Lines[i].path = append(slices.Clip(path), p.Lines[i].Order)
	}
	if s.Cut {
		p.notes = append(p.notes, "part of the page is nested too deep, or is too long, to read")
	}

	slices.SortStableFunc(s.Frames, func(a, b owner) int { return cmp.Compare(a.Away, b.Away) })
	most := nearFrames
	if r.Query != "" {
		most = mostFrames
	}
	inner, notes := eachFrame(ctx, d, s.Frames, most, len(path), func(ctx context.Context, child *tab.Document, o owner) (page, error) {
		r := r
		r.View = &o.View
		return x.readFrom(ctx, child, r, append(slices.Clip(path), o.Order))
	})
	p.notes = append(p.notes, notes...)
	for _, f := range inner {
		p.merge(f.value, f.owner, f.frame.Origin)
	}
	return p, d.Check()
}

// merge adds what was read in a frame.
func (p *page) merge(inner page, o owner, origin string) {
	if o.Away < 0 {
		p.Omitted.Covered += len(inner.Controls)
		return
	}
	for _, c := range inner.Controls {
		if c.Frame = cmp.Or(c.Frame, origin); o.Away > 0 {
			c.place = c.beyond(o.Away)
			if c.Side = "below"; o.View.Top >= 1 {
				c.Side = "above"
			}
		}
		p.Controls = append(p.Controls, c)
	}
	for _, l := range inner.Lines {
		l.place = l.beyond(o.Away)
		p.Lines = append(p.Lines, l)
	}
	for _, v := range inner.viewers {
		v.place = v.beyond(o.Away)
		p.viewers = append(p.viewers, v)
	}
	p.Omitted.Covered += inner.Omitted.Covered
	p.Omitted.Above += inner.Omitted.Above
	p.Omitted.Below += inner.Omitted.Below
	p.Omitted.Crowded += inner.Omitted.Crowded
	p.notes = append(p.notes, inner.notes...)
	for _, origin := range append(inner.origins, origin) {
		if !slices.Contains(p.origins, origin) {
			p.origins = append(p.origins, origin)
		}
	}
}

// beyond returns the place as seen from a frame that is so far from view.
func (p place) beyond(away float64) place {
	if away > 0 && p.Rank >= 0 {
		p.Rank = 1 + away
	}
	return p
}

// framed is what was read in one frame.
type framed[T any] struct {
	value T
	owner owner
	frame frames.Frame
	err   error
}

// eachFrame reads the frames of the first owners side by side. It returns what
// was read, and notes on what was not.
func eachFrame[T any](ctx context.Context, d *tab.Document, owners []owner, most, depth int,
	read func(context.Context, *tab.Document, owner) (T, error),
) (results []framed[T], notes []string) {
	if len(owners) == 0 {
		return nil, nil
	}
	if depth >= deepestFrame {
		most = 0
	}
	if len(owners) > most {
		owners, notes = owners[:most], []string{fmt.Sprintf("%d frames were not read; scroll to them or search", len(owners)-most)}
	}
	children := d.Children(ctx)
	for _, o := range owners {
		// An <object> or <embed> need not hold a frame.
		if node, err := d.Known(o.ID); err == nil && children[node.Backend].ID != "" {
			results = append(results, framed[T]{owner: o, frame: children[node.Backend]})
		}
	}
	ctx, cancel := context.WithTimeout(ctx, frameLimit+time.Duration(len(results))*100*time.Millisecond)
	defer cancel()
	var wg sync.WaitGroup
	for i := range results {
		wg.Go(func() {
			r := &results[i]
			// A frame that is loading changes document under the first reading.
			for range 2 {
				var child *tab.Document
				if child, r.err = d.Tab.Readable(ctx, r.frame.ID); r.err == nil {
					r.frame = child.Frame
					r.value, r.err = read(ctx, child, r.owner)
				}
				if protocol.ReasonOf(r.err) != protocol.ReasonFrameNavigated {
					return
				}
			}
		})
	}
	wg.Wait()
	return slices.DeleteFunc(results, func(r framed[T]) bool {
		if r.err != nil {
			notes = append(notes, fmt.Sprintf("a frame from %s could not be read (%s)", r.frame.Origin, protocol.ReasonOf(r.err)))
		}
		return r.err != nil
	}), notes
}
