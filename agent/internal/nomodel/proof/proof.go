// Package proof is the verifier that needs no model. A change counts only on a plain statement
// that it is done, on the words that the task expects, or on a fact that reads back.
package proof

import (
	"cmp"
	"fmt"
	"slices"

	"errand/agent/internal/ledger"
	"errand/agent/internal/nomodel/obstacle"
	"errand/agent/internal/nomodel/task"
	"errand/agent/internal/nomodel/words"
	"errand/agent/internal/verify"
	"errand/agent/judge"
	"errand/internal/seq"
	"errand/protocol"
)

// A Proof implements verify.Verifier by the wording of the task and the pages.
type Proof struct {
	task   task.Task
	ledger *ledger.Ledger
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
func New(t task.Task, l *ledger.Ledger) *Proof {
	return &Proof{task: t, ledger: l, effects: judge.Effects(t.Text)}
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
	return slices.ContainsFunc(p.commits(), func(m *move) bool { return p.ledger.Outcome(m.Move).Waiting })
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

// inputs reports whether the move gave input to a control, as against moving about or clearing the way.
func (m *move) inputs() bool {
	return !m.aside && !m.Navigates()
}

// types reports whether the move typed text, and sets whether it gave a control a value that can be read back.
func (m *move) types() bool { return m.Action.Op == protocol.OpFill || m.Action.Op == protocol.OpType }

func (m *move) sets() bool {
	setting := slices.Contains([]protocol.Op{protocol.OpFill, protocol.OpSelect, protocol.OpCheck, protocol.OpUncheck}, m.Action.Op)
	return setting && m.Action.Secret == "" && m.Receipt.Control != nil
}

// wrote reports whether a span holds text that the move typed.
func (m *move) wrote(span string) bool {
	return m.types() && words.Split(span).Index(words.Split(m.Action.Text)) >= 0
}

// confirms reports whether the move says yes to the one before it.
func (m *move) confirms() bool { return m.Answers || words.Confirms.Is(words.Split(m.Name())) }

func (m *move) namedForChange() bool { return words.Changes.Prefix(words.Split(m.Name())) > 0 }

func (m *move) isLink() bool { return m.Receipt.Control != nil && m.Receipt.Control.Href != "" }

func when(condition bool, d *verify.Doubt) *verify.Doubt {
	if !condition {
		return nil
	}
	return d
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
