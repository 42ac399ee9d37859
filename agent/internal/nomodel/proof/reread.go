package proof

import (
	"slices"
	"strings"

	"errand/agent/internal/ledger"
	"errand/agent/internal/verify"
	"errand/internal/seq"
	"errand/internal/texts"
)

// A rereading is the page at hand as the server gives it, which is loaded once, and only if it is needed.
type rereading struct {
	shown, now *ledger.View
	// load is nil once it has been used, and where it must not be. In a trial, wanted says that it would have been.
	load          func() *ledger.View
	trial, wanted bool
}

// rereading allows a reload after a change that reached the server or should have, unless the page's address is itself an action.
func (p *Proof) rereading(commits []*move, reload func() *ledger.View) *rereading {
	r := &rereading{shown: p.ledger.LastView()}
	submitted := slices.ContainsFunc(p.moves(), func(m *move) bool {
		byLink := m.Receipt.Control != nil && m.Receipt.Control.Href == r.shown.URL
		byForm := strings.Contains(r.shown.URL, "?") && len(m.Requests) == 0 && m.inputs() && (m.Risky || !m.isLink())
		return m.Receipt.Changes.URL == r.shown.URL && (byForm || byLink && slices.Contains(commits, m))
	})
	if len(commits) == 0 || submitted {
		return r
	}
	m := commits[len(commits)-1]
	if stayed := m.Receipt.Changes.URL == "" && m.Before.URL == r.shown.URL; p.ledger.Outcome(m.Move).Accepted || m.Risky && stayed {
		r.load, r.trial = reload, reload == nil
	}
	return r
}

// view returns the reloaded page if it has the address, or else nil.
func (r *rereading) view(url string) *ledger.View {
	if url != r.shown.URL {
		return nil
	}
	if r.wanted = r.trial; r.load != nil {
		r.now, r.load = r.load(), nil
	}
	if r.now == nil || r.now.URL != url {
		return nil
	}
	return r.now
}

// recheck tests the quotes of the page at hand against a reload, and reports whether any fact outlasted one.
func (p *Proof) recheck(commits []*move, facts []ledger.Fact, again *rereading) (reloaded bool, _ *verify.Doubt) {
	shown := again.shown
	quotes := seq.Filter(facts, func(f ledger.Fact) bool {
		return f.Kind == "" && f.View.URL == shown.URL && shown.Has(texts.Key(f.Text))
	})
	readBack := slices.ContainsFunc(facts, func(f ledger.Fact) bool { return f.View == again.now })
	if len(quotes) == 0 {
		return readBack, nil
	}
	now := again.view(shown.URL)
	if now == nil {
		return false, nil
	}
	if slices.ContainsFunc(quotes, func(f ledger.Fact) bool { return now.Has(texts.Key(f.Text)) }) {
		return true, nil
	}
	return readBack, p.scene(commits[len(commits)-1]).reverted(quotes, shown, now)
}

// reverted weighs a reloaded page that no longer has the quotes which were shown. A passing
// message may be gone without harm; the change is in doubt when what it replaced is back.
func (s scene) reverted(quotes []ledger.Fact, shown, now *ledger.View) *verify.Doubt {
	before := s.opener.Before
	if before.URL != now.URL {
		return nil
	}
	if m := s.m; m.sets() && !m.types() && len(copies(m, now.Page.Controls)) == 1 && !s.holds(now, m) {
		return settled("after a reload %s", now.State(copies(m, now.Page.Controls)[0]).Text)
	}
	// A line to which the message was only added, as beside a button, never went away.
	grew := func(key string) bool {
		return slices.ContainsFunc(quotes, func(f ledger.Fact) bool {
			added, found := strings.CutPrefix(texts.Key(f.Text), key+" ")
			return f.Kind == "" && found && strings.Contains(added, " ")
		})
	}
	var back []string
	for i, key := range before.Keys {
		switch gone := key != "" && !shown.Has(key) && !grew(key); {
		case gone && now.Has(key):
			back = append(back, before.Spans[i])
		case gone && texts.Shape(key) == key:
			return nil // the server's page differs from the old one too
		}
	}
	accepted := s.ledger.Outcome(s.m.Move).Accepted
	if len(back) == 0 && !accepted && !slices.ContainsFunc(now.Keys, func(key string) bool { return !before.Has(key) }) {
		return settled("%s sent no request, and after a reload the page is as it was before", s.m)
	}
	// A form that sends or pays comes back empty after every use; a thing that was ended should not come back.
	lasting := !accepted || s.does("cancel") || s.does("delete")
	for _, span := range back {
		if lasting || slices.ContainsFunc(quotes, func(f ledger.Fact) bool { return sameLabel(f.Text, span) }) {
			return settled("after a reload the page says %s again", texts.Quoted(span))
		}
	}
	return nil
}

func sameLabel(a, b string) bool {
	i := strings.IndexAny(a, ":\t")
	return i > 0 && strings.HasPrefix(b, a[:i+1])
}
