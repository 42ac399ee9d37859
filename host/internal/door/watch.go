package door

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"sync"
	"time"

	"errand/host/internal/chrome/tab"
	"errand/host/internal/door/index"
	"errand/protocol"
)

const (
	// A page has settled when nothing in it has changed for this long.
	briskCalm, patientCalm = 4 * time.Millisecond, 150 * time.Millisecond
	// restlessLimit is how long, on top of the calm, to wait for a page that keeps changing.
	restlessLimit = 500 * time.Millisecond
	// mostRounds bounds a chain of request, redraw, request.
	mostRounds = 3
	// followLimit is how long a tab or a download that the page set out for has to show up.
	followLimit  = 2 * time.Second
	collectLimit = time.Second
	mostAppeared = 12
)

// A watch sees what an action sets off.
type watch struct {
	door     *Door
	tab      *tab.Tab
	activity *tab.Activity
	// documents are watched for text: the target's and the main one.
	documents []*tab.Document
	// lookedAt is the one that has noted how the target is drawn, if any.
	lookedAt *tab.Document
	stop     func()
	// leastCalm is how long the page has to be quiet, whatever the operation.
	leastCalm time.Duration
	// savesFiles says that a tab which the action opens saves a file, and does not show it.
	savesFiles bool
	// news is signalled when the scope reports a tab or a download.
	news chan struct{}

	mu        sync.Mutex
	tabs      []protocol.Tab
	downloads map[int]protocol.Download
	saving    map[int]bool
}

func startWatch(ctx context.Context, d *Door, t *tab.Tab, target *index.Target) *watch {
	w := &watch{door: d, tab: t, activity: t.Begin(), news: make(chan struct{}, 1), downloads: map[int]protocol.Download{}, saving: map[int]bool{}}
	w.stop = d.scope.Watch(
		func(opened protocol.Tab) { w.hear(func() { w.tabs = append(w.tabs, opened) }) },
		func(id int, d protocol.Download, done bool) {
			w.hear(func() { w.downloads[id], w.saving[id] = d, !done })
		})
	if target != nil {
		w.include(ctx, target.Node.Document, target.Node.ID)
	}
	if main := t.Current(); main != nil {
		w.include(ctx, main, 0)
	}
	return w
}

func (w *watch) include(ctx context.Context, d *tab.Document, target int) {
	if !slices.Contains(w.documents, d) {
		w.documents = append(w.documents, d)
		d.BeginActing(ctx)
		d.Post(ctx, "notePasswords", target)
		d.Post(ctx, "watch", target)
	}
}

// awaitDeferred has settling wait for what the input leaves to a short timer or to a worker.
func (w *watch) awaitDeferred(ctx context.Context) {
	for _, d := range w.documents {
		d.AwaitTimers(ctx)
	}
	if w.tab.HasWorkers() {
		w.leastCalm = workerCalm
	}
}

func (w *watch) hear(record func()) {
	w.mu.Lock()
	defer w.mu.Unlock()
	record()
	select {
	case w.news <- struct{}{}:
	default:
	}
}

// await waits, up to a limit, until done, which runs under the lock, returns true.
func (w *watch) await(ctx context.Context, limit time.Duration, done func() bool) bool {
	ctx, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	for {
		w.mu.Lock()
		ok := done()
		w.mu.Unlock()
		if ok || ctx.Err() != nil {
			return ok
		}
		select {
		case <-w.news:
		case <-ctx.Done():
		}
	}
}

// settle waits for what the action started: navigations, requests, a quiet DOM, new tabs.
func (w *watch) settle(ctx context.Context, calm time.Duration) {
	if calm = max(calm, briskCalm, w.leastCalm); w.door.options.Patient {
		calm = max(calm, patientCalm)
	}
	w.idle(ctx)
	for range mostRounds {
		w.quiet(ctx, calm)
		calmSince := time.Now().Add(-calm)
		// Answers that came before the calm began have had their effect.
		if held, busy := w.idle(ctx); !held && (!busy || w.activity.LastTraffic().Before(calmSince)) {
			break
		}
	}
	seen := w.activity.Seen()
	w.await(ctx, followLimit, func() bool {
		return (seen.Windows == 0 || len(w.tabs)+len(w.downloads) > 0) && (seen.Downloads == 0 || len(w.downloads) > 0)
	})
	w.attachOpened(ctx)
	w.saved(ctx, followLimit)
}

// idle waits for the verdicts on the page's requests, and then for their answers. It reports whether there were any of each.
func (w *watch) idle(ctx context.Context) (held, busy bool) {
	held, busy = w.tab.Decided(ctx), w.activity.Idle(ctx)
	if w.tab.ViewerDue() {
		_ = w.tab.Attach(ctx) // if it fails, the action finds no page, and says so
	}
	return held, busy
}

// attachOpened gets to a tab that the action opened ahead of its page, which may print as it loads.
func (w *watch) attachOpened(ctx context.Context) {
	w.mu.Lock()
	opened := slices.Clone(w.tabs)
	w.mu.Unlock()
	for _, o := range opened {
		t, err := w.door.scope.Readable(ctx, o.ID)
		switch {
		case err != nil:
		case tab.Destination(o.URL) == o.URL:
			go t.Attach(context.WithoutCancel(ctx)) //nolint:errcheck // its next use attaches again, and says what is wrong
		case t.Attach(ctx) == nil:
			if w.savesFiles {
				defer t.SaveFiles()()
			}
			if t.AwaitWaiting(ctx); !t.SendOn(ctx) {
				continue
			}
			// The browser too closes a tab that was opened only for a download.
			w.await(ctx, followLimit, func() bool { return len(w.downloads) > 0 })
			w.closeOpened(ctx, o.ID)
		}
	}
}

// closeOpened closes a tab that the action opened, and leaves it out of the receipt.
func (w *watch) closeOpened(ctx context.Context, id protocol.TabID) {
	if w.door.scope.CloseTab(ctx, id) == nil {
		w.hear(func() { w.tabs = slices.DeleteFunc(w.tabs, func(t protocol.Tab) bool { return t.ID == id }) })
	}
}

// saved waits, up to a limit, for the downloads that have begun.
func (w *watch) saved(ctx context.Context, limit time.Duration) bool {
	return w.await(ctx, limit, func() bool { return !slices.Contains(slices.Collect(maps.Values(w.saving)), true) })
}

// quiet waits for the DOM. A page that cannot answer has nothing more to wait for.
func (w *watch) quiet(ctx context.Context, calm time.Duration) {
	ctx, cancel := context.WithTimeout(ctx, calm+restlessLimit+collectLimit)
	defer cancel()
	w.documents = slices.DeleteFunc(w.documents, func(d *tab.Document) bool { return d.Check() != nil })
	if main, err := w.tab.Document(ctx, w.tab.State().Main.ID); err == nil {
		w.include(ctx, main, 0)
	}
	var waits []func(any) error
	for _, d := range w.documents {
		waits = append(waits, d.Quiet(ctx, calm, calm+restlessLimit))
	}
	for _, wait := range waits {
		_ = wait(nil)
	}
}

func unanswered(r protocol.Request) string {
	return fmt.Sprintf("%s %s has no answer yet: wait for it, and do not send it again", r.Method, r.URL)
}

// end stops watching. It returns what changed, and what of that a caller should look into.
func (w *watch) end(ctx context.Context, delivered bool) (changes protocol.Changes, notes []string) {
	w.stop()
	readable := delivered && w.door.onSite(ctx, w.tab) == nil
	appeared, look := w.collect(ctx, readable)
	changes = w.activity.End()
	changes.Control = look
	if readable {
		var withheld string
		if changes.Copied, withheld = w.copied(ctx); withheld != "" {
			notes = append(notes, withheld)
		}
	}
	notes = slices.Concat(notes, w.failures(ctx, &changes), w.tab.Declined())
	if err := w.tab.State().NeedsLogin(); err != nil && (delivered || !w.tab.State().Main.Failed) {
		notes = append(notes, err.Error())
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	changes.Appeared, changes.Tabs = appeared[:min(len(appeared), mostAppeared)], w.tabs
	for i, opened := range changes.Tabs {
		changes.Tabs[i].URL = tab.Destination(opened.URL)
	}
	for _, id := range slices.Sorted(maps.Keys(w.downloads)) {
		if path := w.downloads[id].Path; path != "" {
			w.door.AllowFiles(path)
		}
		if changes.Downloads = append(changes.Downloads, w.downloads[id]); w.saving[id] {
			notes = append(notes, fmt.Sprintf("the download of %s is still under way", w.downloads[id].URL))
		}
	}
	for _, r := range changes.Requests {
		switch {
		case r.Error != "":
			notes = append(notes, fmt.Sprintf("%s %s got no answer (%s): check whether the site acted on it before you send it again", r.Method, r.URL, r.Error))
		case r.Status == 0:
			notes = append(notes, unanswered(r))
		case r.Status >= 400:
			notes = append(notes, fmt.Sprintf("%s %s was answered with %d", r.Method, r.URL, r.Status))
		}
	}
	if delivered && w.closed(ctx) {
		notes = append(notes, fmt.Sprintf("tab %d has closed; observe the tab that is current now", w.tab.ID))
	}
	if d := w.tab.State().Dialog; d != nil {
		notes = append(notes, fmt.Sprintf("a %s dialog is open: accept or dismiss it", d.Type))
	}
	if changes.Blocked != "" {
		notes = append(notes, "the page was kept from going to "+changes.Blocked)
	}
	return changes, notes
}

// closed reports whether the tab is gone, as a popup is once it has done its job.
func (w *watch) closed(ctx context.Context) bool {
	if w.tab.State().Main.ID != "" {
		return false
	}
	tabs, err := w.door.scope.Tabs(ctx)
	return err == nil && !slices.ContainsFunc(tabs, func(t protocol.Tab) bool { return t.ID == w.tab.ID })
}

// collect ends the watching in the page, and returns the text that appeared and the changes of the target's look if they are wanted.
// The outcome rests on neither, so a cancel or a failure costs only the sentences.
func (w *watch) collect(ctx context.Context, wanted bool) (appeared, look []string) {
	ctx, cancel := context.WithTimeout(ctx, collectLimit)
	defer cancel()
	var waits []func()
	// The page has to run these even when it cannot answer now.
	ask := func(ctx context.Context, d *tab.Document, name string, into *[]string) {
		if !wanted {
			d.Post(ctx, name)
			return
		}
		answer := d.Send(ctx, name)
		waits = append(waits, func() {
			var lines []string
			if answer(&lines) != nil {
				d.Post(ctx, name)
			}
			*into = append(*into, lines...)
		})
	}
	tab.Together(ctx, func(ctx context.Context) {
		if w.lookedAt != nil {
			ask(ctx, w.lookedAt, "lookChanges", &look)
		}
		for _, d := range w.documents {
			ask(ctx, d, "stopWatching", &appeared)
			d.EndActing(ctx)
		}
	})
	for _, wait := range waits {
		wait()
	}
	return appeared, look
}
