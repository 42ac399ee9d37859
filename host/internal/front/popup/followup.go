package popup

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"errand/agent/record"
	"errand/host/internal/chrome/browser"
	"errand/host/internal/serve/api"
	"errand/host/internal/state/site"
	"errand/internal/seq"
	"errand/protocol"
)

// maxEarlier is how many of the runs before it a follow-up knows.
const maxEarlier = 4

// followUp starts a task where a run ended, with what that run found.
func (p *presenter) followUp(ctx context.Context, s struct {
	Run, Task string
	ReadOnly  bool `json:"read_only"`
},
) (api.RunID, error) {
	earlier, err := p.chain(s.Run)
	if err != nil {
		return api.RunID{}, err
	}
	last := earlier[len(earlier)-1]
	params := api.RunParams{Task: strings.TrimSpace(s.Task), ReadOnly: s.ReadOnly, Earlier: earlier}
	if params.Tab, err = p.tabLentTo(ctx, last); err != nil {
		return api.RunID{}, err
	}
	if params.Tab == 0 {
		params.Start, params.GoOn = lastSafePage(last), true
	}
	return p.startTask(params)
}

// runAgain starts a run's task anew where it started, with the same files. It borrows no tab: consent to that was for one run.
func (p *presenter) runAgain(_ context.Context, s struct {
	Run      string
	ReadOnly bool `json:"read_only"`
},
) (api.RunID, error) {
	runs, err := p.chain(s.Run)
	if err != nil {
		return api.RunID{}, err
	}
	earlier, run := runs[:len(runs)-1], runs[len(runs)-1]
	for _, file := range run.Files {
		if _, err := os.Stat(file); err != nil {
			return api.RunID{}, protocol.ReasonNotFound.Errorf("errand no longer has the file %q; write the task again, and attach it", filepath.Base(file))
		}
	}
	params, err := p.asRoutine(run, api.RunParams{Task: run.Task, Start: startOf(run), Files: run.Files, ReadOnly: s.ReadOnly, Earlier: earlier})
	if err != nil {
		return api.RunID{}, err
	}
	return p.startTask(params)
}

// startTask starts a run that may be followed up.
func (p *presenter) startTask(params api.RunParams) (api.RunID, error) {
	if strings.Contains(params.Task, "••••") {
		return api.RunID{}, protocol.ReasonInvalid.Errorf("errand did not keep the password or card number in this task; write the task again, or store it as a secret")
	}
	params.KeepTab = params.Routine == ""
	id, err := p.StartRun(api.Call{Caller: api.Popup}, params)
	if err == nil && params.Tab != 0 {
		p.mu.Lock()
		defer p.mu.Unlock()
		p.lent[params.Tab] = id
	}
	return api.RunID{Run: id}, err
}

// chain returns an ended run, after those that it follows up. It goes back only as far as the records do.
func (p *presenter) chain(id string) ([]protocol.Run, error) {
	run, err := p.findRun(id)
	if err != nil {
		return nil, err
	}
	if run.Ended.IsZero() {
		return nil, protocol.ReasonUnsuitable.Errorf("that run has not ended yet")
	}
	runs := []protocol.Run{run}
	for run.After != "" && len(runs) < maxEarlier {
		run, err = p.findRun(run.After)
		if errors.Is(err, errNoRecord) {
			break
		} else if err != nil {
			return nil, err
		}
		runs = slices.Insert(runs, 0, run)
	}
	return runs, nil
}

// findRun returns a run that this host holds, or else its record.
func (p *presenter) findRun(id string) (protocol.Run, error) {
	if entry, err := p.Runs.Find(id); err == nil {
		return entry.State(), nil
	}
	r, err := record.Dir(p.Home.Runs()).Read(id)
	if protocol.ReasonOf(err) == protocol.ReasonNotFound {
		err = errNoRecord
	}
	return r.Run, err
}

var errNoRecord = &protocol.Error{Reason: protocol.ReasonNotFound, Detail: "errand has no record of that run: it has expired, or the run never began"}

// tabLentTo returns the person's tab that a run worked in, if it is free and still on a site of that run's. Otherwise it returns zero.
func (p *presenter) tabLentTo(ctx context.Context, run protocol.Run) (protocol.TabID, error) {
	tabs, err := p.Browser.Tabs(ctx)
	p.mu.Lock()
	defer p.mu.Unlock()
	tab, _ := seq.First(tabs, func(t browser.Tab) bool { return p.lent[t.ID] == run.ID && t.Holder == "" })
	pages := append(seq.Map(run.Steps, func(s protocol.Step) string { return s.URL }), run.Start)
	if at := site.Of(tab.URL); at == "" || !slices.Contains(seq.Map(pages, site.Of), at) {
		return 0, err
	}
	return tab.ID, err
}

// lastSafePage returns the last page of a run's evidence that can be opened without repeating an action, or else its first page.
func lastSafePage(run protocol.Run) string {
	if e, found := seq.Last(run.Evidence, func(e protocol.Evidence) bool { return e.Link != "" }); found {
		return e.URL
	}
	return startOf(run)
}

// startOf returns where a run began. An older record of a run in a borrowed tab says so only in its steps.
func startOf(run protocol.Run) string {
	if first, found := seq.First(run.Steps, func(s protocol.Step) bool { return s.URL != "" }); found && run.Start == "" {
		return first.URL
	}
	return run.Start
}

// leave closes the tab that waits for a follow-up, once the person has turned to something else.
func (p *presenter) leave(ctx context.Context, id api.RunID) (api.None, error) {
	p.CloseKept(ctx, id.Run)
	return api.None{}, nil
}
