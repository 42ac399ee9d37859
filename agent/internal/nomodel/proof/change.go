package proof

import (
	"net/http"
	"slices"

	"errand/agent/internal/ledger"
	"errand/agent/internal/nomodel/task"
	"errand/agent/internal/nomodel/words"
	"errand/agent/internal/verify"
	"errand/internal/seq"
	"errand/internal/texts"
	"errand/protocol"
)

// commits returns the moves that each need evidence of their own: the
// irreversible ones, and the last that changed anything the task asks to change.
func (p *Proof) commits() []*move {
	var commits []*move
	for _, m := range p.moves() {
		if !m.Risky || m.Action.At != nil || p.closes(m) {
			continue
		}
		if n := len(commits); n > 0 && p.ledUpTo(commits[n-1], m) {
			commits = commits[:n-1]
		}
		commits = append(commits, m)
	}
	if m := p.lastChange(); m != nil && (len(commits) == 0 || m.Index > commits[len(commits)-1].Index && p.ledger.Outcome(m.Move) != ledger.Outcome{}) {
		if n := len(commits); n > 0 && p.ledger.Outcome(commits[n-1].Move) == (ledger.Outcome{}) {
			// A harmless-looking "Continue" after a click that reached no server is what made the change.
			if last := commits[n-1]; p.ledUpTo(last, m) || last.Receipt.Changes.URL != "" {
				m.effects, commits = last.effects, commits[:n-1]
			}
		}
		commits = append(commits, m)
	}
	return commits
}

// ledUpTo reports whether a move only brought up the dialog, question or page in which the next went on.
func (p *Proof) ledUpTo(first, next *move) bool {
	if p.ledger.Outcome(first.Move) != (ledger.Outcome{}) {
		return next.Answers && !first.Answers && next.Index == first.Index+1
	}
	same := slices.ContainsFunc(first.effects, func(e string) bool { return slices.Contains(next.effects, e) })
	return next.Answers || words.Confirms.Prefix(words.Split(next.Name())) > 0 ||
		first.Before.URL != next.Before.URL && (same || next.Index == first.Index+1)
}

// closes reports whether a move only put a message away.
func (p *Proof) closes(m *move) bool {
	return words.Closers.Is(words.Split(m.Name())) && p.ledger.Outcome(m.Move) == ledger.Outcome{} &&
		m.Index > 0 && p.ledger.Outcome(p.moves()[m.Index-1].Move).Accepted
}

// lastChange returns the last move that may have made a reversible change, if the task asks for one.
func (p *Proof) lastChange() *move {
	asked := p.changes()
	if !asked && p.task.Has(task.Ask) {
		return nil
	}
	asked = asked || slices.ContainsFunc(p.task.Clauses, task.Clause.Inputs)
	var local *move
	for _, m := range slices.Backward(p.moves()) {
		switch {
		case !m.inputs() || p.closes(m):
		case p.ledger.Outcome(m.Move) != ledger.Outcome{} && (local == nil || !p.later(local, m)):
			return m
		case local == nil && asked && (m.Receipt.Changes.URL == "" || p.changes()):
			local = m
		}
	}
	return local
}

// later reports whether a move that reached no server still changed a value after one that did.
func (p *Proof) later(local, sent *move) bool {
	return local.Action.Op != protocol.OpClick && local.Index > sent.Index && !p.task.Has(task.Search) && !sent.Risky
}

// spoiled says why a move cannot count, whatever the page shows.
func (p *Proof) spoiled(m *move) *verify.Doubt {
	switch o := p.ledger.Outcome(m.Move); {
	case o.Failed != nil && o.Failed.Status != 0:
		return settled("%s sent %s %s, and the server answered %d", m, o.Failed.Method, o.Failed.URL, o.Failed.Status)
	case o.Failed != nil:
		return settled("%s sent %s %s, which failed: %s", m, o.Failed.Method, o.Failed.URL, o.Failed.Error)
	case o.Waiting:
		return doubt("the server has not answered the request that %s sent", m)
	case m.Before.Truncated:
		return settled("the page was too long to read whole before %s, so nothing can be shown to be new", m)
	}
	view := p.ledger.After(m.Move)
	if view == nil {
		return doubt("the page was not read after %s", m)
	}
	if view.Page.HTTPStatus >= http.StatusBadRequest && m.Receipt.Changes.URL != "" {
		return settled("%s led to a page with the HTTP status %d", m, view.Page.HTTPStatus)
	}
	own := words.Split(p.task.Text)
	for _, span := range view.Spans {
		if !m.Before.Had(view.Quote(span)) && (words.Alarms.In(words.Split(span)) && !words.Alarms.In(own) || p.turnsDown(span)) {
			return settled("after %s the page says %s", m, texts.Quoted(span))
		}
	}
	return nil
}

// baselines returns the views that a quote for a move must be new against: the
// page before it, before the click that opened its dialog, and the quote's own
// page when it was last seen.
func (p *Proof) baselines(m *move, q ledger.Quote) []*ledger.View {
	views := []*ledger.View{m.Before}
	for opener := m; opener.Answers && opener.Index > 0; {
		opener = p.moves()[opener.Index-1]
		views = append(views, opener.Before)
	}
	if earlier := p.lastSeen(q.View.URL, m); earlier != nil {
		views = append(views, earlier)
	}
	return views
}

// lastSeen returns the newest view of an address from before a move, or nil.
func (p *Proof) lastSeen(url string, before *move) *ledger.View {
	view, _ := seq.Last(p.ledger.Views(), func(v *ledger.View) bool { return v.Moves <= before.Index && v.URL == url })
	return view
}

// shows says why a quote does not show a move's effect, or returns nil. With an
// Expect clause, the quote holds that clause's words.
func (p *Proof) shows(m *move, q ledger.Quote, expect *task.Clause) *verify.Doubt {
	if q.View.Moves <= m.Index {
		return doubt("%s was read before %s", texts.Quoted(q.Text), m)
	}
	span, own := words.Split(q.Text), words.Split(p.task.Text)
	at, phrase := doneWord(span, p.verbs(m)), words.Words(nil)
	if expect != nil {
		at, phrase = sought(*expect, span), words.Split(expect.Value)
		own = phrase
	}
	accepted := p.ledger.Outcome(m.Move).Accepted
	for _, old := range p.baselines(m, q) {
		if old.Had(q) || expect != nil && old.HadAllBut(q, phrase) {
			return doubt("the page already said %s before %s", texts.Quoted(q.Text), m)
		}
	}
	switch how := weigh(q.Text, at, own); {
	case how == denies:
		return settled("the page says %s", texts.Quoted(q.Text))
	case how == hedges, how == foresees && !accepted:
		return doubt("%s does not say that it is done", texts.Quoted(q.Text))
	case q.View.Gaps < m.Before.Gaps:
		return settled("a frame could not be read before %s, so %s may not be new", m, texts.Quoted(q.Text))
	case !accepted && p.echoes(m, span, phrase):
		return doubt("%s only repeats what errand typed", texts.Quoted(q.Text))
	case !accepted && p.strayed(m, q.View):
		return doubt("%s is on another page, and no request shows that %s changed anything", texts.Quoted(q.Text), m)
	}
	return nil
}

// echoes reports whether a span holds typed text where proof should be. Text
// that a later click made the page keep, such as a new list item, is no echo.
func (p *Proof) echoes(m *move, span, phrase words.Words) bool {
	return slices.ContainsFunc(p.moves(), func(typed *move) bool {
		text := words.Split(typed.Action.Text)
		sentLater := typed.Index < m.Index && (!m.Risky || len(phrase) == 0)
		enters := typed.Action.Op == protocol.OpFill || typed.Action.Op == protocol.OpType
		return enters && !sentLater && span.Index(text) >= 0 && (len(phrase) == 0 || text.Index(phrase) >= 0)
	})
}

// strayed reports whether the run went on to a view by itself, to a page that it has nothing to compare with.
func (p *Proof) strayed(m *move, v *ledger.View) bool {
	led := p.ledger.After(m.Move)
	return (led == nil || led.URL != v.URL) && p.lastSeen(v.URL, m) == nil
}

// verbs returns the stems that the task and a move's control use for what it does.
func (p *Proof) verbs(m *move) words.Words {
	verbs := seq.Map(seq.Filter(p.task.Clauses, task.Clause.Alters), func(c task.Clause) string { return words.Keys(c.Verb)[0] })
	if name := words.Keys(m.Name()); len(name) > 0 {
		verbs = append(verbs, name[0])
	}
	return verbs
}
