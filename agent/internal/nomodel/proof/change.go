package proof

import (
	"net/http"
	"slices"
	"strings"

	"errand/agent/internal/ledger"
	"errand/agent/internal/nomodel/obstacle"
	"errand/agent/internal/nomodel/task"
	"errand/agent/internal/nomodel/words"
	"errand/agent/internal/verify"
	"errand/internal/seq"
	"errand/internal/texts"
	"errand/protocol"
)

// commits returns the moves that each need evidence of their own: the irreversible ones, those
// that took a change which the task asks for to the server, and the last that may have changed anything.
func (p *Proof) commits() []*move {
	var commits []*move
	for _, m := range p.moves() {
		asked := m.Of.Bookmark > 0 && !m.types() && p.clauseOf(m).Alters() && p.ledger.Outcome(m.Move) != ledger.Outcome{}
		if !m.Risky && !asked || m.Action.At != nil || p.closes(m) {
			continue
		}
		if n := len(commits); n > 0 && p.ledUpTo(commits[n-1], m) {
			commits = commits[:n-1]
		}
		commits = append(commits, m)
	}
	if m := p.lastChange(); m != nil && (len(commits) == 0 || m.Index > commits[len(commits)-1].Index && p.stillCounts(m, commits[len(commits)-1])) {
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

// stillCounts reports whether a move after the last commit needs evidence too.
func (p *Proof) stillCounts(m, last *move) bool {
	return p.ledger.Outcome(m.Move) != ledger.Outcome{} || !last.Risky || m.Of.Bookmark > 0 && p.clauseOf(m).Alters()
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
	fetched := false
	for _, m := range slices.Backward(p.moves()) {
		switch {
		case !m.inputs() || p.closes(m):
		case p.onlySignedIn(m):
			return local
		case len(p.files(m)) > 0 && !p.clauseOf(m).Alters():
			fetched = true
		case fetched && !p.changes() && !m.namedForChange(): // it only led to the file
		case p.ledger.Outcome(m.Move) != ledger.Outcome{} && (local == nil || !p.later(local, m)):
			return m
		case local == nil && asked && (m.Receipt.Changes.URL == "" || p.changes() || m.namedForChange()):
			local = m
		}
	}
	return local
}

// onlySignedIn reports whether a move took the run past a sign-in, on its way to other steps.
func (p *Proof) onlySignedIn(m *move) bool {
	led := p.ledger.After(m.Move)
	passed := !m.Risky && obstacle.Wall(m.Of.Page) == protocol.NeedLogin && led != nil && obstacle.Wall(led.Page) == ""
	return passed && slices.ContainsFunc(p.moves()[m.Index+1:], (*move).inputs)
}

// later reports whether a move that reached no server still changed a value after one that did.
func (p *Proof) later(local, sent *move) bool {
	asked := local.Of.Bookmark > 0 && p.clauseOf(local).Alters()
	return asked || local.Action.Op != protocol.OpClick && !p.task.Has(task.Search) && !sent.Risky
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
	if view.Gaps < m.Before.Gaps {
		return settled("a frame could not be read before %s, so nothing can be shown to be new", m)
	}
	s := p.scene(m)
	if denial, found := seq.First(s.news(), s.denies); found && (!s.looks() || m.Receipt.Changes.URL == "") {
		return settled("after %s the page says %s", m, texts.Quoted(denial))
	}
	return nil
}

// clauseOf returns the part of the task that a move carried out. Only the built-in chooser
// says which that is; for another it is the last that asks for a change.
func (p *Proof) clauseOf(m *move) task.Clause {
	if marked, found := seq.Last(p.moves()[:m.Index+1], func(m *move) bool { return m.Of.Bookmark > 0 }); found && marked.Of.Bookmark <= len(p.task.Clauses) {
		return p.task.Clauses[marked.Of.Bookmark-1]
	}
	c, _ := seq.Last(p.task.Clauses, task.Clause.Alters)
	return c
}

// changes reports whether the task asks for a change. An English instruction
// with a verb that errand does not know counts as one, unless it asks something too.
func (p *Proof) changes() bool {
	if slices.ContainsFunc(p.task.Clauses, task.Clause.Alters) {
		return true
	}
	english := slices.ContainsFunc(words.Split(p.task.Text), func(w string) bool { return w == "the" || w == "my" || w == "to" })
	asks := p.task.Has(task.Ask) || strings.Contains(p.task.Text, "?")
	return english && p.task.Has(task.Do) && !asks
}
