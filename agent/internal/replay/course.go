package replay

import (
	"path/filepath"
	"slices"
	"strings"

	"errand/agent/internal/ledger"
	"errand/agent/internal/wording"
	"errand/internal/seq"
	"errand/internal/texts"
	"errand/protocol"
)

// A course holds the move that each action of a routine was in one run, by the number of its step.
// It and the functions below read a run in the same way when it is saved and when it is replayed.
type course map[int]*ledger.Move

// step returns the number of a move's step, or zero.
func (c course) step(m *ledger.Move) int {
	for n, taken := range c {
		if taken == m {
			return n
		}
	}
	return 0
}

// after returns the number of the last action before a view, or zero.
func (c course) after(v *ledger.View) (last int) {
	for n, m := range c {
		if m.Index < v.Moves {
			last = max(last, n)
		}
	}
	return last
}

// upTo returns the number of the last action that was taken, of those up to a step. An optional one may not have been.
func (c course) upTo(step int) (last int) {
	for n := range c {
		if n <= step {
			last = max(last, n)
		}
	}
	return last
}

// firstSeen returns the earliest view that says what a quote does.
func firstSeen(l *ledger.Ledger, q ledger.Quote) *ledger.View {
	if v, found := seq.First(l.Views(), func(v *ledger.View) bool { return v.Had(q) }); found {
		return v
	}
	return q.View
}

// keptText returns a fact's text as a routine holds it.
func keptText(l *ledger.Ledger, f ledger.Fact) string {
	if f.Kind == protocol.EvidenceFile && f.Move != nil {
		file, _ := seq.First(f.Move.Receipt.Changes.Downloads, func(d protocol.Download) bool { return d.Path != "" && strings.Contains(f.Text, d.Path) })
		return filepath.Ext(file.Path)
	}
	return l.Mask(f.Text)
}

// ownReload returns the reload by which errand tested the evidence, if the run has done nothing since.
func ownReload(l *ledger.Ledger) *ledger.Move {
	if moves := l.Moves(); len(moves) > 0 {
		if m := moves[len(moves)-1]; m.Of.By == ledger.ByErrand && m.Action.Op == protocol.OpReload && l.After(m) != nil {
			return m
		}
	}
	return nil
}

// cameBack reports whether a reloaded page has a line again that the run had made go from it.
func cameBack(l *ledger.Ledger, shown, now *ledger.View) bool {
	first, found := seq.First(l.Views(), func(v *ledger.View) bool { return v.URL == now.URL })
	return found && slices.ContainsFunc(first.Keys, func(key string) bool { return !shown.Has(key) && now.Has(key) })
}

// mayHaveChanged reports whether a move is one that a page might answer with a refusal.
func mayHaveChanged(l *ledger.Ledger, m *ledger.Move) bool {
	last, _ := seq.Last(l.Moves(), func(m *ledger.Move) bool { return m.Of.By != ledger.ByErrand })
	return m.Risky || m == last || l.Outcome(m) != ledger.Outcome{}
}

// passing returns what came up with a move and is not on a page any more: passing messages, and the browser's dialogs.
func passing(m *ledger.Move, page *ledger.View) []string {
	lines := seq.Filter(m.Receipt.Changes.Appeared, func(line string) bool { return texts.Key(line) != "" && page.Count(texts.Key(line)) == 0 })
	return append(lines, seq.Map(m.Receipt.Changes.Dialogs, func(d protocol.Dialog) string { return d.Message })...)
}

// said returns a hash of the wording of each line that came up after a move. It leaves
// out what differs from day to day: rows of tables, numbers, and the words of the task.
func said(l *ledger.Ledger, task wording.Task, m *ledger.Move) (hashes []string) {
	led := l.After(m)
	if led == nil {
		return nil
	}
	given := texts.Split(task.Text)
	earlier, seen := seq.Last(l.Views(), func(v *ledger.View) bool { return v.Moves <= m.Index && v.URL == led.URL })
	for _, line := range slices.Concat(led.Spans, passing(m, led)) {
		if strings.Contains(line, "\t") || m.Before.Had(led.Quote(line)) || seen && earlier.Had(led.Quote(line)) {
			continue
		}
		// Controls that stand side by side make one line, in any order.
		own := slices.DeleteFunc(strings.Fields(texts.Shape(line)), func(w string) bool { return slices.Contains(given, w) })
		if slices.Sort(own); len(own) > 0 {
			hashes = append(hashes, ledger.Digest(own)[:8])
		}
	}
	slices.Sort(hashes)
	return slices.Compact(hashes)
}
