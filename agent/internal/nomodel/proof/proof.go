// Package proof is the verifier that needs no model. It finds in a run's ledger
// the quotes that show each part of the task done, or says why there are none.
package proof

import (
	"cmp"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"errand/agent/internal/ledger"
	"errand/agent/internal/nomodel/obstacle"
	"errand/agent/internal/nomodel/task"
	"errand/agent/internal/nomodel/words"
	"errand/agent/internal/verify"
	"errand/agent/judge"
	"errand/internal/seq"
	"errand/internal/texts"
	"errand/protocol"
)

// A Proof implements verify.Verifier by the wording of the task and the pages.
type Proof struct {
	task   task.Task
	ledger *ledger.Ledger
	siteOf func(url string) string
	// effects are the irreversible effects that the task asks for.
	effects []string
	// weighed are those of the ledger's moves that have been read against the task so far.
	weighed []*move
}

// A move is one of the ledger's, with what its words mean for the task.
type move struct {
	*ledger.Move
	// effects are the irreversible effects that it may have had.
	effects []string
	// aside says that it only answered a cookie banner that the task does not speak of.
	aside bool
}

// New returns the proof of a task from a ledger, which may go on growing.
func New(t task.Task, l *ledger.Ledger, siteOf func(url string) string) *Proof {
	return &Proof{task: t, ledger: l, siteOf: siteOf, effects: judge.Effects(t.Text)}
}

func (p *Proof) moves() []*move {
	for _, m := range p.ledger.Moves()[len(p.weighed):] {
		p.weighed = append(p.weighed, &move{Move: m, effects: p.effectsOf(m), aside: p.isAside(m)})
	}
	return p.weighed
}

func (p *Proof) effectsOf(m *ledger.Move) (effects []string) {
	if c := m.Receipt.Control; c != nil && (m.Action.Op == protocol.OpClick || m.Risky) {
		effects = judge.Effects(c.Name)
	}
	if !m.Risky {
		return effects
	}
	if len(p.effects) == 1 && (m.AskedFor || m.Verdict.Risk == protocol.Uncertain || m.Verdict.Effect == "submit") {
		effects = append(effects, p.effects[0])
	}
	return append(effects, m.Verdict.Effect)
}

func (p *Proof) isAside(m *ledger.Move) bool {
	c := m.Receipt.Control
	if c == nil || m.Risky {
		return false
	}
	spokenOf := words.Cookies.In(words.Split(p.task.Text)) || words.Keys(p.task.Text).Meets(words.Keys(c.Name))
	return !spokenOf && obstacle.AnswersBanner(m.Of.Page, *c)
}

// Pending implements verify.Verifier.
func (p *Proof) Pending() bool {
	return slices.ContainsFunc(p.commits(), func(m *move) bool { return p.outcome(m).waiting })
}

// Facts implements verify.Verifier. Even a refused action shows that its control was found.
func (p *Proof) Facts() protocol.Proof {
	anyInputCounts := len(p.effects) == 0
	sent := slices.ContainsFunc(p.moves(), func(m *move) bool { return m.Risky || anyInputCounts && m.inputs() })
	found := slices.ContainsFunc(p.ledger.Steps(), func(s ledger.Step) bool {
		return s.Receipt != nil && s.Receipt.Control != nil && (s.Judged.Risky || anyInputCounts)
	})
	return protocol.Proof{Found: found || sent, Sent: sent}
}

// An outcome is what the server made of a move's requests.
type outcome struct {
	accepted, waiting bool
	failed            *protocol.Request
}

// outcome weighs the requests to the page's own site if there are any, so that
// a tracker that fails spoils nothing, and one that succeeds proves nothing.
func (p *Proof) outcome(m *move) outcome {
	requests := seq.Filter(m.Requests, func(r protocol.Request) bool { return !strings.Contains(r.Error, "BLOCKED_BY_CLIENT") })
	own := seq.Filter(requests, func(r protocol.Request) bool { return p.siteOf(r.URL) == p.siteOf(m.Before.URL) })
	if len(own) > 0 || !m.Risky {
		requests = own
	}
	var o outcome
	for i, r := range requests {
		switch {
		case ledger.Pending(r):
			o.waiting = true
		case r.Status >= http.StatusBadRequest || r.Status == 0:
			o.failed = &requests[i]
		default:
			o.accepted = true
			if o.failed != nil && o.failed.Method == r.Method && o.failed.URL == r.URL {
				o.failed = nil // the page tried again
			}
		}
	}
	o.waiting = o.waiting && !o.accepted && o.failed == nil
	return o
}

// inputs reports whether the move gave input to a control, as against moving about or clearing the way.
func (m *move) inputs() bool {
	moves := []protocol.Op{protocol.OpOpen, protocol.OpBack, protocol.OpForward, protocol.OpReload, protocol.OpSwitch, protocol.OpNewTab, protocol.OpCloseTab, protocol.OpDismiss}
	return !m.aside && !slices.Contains(moves, m.Action.Op)
}

// onFormButton reports whether the move's control may be the one that sends the values
// around it. Beside a link or a row's own button, a list or a box is more likely a filter.
func (m *move) onFormButton() bool {
	c := m.Receipt.Control
	return c != nil && c.Context == "" && c.Href == ""
}

func (m *move) name() string {
	if c := m.Receipt.Control; c != nil {
		return c.Name
	}
	return ""
}

func (m *move) String() string {
	if m.name() == "" {
		return "the " + string(m.Action.Op)
	}
	return "the " + string(m.Action.Op) + " on " + texts.Quoted(m.name())
}

func doubt(format string, args ...any) *verify.Doubt {
	return &verify.Doubt{Reason: fmt.Sprintf(format, args...)}
}

func settled(format string, args ...any) *verify.Doubt {
	return &verify.Doubt{Reason: fmt.Sprintf(format, args...), Settled: true}
}

// firstDoubt returns the first doubt that a check has about any of the moves, or nil.
func firstDoubt(moves []*move, check func(*move) *verify.Doubt) *verify.Doubt {
	return cmp.Or(seq.Map(moves, check)...)
}
