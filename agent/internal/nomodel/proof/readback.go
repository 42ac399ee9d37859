package proof

import (
	"cmp"
	"slices"

	"errand/agent/internal/ledger"
	"errand/agent/internal/nomodel/words"
	"errand/internal/seq"
	"errand/protocol"
)

// gone returns the line that has what the change names, if the server accepted the change and the page no longer has that.
// Where the page says something else as well, the list must have other items still, and a reload must not bring it back.
func (s scene) gone(again *rereading) []ledger.Fact {
	earlier, thing, c := s.lastSeen(s.led.URL, s.opener), s.thing(), s.opener.Receipt.Control
	if earlier == nil || c == nil || len(thing) == 0 || !s.ledger.Outcome(s.m.Move).Accepted {
		return nil
	}
	has := func(span string) bool { return span != c.Name && thing.Within(words.Keys(span)) }
	isTwin := func(twin protocol.Control) bool { return twin.Name == c.Name && twin.Context != c.Context }
	lacks := func(v *ledger.View, remarks []string) bool {
		stays := func(span string) bool { return has(span) && !slices.Contains(remarks, span) }
		// A list that has closed or not yet loaded lacks everything.
		listStands := slices.ContainsFunc(v.Page.Controls, isTwin) || len(remarks) == 0 && !slices.ContainsFunc(earlier.Page.Controls, isTwin)
		return listStands && !slices.ContainsFunc(v.Spans, stays) && slices.ContainsFunc(earlier.Keys, v.Has)
	}
	remarks := s.remarks()
	if !slices.ContainsFunc(earlier.Spans, has) || !lacks(s.led, remarks) {
		return nil
	}
	now := again.view(s.led.URL)
	if now == nil && len(remarks) > 0 || now != nil && !lacks(now, nil) {
		return nil
	}
	facts := seq.Filter(s.m.Gone(earlier, cmp.Or(now, s.led)), func(f ledger.Fact) bool { return has(f.Text) })
	return facts[:min(len(facts), 1)]
}

// thing returns the stems of what the change is done to: the words that the task has for it, as far as its control's row has them too.
func (s scene) thing() words.Words {
	asked := words.Keys(s.clause.Target).Without(s.verbs)
	if c := s.opener.Receipt.Control; c != nil && c.Context != "" {
		row := words.Keys(c.Context)
		if shared := seq.Filter(asked, row.Has); len(shared) > 0 {
			return shared
		}
		return row
	}
	return asked
}

// listed returns a new line that holds what was typed or added, on a page that says nothing else. After a request, it must be there after a reload too.
func (s scene) listed(again *rereading) []ledger.Fact {
	accepted := s.ledger.Outcome(s.m.Move).Accepted
	if s.lastSeen(s.led.URL, s.m) == nil || s.m.types() || s.m.Risky && !accepted || len(s.remarks()) > 0 {
		return nil
	}
	thing := s.thing()
	line, found := seq.First(s.news(), func(span string) bool {
		typed := slices.ContainsFunc(s.settings(), func(m *move) bool { return m.wrote(span) && (accepted || !s.holds(s.led, m)) })
		added := accepted && s.does("add") && len(thing) > 0 && thing.Meets(words.Keys(span)) && !s.m.Before.HadAllBut(s.led.Quote(span), nil)
		return (typed || added) && !shortfall().MatchString(span)
	})
	if !found {
		return nil
	}
	if !accepted {
		return []ledger.Fact{s.led.Quote(line).Fact()}
	}
	if now := again.view(s.led.URL); now != nil && slices.Contains(now.Spans, line) {
		return []ledger.Fact{now.Quote(line).Fact()}
	}
	return nil
}

// held returns the state of each control that the change saved, if all of them hold their values after a reload.
// What a form that sends or pays still holds is only its draft.
func (s scene) held(again *rereading) (facts []ledger.Fact) {
	settings := s.settings()
	if len(settings) == 0 || !s.does("save") || !s.ledger.Outcome(s.m.Move).Accepted {
		return nil
	}
	now := again.view(s.m.Before.URL)
	for _, m := range settings {
		if now == nil || !s.holds(now, m) {
			return nil
		}
		facts = append(facts, now.State(copies(m, now.Page.Controls)[0]))
	}
	return facts
}

// settings returns the moves whose values the change sent: itself, or those made on its page since the server last accepted one.
func (s scene) settings() (set []*move) {
	for _, m := range slices.Backward(s.moves()[:s.m.Index+1]) {
		if m.Before.URL != s.m.Before.URL || m != s.m && !m.types() && s.ledger.Outcome(m.Move).Accepted {
			break
		}
		if m.sets() {
			set = append(set, m)
		}
	}
	slices.Reverse(set)
	return set
}

// holds reports whether the one control of a view that is the move's has the move's value.
func (scene) holds(v *ledger.View, m *move) bool {
	found := copies(m, v.Page.Controls)
	return len(found) == 1 && m.HeldBy(found[0])
}

// copies returns the controls that are the move's own, or stand in its place in a new document.
func copies(m *move, controls []protocol.Control) []protocol.Control {
	own := m.Receipt.Control
	return seq.Filter(controls, func(c protocol.Control) bool {
		return c.Name == own.Name && c.Kind == own.Kind && c.Context == own.Context
	})
}
