package prompt

import (
	"slices"
	"strings"

	"errand/agent/internal/choice"
	"errand/internal/seq"
	"errand/internal/texts"
	"errand/protocol"
)

// editor names, in a reply, the one field of a page that holds a long text.
const editor = "editor"

// guesses returns the names that a reply gives for one control, the likeliest first.
func guesses(written string) []string { return strings.Split(written, " || ") }

// MayName reports whether what a reply has written for a control that is yet to appear may stand for this one.
func MayName(written protocol.Ref, c protocol.Control) bool {
	_, err := named([]protocol.Control{c}, nil, string(written), protocol.OpClick)
	return err == nil
}

// named returns the control that the first guess to fit any stands for. If that fits several, it is the
// one in a menu or list that the last step opened. Before are the controls from before that step.
func named(controls, before []protocol.Control, written string, op protocol.Op) (protocol.Control, error) {
	var found []protocol.Control
	for _, guess := range guesses(written) {
		if found = fitting(controls, guess, op); len(found) > 0 {
			break
		}
	}
	if items := seq.Filter(broughtUp(found, before), isItem); len(items) == 1 {
		found = items
	}
	if len(found) != 1 {
		return protocol.Control{}, choice.Invalidf("%d controls are named %.60q", len(found), written)
	}
	return found[0], nil
}

func isItem(c protocol.Control) bool {
	return c.Role == "option" || strings.HasPrefix(c.Role, "menuitem")
}

// listSearch returns the empty field that the last step brought up and focused, with a list of options to narrow down.
func listSearch(controls, before []protocol.Control) (protocol.Control, bool) {
	came := broughtUp(controls, before)
	field, found := seq.First(came, func(c protocol.Control) bool {
		return c.Kind == protocol.KindField && c.Value == "" && c.Is(protocol.StateFocused) && (c.Role == "searchbox" || c.Role == "combobox")
	})
	return field, found && slices.ContainsFunc(came, func(c protocol.Control) bool { return c.Role == "listbox" || c.Role == "option" })
}

// broughtUp returns the controls that were not there before.
func broughtUp(controls, before []protocol.Control) []protocol.Control {
	return seq.Filter(controls, func(c protocol.Control) bool {
		return !slices.ContainsFunc(before, func(old protocol.Control) bool { return old.Ref == c.Ref })
	})
}

// fitting returns the controls that have a name, and whose context has the words that follow a bar.
// If none has just that name, those will do whose name or text has its words, then the fields that hold it, and then the nameless ones that stand beside it.
func fitting(controls []protocol.Control, guess string, op protocol.Op) (found []protocol.Control) {
	name, context, _ := strings.Cut(guess, " | ")
	controls = seq.Filter(controls, func(c protocol.Control) bool {
		// A field without a context has no twin to be told from.
		inContext := texts.Mentions(c.Context, context) || texts.Mentions(c.Name, context) || c.Context == "" && c.Kind == protocol.KindField
		return inContext && !c.Is(protocol.StateDisabled) && suits(c, op)
	})
	worded := texts.Key(name) != ""
	same := func(text string) bool { return text == name || worded && texts.Key(text) == texts.Key(name) }
	for _, fits := range []func(protocol.Control) bool{
		func(c protocol.Control) bool {
			return same(c.Name) || same(c.Text) || name == editor && choice.HoldsLongText(c)
		},
		func(c protocol.Control) bool {
			return name == editor && c.Role == "textbox" && c.Name == "" && c.Is(protocol.StateFocused)
		},
		func(c protocol.Control) bool { return worded && texts.Mentions(c.Name, name) },
		func(c protocol.Control) bool { return worded && texts.Mentions(c.Text, name) },
		func(c protocol.Control) bool { return worded && c.Kind == protocol.KindField && same(c.Value) },
		func(c protocol.Control) bool { return worded && c.Name+c.Text == "" && texts.Mentions(c.Context, name) },
	} {
		if found = seq.Filter(controls, fits); len(found) > 0 {
			break
		}
	}
	// Links to one address are one choice.
	return slices.CompactFunc(found, func(a, b protocol.Control) bool { return a.Href != "" && a.Href == b.Href })
}

// suits tells a field from the button or link of the same name.
func suits(c protocol.Control, op protocol.Op) bool {
	switch op {
	case protocol.OpFill:
		return choice.TakesText(c)
	case protocol.OpSelect:
		return c.Kind == protocol.KindList
	case protocol.OpCheck, protocol.OpUncheck:
		return c.Kind == protocol.KindToggle
	case protocol.OpClick, protocol.OpDownload:
		return c.Kind != protocol.KindField && c.Kind != protocol.KindPane
	}
	return true
}
