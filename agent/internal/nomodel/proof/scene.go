package proof

import (
	"slices"
	"strings"

	"errand/agent/internal/ledger"
	"errand/agent/internal/nomodel/task"
	"errand/agent/internal/nomodel/words"
	"errand/internal/seq"
	"errand/internal/texts"
	"errand/protocol"
)

// A scene is one change with the page that it led to, and the words in which that page may speak of it.
type scene struct {
	*Proof
	m *move
	// opener is the move that brought up the question which m answers, or else m.
	opener *move
	led    *ledger.View
	// clause is the part of the task that it carried out, as far as that is known.
	clause task.Clause
	// verbs are the stems of what it does, outcomes those that say it is done, and named those of all that the task and its controls name.
	verbs, outcomes, named words.Words
}

// scene must be given a move after which the page was read.
func (p *Proof) scene(m *move) scene {
	s := scene{Proof: p, m: m, opener: m, led: p.ledger.After(m.Move), clause: p.clauseOf(m)}
	for s.opener.Index > 0 && s.opener.confirms() {
		s.opener = p.moves()[s.opener.Index-1]
	}
	doing := []string{m.Verdict.Effect, verbOf(m.Name()), verbOf(s.opener.Name()), verbOfOp[m.Action.Op]}
	if s.clause.Alters() || s.clause.Kind == task.Do {
		doing = append(doing, verbOf(s.clause.Text))
	}
	s.verbs = words.Keys(strings.Join(doing, " "))
	s.outcomes = words.Outcomes(s.verbs)

	naming := []string{p.task.Text, m.Of.Page.Title}
	for _, past := range p.moves()[:m.Index+1] {
		if c := past.Receipt.Control; c != nil && past.inputs() {
			naming = append(append(naming, c.Name, c.Context, c.Text, past.Action.Text), past.Action.Options...)
		}
	}
	s.named = append(words.Keys(strings.Join(naming, " ")), s.outcomes...)
	return s
}

// verbOfOp says what an operation does, whatever its control is called.
var verbOfOp = map[protocol.Op]string{
	protocol.OpFill: "save", protocol.OpSelect: "save", protocol.OpCheck: "save enable", protocol.OpUncheck: "save disable",
	protocol.OpPress: "submit", protocol.OpUpload: "upload", protocol.OpDrag: "move",
}

// verbOf returns the word by which a label says what it does: the first, or in "Yes, cancel it" and "Confirm booking" the next too.
func verbOf(label string) string {
	said := slices.DeleteFunc(words.Split(label), isSmall)
	return said[:min(words.Confirms.Prefix(said)+1, len(said))].String()
}

// does reports whether the change does what a verb does.
func (s scene) does(verb string) bool { return s.outcomes.Has(words.Stem(verb)) }

// baselines returns the views that a line of a later one must be new against: the page before
// the change and before its dialog, and that later page itself when it was last seen.
func (s scene) baselines(later *ledger.View) []*ledger.View {
	views := []*ledger.View{s.m.Before, s.opener.Before}
	if earlier := s.lastSeen(later.URL, s.m); earlier != nil {
		views = append(views, earlier)
	}
	return views
}

// news returns the lines that came up with the change, other than the names of controls.
func (s scene) news() []string {
	baselines := s.baselines(s.led)
	return seq.Filter(s.led.Spans, func(span string) bool {
		had := func(old *ledger.View) bool { return old.Had(s.led.Quote(span)) }
		return !slices.ContainsFunc(baselines, had) && !slices.ContainsFunc(s.led.Page.Controls, func(c protocol.Control) bool {
			return c.Kind == protocol.KindButton && c.Name == span
		})
	})
}

// remarks returns the news that may be the page's answer: no rows, counters or lines that only name what the task does.
func (s scene) remarks() []string {
	return seq.Filter(s.news(), func(span string) bool {
		return !isRow(span) && !s.m.Before.HadAllBut(s.led.Quote(span), nil) && (!s.onlyNames(span, false) || shortfall().MatchString(span))
	})
}

// remark returns the longest new line, since a message is longer than the labels around it. Rows come last.
func (s scene) remark() string {
	longest, _ := seq.Best(s.news(), func(span string) int {
		if isRow(span) {
			return 1
		}
		return len(span)
	})
	return strings.Join(longest[:min(len(longest), 1)], "")
}

// looks reports whether the move only brings something into view, in a task that asks for no more.
func (s scene) looks() bool {
	c, name := s.m.Receipt.Control, words.Split(s.m.Name())
	if s.m.Risky || s.changes() || s.m.namedForChange() {
		return false
	}
	leads := c != nil && (c.Role == "link" || c.Role == "tab" || c.Is(protocol.StateCollapsed))
	shows := words.Openers.Prefix(name) > 0 || words.Searches.Prefix(name) > 0 || words.Nexts.Is(name) && len(s.news()) > 1
	browses := s.m.Receipt.Changes.URL != "" || words.Read(s.m.Name()).Starts(words.Browse)
	return leads || shows || !s.clause.Inputs() || browses && s.ledger.Outcome(s.m.Move) == ledger.Outcome{}
}

// arrived returns the chooser's new quotes, if the move was only to bring up the page or the form that has them.
func (s scene) arrived(offered []ledger.Quote) []ledger.Fact {
	hasHeading := slices.ContainsFunc(s.news(), func(span string) bool { return texts.Key(span) == texts.Key(s.m.Name()) })
	hasForm := slices.ContainsFunc(s.led.Page.Controls, func(c protocol.Control) bool {
		return c.Kind == protocol.KindField && !slices.ContainsFunc(s.m.Offered, func(old protocol.Control) bool { return old.Name == c.Name })
	})
	harmless := !s.m.Risky && !s.changes() && s.ledger.Outcome(s.m.Move) == ledger.Outcome{}
	if !s.looks() && (!harmless || !hasHeading && !hasForm) {
		return nil
	}
	return seq.Map(seq.Filter(offered, func(q ledger.Quote) bool {
		return q.View.Moves > s.m.Index && (s.m.Receipt.Changes.URL != "" || !s.m.Before.Had(q))
	}), ledger.Quote.Fact)
}

// lastSeen returns the newest view of an address from before a move, or nil.
func (p *Proof) lastSeen(url string, before *move) *ledger.View {
	view, _ := seq.Last(p.ledger.Views(), func(v *ledger.View) bool { return v.Moves <= before.Index && v.URL == url })
	return view
}

func isRow(span string) bool { return strings.Contains(span, "\t") }
