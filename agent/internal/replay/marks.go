package replay

import (
	"reflect"
	"slices"

	"errand/agent/internal/ledger"
	"errand/agent/internal/wording"
	"errand/agent/routine"
	"errand/internal/seq"
	"errand/protocol"
)

func setsValue(op protocol.Op) bool {
	return op == protocol.OpFill || op == protocol.OpCheck || op == protocol.OpUncheck || op == protocol.OpSelect
}

func submits(a protocol.Action) bool {
	return a.Op == protocol.OpClick || a.Op == protocol.OpPress && a.Key == "Enter"
}

// formAround returns the steps that fill in one form, from the first to the one that submits it, given one of them.
func formAround(actions []protocol.Action, at int) (first, last int, submitted bool) {
	for first = at; first > 0 && setsValue(actions[first-1].Op); {
		first--
	}
	for last = at; last < len(actions)-1 && setsValue(actions[last].Op); {
		last++
	}
	return first, last, submits(actions[last])
}

// signInMoves returns the moves of a run that signed in: those around a password or a code
// that was typed into a page which asked for it, unless that confirmed something irreversible.
func signInMoves(l *ledger.Ledger, pages wording.Pages) map[*ledger.Move]bool {
	moves, marked := l.Moves(), map[*ledger.Move]bool{}
	actions := seq.Map(moves, func(m *ledger.Move) protocol.Action { return m.Action })
	for i, m := range moves {
		if marked[m] = marked[m] || m.Of.SignIn; m.Action.Secret == "" && len(m.Of.Private) == 0 {
			continue
		}
		first, last, submitted := formAround(actions, i)
		page, need := m.Of.Page, pages.Suspect(m.Of.Page)
		onePassword := seq.Count(page.Controls, func(c protocol.Control) bool { return c.Is(protocol.StatePassword) }) == 1
		followsOne := first > 0 && marked[moves[first-1]]
		asked := need == protocol.NeedLogin || need == protocol.NeedCode && followsOne || onePassword && !moves[last].Altered
		if !submitted || !asked || moves[last].Risky {
			continue
		}
		// The name may have had a page to itself, and a link may have led to the form.
		if first == i && first > 1 && submits(actions[first-1]) && actions[first-2].Op == protocol.OpFill && !moves[first-1].Risky && pages.Suspect(moves[first-1].Of.Page) == protocol.NeedLogin {
			first, _, _ = formAround(actions, first-2)
		}
		if first > 0 && moves[first-1].Receipt.Control != nil && pages.SignsIn(*moves[first-1].Receipt.Control) {
			first--
		}
		for _, part := range moves[first : last+1] {
			marked[part] = true
		}
	}
	return marked
}

// withSignIn marks the sign-in of a routine from before there were such marks, by its secret and the name of its button.
func withSignIn(r routine.Routine, pages wording.Pages) routine.Routine {
	at := slices.IndexFunc(r.Steps, func(s routine.Step) bool { return s.Secret != "" })
	if at < 0 || slices.ContainsFunc(r.Steps, isSignIn) {
		return r
	}
	actions := seq.Map(r.Steps, func(s routine.Step) protocol.Action { return s.Action })
	named := func(i int) protocol.Control {
		if l := actions[i].Target.Locator; l != nil {
			return protocol.Control{Name: l.Name}
		}
		return protocol.Control{}
	}
	first, last, submitted := formAround(actions, at)
	byEnter := actions[last].Op == protocol.OpPress && first == 0 && pages.IsPrivate(named(at))
	if !submitted || !byEnter && !pages.SignsIn(named(last)) {
		return r
	}
	if first == at && first > 1 && actions[first-2].Op == protocol.OpFill && submits(actions[first-1]) && (first == 2 || pages.SignsIn(named(first-3))) {
		first -= 2
	}
	if first > 0 && pages.SignsIn(named(first-1)) {
		first--
	}
	r.Steps = slices.Clone(r.Steps)
	for i := first; i <= last; i++ {
		r.Steps[i].SignIn = true
	}
	return r
}

// lostSteps returns the indexes of the steps that led to a routine's sign-in, and that it takes again after
// that. They were lost to the sign-in, so a replay that took both would do their work twice when it is signed in.
func lostSteps(steps []routine.Step, signIns []*signIn) map[int]bool {
	lost := map[int]bool{}
	same := func(a, b routine.Step) bool { return !a.Decide && reflect.DeepEqual(a.Action, b.Action) }
	for _, in := range signIns {
		after := in.first + len(in.steps)
		n := min(in.first, len(steps)-after)
		for n > 0 && !slices.EqualFunc(steps[in.first-n:in.first], steps[after:after+n], same) {
			n--
		}
		in.place -= n
		for i := in.first - n; n > 0 && i < after; i++ {
			lost[i] = true
		}
	}
	return lost
}
