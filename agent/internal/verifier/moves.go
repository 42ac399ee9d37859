package verifier

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"errand/agent/internal/ledger"
	"errand/internal/seq"
	"errand/internal/texts"
	"errand/protocol"
)

// How many bytes are told of the lines that came or went: after the moves that may have changed something, among them all, and after any other.
const (
	roomForChanges = 1800
	roomForOthers  = 160
)

// moves writes every move, so that none is hidden from the verifier, each with what the site did then.
func (r *record) moves() {
	moves := r.ledger.Moves()
	if len(moves) == 0 {
		r.say("The agent gave the site no input.")
		return
	}
	last, _ := seq.Last(moves, gaveInput)
	matters := func(m *ledger.Move) bool { return m.Risky || m == last || len(r.ledger.Exchanges(m)) > 0 }
	share := max(roomForChanges/max(seq.Count(moves, matters), 1), roomForOthers)
	r.say("What the agent did, starting on %s, and what the site did then:", page(moves[0].Before))
	for _, m := range moves {
		if m.Of.By == ledger.ByErrand && m.Action.Op == protocol.OpReload {
			r.reload(m)
			continue
		}
		r.say("Step %d. %s", m.Index+1, describe(m))
		if matters(m) {
			r.stateSome("just before it, though an earlier step had set it, ", r.lostBefore(m), 2*roomForOthers)
		}
		r.stateSome("", r.ledger.Exchanges(m), 3*roomForOthers)
		for _, d := range m.Receipt.Changes.Dialogs {
			r.state("the browser's dialog said: ", ledger.Fact{Text: d.Message, View: m.Before, Move: m})
		}
		if after := r.ledger.After(m); after != nil && matters(m) {
			r.effects(m, after, share)
		} else if after != nil && m.Receipt.Changes.URL == "" && m.Action.Text == "" {
			r.effects(m, after, roomForOthers)
		} else if after != nil && after.URL != m.Before.URL && after.Moves == m.Index+1 {
			r.say("It led to %s.", page(after))
		}
	}
}

// describe says what a move did, with all the text that it typed and what that took the place of.
func describe(m *ledger.Move) string {
	a, said := m.Action, m.Summary
	if (len(a.Text) > 100 || strings.Contains(a.Text, "\n")) && a.Secret == "" {
		said += fmt.Sprintf(", in full %q", texts.Cut(a.Text, 1000))
	}
	switch held := m.Of.Control(a.Target.Ref).Value; {
	case m.EditsInPlace():
		said += ". The rest of its text was kept"
	case a.Op == protocol.OpFill && m.Receipt.Replaced > len(held):
		said += fmt.Sprintf(". This overwrote all %d characters that it held, which began %q", m.Receipt.Replaced, held)
	case held != "" && (a.Op == protocol.OpFill || a.Op == protocol.OpSelect):
		said += fmt.Sprintf(", in place of %q", held)
	}
	if a.Op == protocol.OpFill && a.Secret == "" && !m.EditsInPlace() && m.Receipt.Value != "" && m.Receipt.Value != a.Text && len(a.Text) <= 100 {
		said += fmt.Sprintf(". It then held %q", texts.Clip(m.Receipt.Value, 120))
	}
	if m.Receipt.Outcome != protocol.Confirmed {
		said += ". Not confirmed: " + texts.Clip(m.Receipt.Detail, 160)
	}
	return said
}

// lostBefore returns the controls that the run had set, and whose new copies, as after a page load, no longer held that at a move.
func (r *record) lostBefore(m *ledger.Move) (facts []ledger.Fact) {
	for _, c := range m.Offered {
		set, found := seq.Last(r.ledger.Moves()[:m.Index], func(earlier *ledger.Move) bool {
			return earlier.Receipt.Control != nil && same(*earlier.Receipt.Control, c)
		})
		if !found || set.Action.Target.Ref == c.Ref || set.HeldBy(c) || strings.HasSuffix(c.Value, "…") {
			continue
		}
		sets := slices.Contains([]protocol.Op{protocol.OpFill, protocol.OpSelect, protocol.OpCheck, protocol.OpUncheck}, set.Action.Op)
		stored := slices.ContainsFunc(r.ledger.Moves()[set.Index:m.Index], func(between *ledger.Move) bool { return r.ledger.Outcome(between).Accepted })
		if sets && !stored && set.Before.URL == m.Before.URL {
			facts = append(facts, m.Before.State(c))
		}
	}
	return facts
}

// effects writes what came and went with a move. A page that it led to is compared with that page as the run last saw it, if it did.
func (r *record) effects(m *ledger.Move, after *ledger.View, room int) {
	earlier, seen := m.Before, after.URL == m.Before.URL
	if !seen {
		r.say("It led to %s.", page(after))
		earlier, seen = seq.Last(r.ledger.Views(), func(v *ledger.View) bool { return v.Moves <= m.Index && v.URL == after.URL })
	}
	if after.Page.HTTPStatus >= 400 && m.Receipt.Changes.URL != "" {
		r.say("That page has the HTTP status %d.", after.Page.HTTPStatus)
	}
	came := m.Appeared(after)
	if seen {
		came = seq.Filter(came, func(f ledger.Fact) bool { return !earlier.Has(texts.Key(f.Text)) })
	}
	passing := seq.Filter(m.Receipt.Changes.Appeared, func(line string) bool { return texts.Key(line) != "" && after.Count(texts.Key(line)) == 0 })
	r.stateSome("came up briefly: ", seq.Map(passing, func(line string) ledger.Fact { return ledger.Fact{Text: line, View: after, Move: m} }), room/3)
	r.stateSome("new: ", came, room*2/3)
	if seen {
		r.stateSome("", m.Gone(earlier, after), room/3)
	}
	r.stateSome("", changedControls(m, after), max(room/3, 2*roomForOthers))
}

// changedControls returns the state of each control whose value, state or options are not what they were before a move.
func changedControls(m *ledger.Move, after *ledger.View) (facts []ledger.Fact) {
	for _, c := range after.Page.Controls {
		old, found := seq.First(m.Offered, func(old protocol.Control) bool { return same(old, c) })
		now := after.State(c)
		if now.Move = m; found && !slices.Equal(old.Options, c.Options) {
			now.Text = fmt.Sprintf("%s %s now has the options %s", c.Role, texts.Quoted(texts.Clip(c.Name, 40)), texts.Quoted(strings.Join(c.Options, ", ")))
		}
		if found && after.State(old).Text != now.Text {
			facts = append(facts, now)
		}
	}
	return facts
}

// same reports whether two controls are one, though the page may have been loaded again between them.
func same(a, b protocol.Control) bool {
	return a.Ref == b.Ref || a.Name != "" && a.Role == b.Role && a.Name == b.Name && a.Context == b.Context
}

// reload writes how the server's page differs from the one that script had drawn.
func (r *record) reload(m *ledger.Move) {
	after := r.ledger.After(m)
	if after == nil {
		return
	}
	r.say("Step %d. The checker itself loaded the page again, to see what the server holds.", m.Index+1)
	if after.IsSparse(m.Before) {
		r.say("It drew next to nothing, so it may not have finished loading.")
	}
	came, gone := m.Appeared(after), m.Gone(m.Before, after)
	r.stateSome("there after the reload, and not just before it: ", came, roomForChanges/4)
	r.stateSome("after the reload ", gone, roomForChanges/4)
	used := seq.Filter(after.Page.Controls, func(c protocol.Control) bool {
		return holdsState(c) && slices.ContainsFunc(r.ledger.Moves(), func(used *ledger.Move) bool { return used.Receipt.Control != nil && same(*used.Receipt.Control, c) })
	})
	r.stateSome("after the reload ", seq.Map(used, func(c protocol.Control) ledger.Fact {
		state := after.State(c)
		state.Move = m
		return state
	}), roomForChanges/2)
	if len(came)+len(gone) == 0 {
		r.say("Its text was the same as just before the reload.")
	}
}

func holdsState(c protocol.Control) bool {
	marked := c.Is(protocol.StatePressed) || c.Is(protocol.StateSelected) || c.Is(protocol.StateChecked)
	return marked || c.Kind == protocol.KindToggle || c.Value != "" && !c.Is(protocol.StatePassword)
}

func page(v *ledger.View) string {
	return fmt.Sprintf("%q %s", texts.Clip(cmp.Or(v.Title, v.Page.Title), 80), texts.Clip(v.URL, 160))
}
