package proof

import (
	"fmt"
	"net/http"
	"slices"

	"errand/agent/internal/nomodel/task"
	"errand/agent/internal/nomodel/words"
	"errand/protocol"
)

// commits returns the deeds that each need evidence of their own: the
// irreversible ones, and the last that changed anything the task asks to change.
func (l *Ledger) commits() []*Deed {
	var commits []*Deed
	for _, d := range l.deeds {
		if !d.Irreversible || d.Action.At != nil || l.closes(d) {
			continue
		}
		if n := len(commits); n > 0 && l.ledUpTo(commits[n-1], d) {
			commits = commits[:n-1]
		}
		commits = append(commits, d)
	}
	if d := l.lastChange(); d != nil && (len(commits) == 0 || d.index > commits[len(commits)-1].index && l.outcome(d) != outcome{}) {
		if n := len(commits); n > 0 && l.outcome(commits[n-1]) == (outcome{}) {
			// A harmless-looking "Continue" after a click that reached no server is what made the change.
			if last := commits[n-1]; l.ledUpTo(last, d) || last.Receipt.Changes.URL != "" {
				d.Effects, commits = last.Effects, commits[:n-1]
			}
		}
		commits = append(commits, d)
	}
	return commits
}

// ledUpTo reports whether a deed only brought up the dialog, question or page in which the next went on.
func (l *Ledger) ledUpTo(first, next *Deed) bool {
	if l.outcome(first) != (outcome{}) {
		return next.Answers && !first.Answers && next.index == first.index+1
	}
	same := slices.ContainsFunc(first.Effects, func(e string) bool { return slices.Contains(next.Effects, e) })
	return next.Answers || words.Confirms.Prefix(words.Split(next.name())) > 0 ||
		first.before.url != next.before.url && (same || next.index == first.index+1)
}

// closes reports whether a deed only put a message away.
func (l *Ledger) closes(d *Deed) bool {
	return words.Closers.Is(words.Split(d.name())) && l.outcome(d) == outcome{} &&
		d.index > 0 && l.outcome(l.deeds[d.index-1]).accepted
}

// lastChange returns the last deed that may have made a reversible change, if the task asks for one.
func (l *Ledger) lastChange() *Deed {
	asked := l.changes()
	if !asked && l.task.Has(task.Ask) {
		return nil
	}
	asked = asked || slices.ContainsFunc(l.task.Clauses, task.Clause.Inputs)
	var local *Deed
	for _, d := range slices.Backward(l.deeds) {
		switch {
		case !d.inputs() || l.closes(d):
		case l.outcome(d) != outcome{} && (local == nil || !l.later(local, d)):
			return d
		case local == nil && asked && (d.Receipt.Changes.URL == "" || l.changes()):
			local = d
		}
	}
	return local
}

// later reports whether a deed that reached no server still changed a value after one that did.
func (l *Ledger) later(local, sent *Deed) bool {
	return local.Action.Op != protocol.OpClick && local.index > sent.index && !l.task.Has(task.Search) && !sent.Irreversible
}

// spoiled says why a deed cannot count, whatever the page shows.
func (l *Ledger) spoiled(d *Deed) *Doubt {
	switch o := l.outcome(d); {
	case o.failed != nil && o.failed.Status != 0:
		return settled("%s sent %s %s, and the server answered %d", d, o.failed.Method, o.failed.URL, o.failed.Status)
	case o.failed != nil:
		return settled("%s sent %s %s, which failed: %s", d, o.failed.Method, o.failed.URL, o.failed.Error)
	case o.waiting:
		return doubt("the server has not answered the request that %s sent", d)
	case d.before.truncated:
		return settled("the page was too long to read whole before %s, so nothing can be shown to be new", d)
	}
	view := l.after(d)
	if view == nil {
		return doubt("the page was not read after %s", d)
	}
	if view.status >= http.StatusBadRequest && d.Receipt.Changes.URL != "" {
		return settled("%s led to a page with the HTTP status %d", d, view.status)
	}
	own := words.Split(l.task.Text)
	for _, span := range view.Spans {
		if !d.before.had(view.Quote(span)) && (words.Alarms.In(words.Split(span)) && !words.Alarms.In(own) || l.rebuffs(span)) {
			return settled("after %s the page says %s", d, quoted(span))
		}
	}
	return nil
}

// after returns the view that a deed led to, or nil. It is the last one read
// before the run went on, since a page can take back what it said.
func (l *Ledger) after(d *Deed) (led *View) {
	for _, v := range l.views {
		if v.deeds > d.index && (led == nil || v.deeds == led.deeds) {
			led = v
		}
	}
	return led
}

// baselines returns the views that a quote for a deed must be new against: the
// page before it, before the click that opened its dialog, and the quote's own
// page when it was last seen.
func (l *Ledger) baselines(d *Deed, q Quote) []*View {
	views := []*View{d.before}
	for opener := d; opener.Answers && opener.index > 0; {
		opener = l.deeds[opener.index-1]
		views = append(views, opener.before)
	}
	for _, v := range slices.Backward(l.views) {
		if v.deeds <= d.index && v.url == q.view.url {
			return append(views, v)
		}
	}
	return views
}

// shows says why a quote does not show a deed's effect, or returns nil. With an
// Expect clause, the quote holds that clause's words.
func (l *Ledger) shows(d *Deed, q Quote, expect *task.Clause) *Doubt {
	if q.view.deeds <= d.index {
		return doubt("%s was read before %s", quoted(q.Text), d)
	}
	span, own := words.Split(q.Text), words.Split(l.task.Text)
	at, phrase := deedWord(span, l.verbs(d)), words.Words(nil)
	if expect != nil {
		at, phrase = sought(*expect, span), words.Split(expect.Value)
		own = phrase
	}
	accepted := l.outcome(d).accepted
	for _, old := range l.baselines(d, q) {
		if old.had(q) || expect != nil && old.hadAllBut(q, phrase) {
			return doubt("the page already said %s before %s", quoted(q.Text), d)
		}
	}
	switch how := weigh(q.Text, at, own); {
	case how == denies:
		return settled("the page says %s", quoted(q.Text))
	case how == hedges, how == foresees && !accepted:
		return doubt("%s does not say that it is done", quoted(q.Text))
	case q.view.gaps < d.before.gaps:
		return settled("a frame could not be read before %s, so %s may not be new", d, quoted(q.Text))
	case !accepted && l.echoes(d, span, phrase):
		return doubt("%s only repeats what errand typed", quoted(q.Text))
	case !accepted && l.strayed(d, q.view):
		return doubt("%s is on another page, and no request shows that %s changed anything", quoted(q.Text), d)
	}
	return nil
}

// echoes reports whether a span holds typed text where proof should be. Text
// that a later click made the page keep, such as a new list item, is no echo.
func (l *Ledger) echoes(d *Deed, span, phrase words.Words) bool {
	return slices.ContainsFunc(l.deeds, func(typed *Deed) bool {
		text := words.Split(typed.Action.Text)
		sentLater := typed.index < d.index && (!d.Irreversible || len(phrase) == 0)
		enters := typed.Action.Op == protocol.OpFill || typed.Action.Op == protocol.OpType
		return enters && !sentLater && span.Index(text) >= 0 && (len(phrase) == 0 || text.Index(phrase) >= 0)
	})
}

// strayed reports whether the run went on to a view by itself, to a page that it has nothing to compare with.
func (l *Ledger) strayed(d *Deed, v *View) bool {
	led := l.after(d)
	return (led == nil || led.url != v.url) &&
		!slices.ContainsFunc(l.views, func(old *View) bool { return old.deeds <= d.index && old.url == v.url })
}

// verbs returns the stems that the task and a deed's control use for what it does.
func (l *Ledger) verbs(d *Deed) words.Words {
	var verbs words.Words
	for _, c := range l.task.Clauses {
		if c.Alters() {
			verbs = append(verbs, words.Keys(c.Verb)[0])
		}
	}
	if name := words.Keys(d.name()); len(name) > 0 {
		verbs = append(verbs, name[0])
	}
	return verbs
}

// A Doubt says why a run is not proven complete.
type Doubt struct {
	Reason string
	// Settled says that waiting will not help.
	Settled bool
}

func doubt(format string, args ...any) *Doubt { return &Doubt{Reason: fmt.Sprintf(format, args...)} }

func settled(format string, args ...any) *Doubt {
	return &Doubt{Reason: fmt.Sprintf(format, args...), Settled: true}
}
