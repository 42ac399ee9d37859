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
	"errand/internal/seq"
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
		found = obstacle.OfKind(t.Page, kinds[0])
	}
	if len(found) == 0 && kinds[0] == field && words.Editors.Is(words.Split(phrase).Without(words.Split("the"))) {
		found = seq.Filter(t.Page.Controls, func(c protocol.Control) bool { return c.Kind == field && c.Name == "" })
	}
	if hint := t.answer(whichControl); hint != "" {
		if found = t.match(wanted(c, phrase+" "+hint, kinds...)); len(found) != 1 {
			found = t.match(wanted(c, hint, kinds...))
		}
	}
	switch {
	case len(found) == 0:
		return protocol.Control{}, t.seek(c, w)
	case len(found) > 1:
		return protocol.Control{}, ask(whichControl, "“%s” fits %s. Which one is meant?", c.Text, describe(found))
	case t.withheldAsRefused(found[0]):
		refusal, _ := seq.Last(t.tries, func(s ledger.Step) bool { return s.Outcome == protocol.Refused && s.Op != protocol.OpWait })
		return found[0], cmp.Or(t.wait(1), giveUp("%s", refusal.Reason))
	case found[0].Is(protocol.StateDisabled):
		return found[0], cmp.Or(t.wait(3), giveUp("“%s” is disabled; something else may have to be done first", found[0].Name))
	}
	return found[0], nil
}

// seek takes the first harmless way that may bring a missing control up, or else asks.
func (t turn) seek(c task.Clause, w want) *choice.Decision {
	o, key := t.Page.Omitted, searchWord(w.phrase)
	searchable := o.Above+o.Below+o.Crowded > 0 && t.count(protocol.OpFind) == 0 && key != ""
	return cmp.Or(
		t.confirm(),
		when(o.Covered > 0, t.uncover()),
		when(searchable, &choice.Decision{Op: protocol.OpFind, Text: key, Why: "Not all of the page's controls are on offer."}),
		t.way(c),
		handOver(obstacle.Suspect(t.Page)),
		t.wait(2),
		when(t.count(protocol.OpScroll) < maxScrolls, t.scroll()),
		ask(whichControl, "No control on this page fits “%s”. What is it called? The built-in chooser only follows steps that name their controls; a model can do more.", c.Text),
	)
}

// scroll moves on down the page, or its one pane, for what loads only when it is in view.
func (t turn) scroll() *choice.Decision {
	a := protocol.Action{Op: protocol.OpScroll, Direction: "down"}
	panes := obstacle.OfKind(t.Page, protocol.KindPane)
	if len(panes) == 1 {
		a.Target.Ref = panes[0].Ref
	}
	ended := slices.ContainsFunc(t.tries, func(p ledger.Step) bool {
		stopped := p.Outcome != protocol.Confirmed || len(panes) == 1 && p.ScrolledToEnd()
		return p.Op == protocol.OpScroll && p.URL == t.Page.URL && stopped
	})
	return when(!ended && (t.Page.MoreBelow || len(panes) == 1), act(a, "There is more further down."))
}

// way clicks the one link, tab or disclosure that is named for what a Do clause acts on.
func (t turn) way(c task.Clause) *choice.Decision {
	if c.Kind != task.Do || c.Verb == "" {
		return nil
	}
	object := words.Keys(c.Text).Without(words.Keys(c.Verb))
	ways := seq.Filter(obstacle.OfKind(t.Page, button), func(way protocol.Control) bool {
		name := words.Keys(way.Name).Without(words.Keys("manage view open settings details options"))
		opens := leads(way) || len(name) < len(words.Keys(way.Name))
		again := slices.ContainsFunc(t.tries, func(p ledger.Step) bool {
			return p.Receipt != nil && p.Receipt.Control != nil && p.Receipt.Control.Name == way.Name
		})
		namesObject := len(name) > 0 && name.Within(object)
		return opens && !again && namesObject && way.Href != t.Page.URL
	})
	if len(ways) == 0 || slices.ContainsFunc(ways[1:], func(way protocol.Control) bool { return way.Href == "" || way.Href != ways[0].Href }) {
		return nil
	}
	return act(choice.On(protocol.OpClick, ways[0]), fmt.Sprintf("“%s” may lead to the control for “%s”.", ways[0].Name, c.Text))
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

func (t turn) withheldAsRefused(c protocol.Control) bool {
	return slices.ContainsFunc(t.Withheld, func(held protocol.Control) bool { return held.Ref == c.Ref }) &&
		slices.ContainsFunc(t.tries, func(s ledger.Step) bool { return s.Outcome == protocol.Refused && s.Action.Target.Ref == c.Ref })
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
