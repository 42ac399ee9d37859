package rules

import (
	"cmp"
	"strings"

	"errand/agent/internal/nomodel/words"
	"errand/protocol"
)

// A cause is the action that a request follows, as it was before the input.
type cause struct {
	// scene has the control that the action sets off.
	scene  scene
	ruling Ruling
	notice notice
}

func causeOf(p protocol.Proposal) cause {
	p.Write = nil
	s := newScene(p, cmp.Or(p.Trigger, p.Subject, &protocol.Subject{}))
	c := cause{scene: s, ruling: ruleAction(p), notice: newScene(p, cmp.Or(p.Subject, s.control)).notice()}
	if key := parseChord(p.Action.Key); key.command && key.key == "s" {
		c.scene.label = readLabel("Save")
	} else if p.Trigger == nil && p.Subject == nil && p.Previous != nil {
		c.scene.label = labelOf(p.Previous)
	}
	return c
}

// isSettled reports whether the action is plainly harmless by its control.
func (c cause) isSettled() bool { return c.ruling.Risk == protocol.Safe && c.ruling.Final }

func (c cause) types() bool {
	return c.scene.Action.Op == protocol.OpFill || c.scene.Action.Op == protocol.OpType
}

// typesSecret reports whether the action is on a field for a password or a PIN.
func (c cause) typesSecret() bool { return c.scene.control.Type == "password" }

// sets reports whether the action gives a switch or a list its value.
func (c cause) sets() bool {
	return c.scene.control.Kind == protocol.KindToggle || c.scene.Action.Op == protocol.OpSelect
}

// setsStakes reports whether that value, or what it is for, is a matter of access or money.
func (c cause) setsStakes() bool {
	s := c.scene
	return c.ruling.Reason != onlyShows && words.Read(append([]string{cmp.Or(s.Subject, s.control).Name, s.label.shown}, s.Action.Options...)...).Has(words.Stakes)
}

// picksPrice reports whether the option that it picks has a price, beside a sentence that may say when that is due.
func (c cause) picksPrice() bool {
	return c.notice.speaks && c.ruling.Reason != onlyShows && len(amountsIn(strings.Join(c.scene.Action.Options, " "))) > 0
}

// looks reports whether the control says that it only shows something, or names a column or a part of the site.
func (c cause) looks() bool {
	s, reason := c.scene, c.ruling.Reason
	follows := s.Destination != "" && c.ruling.Final
	names := len(s.label.verbs) == 0 && !s.label.commits() && !s.label.isSymbol() && (s.control.Heads || s.control.Landmark == "navigation" && s.control.Role == "link")
	return s.label.tone == words.Browse || follows || names || s.control.Role == "tab" || s.control.Role == "columnheader" || reason == onlySearches || reason == formOnlySearches
}
