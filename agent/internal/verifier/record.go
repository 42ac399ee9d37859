package verifier

import (
	"fmt"
	"slices"
	"strings"

	"errand/agent/internal/arithmetic"
	"errand/agent/internal/ledger"
	"errand/agent/internal/verify"
	"errand/internal/seq"
	"errand/internal/texts"
	"errand/protocol"
)

// A record is a run as its verifier reads it: what was done, what the site did then, and the pages. Its facts are numbered, so that a reply can cite them.
type record struct {
	task   string
	ledger *ledger.Ledger
	claim  verify.Claim
	// reloaded is the last page as the server gave it once more, or nil.
	reloaded *ledger.View

	text  strings.Builder
	facts []ledger.Fact
}

func (v *Verifier) record(claim verify.Claim, reloaded *ledger.View) *record {
	r := &record{task: v.Task, ledger: v.Ledger, claim: claim, reloaded: reloaded}
	r.text.WriteString(v.Ledger.Earlier())
	r.moves()
	r.pages()
	r.result()
	return r
}

// fenced returns the record inside a fence that nothing in it can close.
func (r *record) fenced() string {
	return "\n<record>\n" + strings.ReplaceAll(r.text.String(), "<", "‹") + "</record>\n\nIs each thing that the task asks met, by these facts?"
}

func (r *record) say(format string, args ...any) { fmt.Fprintf(&r.text, format+"\n", args...) }

// state gives a fact its number. The label says what it is.
func (r *record) state(label string, f ledger.Fact) {
	r.facts = append(r.facts, f)
	r.say("[%d] %s%s", len(r.facts), label, texts.Clip(strings.ReplaceAll(f.Text, "\t", " | "), 500))
}

// stateSome states the first of some facts, and counts the rest.
func (r *record) stateSome(label string, facts []ledger.Fact, room int) {
	for i, f := range facts {
		if room -= len(f.Text) + len(label) + lineOverhead; room < 0 && i > 0 {
			r.say("(and %d more like that)", len(facts)-i)
			return
		}
		r.state(label, f)
	}
}

// cited returns the facts that have the numbers. A number that is none is passed over.
func (r *record) cited(numbers []int) []ledger.Fact {
	known := seq.Filter(numbers, func(n int) bool { return n >= 1 && n <= len(r.facts) })
	return seq.Map(known, func(n int) ledger.Fact { return r.facts[n-1] })
}

// survived reports whether a fact held after the reload.
func (r *record) survived(f ledger.Fact) bool {
	return r.reloaded != nil && (f.View == r.reloaded || f.Kind == "" && r.reloaded.Has(texts.Key(f.Text)))
}

// sentChange reports whether the run sent something that its evidence must be newer than.
func (r *record) sentChange(askedFor bool) bool {
	return slices.ContainsFunc(r.ledger.Moves(), func(m *ledger.Move) bool {
		return m.Verdict.Risk == protocol.Irreversible || askedFor && gaveInput(m) && r.ledger.Outcome(m).Accepted
	})
}

// quotes returns the lines that the chooser pointed out.
func (r *record) quotes() []ledger.Quote {
	return ledger.Distinct(slices.Concat(r.ledger.Noted(), r.claim.Quotes))
}

// result writes what code worked out, and what the chooser says.
func (r *record) result() {
	r.say("\nResult:")
	numbers := slices.Concat(r.ledger.Numbers(), r.claim.Numbers)
	for _, f := range numbers {
		r.state("worked out by code: ", f)
	}
	last := r.ledger.LastView()
	if r.claim.Backed {
		r.state("", ledger.Fact{Kind: protocol.EvidenceNumber, Text: r.claim.Data, View: last})
	}
	if r.claim.Picture != nil {
		m, _ := seq.Last(r.ledger.Moves(), gaveInput)
		r.state("", ledger.Fact{Kind: protocol.EvidencePicture, Text: "a picture of the page at the end", View: last, Move: m})
	}
	r.say("The agent's answer, which is a claim and no fact: %q", r.claim.Answer)
	backing := append(seq.Map(r.quotes(), func(q ledger.Quote) string { return q.Text }), seq.Map(numbers, text)...)
	if number := arithmetic.In(append(backing, r.task)...).Missing(r.claim.Answer); number != "" && len(backing) > 0 {
		r.say("Its %s is in none of the lines that the agent pointed out, and code did not work it out.", number)
	}
}
