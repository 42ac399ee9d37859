package lists

import (
	"cmp"
	"net/url"
	"slices"
	"strings"

	"errand/internal/seq"
	"errand/protocol"
)

// nearest is how many of the lines around a control a card shows.
const nearest = 8

// An effect is an action that needs a yes, as one row would take it.
type effect struct {
	proposal protocol.Proposal
	verdict  protocol.Verdict
	values   map[string]string
}

// covers reports whether a yes to this effect, for every row, holds for another row's: it
// must be the same but for the row's own values. done are the rows that have run before that one.
func (e effect) covers(other effect, done []entry) bool {
	a, b, s := e.proposal, other.proposal, newSwap(e.values, other.values)
	sameKind := e.verdict.Risk == other.verdict.Risk && e.verdict.Effect == other.verdict.Effect
	sameInput := a.Origin == b.Origin && a.Action.Op == b.Action.Op && a.Action.Key == b.Action.Key && b.Action.At == nil
	return sameKind && sameInput && slices.EqualFunc(e.terms(), other.terms(), s.turns) && sameForm(a.Form, b.Form, s) &&
		slices.EqualFunc(e.control().Amounts, other.control().Amounts, s.turns) && e.sameSurroundings(other, s, done)
}

// control is the one that the action sets off.
func (e effect) control() *protocol.Subject {
	return cmp.Or(e.proposal.Trigger, e.proposal.Subject, &protocol.Subject{})
}

// terms say what is pressed, what the page asks about it, and where that goes.
func (e effect) terms() []string {
	p, c := e.proposal, e.control()
	terms := []string{c.Role, c.Name, c.Question, p.Action.Text, strings.Join(p.Action.Files, " "), unescaped(p.Destination)}
	if p.Dialog != nil {
		terms = append(terms, p.Dialog.Message)
	}
	if w := p.Write; w != nil {
		terms = append(terms, w.Method, route(w.URL), strings.Join(w.Operations, " "))
	}
	if p.Form != nil {
		terms = append(terms, p.Form.Method, route(p.Form.Action))
	}
	if p.Subject != nil {
		terms = append(terms, p.Subject.Ticked...)
	}
	return terms
}

func unescaped(address string) string {
	plain, _ := url.QueryUnescape(address) // one that is malformed is compared as it is
	return cmp.Or(plain, address)
}

// route returns an address without its query and the ids in its path, which a site has for each thing.
func route(address string) string {
	u, err := url.Parse(address)
	if err != nil {
		return address
	}
	return u.Host + strings.Join(seq.Filter(strings.Split(u.Path, "/"), func(part string) bool { return !strings.ContainsAny(part, "0123456789") }), "/")
}

func sameForm(a, b *protocol.Form, s swap) bool {
	shown := func(form *protocol.Form) []protocol.Field {
		return seq.Filter(cmp.Or(form, &protocol.Form{}).Fields, func(f protocol.Field) bool { return f.Value != "" })
	}
	return slices.EqualFunc(shown(a), shown(b), func(a, b protocol.Field) bool {
		sameLabel := a.Label == b.Label || s.turns(a.Label, b.Label)
		return sameLabel && (s.isValue(a.Value, b.Value) || s.turns(a.Value, b.Value))
	})
}

// names say which thing the page is about, and lines are all the others around the control, nearest first.
func (e effect) surroundings() (names, lines []string) {
	p := e.proposal
	s := cmp.Or(p.Subject, p.Previous, &protocol.Subject{})
	names = []string{cmp.Or(s.Topic, p.Title), s.Heading, s.Context}
	if opener := p.Previous; opener != nil && s.Question != "" {
		names = append(names, opener.Context, opener.Name)
	}
	return names, s.Shown
}

// sameSurroundings reports whether the page names the other row wherever it named this one, and says nothing new beside the control.
func (e effect) sameSurroundings(other effect, s swap, done []entry) bool {
	names, lines := e.surroundings()
	otherNames, otherLines := other.surroundings()
	if !s.carries(names, otherNames) || !s.carries(lines, otherLines) {
		return false
	}
	// The page of the row's own order or customer describes that, in words of its own. A payment has no such leeway.
	if s.namedIn(names) && e.verdict.Effect != "pay" {
		return true
	}
	known := slices.Concat(names, lines)
	return !slices.ContainsFunc(slices.Concat(otherNames, otherLines[:min(len(otherLines), nearest)]), func(line string) bool {
		said := func(old string) bool { return old == line || s.turns(old, line) || countsOn(old, line, len(done)) }
		return !slices.ContainsFunc(known, said) && !echoes(line, done)
	})
}

// echoes reports whether a line tells of a row that has run, as a table of the latest entries does.
func echoes(line string, done []entry) bool {
	words := tokens(line)
	return slices.ContainsFunc(done, func(e entry) bool {
		for _, value := range e.values {
			if v := tokens(value); isTelling(v) && contains(words, v) {
				return true
			}
		}
		return false
	})
}
