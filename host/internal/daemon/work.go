package daemon

import (
	"context"
	"errors"
	"slices"
	"strconv"

	"errand/agent"
	"errand/host/internal/api"
	"errand/host/internal/door"
	"errand/host/internal/session"
	"errand/host/internal/site"
	"errand/protocol"
)

// work carries out a run in a session of its own, which it closes before it
// returns. It fails only if the run could not begin.
func (d *daemon) work(ctx context.Context, call api.Call, p api.RunParams, c agent.Config) (protocol.Run, error) {
	tab, lent := p.Tab, call.Caller != api.Remote
	if seat := d.seats.find(call); seat != nil && c.Start == "" && (tab != 0 || c.Routine == "") {
		from, err := seat.handOver(ctx, tab)
		switch {
		case err != nil:
			return protocol.Run{}, err
		case from.Owner == ownerBorrowed:
			tab, lent = from.ID, true
		case site.Of(from.URL) != "":
			tab, c.Start = 0, from.URL
		}
	}

	s, err := d.sessions.Open(c.ID, session.Options{Run: true, Remote: call.Caller == api.Remote, Sites: d.sitesFor(call, c)})
	if err != nil {
		return protocol.Run{}, err
	}
	defer func() { d.warn(s.Close(ctx), "closing a run's window") }()
	defer s.Hold()()
	ctx, stop := s.Bind(ctx)
	defer stop()

	switch {
	case tab != 0 && lent:
		_, err = s.Lend(ctx, tab)
	case tab != 0:
		_, err = s.Borrow(ctx, strconv.Itoa(int(tab)))
	}
	if err != nil {
		return protocol.Run{}, err
	}
	if p.Show && call.Caller != api.Remote {
		_, err := s.Writable(ctx, 0) // opens the window, if no tab was borrowed into it
		d.warn(errors.Join(err, s.Show(ctx)), "showing the person a run")
	}
	c.Sites, c.Ask = runSites{s}, d.showingTab(s, c.Ask)
	return agent.Run(ctx, door.New(s, door.Options{Secrets: d.secrets, Patient: true}), c), nil
}

// The owners of a protocol.Tab that matter here.
const (
	ownerBorrowed = "borrowed"
	ownerPerson   = "person"
)

// handOver returns the session's tab that a run should begin from, if it has
// that one; zero means its current tab. A borrowed tab is given back, for the
// run to take live.
func (s *seat) handOver(ctx context.Context, id protocol.TabID) (protocol.Tab, error) {
	tabs, err := s.Tabs(ctx)
	i := slices.IndexFunc(tabs, func(t protocol.Tab) bool { return t.Owner != ownerPerson && (t.ID == id || id == 0 && t.Current) })
	if err != nil || i < 0 {
		return protocol.Tab{}, err
	}
	if tabs[i].Owner == ownerBorrowed {
		err = s.CloseTab(ctx, tabs[i].ID)
	}
	return tabs[i], err
}

// sitesFor returns the sites that a run may visit without asking. The person's
// own task is consent. A remote caller's is not: it gets only what its session has.
func (d *daemon) sitesFor(call api.Call, c agent.Config) []string {
	sites := site.Named(c.Task)
	if start := site.Of(c.Start); start != "" {
		sites = append(sites, start)
	}
	if call.Caller != api.Remote {
		return sites
	}
	seat := d.seats.find(call)
	sites = slices.DeleteFunc(sites, func(name string) bool { return seat == nil || seat.Visit("http://"+name) != nil })
	return append(sites, call.Sites...)
}

// showingTab puts the tab in the person's hands at the pauses that need them in it.
func (d *daemon) showingTab(s *session.Session, ask askFunc) askFunc {
	return func(ctx context.Context, run protocol.Run) (agent.Answer, error) {
		if need := run.Pause.Need; need == protocol.NeedLogin || need == protocol.NeedCode || need == protocol.NeedBotCheck {
			d.warn(s.Release(ctx), "detaching for the person")
			d.warn(s.Show(ctx), "showing the person a tab")
		}
		return ask(ctx, run)
	}
}

type askFunc = func(context.Context, protocol.Run) (agent.Answer, error)

// runSites is a session as agent.Sites.
type runSites struct{ *session.Session }

func (runSites) Of(url string) string { return site.Of(url) }

// warn logs a failure that nothing waits for.
func (d *daemon) warn(err error, doing string) {
	if err != nil {
		d.log.Warn().Err(err).Msg(doing)
	}
}
