package door

import (
	"context"
	"fmt"
	"slices"

	"errand/host/internal/chrome/frames"
	"errand/host/internal/chrome/tab"
	"errand/internal/seq"
	"errand/internal/texts"
	"errand/protocol"
)

const (
	// longestMessage is how many characters of a message or an address a log or a receipt holds.
	longestMessage = 500
	mostFailures   = 5
)

// A Log is what the documents in a tab have written to the console and requested, oldest first.
type Log struct {
	Tab     protocol.TabID `json:"tab"`
	URL     string         `json:"url"`
	Entries []tab.Entry    `json:"entries"`
	// Notes say what is missing from it.
	Notes []string `json:"notes,omitempty"`
}

// Log returns a tab's log, without what came from a frame that may not be read.
func (d *Door) Log(ctx context.Context, id protocol.TabID) (Log, error) {
	return lookInTurn(ctx, d, id, func(t *tab.Tab) (Log, error) {
		main, err := t.Main(ctx)
		if err != nil {
			return Log{}, err
		}
		kept := t.Log()
		entries, withheld := maskEntries(ctx, t, kept.Entries, []*tab.Document{main})
		log := Log{Tab: t.ID, URL: t.State().Main.URL, Entries: entries}
		if kept.Partial {
			log.Notes = append(log.Notes, "errand was not on the tab when this page loaded; reload it for the whole log")
		}
		if kept.Dropped {
			log.Notes = append(log.Notes, "the page logged more than errand keeps")
		}
		if withheld > 0 {
			log.Notes = append(log.Notes, fmt.Sprintf("left out: %s of frames that cannot be read", counted(withheld, "entry", "entries")))
		}
		return log, nil
	})
}

// failures adds to the changes what went wrong in the documents that were acted on, and in others
// of the main one's origin. An advertisement's errors are of no interest, and it may be slow to ask.
func (w *watch) failures(ctx context.Context, changes *protocol.Changes) (notes []string) {
	failures := w.activity.Failures()
	if len(failures) == 0 || w.door.onSite(ctx, w.tab) != nil {
		return nil
	}
	main, all := w.tab.State().Main, w.tab.Frames()
	failures = seq.Filter(failures, func(e tab.Entry) bool {
		return isAmong(w.documents, e.Frame) || slices.ContainsFunc(all, func(f frames.Frame) bool { return f.ID == e.Frame && f.Origin == main.Origin })
	})
	failures, withheld := maskEntries(ctx, w.tab, failures, w.documents)
	for _, e := range failures {
		switch {
		case e.Text == "" && len(changes.Failed) < mostFailures:
			changes.Failed = append(changes.Failed, e.Request)
		case e.Text != "" && len(changes.Errors) < mostFailures && e.Source != "":
			changes.Errors = append(changes.Errors, e.Text+" ("+e.Source+")")
		case e.Text != "" && len(changes.Errors) < mostFailures:
			changes.Errors = append(changes.Errors, e.Text)
		}
	}
	if withheld > 0 {
		return []string{fmt.Sprintf("the page had %s, left out because it could no longer be checked for passwords", counted(withheld, "error", "errors"))}
	}
	return nil
}

// maskEntries returns the entries with their passwords masked, and counts those that could not be checked.
func maskEntries(ctx context.Context, t *tab.Tab, entries []tab.Entry, also []*tab.Document) (kept []tab.Entry, withheld int) {
	ctx, cancel := context.WithTimeout(ctx, followLimit)
	defer cancel()
	checked := make([]*tab.Entry, len(entries))
	for _, frame := range t.Frames() {
		var fields []*string
		own := map[int]*tab.Entry{}
		for i, e := range entries {
			if e.Frame == frame.ID && e.Loader == frame.Loader {
				own[i], fields = &e, append(fields, &e.Text, &e.Source, &e.Request.URL)
			}
		}
		if len(own) == 0 || maskPasswords(ctx, t, frame, also, fields...) != nil {
			continue
		}
		for _, field := range fields {
			// The secrets are masked later, and the ellipsis lets one that is cut short be found.
			*field = texts.Cut(*field, longestMessage)
		}
		for i, e := range own {
			checked[i] = e
		}
	}
	kept = []tab.Entry{}
	for _, e := range checked {
		if e != nil {
			kept = append(kept, *e)
		}
	}
	return kept, len(entries) - len(kept)
}
