package daemon

import (
	"context"
	"errors"
	"slices"
	"strconv"

	"errand/agent"
	"errand/host/internal/door"
	"errand/host/internal/scope/session"
	"errand/host/internal/serve/api"
	"errand/host/internal/serve/runs"
	"errand/host/internal/state/site"
	"errand/internal/hosted"
	"errand/internal/seq"
	"errand/protocol"
)

// executeRun carries out a run in a session of its own, which it closes before it
// returns, or keeps for a follow-up. It fails only if the run could not begin.
func (d *Daemon) executeRun(ctx context.Context, call api.Call, p api.RunParams, c runs.Config) (run protocol.Run, _ error) {
	defer d.resetIdleTimer() // a run can outlast the call that started it
	tab, lent := p.Tab, call.Caller != api.Remote
	if direct := d.findDirect(call); direct != nil && c.Start == "" && (tab != 0 || c.Routine == "") {
		from, wasBorrowed, err := direct.HandOver(ctx, tab)
		switch {
		case err != nil:
			return protocol.Run{}, err
		case wasBorrowed:
			tab, lent = from.ID, true
		case site.Of(from.URL) != "":
			tab, c.Start = 0, from.URL
		}
	}

	s, err := d.runSession(ctx, call, p, &c)
	if err != nil {
		return protocol.Run{}, err
	}
	defer func() {
		if p.KeepTab && tab == 0 && mayKeep(run) {
			d.keep(ctx, run.ID, s)
		} else {
			d.closeSession(ctx, s)
		}
	}()
	defer s.KeepActive()()
	ctx, stop := s.Bind(ctx)
	defer stop()

	switch {
	case tab != 0 && lent:
		_, err = s.Lend(ctx, tab)
	case tab != 0:
		_, err = s.Borrow(ctx, strconv.Itoa(int(tab)))
	case c.Start == "" && len(c.Files) > 0:
		_, err = s.Writable(ctx, 0) // a question about a file needs no more than a blank page
	}
	if err != nil {
		return protocol.Run{}, err
	}
	if p.Show && call.Caller != api.Remote {
		_, err := s.Writable(ctx, 0) // opens the window, if no tab was borrowed into it
		d.Warn(errors.Join(err, s.Show(ctx)), "showing the person a run")
	}
	c.Sites, c.Ask = runSites{s}, d.showingTab(s, c.Ask)
	if c.Scheduled {
		c.Vacate = func(ctx context.Context) { d.Warn(s.Vacate(ctx), "closing a waiting run's window") }
	}
	browser := door.New(s, door.Options{Secrets: d.Vault.Secrets, Patient: true})
	browser.AllowFiles(c.Files...)
	defer d.shareFiles(call, browser)
	return agent.Run(ctx, runBrowser{browser, c.Options}, c.Config), nil
}

// A runBrowser is a door that brings its run the host's options.
type runBrowser struct {
	*door.Door
	hosted.Options
}

// runSession opens a run's session. A follow-up goes on in the one that was kept for it, with the consent of a new run on that page.
func (d *Daemon) runSession(ctx context.Context, call api.Call, p api.RunParams, c *runs.Config) (*session.Session, error) {
	if p.GoOn {
		if s := d.kept.take(p.Earlier[len(p.Earlier)-1].ID); s != nil {
			tabs, _ := s.Tabs(ctx) // without them it starts anew
			if tab, found := seq.First(tabs, func(t protocol.Tab) bool { return t.Current }); found && s.Visit(tab.URL) == nil {
				s.Renew(append(site.Named(c.Task), site.Of(tab.URL)))
				c.Start = ""
				return s, nil
			}
			d.closeSession(ctx, s)
		}
	}
	return d.sessions.Open(c.ID, session.Options{Run: true, Remote: call.Caller == api.Remote, Sites: d.sitesFor(call, *c)})
}

// sitesFor returns the sites that a run may visit without asking. The person's
// own task is consent. A remote caller's is not: it gets only what its session has.
func (d *Daemon) sitesFor(call api.Call, c runs.Config) []string {
	sites := sitesNamedFor(c)
	if start := site.Of(c.Start); start != "" {
		sites = append(sites, start)
	}
	if call.Caller != api.Remote {
		return sites
	}
	direct := d.findDirect(call)
	sites = slices.DeleteFunc(sites, func(name string) bool { return direct == nil || direct.Visit("http://"+name) != nil })
	return append(sites, call.Sites...)
}

// showingTab detaches the debugger and shows the tab at the pauses that need the person to use the page.
func (d *Daemon) showingTab(s *session.Session, ask askFunc) askFunc {
	return func(ctx context.Context, run protocol.Run) (agent.Answer, error) {
		if need := run.Pause.Need; need == protocol.NeedLogin || need == protocol.NeedCode || need == protocol.NeedBotCheck {
			d.Warn(s.Release(ctx), "detaching for the person")
			if !run.Scheduled { // nobody asked for it just now, so it takes no focus
				d.Warn(s.Show(ctx), "showing the person a tab")
			}
		}
		return ask(ctx, run)
	}
}

type askFunc = func(context.Context, protocol.Run) (agent.Answer, error)

// runSites is a session as agent.Sites.
type runSites struct{ *session.Session }

func (runSites) Of(url string) string { return site.Of(url) }
