// Package popup is the host's side of the extension's popup. It sends the state
// that the page draws, serves the calls that only the page may make, and keeps
// the desktop notifications and the toolbar badge up to date.
//
// The page answers and stops runs with the same calls as any other client.
package popup

import (
	"context"
	"slices"
	"strings"
	"sync"

	"errand/host/internal/chrome/browser"
	"errand/host/internal/scope/consent"
	"errand/host/internal/serve/api"
	"errand/host/internal/serve/daemon"
	"errand/host/internal/serve/runs"
	"errand/host/internal/state/site"
	"errand/protocol"
)

type presenter struct {
	*daemon.Daemon
	// A value in one of these means that the page, or the alerts, are out of date.
	redraw, realert chan struct{}

	mu sync.Mutex
	// stored is nil until a page asks, so that nothing is read or sent while no popup has been opened.
	stored *storedState
	// seen are the ended runs that the person has looked at.
	seen []string
	// lent holds the last run that each of the person's tabs was lent to.
	lent map[protocol.TabID]string
}

// Attach adds the popup to a host. It is a daemon.Front.
func Attach(d *daemon.Daemon) (serve func(context.Context)) {
	p := &presenter{Daemon: d, redraw: make(chan struct{}, 1), realert: make(chan struct{}, 1), lent: map[protocol.TabID]string{}}
	p.Runs.OnChange = func(protocol.Run) { p.changed() }
	p.Consent.OnChange = p.changed
	p.Recorder.OnChange = p.changed
	p.Link.OnConnect = p.changed

	handle(p, "refresh", func(context.Context, api.None) (api.None, error) { return api.None{}, nil })
	handle(p, "start", p.start)
	handle(p, "again", p.runAgain)
	handle(p, "follow_up", p.followUp)
	handle(p, "leave", p.leave)
	handle(p, "attach", p.attach)
	handle(p, "detach", p.detach)
	handle(p, "history", p.history)
	handle(p, "run", p.run)
	handle(p, "report", p.report)
	handle(p, "show", p.show)
	handle(p, "seen", p.markSeen)
	handle(p, "consent", p.answerRequest)
	handle(p, "always", p.alwaysAllow)
	handle(p, "revoke", p.revoke)
	handle(p, "configure", p.configure)
	handle(p, "try_model", p.tryModel)
	handle(p, "find_models", p.findModels)
	handle(p, "set_secret", p.setSecret)
	handle(p, "delete_secret", p.deleteSecret)
	handle(p, "forget_key", p.forgetKey)
	p.handleRoutines()
	return p.serve
}

// handle serves a method that only the page may call. A fresh state is sent before
// the reply, so the page is never told of a run or a setting that it cannot draw.
func handle[P, R any](p *presenter, name string, fn func(context.Context, P) (R, error)) {
	method := api.Method[P, R]{Name: "popup." + name, For: api.PopupOnly}
	api.Handle(&p.Table, method, func(ctx context.Context, _ api.Call, params P) (R, error) {
		defer p.refresh()
		result, err := fn(ctx, params)
		return result, plainError(err)
	})
}

func (p *presenter) changed() {
	for _, c := range []chan struct{}{p.redraw, p.realert} {
		select {
		case c <- struct{}{}:
		default:
		}
	}
}

// serve keeps the page and the alerts up to date. Each has its own goroutine,
// so that a desktop that is slow to show a notification does not delay the page.
func (p *presenter) serve(ctx context.Context) {
	p.Warn(p.attachments().prune(), "deleting old attachments")
	var alerting sync.WaitGroup
	defer alerting.Wait()
	alerting.Go(func() {
		alerts := alerter{desktop: p.Browser}
		alerts.keepUp(ctx, p.realert, p.alerts, func(err error) { p.Warn(err, "alerting the person") })
	})
	for {
		select {
		case <-p.redraw:
			p.publish()
		case <-ctx.Done():
			return
		}
	}
}

// startParams is a task or a routine. With a Tab, Start is the address that the
// person saw beside "use this tab".
type startParams struct {
	Task     string            `json:"task"`
	Routine  string            `json:"routine"`
	Values   map[string]string `json:"values"`
	Start    string            `json:"start"`
	Tab      protocol.TabID    `json:"tab"`
	ReadOnly bool              `json:"read_only"`
	// Files are the ids of attachments.
	Files []string `json:"files"`
}

func (p *presenter) start(ctx context.Context, s startParams) (api.RunID, error) {
	params := api.RunParams{Task: strings.TrimSpace(s.Task), Routine: s.Routine, Values: s.Values, Tab: s.Tab, ReadOnly: s.ReadOnly}
	var err error
	if params.Files, err = p.attachments().paths(s.Files); err != nil {
		return api.RunID{}, err
	}
	if s.Tab == 0 {
		params.Start, err = startAddress(s.Start)
	} else {
		err = p.checkOffer(ctx, s.Tab, s.Start)
	}
	if err != nil {
		return api.RunID{}, err
	}
	return p.startTask(params)
}

// startAddress completes an address as a person types it.
func startAddress(typed string) (string, error) {
	address := api.Address(typed)
	if address != "" && site.Of(address) == "" {
		return "", protocol.ReasonInvalid.Errorf("%.80q is not a web address; give one such as example.com/account", typed)
	}
	return address, nil
}

// checkOffer refuses a tab that is no longer what the person consented to lend.
func (p *presenter) checkOffer(ctx context.Context, id protocol.TabID, shown string) error {
	tabs, err := p.Browser.Tabs(ctx)
	if err != nil {
		return err
	}
	switch i := slices.IndexFunc(tabs, func(t browser.Tab) bool { return t.ID == id }); {
	case i < 0:
		return protocol.ReasonNotFound.Errorf("that tab has been closed")
	case tabs[i].Holder != "":
		return protocol.ReasonOutOfScope.Errorf("errand is already working in that tab; wait for it, or give an address to start at")
	case site.Of(tabs[i].URL) != site.Of(shown):
		return protocol.ReasonStale.Errorf("that tab has gone to another site; look at it, then run the task again")
	}
	return nil
}

// show puts a paused run's tab in front of the person.
func (p *presenter) show(ctx context.Context, id api.RunID) (api.None, error) {
	entry, err := p.Runs.Find(id.Run)
	if err != nil {
		return api.None{}, err
	}
	run := entry.State()
	if run.Pause == nil || run.Pause.Tab == 0 {
		return api.None{}, protocol.ReasonNotFound.Errorf("this run has no tab waiting for you")
	}
	return api.None{}, p.Browser.Show(ctx, run.Pause.Tab)
}

func (p *presenter) markSeen(_ context.Context, params struct{ Runs []string }) (api.None, error) {
	defer p.changed()
	p.mu.Lock()
	defer p.mu.Unlock()
	// Rebuilt from the runs that the host still holds, so that it cannot grow.
	known := slices.Concat(p.seen, params.Runs)
	p.seen = nil
	for _, run := range p.Runs.List() {
		if !run.Ended.IsZero() && slices.Contains(known, run.ID) {
			p.seen = append(p.seen, run.ID)
		}
	}
	return api.None{}, nil
}

func (p *presenter) unseen(run protocol.Run) bool {
	return !run.Ended.IsZero() && !run.Quiet && !slices.Contains(p.seen, run.ID)
}

type consentParams struct {
	ID     string         `json:"id"`
	Answer consent.Answer `json:"answer"`
}

func (p *presenter) answerRequest(_ context.Context, c consentParams) (api.None, error) {
	return api.None{}, p.Consent.Answer(c.ID, c.Answer)
}

// alwaysAllow approves a run's pause for a site, and stores the consent for later runs.
func (p *presenter) alwaysAllow(_ context.Context, reply runs.Reply) (api.None, error) {
	entry, err := p.Runs.Find(reply.Run)
	if err != nil {
		return api.None{}, err
	}
	run := entry.State()
	if run.Pause == nil || run.Pause.ID != reply.Pause || run.Pause.Need != protocol.NeedSite {
		return api.None{}, protocol.ReasonStale.Errorf("the run is no longer asking for that site")
	}
	if err := p.Consent.Store.Grant(consent.Visit, run.Pause.Site); err != nil {
		return api.None{}, err
	}
	_, err = entry.Answer(runs.Reply{Pause: reply.Pause, Verb: runs.Approve})
	return api.None{}, err
}

func (p *presenter) revoke(_ context.Context, params struct{ Site, Action string }) (api.None, error) {
	if params.Action != "" {
		return api.None{}, p.Consent.Store.RevokeApproval(params.Site, params.Action)
	}
	return api.None{}, p.Consent.Store.Revoke(params.Site)
}
