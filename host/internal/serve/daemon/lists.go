package daemon

import (
	"context"

	"errand/host/internal/serve/api"
	"errand/host/internal/serve/lists"
	"errand/host/internal/serve/output"
	"errand/host/internal/serve/runs"
	"errand/protocol"
)

// A heldList is a list whose run the host still holds.
type heldList struct {
	*lists.List
	routine string
}

// startList begins a routine's run for each row of a list. The config is that of the routine with none of the rows' values.
func (d *Daemon) startList(call api.Call, p api.RunParams, c runs.Config) error {
	if p.Routine == "" || p.Task != "" || p.Tab != 0 {
		return protocol.ReasonInvalid.Errorf("a list needs a routine, and takes neither a task nor a tab")
	}
	r, err := c.Routines.Load(p.Routine)
	if err != nil {
		return err
	}
	d.makeWayFor(p)
	list, err := lists.Open(d.Home.Lists(), r, p.Values, *p.List)
	if err != nil {
		return err
	}
	c.Task = list.Task()
	err = d.Runs.Start(ownerOf(call), c, func(ctx context.Context, c runs.Config) protocol.Run {
		return list.Run(ctx, c, func(ctx context.Context, row *lists.Row) protocol.Run { return d.runRow(ctx, call, p, row) })
	})
	if err != nil {
		list.Close()
		return err
	}
	d.lists.Store(c.ID, heldList{list, p.Routine})
	return nil
}

// makeWayFor stops an earlier start of the same list that only waits for an answer, and forgets the lists whose runs are gone.
func (d *Daemon) makeWayFor(p api.RunParams) {
	for id, value := range d.lists.Range {
		held := value.(heldList)
		if entry, err := d.Runs.Find(id.(string)); err != nil {
			d.lists.Delete(id)
		} else if held.routine == p.Routine && held.Name == p.List.Name && entry.State().Pause != nil {
			entry.Stop("the list was started again")
		}
	}
}

func (d *Daemon) runRow(ctx context.Context, call api.Call, p api.RunParams, row *lists.Row) protocol.Run {
	p.Values = row.Values
	c, err := d.configFor(call, p)
	if c.ID, c.Row, c.Ask = row.ID, row, row.Ask; err != nil {
		return runs.Failed(runs.Blank(c), err)
	}
	return d.carryOut(ctx, call, p, c)
}

func (d *Daemon) listResults(_ context.Context, _ api.Call, p api.ResultsParams) (api.ResultsFile, error) {
	held, err := d.findList(p.Run)
	if err != nil {
		return api.ResultsFile{}, err
	}
	text, err := p.Format.Encode(held.Results())
	return api.ResultsFile{Name: held.routine + "-results." + string(p.Format), Text: string(text)}, err
}

// ListResults returns the results that a list's run has so far.
func (d *Daemon) ListResults(run string) (output.Source, error) {
	held, err := d.findList(run)
	if err != nil {
		return nil, err
	}
	return held.Results(), nil
}

func (d *Daemon) findList(run string) (heldList, error) {
	if value, found := d.lists.Load(run); found {
		return value.(heldList), nil
	}
	return heldList{}, protocol.ReasonNotFound.Errorf("the results of that list are no longer held; start it again to get them, which repeats no row that was sent")
}

// checkOutput refuses a file that a single run's data cannot go to.
func checkOutput(path string, c runs.Config) error {
	switch {
	case path == "":
		return nil
	case c.Schema == nil:
		return protocol.ReasonInvalid.Errorf("--output takes the data of a run with a --schema, or the results of --each")
	}
	return output.Check(path)
}

// withOutput writes a complete run's data to the file, if there is one.
func withOutput(path string, run protocol.Run) protocol.Run {
	if path == "" || run.Status != protocol.StatusComplete {
		return run
	}
	if err := output.Write(path, output.Data{RawMessage: run.Data}); err != nil {
		return runs.Failed(run, err)
	}
	return run
}
