package daemon

import (
	"context"
	"slices"
	"strings"
	"sync"

	"errand/host/internal/chrome/browser"
	"errand/host/internal/scope/consent"
	"errand/host/internal/serve/api"
	"errand/host/internal/serve/runs"
	"errand/host/internal/state/site"
	"errand/protocol"
)

// A popup is the host's side of the extension's page: the state that the page
// draws, the calls that only it may make, and the alerts that lead to it. The
// page answers and stops runs with the same methods as any other client.
type popup struct {
	*daemon
	// redraw and realert each hold one unheeded change.
	redraw, realert chan struct{}

	mu sync.Mutex
	// stored is nil until a page asks, so that a host with no popup reads and sends nothing for one.
	stored *popupStored
	// seen are the ended runs that the person has looked at.
	seen []string
}

func (d *daemon) registerPopup() {
	p := &popup{daemon: d, redraw: make(chan struct{}, 1), realert: make(chan struct{}, 1)}
	d.popup = p
	d.runs.Watch(func(protocol.Run) { p.changed() })
	d.desk.OnChange(p.changed)
	d.link.OnConnect(p.changed)

	handlePopup(p, "refresh", func(context.Context, api.None) (api.None, error) { return api.None{}, nil })
	handlePopup(p, "start", p.start)
	handlePopup(p, "show", p.show)
	handlePopup(p, "seen", p.markSeen)
	handlePopup(p, "consent", p.answerRequest)
	handlePopup(p, "always", p.alwaysAllow)
	handlePopup(p, "revoke", p.revoke)
	handlePopup(p, "configure", p.configure)
	handlePopup(p, "forget_key", p.forgetKey)
}

// handlePopup serves a method of the page's. A fresh state goes out ahead of
// the reply, so the page never hears of a run or a setting that it cannot draw.
func handlePopup[P, R any](p *popup, name string, fn func(context.Context, P) (R, error)) {
	method := api.Method[P, R]{Name: "popup." + name, For: api.PopupOnly}
	api.Handle(&p.table, method, func(ctx context.Context, _ api.Call, params P) (R, error) {
		defer p.refresh()
		return fn(ctx, params)
	})
}

func (p *popup) changed() {
	for _, c := range []chan struct{}{p.redraw, p.realert} {
		select {
		case c <- struct{}{}:
		default:
		}
	}
}

// serve keeps the page and the alerts up to date. They go apart, so that a
// desktop that is slow to take a notification holds up no card.
func (p *popup) serve(ctx context.Context) error {
	each := func(changes <-chan struct{}, do func()) {
		for {
			select {
			case <-changes:
				do()
			case <-ctx.Done():
				return
			}
		}
	}
	var alerting sync.WaitGroup
	alerting.Go(func() {
		alerts := alerter{desktop: p.browser}
		each(p.realert, func() { p.warn(alerts.show(ctx, p.alerts()), "alerting the person") })
	})
	each(p.redraw, p.publish)
	alerting.Wait()
	return nil
}

// popupStart is a task or a routine. With a Tab, Start is the address that the
// person saw beside "use this tab".
type popupStart struct {
	Task    string            `json:"task"`
	Routine string            `json:"routine"`
	Values  map[string]string `json:"values"`
	Start   string            `json:"start"`
	Tab     protocol.TabID    `json:"tab"`
}

func (p *popup) start(ctx context.Context, s popupStart) (api.RunID, error) {
	params := api.RunParams{Task: strings.TrimSpace(s.Task), Routine: s.Routine, Values: s.Values, Tab: s.Tab}
	var err error
	if s.Tab == 0 {
		params.Start, err = startAddress(s.Start)
	} else {
		err = p.checkOffer(ctx, s.Tab, s.Start)
	}
	if err != nil {
		return api.RunID{}, err
	}
	id, err := p.startRun(api.Call{Caller: api.Popup}, params)
	return api.RunID{Run: id}, err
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
func (p *popup) checkOffer(ctx context.Context, id protocol.TabID, shown string) error {
	tabs, err := p.browser.Tabs(ctx)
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
func (p *popup) show(ctx context.Context, id api.RunID) (api.None, error) {
	run, _, err := p.runs.Get(id.Run)
	if err != nil {
		return api.None{}, err
	}
	if run.Pause == nil || run.Pause.Tab == 0 {
		return api.None{}, protocol.ReasonNotFound.Errorf("this run has no tab waiting for you")
	}
	return api.None{}, p.browser.Show(ctx, run.Pause.Tab)
}

func (p *popup) markSeen(_ context.Context, params struct{ Runs []string }) (api.None, error) {
	defer p.changed()
	p.mu.Lock()
	defer p.mu.Unlock()
	// Made anew from the runs that the host still holds, so that it cannot grow.
	known := slices.Concat(p.seen, params.Runs)
	p.seen = nil
	for _, run := range p.runs.List() {
		if !run.Ended.IsZero() && slices.Contains(known, run.ID) {
			p.seen = append(p.seen, run.ID)
		}
	}
	return api.None{}, nil
}

func (p *popup) unseen(run protocol.Run) bool {
	return !run.Ended.IsZero() && !slices.Contains(p.seen, run.ID)
}

type popupConsent struct {
	ID     string         `json:"id"`
	Answer consent.Answer `json:"answer"`
}

func (p *popup) answerRequest(_ context.Context, c popupConsent) (api.None, error) {
	return api.None{}, p.desk.Answer(c.ID, c.Answer)
}

// alwaysAllow approves a run's pause for a site, and lets that consent stand.
func (p *popup) alwaysAllow(_ context.Context, reply runs.Reply) (api.None, error) {
	run, _, err := p.runs.Get(reply.Run)
	if err != nil {
		return api.None{}, err
	}
	if run.Pause == nil || run.Pause.ID != reply.Pause || run.Pause.Need != protocol.NeedSite {
		return api.None{}, protocol.ReasonStale.Errorf("the run is no longer asking for that site")
	}
	if err := p.desk.Store.Grant(consent.Visit, run.Pause.Site); err != nil {
		return api.None{}, err
	}
	_, err = p.runs.Answer(runs.Reply{Run: reply.Run, Pause: reply.Pause, Verb: runs.Approve})
	return api.None{}, err
}

func (p *popup) revoke(_ context.Context, params struct{ Site string }) (api.None, error) {
	return api.None{}, p.desk.Store.Revoke(params.Site)
}
