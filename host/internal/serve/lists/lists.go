// Package lists runs a routine for each row of a CSV file. To whoever follows or answers it, a
// list is one run with a step for each row. It asks once for all its rows, and sends none twice.
package lists

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"

	"errand/agent"
	"errand/agent/routine"
	"errand/host/internal/serve/output"
	"errand/host/internal/serve/runs"
	"errand/internal/seq"
	"errand/internal/texts"
	"errand/protocol"
)

// Params give the rows to run a routine for.
type Params struct {
	// Name is what the person knows the file by. With the routine's, it tells a list that is started again from a new one.
	Name string `json:"name"`
	CSV  []byte `json:"csv"`
	// Output is the absolute path to write the results to, if any.
	Output string `json:"output,omitempty"`
	// Again also runs the rows that an earlier start has sent.
	Again bool `json:"again,omitempty"`
}

// A List is one start of a routine on a file's rows.
type List struct {
	Params
	routine routine.Routine
	table   table

	// The rest of these is for the goroutine of Run.
	config runs.Config
	run    protocol.Run
	// approved are the effects that the person said yes to for every row, in the order that a row has them.
	approved []effect
	// allowed holds the other questions that they have said yes to.
	allowed map[allowance]bool
	// done are the rows that this start has run.
	done []entry

	mu      sync.Mutex // a request can be sent, and the results asked for, from any goroutine
	journal *journal
}

// Open checks a list and takes its journal, among those in dir. The values in set are for every row. Run must follow, or else Close.
func Open(dir string, r routine.Routine, set map[string]string, p Params) (_ *List, err error) {
	l := &List{Params: p, routine: r, allowed: map[allowance]bool{}}
	if l.table, err = readTable(p.CSV, r, set); err != nil {
		return nil, protocol.ReasonInvalid.Errorf("%s: %v", p.Name, err)
	}
	if p.Output != "" {
		if err := output.Check(p.Output); err != nil {
			return nil, err
		}
	}
	if l.journal, err = openJournal(dir, r.Name, p.Name); err != nil {
		return nil, err
	}
	if err := l.journal.begin(l.table.entries, p.Again); err != nil {
		l.Close()
		return nil, err
	}
	return l, nil
}

// Close lets the list be started again.
func (l *List) Close() { l.journal.unlock() }

// Task says what the list does.
func (l *List) Task() string {
	return fmt.Sprintf("Run %s for each row of %s", l.routine.Name, l.Name[strings.LastIndexAny(l.Name, `/\`)+1:])
}

// Run has each row carried out in turn, and closes the list. The config is the list's own, as runs.Manager completes it.
func (l *List) Run(ctx context.Context, c runs.Config, carryOut func(context.Context, *Row) protocol.Run) protocol.Run {
	defer l.Close()
	l.config, l.run = c, runs.Blank(c)
	l.run.Routine, l.run.Chooser = l.routine.Name, "routine "+l.routine.Name
	l.run.List = &protocol.ListProgress{Rows: len(l.table.entries), Output: l.Output}
	err := l.writeOutput()
	for _, e := range l.table.entries {
		if err = cmp.Or(err, context.Cause(ctx)); err != nil {
			break
		}
		if earlier, found := l.resultFor(e); found {
			l.addStep(e, earlier, true)
		} else {
			err = l.runRow(ctx, e, carryOut)
		}
	}
	return l.end(ctx, err)
}

// runRow returns an error only if the list cannot go on.
func (l *List) runRow(ctx context.Context, e entry, carryOut func(context.Context, *Row) protocol.Run) error {
	row := newRow(l, e)
	l.update(func(p *protocol.ListProgress) { p.Current = row.ID })
	run := carryOut(ctx, row)
	addUsage(&l.run.Usage, run.Usage)
	r, err := row.end(run)
	l.done = append(l.done, e)
	l.addStep(e, r, false)
	if run.Status == protocol.StatusCancelled && row.passedOver == nil {
		return cmp.Or(err, protocol.ReasonCancelled.Errorf("%s", run.Reason))
	}
	return err
}

func (l *List) addStep(e entry, r result, earlier bool) {
	step := protocol.Step{Op: protocol.OpRow, Summary: l.describe(e), Outcome: protocol.Refused, Reason: string(r.Status) + ": " + r.Reason, By: r.Run}
	switch {
	case r.Status == protocol.StatusComplete:
		step.Summary, step.Outcome, step.Reason = step.Summary+" → "+texts.Clip(r.Answer, 120), protocol.Confirmed, ""
	case r.Sent:
		step.Outcome = protocol.Unconfirmed
	}
	if earlier {
		step.Summary += r.Ended.Local().Format(" (from 2 Jan 15:04, not run again)")
	}
	l.run.Steps = append(slices.Clip(l.run.Steps), step)
	l.run.Proof.Sent = l.run.Proof.Sent || r.Sent && !earlier
	l.update(func(p *protocol.ListProgress) {
		if p.Done, p.Current = p.Done+1, ""; r.Status != protocol.StatusComplete {
			p.Failed++
		}
		if earlier {
			p.Earlier++
		}
	})
}

// update publishes the run with a changed copy of its progress, since those who follow it keep the old one.
func (l *List) update(change func(*protocol.ListProgress)) {
	progress := *l.run.List
	change(&progress)
	l.run.List = &progress
	l.config.Progress(l.run)
}

// describe names a row by its number and its values, with any password or card number masked.
func (l *List) describe(e entry) string {
	var values []string
	for i, key := range l.table.keys {
		if key != "" {
			values = append(values, key+" = "+l.masked(e, e.Cells[i]))
		}
	}
	for _, key := range l.table.own {
		values = append(values, key+" = "+texts.Quoted(l.routine.Values[key])+" (no column)")
	}
	return fmt.Sprintf("Row %d: %s", e.Number, strings.Join(values, ", "))
}

func (l *List) masked(e entry, value string) string {
	filled, err := l.routine.Fill(e.values)
	if err == nil && strings.Contains(filled.Task, value) && !strings.Contains(agent.Config{Task: filled.Task}.MaskedTask(), value) {
		return "••••"
	}
	return texts.Quoted(value)
}

// end gives the run its final status. stopped is what kept it from its last row, if anything.
func (l *List) end(ctx context.Context, stopped error) protocol.Run {
	run, p := l.run, l.run.List
	run.Ended = time.Now()
	run.Usage.Millis = run.Ended.Sub(run.Started).Milliseconds()
	run.Answer = fmt.Sprintf("%d of %d rows completed.", p.Done-p.Failed, p.Rows)
	if p.Earlier > 0 {
		run.Answer += fmt.Sprintf(" %d had their results from an earlier start, and were not run again.", p.Earlier)
	}
	if p.Earlier > 0 && !l.Again {
		run.Answer += " --again runs every row."
	}
	all := l.results()
	run.Data, _ = json.Marshal(all) // all of it has been JSON before
	if stopped == nil {
		l.mu.Lock()
		stopped = l.journal.end(p.Failed == 0)
		l.mu.Unlock()
	} else if ctx.Err() != nil {
		stopped = protocol.ReasonCancelled.Errorf("%v", context.Cause(ctx))
	}
	if err := cmp.Or(stopped, l.writeOutput()); err != nil {
		return runs.Failed(run, fmt.Errorf("%w. Start the list again to go on; no row that was sent is repeated", err))
	}
	run.Status = protocol.StatusComplete
	if first, found := seq.First(all.rows, func(r rowResult) bool { return r.Status != protocol.StatusComplete }); found {
		run.Status = first.Status
		run.Reason = fmt.Sprintf("%d of %d rows did not complete; the first is row %d: %s", p.Failed, p.Rows, first.Row, first.Reason)
	}
	return run
}

func (l *List) resultFor(e entry) (result, bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	r, found := l.journal.Rows[e.id]
	return r, found
}

// record enters a row's result, or takes it out if it is nil, and returns once that is on the disk.
func (l *List) record(e entry, r *result) error {
	l.mu.Lock()
	if delete(l.journal.Rows, e.id); r != nil {
		l.journal.Rows[e.id] = *r
	}
	err := l.journal.save()
	l.mu.Unlock()
	_ = l.writeOutput() // a spreadsheet may hold the file for a while; the list's end reports it
	return err
}

// Results returns those that there are so far.
func (l *List) Results() output.Source { return l.results() }

func (l *List) results() results {
	all := results{columns: l.table.columns}
	for _, e := range l.table.entries {
		if r, found := l.resultFor(e); found {
			all.rows = append(all.rows, rowResult{Row: e.Number, Values: e.values, result: r, cells: e.Cells})
		}
	}
	return all
}

func (l *List) writeOutput() error {
	if l.Output == "" {
		return nil
	}
	return output.Write(l.Output, l.results())
}

func addUsage(sum *protocol.Usage, u protocol.Usage) {
	sum.ChooserCalls += u.ChooserCalls
	sum.JudgeCalls += u.JudgeCalls
	sum.VerifierCalls += u.VerifierCalls
	sum.InputTokens += u.InputTokens
	sum.OutputTokens += u.OutputTokens
	sum.CachedTokens += u.CachedTokens
}
