package replay

import (
	"regexp"
	"slices"
	"strings"

	"errand/agent/internal/choice"
	"errand/agent/internal/ledger"
	"errand/agent/routine"
	"errand/internal/seq"
	"errand/internal/texts"
	"errand/protocol"
)

// A wanted is a value that the person pointed at, as it stands today.
type wanted struct {
	value string
	quote ledger.Quote
}

// recorded reports whether the person took the routine's steps, and chose its proof.
func (c *Chooser) recorded() bool { return c.routine.Chooser == routine.Recorded }

// fitRecorded is fit for the steps that only a recording has. Any other is not its own.
func (c *Chooser) fitRecorded(s choice.Situation, step routine.Step) (d choice.Decision, fits, own bool) {
	switch {
	case !c.recorded() || step.Decide || s.Page.Dialog != nil:
	case step.Value != nil:
		span, value, found := ValueAt(*step.Value, s.View.Spans, s.Task.Text)
		if found {
			c.wanted[step.Value] = wanted{value, s.View.Quote(span)}
		}
		return choice.Decision{Op: protocol.OpNote, Quotes: s.View.Quotes(span)}, found, true
	case step.Op == protocol.OpSwitch:
		tab := c.tabOpenedBy(step.OpenedBy)
		return choice.Act(protocol.Action{Op: step.Op, Tab: tab}), tab != 0, true
	case step.Op == protocol.OpDone && len(step.Quotes) == 0:
		answer := strings.Join(seq.Map(c.values(), func(w wanted) string { return w.value }), "\n")
		// With no model there is nobody to look further if the proof is not there.
		return choice.Decision{Op: step.Op, Text: answer, Final: c.Behind.Name() == choice.BuiltIn}, true, true
	}
	return d, false, false
}

// values returns the wanted values that have been read, in the order of their steps.
func (c *Chooser) values() (all []wanted) {
	for _, step := range c.routine.Steps {
		if w, read := c.wanted[step.Value]; read {
			all = append(all, w)
		}
	}
	return all
}

// tabOpenedBy returns the tab that the step with a number opened, or for zero the one that the run began in.
func (c *Chooser) tabOpenedBy(step int) protocol.TabID {
	if step == 0 {
		return c.ledger.Views()[0].Tab
	}
	if m := c.moves[step]; m != nil && len(m.Receipt.Changes.Tabs) > 0 {
		return m.Receipt.Changes.Tabs[len(m.Receipt.Changes.Tabs)-1].ID
	}
	return 0
}

// complains reports whether a line came up after a move that says that something went wrong.
// It stands in for Step.Said, of which a recording knows nothing.
func (c *Chooser) complains(m *ledger.Move) bool {
	led := c.ledger.After(m)
	return led != nil && slices.ContainsFunc(slices.Concat(led.Spans, passing(m, led)), func(line string) bool {
		seen := func(v *ledger.View) bool { return v.Moves <= m.Index && v.Had(led.Quote(line)) }
		proves := slices.ContainsFunc(c.routine.Proof.Facts, func(f routine.Fact) bool { return texts.Shape(f.Text) == texts.Shape(line) })
		return c.task.Complains(line) && !strings.Contains(line, "\t") && !proves && !slices.ContainsFunc(c.ledger.Views(), seen)
	})
}

// ValueAt returns the value that stands in a place, and its span, if there is exactly one.
// A label may differ in its numbers, other than those of the task.
func ValueAt(p routine.Place, spans []string, task string) (span, value string, found bool) {
	inLine := regexp.MustCompile("^" + labelPattern(p.Before, task) + "(.+)$")
	if p.After != "" {
		inLine = regexp.MustCompile("^" + labelPattern(p.Before, task) + "(.+?)" + regexp.QuoteMeta(p.After))
	}
	under := regexp.MustCompile("^" + labelPattern(p.Under, task) + "$")
	for i, s := range spans {
		var here string
		switch cells := strings.Split(s, "\t"); {
		case p.Row != "":
			if p.Column >= 1 && p.Column <= len(cells) && slices.Contains(cells, p.Row) {
				here = cells[p.Column-1]
			}
		case p.Under != "":
			if i > 0 && under.MatchString(spans[i-1]) {
				here = s
			}
		case p.Before+p.After != "":
			if match := inLine.FindStringSubmatch(s); match != nil {
				here = match[1]
			}
		}
		if here = strings.TrimSpace(here); here != "" && found && here != value {
			return "", "", false
		} else if here != "" {
			span, value, found = s, here, true
		}
	}
	return span, value, found
}

func labelPattern(label, task string) string {
	return strings.Join(seq.Map(texts.Tokens(label), func(token string) string {
		if texts.Numeric(token) && !texts.Mentions(task, token) {
			return `[\pL\pN]*\pN[\pL\pN]*`
		}
		return regexp.QuoteMeta(strings.ToValidUTF8(token, ""))
	}), "")
}
