package door

import (
	"context"
	"regexp"
	"slices"
	"sync"
	"time"

	"errand/host/internal/chrome/tab"
	"errand/host/internal/door/index"
	"errand/protocol"
)

const (
	// lateEffect is how long a page that looks as it did has to answer a drop.
	lateEffect = 600 * time.Millisecond
	// effectLimit is how long a page that looks different has to come to rest.
	effectLimit = 2500 * time.Millisecond
	effectPoll  = 150 * time.Millisecond
)

// A baseline is how things stood before a drag or a drop, for telling whether it did anything.
type baseline struct {
	documents []*tab.Document
	// polled are the addresses that the page was fetching by itself.
	polled []string
	// released is what the page had begun before the release.
	released tab.Begun
	// scrolled says that errand scrolled on the way, so that a scroll is no effect.
	scrolled bool
}

// noteBaseline has the documents of both ends, and the main one, note how they look. A drop of files has no source.
func (a *attempt) noteBaseline(ctx context.Context, source, place *index.Target) error {
	b := &a.baseline
	documents := []*tab.Document{place.Node.Document, a.tab.Current()}
	if source != nil {
		documents = append(documents, source.Node.Document)
	}
	for _, d := range documents {
		if d == nil || slices.Contains(b.documents, d) {
			continue
		}
		b.documents = append(b.documents, d)
		a.undo = append(a.undo, func() { d.Post(ctx, "forgetLayout") })
		var polled []string
		if err := d.Call(ctx, &polled, "noteLayout", idIn(d, source), idIn(d, place)); err != nil {
			return err
		}
		for _, address := range polled {
			b.polled = append(b.polled, withoutStamps(address))
		}
	}
	return nil
}

func idIn(d *tab.Document, target *index.Target) int {
	if target == nil || target.Node.Document != d {
		return 0
	}
	return target.Node.ID
}

var stamps = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\d{8,}`) })

// withoutStamps takes out the times and random numbers that a page adds to an address to get past a cache.
func withoutStamps(address string) string { return stamps().ReplaceAllString(address, "") }

// awaitEffect says in a sentence what the release led to, or nothing. With unreadable, a canvas may have changed unseen.
func (a *attempt) awaitEffect(ctx context.Context) (effect string, unreadable bool, err error) {
	b := a.baseline
	for start := time.Now(); ; {
		if effect := b.begunSince(a.watch.activity.Begun()); effect != "" {
			return effect, false, nil
		}
		limit := lateEffect
		for _, d := range b.documents {
			var change struct {
				Effect     string `json:"effect"`
				Pending    bool   `json:"pending"`
				Unreadable bool   `json:"unreadable"`
			}
			switch err := d.Call(ctx, &change, "layoutChange", b.scrolled); {
			case protocol.ReasonOf(err) == protocol.ReasonFrameNavigated || tab.Blocked(err):
				return "the page changed", false, nil
			case err != nil || change.Effect != "":
				return change.Effect, false, err
			case change.Pending:
				limit = effectLimit
			}
			unreadable = unreadable || change.Unreadable
		}
		if time.Since(start) > limit {
			return "", unreadable, nil
		}
		select {
		case <-time.After(effectPoll):
		case <-ctx.Done():
			return "", false, tab.Cause(ctx)
		}
	}
}

func (b baseline) begunSince(now tab.Begun) string {
	isNew := func(r protocol.Request) bool { return !slices.Contains(b.polled, withoutStamps(r.URL)) }
	switch {
	case now.Left || now.Opened > 0:
		return "the page changed"
	case len(now.Writes) > len(b.released.Writes) || slices.ContainsFunc(now.Reads[min(len(b.released.Reads), len(now.Reads)):], isNew):
		return "the page sent a request"
	}
	return ""
}
