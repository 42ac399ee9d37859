package replay

import (
	"context"
	"net/http"
	"slices"
	"strings"
	"sync"

	"errand/agent/internal/ledger"
	"errand/agent/internal/verify"
	"errand/agent/routine"
	"errand/internal/seq"
	"errand/internal/texts"
	"errand/protocol"
)

// A checker is the verifier of a replay. What today's facts mean was settled
// when the routine was made, so it asks the one behind it only if they are of another kind.
type checker struct {
	verify.Verifier
	replay *Chooser
}

// Verify implements verify.Verifier.
func (v checker) Verify(ctx context.Context, claim verify.Claim) (verify.Finding, *verify.Doubt) {
	if claim.Reload != nil {
		claim.Reload = sync.OnceValue(claim.Reload)
		if finding, same := v.replay.prove(claim); same {
			v.replay.proven = true
			return finding, nil
		}
	}
	return v.Verifier.Verify(ctx, claim)
}

// prove returns today's facts, if every step was replayed as saved and they are like those that proved the routine.
func (c *Chooser) prove(claim verify.Claim) (verify.Finding, bool) {
	p := c.routine.Proof
	// Data that was only looked up has its own quotes.
	onlyData := claim.Backed && !slices.ContainsFunc(c.ledger.Moves(), func(m *ledger.Move) bool { return m.Risky })
	if c.strayed || len(p.Facts)+len(c.values()) == 0 && !onlyData || !c.wentAsSaved() {
		return verify.Finding{}, false
	}
	shown := c.ledger.LastView()
	facts, found := c.facts(claim.Quotes, shown)
	if found && (p.Lasted || p.Reloaded || slices.ContainsFunc(p.Facts, func(f routine.Fact) bool { return f.Reload })) {
		now := claim.Reload()
		if now == nil || now.URL != shown.URL || now.Page.HTTPStatus >= http.StatusBadRequest || p.Lasted && cameBack(c.ledger, shown, now) {
			return verify.Finding{}, false
		}
		facts, found = c.facts(claim.Quotes, now)
		survives := func(f ledger.Fact) bool { return f.View == now || f.Kind == "" && now.Has(texts.Key(f.Text)) }
		found = found && (!p.Reloaded || slices.ContainsFunc(facts, survives))
	}
	for _, w := range c.values() {
		facts = append(facts, w.quote.Fact())
	}
	return verify.Finding{Facts: facts, Changed: p.Changed, Reloaded: p.Reloaded}, found
}

// wentAsSaved reports whether each value arrived, the server accepted what it had accepted, and the page said nothing that it had not said.
func (c *Chooser) wentAsSaved() bool {
	for n, m := range c.moves {
		step, o, led := c.routine.Steps[n-1], c.ledger.Outcome(m), c.ledger.After(m)
		errorPage := led != nil && led.Page.HTTPStatus >= http.StatusBadRequest
		// A link that led to a sign-in has since been followed to its page.
		if metSignIn := led != nil && !m.Risky && c.IsSignIn(led.Page); (step.Optional || metSignIn) && !step.Accepted {
			continue
		}
		if o.Failed != nil || errorPage || step.Accepted && !o.Accepted {
			return false
		}
		if c.routine.Proof.Changed && mayHaveChanged(c.ledger, m) && (o.Waiting || m.Before.Truncated || c.saysMore(step, m)) {
			return false
		}
	}
	return c.ledger.Unset() == nil
}

// saysMore reports whether the page said something after a step that it did not say when the routine was made.
func (c *Chooser) saysMore(step routine.Step, m *ledger.Move) bool {
	if c.recorded() {
		return c.complains(m)
	}
	return slices.ContainsFunc(said(c.ledger, c.task, m), func(hash string) bool { return !strings.Contains(step.Said, hash) })
}

// facts returns today's like of each fact that proved the routine. Those that were read after a reload are looked for in now.
func (c *Chooser) facts(cited []ledger.Quote, now *ledger.View) (facts []ledger.Fact, all bool) {
	for _, old := range c.routine.Proof.Facts {
		f, found := c.match(old, cited, now)
		if !found {
			return nil, false
		}
		if !slices.ContainsFunc(facts, func(kept ledger.Fact) bool { return kept.Text == f.Text && kept.View.URL == f.View.URL }) {
			facts = append(facts, f)
		}
	}
	return facts, true
}

// match returns today's like of one fact.
func (c *Chooser) match(old routine.Fact, cited []ledger.Quote, now *ledger.View) (ledger.Fact, bool) {
	if slices.ContainsFunc(c.signIns, func(in *signIn) bool { return old.By > in.first && old.By <= in.first+len(in.steps) }) {
		old.By = 0 // the site may not have asked today
	}
	by, view := c.moves[old.By], now
	atItsStep := func(v *ledger.View) bool {
		again := ownReload(c.ledger)
		return c.moves.after(v) == c.moves.upTo(old.After) && (again == nil || v.Moves <= again.Index)
	}
	if !old.Reload {
		view, _ = seq.Last(c.ledger.Views(), atItsStep)
	}
	if old.By != 0 && by == nil {
		return ledger.Fact{}, false
	}
	var pools [][]ledger.Fact
	switch {
	case old.Kind == protocol.EvidenceRequest && by != nil && c.ledger.Outcome(by).Accepted, old.Kind == protocol.EvidenceFile && by != nil:
		pools = append(pools, c.ledger.Exchanges(by))
	case view == nil:
	case old.Kind == "":
		// The replay's own quotes come first: they were found with the page's hash, and perhaps by scrolling.
		own := seq.Filter(slices.Concat(cited, c.ledger.Noted()), func(q ledger.Quote) bool { return !old.Reload && atItsStep(q.View) })
		pools = append(pools, c.quoted(old, own), c.quoted(old, view.Quotes(view.Spans...)))
		if by != nil {
			pools = append(pools, c.quoted(old, view.Quotes(passing(by, view)...)))
		}
	case old.Kind == protocol.EvidenceControl:
		pools = append(pools, seq.Map(view.Page.Controls, view.State))
	case old.Kind == protocol.EvidenceGone && by != nil:
		pools = append(pools, by.Gone(by.Before, view))
		if earlier, seen := seq.Last(c.ledger.Views(), func(v *ledger.View) bool { return v.Moves <= by.Index && v.URL == view.URL }); seen {
			pools = append(pools, by.Gone(earlier, view))
		}
	}
	for _, pool := range pools {
		if f, found := c.like(old, pool); found {
			f.Move = by
			return f, true
		}
	}
	return ledger.Fact{}, false
}

// quoted returns those of the quotes that are new where an old one was new.
func (c *Chooser) quoted(old routine.Fact, quotes []ledger.Quote) []ledger.Fact {
	by, shape := c.moves[old.By], texts.Shape(old.Text)
	return seq.Map(seq.Filter(quotes, func(q ledger.Quote) bool {
		if by == nil || texts.Shape(q.Text) != shape {
			return by == nil
		}
		return !by.Before.Had(q) && q.View.Gaps >= by.Before.Gaps && (!old.First || firstSeen(c.ledger, q).Moves > by.Index)
	}), ledger.Quote.Fact)
}

// like returns the fact of a pool that stands in an old one's place.
func (c *Chooser) like(old routine.Fact, pool []ledger.Fact) (ledger.Fact, bool) {
	pool = seq.Filter(pool, func(f ledger.Fact) bool { return f.Kind == old.Kind })
	text := old.Text
	switch old.Kind {
	case protocol.EvidenceRequest:
		return seq.First(pool, func(f ledger.Fact) bool { return texts.Shape(keptText(c.ledger, f)) == texts.Shape(text) })
	case protocol.EvidenceFile:
		pool = seq.Filter(pool, func(f ledger.Fact) bool { return !hasZero(f.Text[strings.LastIndex(f.Text, ",")+1:]) })
	case "", protocol.EvidenceGone:
		text = successor(text, seq.Map(pool, func(f ledger.Fact) string { return keptText(c.ledger, f) }), c.task.Text)
		// "0 deleted" is another kind of answer than "3 deleted".
		if c.routine.Proof.Changed && hasZero(text) != hasZero(old.Text) {
			return ledger.Fact{}, false
		}
	}
	return seq.First(pool, func(f ledger.Fact) bool { return keptText(c.ledger, f) == text })
}

// hasZero reports whether one of a text's numbers is zero.
func hasZero(text string) bool {
	return slices.ContainsFunc(strings.Fields(text), func(w string) bool { return strings.Contains(w, "0") && !strings.ContainsAny(w, "123456789") })
}
