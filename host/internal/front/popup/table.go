package popup

import (
	"cmp"
	"context"

	"errand/host/internal/serve/api"
	"errand/host/internal/serve/output"
	"errand/internal/csvfile"
	"errand/internal/seq"
	"errand/internal/texts"
	"errand/protocol"
)

// A choreView is the part of a runView that is about routines, lists and data.
type choreView struct {
	// Routine is the one that the run replayed or was remembered as.
	Routine   string                 `json:"routine,omitempty"`
	Scheduled bool                   `json:"scheduled,omitempty"`
	List      *protocol.ListProgress `json:"list,omitempty"`
	// HasTable says that the call "table" has its data or its rows' results.
	HasTable bool `json:"has_table,omitempty"`
}

// addChore completes the view of a run. An answer that the page puts in its own way is left out.
func (v *runView) addChore(run protocol.Run) {
	v.choreView = choreView{Routine: run.Routine, Scheduled: run.Scheduled, List: run.List, HasTable: len(run.Data) > 0}
	if run.List != nil {
		v.HasTable = v.HasTable && run.List.Done > 0
		v.Proof, v.Caution = protocol.Proof{}, "" // each row has its own
	}
	if run.List != nil || run.Answer == string(run.Data) {
		v.Answer = ""
	}
}

// A tableView is what a run collected. No cell of its CSV or its Copy is a formula.
type tableView struct {
	// Rows are the header and the first of Total rows, cut to be shown.
	Rows  [][]string      `json:"rows"`
	Total int             `json:"total"`
	CSV   api.ResultsFile `json:"csv"`
	Copy  string          `json:"copy"`
	// Lacks says what the site has beyond these rows, if anything.
	Lacks string `json:"lacks,omitempty"`
}

func (p *presenter) table(_ context.Context, id api.RunID) (tableView, error) {
	const mostRows, longestCell = 100, 200
	run, err := p.findRun(id.Run)
	if err != nil {
		return tableView{}, err
	}
	var source output.Source = output.Data{RawMessage: run.Data}
	if run.List != nil {
		if source, err = p.ListResults(run.ID); err != nil {
			return tableView{}, err
		}
	}
	rows := source.Rows()
	shown := seq.Map(rows[:min(len(rows), 1+mostRows)], func(row []string) []string {
		return append([]string{}, seq.Map(row, func(cell string) string { return texts.Clip(cell, longestCell) })...)
	})
	file := api.ResultsFile{Name: cmp.Or(run.Routine, "errand") + run.Started.Local().Format("-2006-01-02.csv"), Text: string(csvfile.Write(rows))}
	view := tableView{Rows: shown, Total: len(rows) - 1, CSV: file, Copy: csvfile.Tabbed(rows)}
	if c := run.Coverage; c != nil && !c.Complete {
		view.Lacks = c.Note
	}
	return view, nil
}
