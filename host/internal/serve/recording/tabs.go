package recording

import (
	"context"
	"maps"
	"slices"
	"sync"
	"time"

	"errand/host/internal/chrome/tab"
	"errand/host/internal/door/index"
	"errand/host/internal/state/site"
	"errand/internal/lesson"
	"errand/protocol"
)

const (
	mostTabs = 8
	// renewEvery is how often a page hears that the recording goes on. Without that, it takes its banner down.
	renewEvery = time.Second
	// restPerReading is how many times as long as a reading took the page is left alone, so that it stays quick for the person.
	restPerReading = 3
	// readingLimit is how long a tab has for one reading.
	readingLimit = 3 * time.Second
)

// A recording is a lesson in the making, and the tabs that it comes from.
type recording struct {
	manager *Manager
	name    string
	denied  site.List
	// ctx lasts until the recording is stopped.
	ctx      context.Context
	cancel   context.CancelFunc
	watchers sync.WaitGroup
	stopOnce sync.Once

	// The manager's lock guards the rest.
	lesson lesson.Lesson
	tabs   map[protocol.TabID]*watched
	// asked is what the person is to point at, and pointing the same once the pages have heard of it.
	asked, pointing protocol.Op
}

// A watched is a recorded tab: the first one, or one that a recorded page opened.
type watched struct {
	*tab.Tab
	index *index.Index
	// stale holds a value when the page has changed since it was read.
	stale chan struct{}
	// renewing keeps an older renewal from overtaking a newer one.
	renewing sync.Mutex

	// The manager's lock guards the rest.
	// visited are the addresses on the way to the present one, which is the last.
	visited []string
	// scripted says that the page itself has asked to go back or to reload, and lost that the debugger is off the tab.
	scripted, lost bool
}

func newRecording(m *Manager, p Params, denied site.List) *recording {
	ctx, cancel := context.WithCancel(context.Background())
	return &recording{
		manager: m, name: p.Name, denied: denied, ctx: ctx, cancel: cancel,
		lesson: lesson.Lesson{Start: p.Start, Tab: p.Tab}, tabs: map[protocol.TabID]*watched{},
	}
}

// change changes a recording that has not ended.
func (r *recording) change(do func()) {
	r.manager.update(func() {
		if !r.lesson.Ended {
			do()
		}
	})
}

// add begins to keep a tab. The lock is held.
func (r *recording) add(id protocol.TabID) *watched {
	w := &watched{Tab: tab.New(id, r.manager.Browser.Debugger(id), nil), index: index.New(), stale: make(chan struct{}, 1)}
	w.Recorder, w.Denies = func(h tab.Heard) { r.hear(w, h) }, r.denies
	r.tabs[id] = w
	return w
}

func (r *recording) denies(address string) error {
	if r.denied.Covers(address) {
		return protocol.ReasonOutOfScope.Errorf("%s is on the deny list", site.Of(address))
	}
	return nil
}

// begin returns once the first tab listens and has been read.
func (r *recording) begin(ctx context.Context) error {
	var w *watched
	r.change(func() {
		w = r.add(r.lesson.Tab)
		w.visited = []string{r.lesson.Start}
	})
	if err := r.attach(ctx, w); err != nil {
		return err
	}
	r.read(ctx, w)
	r.watchers.Go(func() { r.watch(w) })
	return nil
}

// attach puts the debugger on a tab, unless a run has borrowed it: its input would pass for the person's.
func (r *recording) attach(ctx context.Context, w *watched) error {
	if _, err := r.manager.addressOf(ctx, w.ID); err != nil {
		return err
	}
	if err := r.manager.Browser.Follow(ctx, w.ID); err != nil {
		return err
	}
	return w.Attach(ctx)
}

// watch keeps a tab listening and read, until it is gone or the recording stops.
func (r *recording) watch(w *watched) {
	renewals := time.NewTicker(renewEvery)
	defer renewals.Stop()
	stale, rested := w.stale, (<-chan time.Time)(nil)
	for r.keepAttached(w) {
		select {
		case <-r.ctx.Done():
			return
		case <-renewals.C:
			r.renew(r.ctx, w)
		case <-rested:
			stale = w.stale
		case <-stale:
			// A reading that is cut off could leave the script and the host out of step.
			took := r.read(context.WithoutCancel(r.ctx), w)
			stale, rested = nil, time.After(min(restPerReading*took, renewEvery))
		}
	}
}

// keepAttached attaches to a tab that is new or was lost, and reports whether the tab is still the person's.
func (r *recording) keepAttached(w *watched) bool {
	if !r.isLost(w) || r.ctx.Err() != nil {
		return true
	}
	switch err := r.attach(r.ctx, w); protocol.ReasonOf(err) {
	case "":
		r.change(func() { w.lost = false })
	case protocol.ReasonNotFound, protocol.ReasonOutOfScope:
		r.change(func() {
			if delete(r.tabs, w.ID); len(r.tabs) == 0 {
				go r.stop()
			}
		})
		return false
	default:
		if address, _ := r.manager.addressOf(r.ctx, w.ID); site.Of(address) != "" && r.ctx.Err() == nil {
			r.change(func() {
				r.lesson.Caution("errand could not see " + site.Of(address) + " for a while, so steps may be missing: " + err.Error())
			})
		}
	}
	return true
}

func (r *recording) isLost(w *watched) bool {
	r.manager.mu.Lock()
	defer r.manager.mu.Unlock()
	return w.lost
}

// renew tells each document of a tab that the recording goes on.
func (r *recording) renew(ctx context.Context, w *watched) {
	w.renewing.Lock()
	defer w.renewing.Unlock()
	r.manager.mu.Lock()
	asked := r.asked
	r.manager.mu.Unlock()
	if r.ctx.Err() == nil {
		w.tell(ctx, "record", asked)
	}
}

// tell calls a function of the script in each document. One that does not answer in time hears at the next renewal, or stops by itself.
func (w *watched) tell(ctx context.Context, function string, args ...any) {
	ctx, cancel := context.WithTimeout(ctx, renewEvery)
	defer cancel()
	var told sync.WaitGroup
	for _, frame := range w.Frames() {
		told.Go(func() {
			if d, err := w.Document(ctx, frame.ID); err == nil {
				_ = d.Call(ctx, nil, function, args...)
			}
		})
	}
	told.Wait()
}

// read adds what a tab shows to the lesson, and returns how long that took. It also lets
// the script know which elements listen for clicks. A page that cannot be read now is read when it next changes.
func (r *recording) read(ctx context.Context, w *watched) time.Duration {
	if r.isLost(w) || r.denies(w.State().Main.URL) != nil {
		return 0
	}
	ctx, cancel := context.WithTimeout(ctx, readingLimit)
	defer cancel()
	start := time.Now()
	observed, err := w.index.Observe(ctx, w.Tab, protocol.Query{})
	if err != nil {
		return 0
	}
	if text, err := index.Read(ctx, w.Tab); err == nil && r.denies(text.URL) == nil {
		r.manager.mu.Lock()
		r.lesson.Read(lesson.Page{At: time.Now(), Observation: observed, Whole: text.Text})
		r.manager.mu.Unlock()
	}
	return time.Since(start)
}

func (r *recording) watchedTabs() []*watched {
	r.manager.mu.Lock()
	defer r.manager.mu.Unlock()
	return slices.Collect(maps.Values(r.tabs))
}

func (r *recording) point(ctx context.Context, at protocol.Op) error {
	if r.ctx.Err() != nil {
		return protocol.ReasonUnsuitable.Errorf("the recording has stopped; give the words as you save it")
	}
	r.manager.mu.Lock()
	r.asked = at
	r.manager.mu.Unlock()
	for _, w := range r.watchedTabs() {
		r.renew(ctx, w)
	}
	r.change(func() { r.pointing = r.asked })
	return nil
}

// stop reads each tab a last time, and leaves it as it was.
func (r *recording) stop() {
	r.stopOnce.Do(func() {
		r.manager.mu.Lock()
		r.cancel()
		r.manager.mu.Unlock()
		r.watchers.Wait()
		ctx := context.Background()
		for _, w := range r.watchedTabs() {
			r.read(ctx, w)
			w.tell(ctx, "stopRecording")
			_ = w.Release(ctx) // it fails only when the link is down, and the extension has then let go itself
		}
		_ = r.manager.Browser.Unfollow(ctx) // likewise
		r.change(func() {
			r.pointing = ""
			r.lesson.End()
		})
	})
}
