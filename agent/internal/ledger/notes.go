package ledger

import (
	"cmp"
	"slices"

	"errand/internal/seq"
	"errand/protocol"
)

// Notes are a model's own account of a task. They prove nothing, and no verifier sees them.
type Notes struct {
	// Checklist lists what the task requires, and Changes says that it changes something.
	Checklist []string
	Changes   bool
	// Ticked are the numbers, from 1, of the items that are done.
	Ticked []int
	// Memory is a line for its next prompt.
	Memory string
	// Kept are the lines to keep for later. They become a step of their own.
	Kept []Quote
}

// Notes returns the notes as they stand: the first checklist, every tick, and the newest memory line.
func (l *Ledger) Notes() (all Notes) {
	for _, d := range All[*Decided](l) {
		if len(all.Checklist) == 0 {
			all.Checklist = d.Notes.Checklist
		}
		all.Changes, all.Memory = all.Changes || d.Notes.Changes, cmp.Or(d.Notes.Memory, all.Memory)
		all.Ticked = append(all.Ticked, d.Notes.Ticked...)
	}
	return all
}

// Checklist returns the checklist with its ticks.
func (l *Ledger) Checklist() (list []protocol.Requirement) {
	notes := l.Notes()
	for i, text := range notes.Checklist {
		list = append(list, protocol.Requirement{Text: l.Mask(text), Done: slices.Contains(notes.Ticked, i+1)})
	}
	return list
}

// Numbers returns what code has worked out for the texts that the run typed.
func (l *Ledger) Numbers() []Fact {
	completing := seq.Filter(l.steps, func(s Step) bool { return s.Receipt != nil && s.Completes && s.Outcome != protocol.Refused })
	return slices.Concat(seq.Map(completing, func(s Step) []Fact { return s.Of.Numbers })...)
}
