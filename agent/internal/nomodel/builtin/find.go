package builtin

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"errand/agent/internal/choice"
	"errand/agent/internal/ledger"
	"errand/agent/internal/nomodel/obstacle"
	"errand/agent/internal/nomodel/task"
	"errand/agent/internal/nomodel/words"
	"errand/internal/texts"
	"errand/protocol"
)

const maxScrolls = 12

// find returns the one control that a phrase names or, instead, the step that may lead to it.
// An empty phrase names the only control of its kind.
func (t turn) find(c task.Clause, phrase string, kinds ...protocol.Kind) (protocol.Control, *choice.Decision) {
	w := wanted(c, phrase, kinds...)
	found := t.match(w)
	if phrase == "" {
		found = slices.DeleteFunc(slices.Clone(t.Page.Controls), func(c protocol.Control) bool { return c.Kind != kinds[0] })
	}
	if len(found) == 0 && kinds[0] == field && words.Editors.Is(words.Split(phrase).Without(words.Split("the"))) {
		found = slices.DeleteFunc(slices.Clone(t.Page.Controls), func(c protocol.Control) bool { return c.Kind != field || c.Name != "" })
	}
	if hint := t.answer(whichControl); hint != "" {
		if found = t.match(wanted(c, phrase+" "+hint, kinds...)); len(found) != 1 {
			found = t.match(wanted(c, hint, kinds...))
		}
	}
	var d choice.Decision
	switch {
	case len(found) == 0:
		d = t.seek(c, w)
	case len(found) > 1:
		d = ask(whichControl, "“%s” fits %s. Which one is meant?", c.Text, describe(found))
	case slices.ContainsFunc(t.Withheld, func(held protocol.Control) bool { return held.Ref == found[0].Ref }) && t.refusals(found[0]) > 0:
		var ok bool
		if d, ok = t.wait(1); !ok {
			d = giveUp("%s", t.lastRefusal())
		}
	case found[0].Is(protocol.StateDisabled):
		var ok bool
		if d, ok = t.wait(3); !ok {
			d = giveUp("“%s” is disabled; something else may have to be done first", found[0].Name)
		}
	default:
		return found[0], nil
	}
	return protocol.Control{}, &d
}

// seek tries, in turn, each harmless way to bring a missing control up, and then asks.
func (t turn) seek(c task.Clause, w want) choice.Decision {
	if d, ok := t.confirm(); ok {
		return d
	}
	if t.Page.Omitted.Covered > 0 {
		if d, ok := t.uncover(); ok {
			return d
		}
	}
	o := t.Page.Omitted
	if key := searchWord(w.phrase); o.Above+o.Below+o.Crowded > 0 && t.count(protocol.OpFind) == 0 && key != "" {
		return choice.Decision{Op: protocol.OpFind, Text: key, Why: "Not all of the page's controls are on offer."}
	}
	if way := t.way(c); way != nil {
		d := choice.Act(choice.On(protocol.OpClick, *way))
		d.Why = fmt.Sprintf("“%s” may lead to the control for “%s”.", way.Name, c.Text)
		return d
	}
	if need := obstacle.Suspect(t.Page); need != "" {
		return choice.Decision{Op: protocol.OpAsk, Need: need}
	}
	if d, ok := t.wait(2); ok {
		return d
	}
	if d, ok := t.scroll(); ok && t.count(protocol.OpScroll) < maxScrolls {
		return d
	}
	return ask(whichControl, "No control on this page fits “%s”. What is it called? The built-in chooser only follows steps that name their controls; a model can do more.", c.Text)
}

// scroll moves on down the page, or its one pane, for what loads only when it is in view.
func (t turn) scroll() (choice.Decision, bool) {
	a := protocol.Action{Op: protocol.OpScroll, Direction: "down"}
	panes := slices.DeleteFunc(slices.Clone(t.Page.Controls), func(c protocol.Control) bool { return c.Kind != protocol.KindPane })
	if len(panes) == 1 {
		a.Target.Ref = panes[0].Ref
	}
	ended := slices.ContainsFunc(t.tries, func(p ledger.Step) bool {
		return p.Op == protocol.OpScroll && p.URL == t.Page.URL && (p.Outcome != protocol.Confirmed || a.Target.Ref != "" && p.ScrolledToEnd())
	})
	d := choice.Act(a)
	d.Why = "There is more further down."
	return d, !ended && (t.Page.MoreBelow || len(panes) == 1)
}

// way returns the one link, tab or disclosure that is named for what a Do clause acts on.
func (t turn) way(c task.Clause) *protocol.Control {
	if c.Kind != task.Do || c.Verb == "" {
		return nil
	}
	object := words.Keys(c.Text).Without(words.Keys(c.Verb))
	ways := slices.DeleteFunc(slices.Clone(t.Page.Controls), func(way protocol.Control) bool {
		name := words.Keys(way.Name).Without(words.Keys("manage view open settings details options"))
		opens := leads(way) || len(name) < len(words.Keys(way.Name))
		again := slices.ContainsFunc(t.tries, func(p ledger.Step) bool {
			return p.Receipt != nil && p.Receipt.Control != nil && p.Receipt.Control.Name == way.Name
		})
		return way.Kind != button || !opens || again || len(name) == 0 || len(name.Without(object)) > 0 || way.Href == t.Page.URL
	})
	if len(ways) == 0 || slices.ContainsFunc(ways[1:], func(way protocol.Control) bool { return way.Href == "" || way.Href != ways[0].Href }) {
		return nil
	}
	return &ways[0]
}

func leads(c protocol.Control) bool {
	return c.Role == "link" || c.Role == "tab" || c.Is(protocol.StateCollapsed)
}

// searchWord returns the word of a phrase that is likeliest to be rare: a number, or else the longest.
func searchWord(phrase string) string {
	rarity := func(w string) int {
		if words.Numeric(w) {
			return 100 + len(w)
		}
		return len(w)
	}
	all := slices.DeleteFunc(strings.Fields(phrase), func(w string) bool { return words.Roles.Is(words.Split(w)) })
	if len(all) == 0 {
		return ""
	}
	return strings.Trim(slices.MaxFunc(all, func(a, b string) int { return cmp.Compare(rarity(a), rarity(b)) }), `"“”#`)
}

func (t turn) refusals(c protocol.Control) (n int) {
	for _, past := range t.tries {
		if past.Outcome == protocol.Refused && past.Action.Target.Ref == c.Ref {
			n++
		}
	}
	return n
}

func (t turn) lastRefusal() string {
	for _, past := range slices.Backward(t.tries) {
		if past.Outcome == protocol.Refused && past.Op != protocol.OpWait {
			return past.Reason
		}
	}
	return ""
}

func describe(controls []protocol.Control) string {
	const shown = 4
	var names []string
	for _, c := range controls[:min(shown, len(controls))] {
		name := "“" + texts.Clip(c.Name, 60) + "”"
		if c.Context != "" {
			name += " (" + texts.Clip(c.Context, 60) + ")"
		}
		names = append(names, name)
	}
	if len(controls) > shown {
		names = append(names, fmt.Sprintf("%d more", len(controls)-shown))
	}
	return strings.Join(names[:len(names)-1], ", ") + " and " + names[len(names)-1]
}
