package builtin

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"errand/agent/internal/choice"
	"errand/agent/internal/nomodel/task"
	"errand/internal/seq"
	"errand/protocol"
)

func (t turn) fill(c task.Clause) *choice.Decision {
	control, instead := t.fillable(c)
	if instead != nil {
		return instead
	}
	value := cmp.Or(t.answer(whichValue), c.Value)
	a := choice.On(protocol.OpFill, control)
	a.Append, a.Replace = c.Appends, c.Old
	// "my address" describes a value, and does not give it.
	described := value == c.Value && strings.HasPrefix(value, "my ") && !strings.ContainsAny(c.Text, `"“'`)
	switch {
	case c.Secret() != "":
		a.Secret = c.Secret()
	case value == "" && c.Old == "", described:
		return ask(whichValue, "What should go into “%s”?", cmp.Or(control.Name, c.Target))
	case control.Kind == list:
		a.Op, a.Options = protocol.OpSelect, []string{cmp.Or(option(control, value), value)}
	case control.Kind == toggle && slices.Contains([]string{"on", "yes", "true"}, strings.ToLower(value)):
		a.Op = protocol.OpCheck
	case control.Kind == toggle && slices.Contains([]string{"off", "no", "false"}, strings.ToLower(value)):
		a.Op = protocol.OpUncheck
	case isCell(control):
		a.Op, a.Text = protocol.OpType, value
	case c.OwnLine && control.Value != "":
		a.Text = "\n" + value
	default:
		a.Text = value
	}
	return cmp.Or(t.readFirst(control, a), t.step(c, a))
}

func isCell(c protocol.Control) bool { return c.Role == "gridcell" || c.Role == "cell" }

// fillable finds the field that a clause names or, if there is none, the slider or the grid's cell.
func (t turn) fillable(c task.Clause) (protocol.Control, *choice.Decision) {
	if len(t.match(wanted(c, c.Target, field, list, toggle))) == 0 {
		others := seq.Filter(t.match(wanted(c, c.Target, button)), func(b protocol.Control) bool { return choice.TakesText(b) || isCell(b) })
		if len(others) == 1 {
			return others[0], nil
		}
	}
	return t.find(c, c.Target, field, list, toggle)
}

// readFirst reads a field whose long text an action would overwrite, and gives up if not all of it can be read.
func (t turn) readFirst(control protocol.Control, a protocol.Action) *choice.Decision {
	last := t.Ledger.LastStep()
	turnedDown := last.Op == protocol.OpFill && last.Outcome == protocol.Refused && last.Receipt == nil
	switch {
	case a.Op != protocol.OpFill || a.Append || a.Replace != "" || control.Kind != field:
	case turnedDown && (t.count(protocol.OpRead) > 0 || !t.ReadsWhole):
		return giveUp("%s", last.Reason)
	case t.ReadsWhole && t.count(protocol.OpRead) == 0 && (turnedDown || utf8.RuneCountInString(control.Value) > choice.ShownValue):
		return &choice.Decision{Op: protocol.OpRead, Reads: control.Ref, Why: "The task overwrites a text that is longer than what is shown of it."}
	}
	return nil
}
