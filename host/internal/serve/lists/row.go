package lists

import (
	"context"
	"fmt"
	"slices"
	"sync"

	"errand/agent"
	"errand/agent/record"
	"errand/protocol"
)

// A Row is one row's part in its list. It is the hosted.Row of the run that carries it out, and has that run's Ask.
type Row struct {
	// ID and Values are for that run.
	ID     string
	Values map[string]string

	list  *List
	entry entry
	// passedOver is why the row was given up at a question, with the list going on.
	passedOver *protocol.Run

	mu sync.Mutex
	// effects counts those that the row has been allowed, and uncovered is the last that the list's approval did not cover.
	effects   int
	uncovered *effect
	// sendings counts the actions that have changed something, or may have.
	sendings int
	ended    bool
}

// An allowance is a yes that holds for the rest of a run, and so for the rest of a list.
type allowance struct {
	need protocol.Need
	site string
}

func newRow(l *List, e entry) *Row {
	return &Row{ID: record.NewID(), Values: e.values, list: l, entry: e}
}

// Covers implements hosted.Row. Each effect that the person approved covers one action of each row.
func (r *Row) Covers(p protocol.Proposal, v protocol.Verdict) bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	now, approved := effect{p, v, r.Values}, r.list.approved
	if r.effects < len(approved) && approved[r.effects].covers(now, r.list.done) {
		r.effects++
		return true
	}
	r.uncovered = &now
	return false
}

// Sending implements hosted.Row.
func (r *Row) Sending() (withdraw func(), _ error) {
	return func() { _ = r.count(-1) }, r.count(1) // a row that stays in doubt is only not repeated
}

func (r *Row) count(change int) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	switch r.sendings += change; {
	case r.ended:
		return protocol.ReasonCancelled.Errorf("the row has ended")
	case r.sendings == 0:
		return r.list.record(r.entry, nil)
	default:
		return r.list.record(r.entry, new(inDoubt(r.ID)))
	}
}

// end records how the row's run went.
func (r *Row) end(run protocol.Run) (result, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.ended = true; r.passedOver != nil {
		run.Status, run.Reason = r.passedOver.Status, r.passedOver.Reason
	}
	ended := resultOf(run, r.sendings > 0)
	return ended, r.list.record(r.entry, &ended)
}

// Ask puts a pause of the row's run to the person, as the list's.
func (r *Row) Ask(ctx context.Context, run protocol.Run) (agent.Answer, error) {
	pause := *run.Pause
	yes := allowance{pause.Need, pause.Site}
	switch {
	case pause.Need == protocol.NeedApproval:
		return r.approve(ctx, pause)
	case pause.Need == protocol.NeedValue:
		// The row does not say enough, and the rows after it should not wait for that.
		r.passedOver = &protocol.Run{Status: protocol.StatusStuck, Reason: "it would have to ask: " + pause.Question}
		return agent.Answer{}, nil
	case r.list.allowed[yes]:
		return agent.Answer{Yes: true}, nil
	}
	answer, err := r.put(ctx, pause)
	if answer.Yes && (pause.Need == protocol.NeedSite || pause.Need == protocol.NeedTyping) {
		r.list.allowed[yes] = true
	}
	return answer, err
}

// approve asks about an effect for all the rows that are left, if this is the first row to have it, and otherwise for this row alone.
func (r *Row) approve(ctx context.Context, pause protocol.Pause) (agent.Answer, error) {
	r.mu.Lock()
	l, asked := r.list, r.uncovered
	forAll := asked != nil && pause.Verdict != nil && *pause.Verdict == asked.verdict && r.effects == len(l.approved)
	r.mu.Unlock()

	if forAll {
		pause = r.cardForAll(pause)
	} else {
		pause.Question = fmt.Sprintf("Row %d needs a yes of its own, and a no passes over it. %s", r.entry.Number, pause.Question)
		pause.Details = slices.Concat(pause.Details, []string{l.describe(r.entry)})
	}
	answer, err := r.put(ctx, pause)

	r.mu.Lock()
	defer r.mu.Unlock()
	switch r.uncovered = nil; {
	case answer.Yes && forAll:
		l.approved = append(l.approved, *asked)
		r.effects++
	case answer.Yes && asked != nil:
		r.effects++
	case !answer.Yes && !forAll && err == nil:
		r.passedOver = &protocol.Run{Status: protocol.StatusCancelled, Reason: "you said no to this row"}
	}
	return answer, err
}

// cardForAll adds every row that is yet to run to the question about this one.
func (r *Row) cardForAll(pause protocol.Pause) protocol.Pause {
	l := r.list
	rows := []string{l.describe(r.entry)}
	for _, e := range l.table.entries {
		_, settled := l.resultFor(e)
		if _, unfit := l.routine.Fill(e.values); e.Number > r.entry.Number && !settled && unfit == nil {
			rows = append(rows, l.describe(e))
		}
	}
	if len(rows) > 1 {
		pause.Question += fmt.Sprintf(" That is row %d. A yes covers the same for each of these %d rows, with its own values; a row that differs otherwise asks again.", r.entry.Number, len(rows))
	}
	pause.Details = slices.Concat(pause.Details, rows)
	return pause
}

func (r *Row) put(ctx context.Context, pause protocol.Pause) (agent.Answer, error) {
	run := r.list.run
	run.Status, run.Reason, run.Pause = pause.Need.Status(), pause.Question, &pause
	return r.list.config.Ask(ctx, run)
}
