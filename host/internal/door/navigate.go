package door

import (
	"cmp"
	"context"
	"net/http"
	"strings"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/page"

	"errand/host/internal/chrome/tab"
	"errand/protocol"
)

// How long a site has to start answering: a single command, and a run.
const openLimit, patientOpenLimit = 30 * time.Second, 2 * time.Minute

// A journey is what is known of a navigation that an action makes.
type journey struct {
	from  tab.State
	entry int64
}

func (a *attempt) planOpen(context.Context) error {
	if a.action.URL == "" && a.action.Op == protocol.OpNewTab {
		a.op.unjudged, a.op.confirm = true, nil
		return nil
	}
	return a.headFor(a.action.URL)
}

func (a *attempt) headFor(url string) error {
	err := a.door.scope.Visit(url)
	if protocol.ReasonOf(err) == protocol.ReasonOutOfScope {
		a.receipt.Changes.Blocked = url
	}
	if a.proposal.Destination = url; err == nil {
		a.checked("the session may visit it")
	}
	return err
}

func (a *attempt) open(ctx context.Context) error {
	if err := a.depart(ctx); err != nil {
		return err
	}
	if a.action.URL == a.door.blockedDownload {
		a.saveFiles()
	}
	a.sent("a navigation to %s", a.action.URL)
	limit := openLimit
	if a.door.options.Patient {
		limit = patientOpenLimit
	}
	result, err := tab.Call(ctx, a.tab.Top().Aside().Within(limit), page.Navigate, page.NavigateParams{URL: a.action.URL})
	switch {
	case protocol.ReasonOf(err) == protocol.ReasonTimeout:
		tab.Post(ctx, a.tab.Top(), page.StopLoading, cdp.Empty{})
		return protocol.ReasonLoadFailed.Errorf("%s did not answer within %s", a.action.URL, limit)
	case tab.Blocked(err):
		return nil
	case err != nil:
		return err
	case result.IsDownload:
		a.op.confirm = (*attempt).confirmDownload
	case result.ErrorText != "" && result.ErrorText != "net::ERR_ABORTED" && result.ErrorText != "net::ERR_HTTP_RESPONSE_CODE_FAILURE":
		// Opening it again is as safe as opening it was.
		a.watch.activity.Idle(ctx)
		a.delivered = false
		return cmp.Or(a.tab.State().NeedsLogin(), protocol.ReasonLoadFailed.Errorf("%s could not be loaded: %s", a.action.URL, result.ErrorText))
	case result.LoaderID == "":
		a.op.confirm = nil
		a.proved("the page went to that place in itself")
	}
	return nil
}

func (a *attempt) depart(ctx context.Context) error {
	if err := a.tab.Free(ctx); err != nil {
		return err
	}
	a.journey.from, a.delivered = a.tab.State(), true
	a.watch.activity.Expect()
	return nil
}

func (a *attempt) planHistory(ctx context.Context) error {
	history, err := tab.Call(ctx, a.tab.Top().Aside(), page.GetNavigationHistory, cdp.Empty{})
	if err != nil {
		return err
	}
	at := int(history.CurrentIndex) - 1
	if a.action.Op == protocol.OpForward {
		at += 2
	}
	if at < 0 || at >= len(history.Entries) || !strings.HasPrefix(history.Entries[at].URL, "http") {
		return protocol.ReasonNotFound.Errorf("there is no page to go %s to", a.action.Op)
	}
	// Chrome never posts a form again on a step through history: it shows an error page instead.
	a.journey.entry = history.Entries[at].ID
	return a.headFor(history.Entries[at].URL)
}

func (a *attempt) travel(ctx context.Context) error {
	if err := a.depart(ctx); err != nil {
		return err
	}
	a.sent("a step %s in history", a.action.Op)
	return tab.Do(ctx, a.tab.Top().Aside(), page.NavigateToHistoryEntry, page.NavigateToHistoryEntryParams{EntryID: a.journey.entry})
}

func (a *attempt) planReload(ctx context.Context) error {
	state := a.tab.State()
	a.proposal.Destination, a.proposal.Resubmits = state.Main.URL, state.Method != http.MethodGet
	if state.Method != "" {
		return nil
	}
	// The page loaded before errand came, and only the history can rule out that a form led to it.
	history, err := tab.Call(ctx, a.tab.Top().Aside(), page.GetNavigationHistory, cdp.Empty{})
	if err == nil && int(history.CurrentIndex) < len(history.Entries) {
		how := history.Entries[history.CurrentIndex].TransitionType
		a.proposal.Resubmits = how == page.TransitionTypeFormSubmit || how == page.TransitionTypeReload
	}
	return err
}

func (a *attempt) reload(ctx context.Context) error {
	if err := a.depart(ctx); err != nil {
		return err
	}
	a.sent("a reload")
	return tab.Do(ctx, a.tab.Top().Aside(), page.Reload, page.ReloadParams{})
}

func (a *attempt) confirmLoad(context.Context) error {
	now, from := a.tab.State(), a.journey.from.Main
	// When a crashed tab fails to leave, it gets a new document that has no address.
	stayed := now.Main.Loader == from.Loader || now.Main.URL == ""
	// A document may take the new address itself, and two of its entries in history may have the same one.
	inHistory := a.action.Op == protocol.OpBack || a.action.Op == protocol.OpForward
	arrivedInPlace := now.Main.URL == a.proposal.Destination && (now.Main.URL != from.URL || inHistory)
	switch blocked := a.watch.activity.Seen().Blocked; {
	case blocked != "" && stayed:
		a.delivered = false
		return protocol.ReasonOutOfScope.Errorf("it leads to %s, which this session may not visit", blocked)
	case now.Dialog != nil && stayed:
		return protocol.ReasonDialogOpen.Errorf("the page asks whether to leave it; accept or dismiss")
	case now.Main.URL == "":
		return protocol.ReasonNoEffect.Errorf("the tab shows no page")
	case stayed && !arrivedInPlace:
		return protocol.ReasonNoEffect.Errorf("the tab is still at %s", now.Main.URL)
	case now.Main.Failed && now.SignIn != "":
		// A reload that posted a form again did reach the site.
		a.delivered = a.proposal.Resubmits
		return now.NeedsLogin()
	case now.Main.Failed && now.Status == 0:
		return protocol.ReasonLoadFailed.Errorf("%s could not be loaded", now.Main.URL)
	case now.Status >= http.StatusBadRequest:
		a.inspect("the site answered with %d", now.Status)
	}
	a.proved("the tab is at %s", now.Main.URL)
	return nil
}
