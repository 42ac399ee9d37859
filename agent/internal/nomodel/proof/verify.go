package proof

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"errand/agent/internal/ledger"
	"errand/agent/internal/nomodel/task"
	"errand/agent/internal/verify"
	"errand/internal/seq"
	"errand/internal/texts"
	"errand/protocol"
)

// Verify implements verify.Verifier.
func (p *Proof) Verify(_ context.Context, claim verify.Claim) (verify.Finding, *verify.Doubt) {
	if len(p.ledger.Views()) == 0 {
		return verify.Finding{}, doubt("no page was read")
	}
	commits := p.commits()
	if len(commits) == 0 && p.changes() && !claim.Backed {
		return verify.Finding{}, doubt("the task reads as a change, and no step made one")
	}
	if d := cmp.Or(p.failures(commits), p.Unset(), firstDoubt(commits, p.lost)); d != nil {
		return verify.Finding{}, d
	}
	facts, d := p.expectations(commits)
	if d != nil {
		return verify.Finding{}, d
	}
	offered, again := ledger.Distinct(slices.Concat(claim.Quotes, p.ledger.Noted())), p.rereading(commits, claim.Reload)
	for _, m := range commits {
		if slices.ContainsFunc(facts, func(f ledger.Fact) bool { return f.Move == m.Move }) {
			continue
		}
		found, d := p.evidence(m, offered, again)
		if d != nil {
			return verify.Finding{}, d
		}
		facts = append(facts, found...)
	}
	if !claim.Backed && (len(commits) == 0 || p.task.Has(task.Ask)) {
		facts = append(facts, seq.Map(offered, ledger.Quote.Fact)...)
	}
	for _, m := range p.moves() {
		facts = append(facts, p.files(m)...)
	}
	facts = distinct(facts)
	if !claim.Backed && !slices.ContainsFunc(facts, p.tells) {
		return verify.Finding{}, doubt("no words of the page show that the task is done, or answer it")
	}
	reloaded, d := p.recheck(commits, facts, again)
	return verify.Finding{Facts: facts, Changed: len(commits) > 0, Reloaded: reloaded}, d
}

// evidence returns the facts that show a move's effect.
func (p *Proof) evidence(m *move, offered []ledger.Quote, again *rereading) ([]ledger.Fact, *verify.Doubt) {
	s := p.scene(m)
	for _, show := range []func() []ledger.Fact{
		s.stated,
		func() []ledger.Fact { return p.files(m) },
		func() []ledger.Fact { return s.arrived(offered) },
		func() []ledger.Fact { return s.gone(again) },
		func() []ledger.Fact { return s.listed(again) },
		func() []ledger.Fact { return s.held(again) },
	} {
		if facts := show(); len(facts) > 0 {
			for i := range facts {
				facts[i].Move = m.Move
			}
			return facts, nil
		}
	}
	d := doubt("nothing new on the page says that %s took effect", m)
	if remark := s.remark(); remark != "" {
		d = doubt("after %s the page says %s, and not that it is done", m, texts.Quoted(remark))
	}
	d.Settled = again.wanted
	return nil, d
}

// files returns the facts of the files that a move saved.
func (p *Proof) files(m *move) []ledger.Fact {
	return seq.Filter(p.ledger.Exchanges(m.Move), func(f ledger.Fact) bool { return f.Kind == protocol.EvidenceFile })
}

// tells reports whether a fact says more than the task's own question.
func (p *Proof) tells(f ledger.Fact) bool {
	return !strings.HasSuffix(f.Text, "?") || !p.task.Has(task.Ask) || !p.task.Mentions(f.Text)
}

func distinct(facts []ledger.Fact) (kept []ledger.Fact) {
	for _, f := range facts {
		if !slices.ContainsFunc(kept, func(k ledger.Fact) bool { return k.Text == f.Text && k.View.URL == f.View.URL }) {
			kept = append(kept, f)
		}
	}
	return kept
}

// failures finds a change that failed and was not made good by a later one on the same control.
func (p *Proof) failures(commits []*move) *verify.Doubt {
	standing := seq.Filter(p.moves(), func(m *move) bool {
		redone := slices.ContainsFunc(p.moves()[m.Index+1:], func(later *move) bool {
			return later.Name() == m.Name() && p.ledger.Outcome(later.Move).Accepted && !m.Risky
		})
		failedPress := m.inputs() && m.Action.Text == "" && p.ledger.Outcome(m.Move).Failed != nil
		return slices.Contains(commits, m) || len(commits) > 0 && failedPress && !redone
	})
	return firstDoubt(standing, p.spoiled)
}
